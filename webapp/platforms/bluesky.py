"""Bluesky: a post that announces ours, with its facets and link card."""

import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import regex
from msgspec import Raw, Struct, ValidationError, field, json

from webapp.errors import AuthError, Failure
from webapp.platforms.announcement import LINK, MAX_HASHTAG, TEXT, announce, as_link, as_uri, graphemes, in_full
from webapp.platforms.base import MOST_PAGES_BACK, Ability, Limit, Platform, Refused, Shape
from webapp.platforms.fields import Field
from webapp.platforms.signs import Signs
from webapp.platforms.values import (
    AccountInfo,
    Article,
    Findings,
    Length,
    Lookup,
    Original,
    RemotePost,
    RemoteState,
    Value,
)

if TYPE_CHECKING:
    from httpx import Response

POSTS = "app.bsky.feed.post"
MAX_GRAPHEMES, MAX_BYTES, SHOWN_LINK = 300, 3000, 40
THUMB_WIDTH, MAX_THUMB_BYTES = 1200, 1_000_000
BATCH, PAGE = 25, 100
FACET = regex.compile(rf"(?P<link>{LINK.pattern})|(?<!\S)#(?P<tag>(?=\w*\p{{L}})\w{{1,{MAX_HASHTAG}}})(?!\w)")


class BlueskySession(Struct):
    did: str
    handle: str = ""
    accessJwt: str = ""
    refreshJwt: str = ""
    active: bool = True
    status: str = "inactive"


class BlueskyProfile(Struct):
    followersCount: int


class LinkCard(Struct):
    uri: str = ""
    title: str = ""


class CardEmbed(Struct):
    external: LinkCard = field(default_factory=LinkCard)
    media: "CardEmbed | None" = None  # Where the post also quotes another.


class Facet(Struct):
    features: list[LinkCard] = []


class Skeet(Struct):
    """A post as the account's repository holds it."""

    createdAt: str
    text: str = ""
    reply: object = None
    facets: list[Facet] = []
    embed: CardEmbed = field(default_factory=CardEmbed)

    @property
    def card(self) -> LinkCard:
        return (self.embed.media or self.embed).external

    @property
    def links(self) -> list[str]:
        features = [feature for facet in self.facets for feature in facet.features]
        return [each.uri for each in (self.card, *features) if each.uri]

    @property
    def created(self) -> datetime:
        try:
            return datetime.fromisoformat(self.createdAt).astimezone(UTC)
        except (ValueError, OverflowError):  # The server takes even the year 0.
            return datetime.fromtimestamp(0, UTC)


class ListedSkeet(Struct):
    uri: str
    value: Raw


class SkeetPage(Struct):
    records: list[ListedSkeet]
    cursor: str | None = None

    @property
    def skeets(self) -> dict[str, Skeet]:
        """Return the posts by URI. Any app may store anything among them, and that must not stop every send."""
        found = {}
        for each in self.records:
            with suppress(ValidationError):
                found[each.uri] = json.decode(each.value, type=Skeet)
        return found


class SkeetView(Struct):
    uri: str
    likeCount: int = 0
    replyCount: int = 0
    repostCount: int = 0


class SkeetViews(Struct):
    posts: list[SkeetView]


