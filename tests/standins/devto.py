"""Forem's API v1."""

import math
import re
import time
from datetime import UTC, datetime
from html import escape
from itertools import count

import yaml

from tests.standins.server import Reply, StandIn, let_pass_for_public, route

WRITABLE = (
    *("title", "body_markdown", "published", "canonical_url", "main_image", "description", "series"),
    "ai_disclosure_level",
)
COMMUNITY = "clay.forem.test"
KNOWN_TAGS = {"embed", "katex", "endkatex", "details", "enddetails", "raw", "endraw"}
DISABLED_TAGS = {"assign", "capture", "case", "cycle", "for", "if", "include", "render", "unless"}


def refuse(message, status=422, headers=None):
    return Reply(status, {"error": message, "status": status}, headers)


class DevTo(StandIn):
    def __init__(self):
        super().__init__()
        self.key = "devto-key-7f3a"
        self.articles = {}
        self._ids = count(101)
        self.taken_urls = set()  # published by other accounts
        self.organizations = {7: "kiln-club"}
        self.is_old = False  # Older Forems take the tags off an article that is saved without them.
        self.ignores_writes = False  # Answers a change with 200 and the old article.
        self.second = None  # set to the length of a second to enforce the rate limits

    @property
    def settings(self):
        return {"api_key": self.key, "url": self.url}

    @property
    def copies(self):
        return list(self.articles.values())

    @property
    def delivered(self):
        return [article for article in self.copies if article["published"]]

    def revoke(self):
        self.key += "x"

    def add(self, **fields):
        """An article that the author made on the site."""
        return self._save(self._blank() | {"created": 0}, {"body_markdown": "Written by hand.", **fields})

    def move(self, article, monkeypatch):
        """Move an article to another community, as Forem's moderation does. This server plays that one too."""
        let_pass_for_public(monkeypatch, COMMUNITY)
        article["community"] = COMMUNITY

    def admit(self, call):
        if not call.headers.get("User-Agent"):
            raise Reply(403, "Forbidden Bots")
        if self.second:
            limits = [("read", 3, 1), ("read", 30, 60)] if call.method == "GET" else [("write", 1, 1)]
            if wait := max(self.over_limit(name, calls, span * self.second) for name, calls, span in limits):
                raise Reply(429, "Retry later\n", {"Retry-After": math.ceil(wait)})
        if not call.path.startswith("/api/"):
            return
        assert "application/vnd.forem.api-v1+json" in call.headers.get("Accept", ""), "v0 would answer"
        if call.headers.get("api-key") != self.key and not re.fullmatch(r"GET /api/articles/\d+", str(call)):
            raise refuse("unauthorized", 401)

    @route("GET", "/api/users/me")
    def me(self, call):
        return {"type_of": "user", "id": 1, "username": "potter", "name": "Potter"}

    @route("GET", "/api/articles/me/all")
    def mine(self, call):
        size = min(int(call.arg("per_page", 30)), 1000)
        start = (int(call.arg("page", 1)) - 1) * size
        listed = [each for each in self.copies if _is_here(each, call)]
        ordered = sorted(listed, key=lambda each: (each["published_at"] or "9", each["id"]), reverse=True)
        return [
            self._shape(each)
            | {"published": each["published"], "tag_list": each["tags"], "page_views_count": each["views"]}
            for each in ordered[start : start + size]
        ]

    @route("GET", r"/api/articles/(\d+)")
    def show(self, call, number):
        article = self.articles.get(int(number))
        is_shown = article and article["published"] and _is_here(article, call)
        return self._full(article) if is_shown else refuse("not found", 404)

    @route("GET", r"/potter/([\w-]+)")
    def page(self, call, slug):
        article = next((each for each in self.delivered if each["slug"] == slug), None)
        if article and not _is_here(article, call):
            return Reply(301, "", {"Location": self._shape(article)["url"]})
        return article["body_html"] if article else Reply(404, "<h1>Not found</h1>")

    @route("POST", "/api/articles")
    def create(self, call):
        if self.second and sum(time.time() - each["created"] < 30 * self.second for each in self.delivered) > 9:
            wait = {"Retry-After": math.ceil(30 * self.second)}
            return refuse("Rate limit reached, try again in 30 seconds", 429, wait)
        fields = call.json["article"]
        title = _tidy(fields.get("title", ""))
        if any(each["title"] == title and time.time() - each["created"] < 300 for each in self.copies):
            return refuse("Title has already been used in the last five minutes")
        return Reply(201, self._full(self._save(self._blank(), fields)))

    @route("PUT", r"/api/articles/(\d+)")
    def update(self, call, number):
        if int(number) not in self.articles:
            return refuse("not found", 404)
        fields = {} if self.ignores_writes else call.json["article"]
        if self.is_old:
            fields = {"tags": [], **fields}
        return self._full(self._save(self.articles[int(number)], fields))

    def _blank(self):
        number = next(self._ids)
        blank = {"id": number, "slug": f"post-{number}-temp-slug-1", "created": time.time(), "published_at": None}
        return dict.fromkeys(WRITABLE) | blank | {"published": False, "tags": [], "views": 0, "reactions": 0}

    def _save(self, stored, fields):
        article = stored | {name: fields[name] for name in WRITABLE if name in fields}
        if isinstance(fields.get("tags"), list):
            article["tags"] = [tag.strip().lower() for item in fields["tags"] for tag in item.split(",")]
        if fields.get("organization_id") in self.organizations:
            article["organization"] = {"slug": self.organizations[fields["organization_id"]]}
        if header := re.match(r"\s*---\n(.*?)---$", article["body_markdown"], re.S | re.M):
            article |= {name: value for name, value in yaml.safe_load(header[1]).items() if name in WRITABLE}
        article["title"] = _tidy(article["title"] or "")
        article["description"] = article["description"] or article["body_markdown"][:100]
        article["body_html"] = _render(article["body_markdown"])
        self._validate(article)
        if article["published"] and not article["published_at"]:
            article["published_at"] = fields.get("published_at") or datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            article["slug"] = f"post-{article['id']}"
        self.articles[article["id"]] = article
        return article

    def _validate(self, article):
        others = {each["canonical_url"] for each in self.delivered if each["id"] != article["id"]} | self.taken_urls
        url, cover = article["canonical_url"], article["main_image"]
        rules = {
            "Title can't be blank": not article["title"],
            "Title is too long (maximum is 128 characters for full_post)": len(article["title"]) > 128,
            "Body markdown is too long.": len(article["body_markdown"].encode()) > 819_200,
            "Tag list exceed the maximum of 4 tags": len(article["tags"]) > 4,
            "Tag contains non-alphanumeric characters": not all(tag.isalnum() for tag in article["tags"]),
            "Tag is too long (maximum is 30 characters)": any(len(tag) > 30 for tag in article["tags"]),
            "Canonical url must not have spaces": url and " " in url,
            "Canonical url has already been taken. Email support.": url and article["published"] and url in others,
            "Main image is not a valid URL": cover and not cover.startswith(("http://", "https://")),
        }
        if broken := [message for message, applies in rules.items() if applies]:
            raise refuse(", ".join(broken))

    def _shape(self, article):
        url = f"{self.url.replace('127.0.0.1', article.get('community', '127.0.0.1'))}/potter/{article['slug']}"
        shared = ("id", "title", "description", "slug", "body_markdown", "published_at", "organization")
        return {name: article[name] for name in shared if name in article} | {
            "url": url,
            "canonical_url": article["canonical_url"] or url,
            "published_timestamp": article["published_at"] if article["published"] else "",
            "cover_image": article["main_image"] and f"{self.url}/resized/{article['id']}",
            "comments_count": 0,
            "public_reactions_count": article["reactions"],
        }

    def _full(self, article):
        tags = {"tags": article["tags"], "tag_list": ", ".join(article["tags"])}
        return self._shape(article) | tags | {"body_html": article["body_html"]}


def _is_here(article, call):
    return call.headers["Host"].startswith(COMMUNITY) == ("community" in article)


def _tidy(title):
    return " ".join(re.sub("[→×°]", " ", title).split())


def _render(markdown):
    prose = re.sub(r"\{% raw %\}.*?\{% endraw %\}|```.*?```|`[^`]*`", "", markdown, flags=re.S)
    for tag in re.findall(r"\{%-?\s*(\w*)", prose):
        if tag in DISABLED_TAGS:
            raise refuse(f"Liquid#{tag} tag is disabled")
        if tag not in KNOWN_TAGS:
            return f"Liquid syntax error: Unknown tag '{tag}'"
    return f"<p>{escape(markdown)}</p>"


STANDIN = DevTo
