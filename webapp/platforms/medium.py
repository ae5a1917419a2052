"""Medium: by hand, or through its closed API for those who hold an old token or run a bridge."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cached_property
from html import escape, unescape
from typing import Any
from urllib.parse import urlsplit
from xml.etree import ElementTree

from webapp.errors import AuthError, Failure, PermanentError, TransientError
from webapp.platforms.base import Ability, HandOff, Platform
from webapp.platforms.fields import Field, web_address
from webapp.platforms.values import AccountInfo, Article, Lookup, Original, RemotePost, RemoteState, letters

API = "https://api.medium.com"
MAX_TITLE, MAX_TAGS, MAX_TAG = 100, 3, 25
# Medium's importer ends a story with these words, and so do we. Any other link may be to a different post.
CREDIT = re.compile(r'Originally published at\s*(?:</?em>\s*)*<a href="([^"]+)"')


class Medium(Platform):
    label = "Medium"
    summary = (
        "Medium issues no new API tokens, so you import each post with guidance. An old token still posts for you."
    )
    fields = (
        Field("profile", "Profile", help="@name, or your profile's address. Its feed confirms your stories."),
        Field("token", "Integration token", "secret", "Only if you already hold one, or your bridge asks for it."),
        Field("url", "Bridge address", "url", "Only for a service of your own that speaks Medium's API."),
        Field("publication_id", "Publication id", help="With a token: post to this publication.", scope="any"),
    )
    abilities = frozenset({Ability.MIRROR})
    body_format = "html"

    @property
    def hand_off(self) -> HandOff | None:
        if self.settings["token"] or self.settings["url"]:
            return None
        why = "Medium issues no new API tokens, so this step is yours."
        return HandOff(why, "https://medium.com/p/import", "https://medium.com/new-story")

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_medium

        converted, url = for_medium(post.body, post.origin), post.url
        warnings = list(converted.warnings)
        tags = [tag for tag in post.tags if len(tag) <= MAX_TAG][:MAX_TAGS]
        if dropped := [tag for tag in post.tags if tag not in tags]:
            warnings.append(
                f"Medium takes {MAX_TAGS} tags of up to {MAX_TAG} characters. Dropped: {', '.join(dropped)}."
            )
        if len(post.title) > MAX_TITLE:
            warnings.append(f"Medium lists a title of over {MAX_TITLE} characters under one of its own making.")
        cover = "" if escape(post.cover) in converted.body else post.cover
        body = "".join(
            [
                f"<h1>{escape(post.title)}</h1>\n",  # the title field is used for listings only
                f'<figure><img src="{escape(cover)}" alt=""></figure>\n' if cover else "",
                converted.body,
                "\n<p><em>Originally published at ",
                f'<a href="{escape(url)}">{escape(urlsplit(url).netloc)}</a>.</em></p>',
            ]
        )
        return Article(post.title, body, url, tags, cover=cover, warnings=warnings)

    def check(self) -> AccountInfo:
        self.existing()
        if self.hand_off:
            return AccountInfo(self.settings["profile"].rstrip("/").rpartition("/")[2] or "yourself")
        me = self._api("GET", "me")
        if publication := self.settings["publication_id"]:
            roles = {
                each["userId"]: each["role"] for each in self._api("GET", f"publications/{publication}/contributors")
            }
            if roles.get(me["id"]) != "editor":
                raise AuthError("Only an editor of a Medium publication can publish to it by API.")
        return AccountInfo("@" + me["username"], facts={"author_id": me["id"]})

    def find(self, lookup: Lookup) -> RemotePost | None:
        # The feed holds ten stories and lags, so absence proves nothing. Nor, then, does a feed that is down.
        with suppress(Failure):
            for copy in self.existing():
                assert copy.article
                source, title = copy.article.canonical_url, letters(copy.article.title).casefold()
                same_title = title and title == letters(lookup.title).casefold()
                if copy.id == lookup.remote_id or (lookup.is_for(source) if source else same_title):
                    return copy
        return None

    def existing(self) -> list[RemotePost]:
        return self._stories

    @cached_property
    def _stories(self) -> list[RemotePost]:
        return list(self._read_feed())

    def _read_feed(self) -> Iterator[RemotePost]:
        if not self.settings["profile"]:
            return
        try:
            feed = ElementTree.fromstring(self.call("GET", _feed_url(self.settings["profile"])).content)
        except ElementTree.ParseError:
            raise TransientError("Medium's answer for that profile is not a feed.") from None
        for item in feed.iter("item"):
            credit = CREDIT.search(item.findtext("{http://purl.org/rss/1.0/modules/content/}encoded", ""))
            date = item.findtext("pubDate")
            yield RemotePost(
                item.findtext("guid", "").rpartition("/")[2],
                RemoteState.LIVE,
                url=item.findtext("link", "").partition("?")[0],
                article=Article(item.findtext("title", ""), "", unescape(credit[1]) if credit else ""),
                published_at=parsedate_to_datetime(date) if date else None,
            )

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        publication = self.settings["publication_id"]
        owner = f"publications/{publication}" if publication else f"users/{self.settings['author_id']}"
        story = {
            "title": article.title,
            "contentFormat": "html",
            "content": article.body,
            "tags": article.tags,
            "canonicalUrl": article.canonical_url,
            "publishStatus": "public",
        }
        # Medium copies every image before it answers.
        made = self._api("POST", f"{owner}/posts", json=story, patience=3)
        if made["publishStatus"] == "draft":
            return RemotePost(
                made["id"], RemoteState.STOPPED, made["url"], "Medium kept the story as a draft. Publish it there."
            )
        return RemotePost(made["id"], RemoteState.LIVE, made["url"])

    def reason(self, error: Any) -> str:
        return " ".join(each["message"] for each in error["errors"])

    def _api(self, method: str, path: str, **request: Any) -> Any:
        headers = {"Accept": "application/json", "Accept-Charset": "utf-8"}
        if self.settings["token"]:
            headers["Authorization"] = f"Bearer {self.settings['token']}"
        root = (self.settings["url"] or API).removesuffix("/v1")
        return self.call_json(method, f"{root}/v1/{path}", headers=headers, **request)["data"]


def _feed_url(profile: str) -> str:
    if "/" not in profile and (profile.startswith("@") or not profile.endswith(".medium.com")):
        if len(profile.split()) > 1:
            raise PermanentError(
                "AccountInfo must be your Medium @name, which has no spaces, or your profile's address."
            )
        return f"https://medium.com/feed/@{profile.removeprefix('@')}"
    parts = urlsplit(web_address(profile, "Profile"))
    name = (parts.path + "/").removeprefix("/feed/").strip("/")
    return f"{parts.scheme}://{parts.netloc}/feed/{name}".rstrip("/")


PLATFORM = Medium