class Upload(Struct):
    blob: dict[str, object]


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
    signs = Signs(
        "bluesky|blue sky|bsky",
        r"bsky\.app",
        r"{host}/profile/[^/]+/post/(?P<id>\w+)",
        r"(?:at://[^/]+/app\.bsky\.feed\.post/)?[2-7a-z]{13}",
    )
    limits = (Limit(2800, 300), Limit(1500, 3600, ("POST",)))

    def compose(self, post: Original) -> Article:
        article = announce(post, self.text("text"), lambda text: _fits(text, post.url))
        # A host that the owner typed may be on their own network. Any other must be public.
        own_cover = bool(post.typed_site_url) and urlsplit(post.cover).netloc == urlsplit(post.typed_site_url).netloc
        extras = article.extras | {"own_cover": own_cover}
        return replace(article, description=post.description, cover=post.cover, extras=extras)

    def measure(self, post: Original) -> Length:
        shown, _ = rich_text(in_full(post, self.text("text")), post.url)
        return Length(len(graphemes(shown)), MAX_GRAPHEMES)

    def check(self) -> AccountInfo:
        return AccountInfo("@" + self._require_active().handle, self.count_readers())

    def count_readers(self) -> dict[str, Value]:
        try:
            actor = {"actor": self._session["did"]}
            return {
                "followers": self._xrpc(BlueskyProfile, "GET", "app.bsky.actor.getProfile", params=actor).followersCount
            }
        except Failure:  # Another service answers this, and posting does not need it.
            return {}

    def search(self, lookup: Lookup) -> Findings:
        self._require_active()
        own = self._get(lookup.remote_id or _record_key(lookup))
        if own and own.id not in lookup.rejected:
            return Findings(own)
        # The author may have announced it already, or we did, before this cross-post was made.
        params = {**self._repo, "limit": PAGE}
        others: list[RemotePost] = []
        for page in count(1):
            found = self._xrpc(SkeetPage, "GET", "com.atproto.repo.listRecords", params=params)
            skeets = found.skeets
            for uri, skeet in skeets.items():
                remote = replace(_remote_post(uri), published_at=skeet.created)
                if skeet.reply or not skeet.links or lookup.passes_over(remote.id, skeet.created):
                    continue
                if any(map(lookup.is_for, skeet.links)):
                    return Findings(remote)
                title = skeet.card.title or skeet.text.partition("\n")[0]
                others.append(replace(remote, article=Article(title, skeet.text, skeet.links[0])))
            if not (found.records and found.cursor):
                break
            # Any one may be backdated.
            reached = max((skeet.created for skeet in skeets.values()), default=lookup.started)
            if not lookup.may_be_before(reached):
                break
            if page >= MOST_PAGES_BACK and reached < lookup.started:
                return Findings(others=others, unseen_before=reached)
            params["cursor"] = found.cursor
        return Findings(others=others)

    def read(self, ids: Collection[str]) -> Iterator[RemotePost]:
        self._require_active()
        keys = list(ids)
        for start in range(0, len(keys), BATCH):
            uris = {f"at://{self._repo['repo']}/{POSTS}/{key}": key for key in keys[start : start + BATCH]}
            for view in self._xrpc(SkeetViews, "GET", "app.bsky.feed.getPosts", params={"uris": list(uris)}).posts:
                del uris[view.uri]
                results = {"reactions": view.likeCount, "comments": view.replyCount, "shares": view.repostCount}
                yield replace(_remote_post(view.uri), results=results)
            # The feed service lags; only the account's own server knows that a post is gone.
            yield from filter(None, map(self._get, uris.values()))

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        text, facets = rich_text(article.body, article.canonical_url)
        card: dict[str, object] = {
            "uri": as_uri(article.canonical_url),
            "title": article.title,
            "description": article.description,
        }
        if thumbnail := _thumbnail(article):
            as_image = {"Content-Type": "image/webp"}
            card["thumb"] = self._xrpc(Upload, "POST", "com.atproto.repo.uploadBlob", as_image, content=thumbnail).blob
        record = {
            "$type": POSTS,
            "text": text,
            "facets": facets,
            "createdAt": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "embed": {"$type": "app.bsky.embed.external", "external": card},
            **({"langs": [article.extras["language"]]} if "language" in article.extras else {}),
        }
        # The key comes from the lookup, so a repeat replaces the post instead of adding one.
        body = {**self._repo, "rkey": _record_key(lookup), "record": record}
        return _remote_post(self._xrpc(SkeetView, "POST", "com.atproto.repo.putRecord", json=body).uri)

    def reason(self, error: Any) -> str:
        return f"{error['error']}: {error.get('message', '')}".removesuffix(": ")

    def wait_asked(self, reply: "Response") -> float:
        reset = reply.headers.get("ratelimit-reset", "")
        return max(0, int(reset) - time.time()) if reset.isdecimal() else super().wait_asked(reply)

    def _require_active(self) -> BlueskySession:
        """Refuse an account that is switched off. It can still log in, but its posts look as if they were gone."""
        me = self._xrpc(BlueskySession, "GET", "com.atproto.server.getSession")
        if not me.active:
            raise AuthError(f"The Bluesky account @{me.handle} is {me.status}. Log in to Bluesky to restore it.")
        return me

    def _get(self, key: str) -> RemotePost | None:
        try:
            found = self._xrpc(SkeetView, "GET", "com.atproto.repo.getRecord", params=self._repo | {"rkey": key})
            return _remote_post(found.uri)
        except Refused as refusal:
            if refusal.reason.startswith("RecordNotFound"):
                return None
            raise

    @property
    def _repo(self) -> dict[str, str]:
        return {"repo": self._session["did"], "collection": POSTS}

    @property
    def _session(self) -> dict[str, str]:
        # Logins are rationed, so one is kept for as long as it can be refreshed.
        if not self.memory.session:
            handle = regex.sub(r"\p{Cf}", "", self.text("handle"))  # Copying it may bring invisible marks along.
            login = {"identifier": handle.removeprefix("@"), "password": self.text("password")}
            self._start("createSession", json=login)
        return self.memory.session

    def _xrpc(
        self, shape: type[Shape], method: str, name: str, headers: dict[str, str] | None = None, **request: Any
    ) -> Shape:
        def attempt() -> Shape:
            signed = {"Authorization": f"Bearer {self._session['accessJwt']}", **(headers or {})}
            return self.fetch(shape, method, f"{self.text('url')}/xrpc/{name}", headers=signed, **request)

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
        login = self.fetch(BlueskySession, "POST", f"{self.text('url')}/xrpc/com.atproto.server.{name}", **request)
        self.memory.keep({"accessJwt": login.accessJwt, "refreshJwt": login.refreshJwt, "did": login.did})


