"""Bluesky: a post that announces ours, with its facets and link card."""

import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import regex

from webapp.errors import Failure
from webapp.platforms.announcement import LINK, MAX_HASHTAG, TEXT, announce, graphemes
from webapp.platforms.base import Ability, Limit, Platform, Refused
from webapp.platforms.fields import Field
from webapp.platforms.values import AccountInfo, Article, Lookup, Original, RemotePost, RemoteState

if TYPE_CHECKING:
    from httpx import Response

POSTS = "app.bsky.feed.post"
MAX_GRAPHEMES, MAX_BYTES, SHOWN_LINK = 300, 3000, 40
THUMB_WIDTH, MAX_THUMB_BYTES = 1200, 1_000_000
BATCH, PAGE = 25, 100
FACET = regex.compile(rf"(?P<link>{LINK.pattern})|(?<!\S)#(?P<tag>(?=\w*\p{{L}})\w{{1,{MAX_HASHTAG}}})(?!\w)")


class Bluesky(Platform):
    label = "Bluesky"
    summary = "Announces the post with hashtags and a link card."
    fields = (
        Field("handle", "Handle", help="Such as name.bsky.social.", required=True),
        Field("password", "App password", "secret", "Make one under Settings, Privacy and security.", required=True),
        Field("url", "Server", "url", "Change this only if you host your own.", default="https://bsky.social"),
        TEXT,
    )
    abilities = frozenset({Ability.READ})
    body_format = "text"
    limits = (Limit(2800, 300), Limit(1500, 3600, ("POST",)))

    def compose(self, post: Original) -> Article:
        article = announce(post, self.settings["text"], _fits)
        # The owner vouches for the blog's own host, which may be on their network. Any other must be public.
        own_cover = urlsplit(post.cover).netloc == urlsplit(post.origin.site_url).netloc
        extras = article.extras | {"own_cover": own_cover}
        return replace(article, description=post.description, cover=post.cover, extras=extras)

    def check(self) -> AccountInfo:
        return AccountInfo("@" + self._xrpc("GET", "com.atproto.server.getSession")["handle"])

    def find(self, lookup: Lookup) -> RemotePost | None:
        if copy := self._get(lookup.remote_id or _record_key(lookup)):
            return copy
        # The author may have announced it already, or we did, before this record was made.
        params = self._repo | {"limit": PAGE}
        for page in count(1):
            found = self._xrpc("GET", "com.atproto.repo.listRecords", params=params)
            for each in found["records"]:
                if "reply" not in each["value"] and any(map(lookup.is_for, _links(each["value"]))):
                    return replace(self._copy(each["uri"]), published_at=_created(each))
            if not (found["records"] and found.get("cursor")):
                break
            if not lookup.may_be_before(max(map(_created, found["records"])), page):  # Any one may be backdated.
                break
            params["cursor"] = found["cursor"]
        return None

    def read(self, ids: Collection[str]) -> Iterator[RemotePost]:
        keys = list(ids)
        figures = {"reactions": "likeCount", "comments": "replyCount", "shares": "repostCount"}
        for start in range(0, len(keys), BATCH):
            uris = {f"at://{self._repo['repo']}/{POSTS}/{key}": key for key in keys[start : start + BATCH]}
            for post in self._xrpc("GET", "app.bsky.feed.getPosts", params={"uris": list(uris)})["posts"]:
                del uris[post["uri"]]
                yield replace(
                    self._copy(post["uri"]), results={name: post.get(key, 0) for name, key in figures.items()}
                )
            # The feed service lags; only the account's own server knows that a post is gone.
            yield from filter(None, map(self._get, uris.values()))

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        text, facets = rich_text(article.body)
        card: dict[str, Any] = {
            "uri": article.canonical_url,
            "title": article.title,
            "description": article.description,
        }
        if thumb := article.cover and _thumbnail(article):
            upload = self._xrpc("POST", "com.atproto.repo.uploadBlob", {"Content-Type": "image/webp"}, content=thumb)
            card["thumb"] = upload["blob"]
        record = {
            "$type": POSTS,
            "text": text,
            "facets": facets,
            "createdAt": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "embed": {"$type": "app.bsky.embed.external", "external": card},
            **({"langs": [article.extras["language"]]} if "language" in article.extras else {}),
        }
        # The key comes from the lookup, so a repeat replaces the post instead of adding one.
        body = self._repo | {"rkey": _record_key(lookup), "record": record}
        return self._copy(self._xrpc("POST", "com.atproto.repo.putRecord", json=body)["uri"])

    def reason(self, error: Any) -> str:
        return f"{error['error']}: {error.get('message', '')}".removesuffix(": ")

    def wait_asked(self, reply: "Response") -> float:
        reset = reply.headers.get("ratelimit-reset", "")
        return max(0, int(reset) - time.time()) if reset.isdecimal() else super().wait_asked(reply)

    def _get(self, key: str) -> RemotePost | None:
        try:
            return self._copy(self._xrpc("GET", "com.atproto.repo.getRecord", params=self._repo | {"rkey": key})["uri"])
        except Refused as refusal:
            if refusal.reason.startswith("RecordNotFound"):
                return None
            raise

    def _copy(self, uri: str) -> RemotePost:
        did, _, key = uri.removeprefix("at://").split("/")
        return RemotePost(key, RemoteState.LIVE, f"https://bsky.app/profile/{did}/post/{key}")

    @property
    def _repo(self) -> dict[str, Any]:
        return {"repo": self._session["did"], "collection": POSTS}

    @property
    def _session(self) -> dict[str, str]:
        # Logins are rationed, so one is kept for as long as it can be refreshed.
        if not self.memory.session:
            login = {"identifier": self.settings["handle"].removeprefix("@"), "password": self.settings["password"]}
            self._start("createSession", json=login)
        return self.memory.session

    def _xrpc(self, method: str, name: str, headers: dict[str, str] | None = None, **request: Any) -> Any:
        def attempt() -> Any:
            signed = {"Authorization": f"Bearer {self._session['accessJwt']}", **(headers or {})}
            return self.call_json(method, f"{self.settings['url']}/xrpc/{name}", headers=signed, **request)

        try:
            return attempt()
        except Refused as refusal:
            if not _is_stale(refusal):
                raise
        try:
            self._start("refreshSession", headers={"Authorization": f"Bearer {self._session['refreshJwt']}"})
        except Refused:
            self.memory.keep({})
        return attempt()

    def _start(self, name: str, **request: Any) -> None:
        session = self.call_json("POST", f"{self.settings['url']}/xrpc/com.atproto.server.{name}", **request)
        self.memory.keep({key: session[key] for key in ("accessJwt", "refreshJwt", "did")})


def rich_text(body: str) -> tuple[str, list[dict[str, Any]]]:
    """The text as shown, with long links shortened, and the byte ranges that Bluesky needs to make them live."""
    text, facets, position = b"", [], 0
    for found in FACET.finditer(body):
        text += body[position : found.start()].encode()
        position = found.end()
        if link := found["link"]:
            shown, feature = link.partition("://")[2], {"$type": "app.bsky.richtext.facet#link", "uri": link}
            shown = shown if len(shown) <= SHOWN_LINK else shown[: SHOWN_LINK - 1] + "…"
        else:
            shown, feature = found[0], {"$type": "app.bsky.richtext.facet#tag", "tag": found["tag"]}
        start, text = len(text), text + shown.encode()
        facets.append({"index": {"byteStart": start, "byteEnd": len(text)}, "features": [feature]})
    return text.decode() + body[position:], facets


def _fits(body: str) -> bool:
    text = rich_text(body)[0]
    return len(text.encode()) <= MAX_BYTES and len(graphemes(text)) <= MAX_GRAPHEMES


def _links(record: Any) -> list[str]:
    card = record.get("embed", {}).get("external", {})
    features = [feature for facet in record.get("facets", ()) for feature in facet["features"]]
    return [each["uri"] for each in (card, *features) if "uri" in each]


def _created(listed: Any) -> datetime:
    return datetime.fromisoformat(listed["value"]["createdAt"]).astimezone(UTC)


def _is_stale(refusal: Refused) -> bool:
    return refusal.reason.startswith(("ExpiredToken", "InvalidToken"))


def _record_key(lookup: Lookup) -> str:
    """A TID: the microsecond, then ten bits that tell two posts of one microsecond apart."""
    number = round(lookup.started.timestamp() * 1e6) << 10 | int(lookup.key, 16) % 1024
    return "".join("234567abcdefghijklmnopqrstuvwxyz"[number >> shift & 31] for shift in range(60, -1, -5))


def _thumbnail(article: Article) -> bytes | None:
    """The cover, small enough for a card. A card without a picture is better than no announcement."""
    from webapp import http
    from webapp.content.images import thumbnail

    try:
        reply = http.request("GET", article.cover, public_only=not article.extras["own_cover"])
        small = thumbnail(reply.content, THUMB_WIDTH).data
    except Failure:
        return None
    return small if len(small) <= MAX_THUMB_BYTES else None


PLATFORM = Bluesky