def rich_text(body: str, post_url: str = "") -> tuple[str, list[dict[str, object]]]:
    """Return the text as shown, with long links shortened, and the byte ranges that make links and tags live."""
    text = b""
    facets: list[dict[str, object]] = []
    position = 0
    for found in FACET.finditer(body):
        text += body[position : found.start()].encode()
        position = found.end()
        if link := found["link"]:
            if link == as_link(post_url):
                link = as_uri(post_url)  # A range marks its end, so it needs no other escapes.
            feature = {"$type": "app.bsky.richtext.facet#link", "uri": link}
            shown = link.partition("://")[2]
            if len(shown) > SHOWN_LINK:
                shown = shown[: SHOWN_LINK - 1] + "…"
        else:
            feature = {"$type": "app.bsky.richtext.facet#tag", "tag": found["tag"]}
            shown = found[0]
        start = len(text)
        text += shown.encode()
        facets.append({"index": {"byteStart": start, "byteEnd": len(text)}, "features": [feature]})
    return text.decode() + body[position:], facets


def _fits(body: str, post_url: str) -> bool:
    text = rich_text(body, post_url)[0]
    return len(text.encode()) <= MAX_BYTES and len(graphemes(text)) <= MAX_GRAPHEMES


def _remote_post(uri: str) -> RemotePost:
    did, _, key = uri.removeprefix("at://").split("/")
    return RemotePost(key, RemoteState.LIVE, f"https://bsky.app/profile/{did}/post/{key}")


def _is_stale(refusal: Refused) -> bool:
    return refusal.reason.startswith(("ExpiredToken", "InvalidToken"))


def _record_key(lookup: Lookup) -> str:
    """Return a TID: the microsecond, then ten bits that tell two posts of one microsecond apart."""
    number = round(lookup.started.timestamp() * 1e6) << 10 | int(lookup.key, 16) % 1024
    return "".join("234567abcdefghijklmnopqrstuvwxyz"[number >> shift & 31] for shift in range(60, -1, -5))


def _thumbnail(article: Article) -> bytes | None:
    """Return the cover, small enough for a card. A card without an image is better than no announcement."""
    from webapp import http
    from webapp.content.images import thumbnail

    if not article.cover:
        return None
    typed_url = article.cover if article.extras["own_cover"] else ""
    try:
        reply = http.request("GET", article.cover, public_only=True, typed_url=typed_url)
        small = thumbnail(reply.content, THUMB_WIDTH).data
    except Failure:
        return None
    return small if len(small) <= MAX_THUMB_BYTES else None


PLATFORM = Bluesky
