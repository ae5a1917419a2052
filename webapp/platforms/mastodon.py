"""Mastodon, or a server with its API such as Akkoma or GoToSocial: a status that announces the post."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from html import unescape
from itertools import count
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from webapp.errors import AuthError, PermanentError, TransientError
from webapp.platforms.announcement import LINK, TEXT, announce, graphemes, in_full
from webapp.platforms.base import MOST_PAGES_BACK, Ability, Limit, Platform, Refused, Shape, Throttled
from webapp.platforms.fields import Field
from webapp.platforms.signs import ANY_HOST, Signs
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

PAGE = 40
SETTLING_TIME = 120  # Seconds for a status that got no answer to reach the timeline.
NOT_A_LINK = r'class="[^"]*(?:mention|hashtag)'
VISIBILITIES = {"public": "Public", "unlisted": "Quiet public", "private": "Followers only"}
SCOPES = "Under Preferences, Development, make an application with read:accounts, read:statuses and write:statuses."


class Tooter(Struct):
    id: str
    username: str
    followers_count: int | None = None

    @property
    def readers(self) -> dict[str, Value]:
        return {} if self.followers_count is None else {"followers": self.followers_count}


class Toot(Struct):
    id: str
    created_at: datetime
    url: str | None = None
    content: str = ""
    visibility: str = "public"
    favourites_count: int = 0
    replies_count: int = 0
    reblogs_count: int = 0

    @property
    def links(self) -> list[str]:
        """Return the URLs that it links to, leaving out those of hashtags and mentions."""
        anchors = [each for each in re.findall(r"<a [^<>]*>", self.content) if not re.search(NOT_A_LINK, each)]
        return [unescape(url) for each in anchors for url in re.findall(r'href="([^"]+)"', each)]


class TootLimits(Struct):
    max_characters: int = 500
    characters_reserved_per_url: int = 23


class ServerConfiguration(Struct):
    statuses: TootLimits = field(default_factory=TootLimits)


class Instance(Struct):
    version: str = ""
    source_url: str = ""
    configuration: ServerConfiguration = field(default_factory=ServerConfiguration)
    max_toot_chars: int | None = None  # Akkoma and Pleroma.

    @property
    def is_mastodon(self) -> bool:
        return "compatible" not in self.version and "gotosocial" not in self.source_url.lower()


class Mastodon(Platform):
    label = "Mastodon"
    summary = "Announces the post with its title, link and hashtags."
    fields = (
        Field("url", "Server", "url", "Such as https://mastodon.social.", required=True),
        Field("token", "Access token", "secret", SCOPES, required=True),
        Field("visibility", "Visibility", "choice", default="public", choices=VISIBILITIES, scope="any"),
        TEXT,
    )
    abilities = frozenset({Ability.READ})
    body_format = "text"
    shows_cover = False  # Each server makes its own card from the post's page.
    limits = (Limit(280, 300),)
    most_per_read = 100
    signs = Signs(
        "mastodon|toot|fediverse|fedi",
        ANY_HOST,
        r"{host}/(?:@[\w.@-]+/(?=\d+\b(?!-))|(?:@|users/)[\w.-]+/statuses/|notice/(?=\w{18})|objects/)(?P<id>[\w-]+)",
        r"\w*\d\w*",
    )

    @property
    def is_public(self) -> bool:
        return self.text("visibility") != "private"

    def compose(self, post: Original) -> Article:
        article = announce(post, self.text("text"), lambda text: self._length(text) <= self._room)
        unused = [
            f"The {part} that you set is not shown, because the announcement has no {mark}."
            for part, mark in (("description", "{description}"), ("title", "{title}"))
            if self.text(part) and mark not in self.text("text")
        ]
        return replace(article, warnings=article.warnings + unused)

    def measure(self, post: Original) -> Length:
        return Length(self._length(in_full(post, self.text("text"))), self._room)

    def check(self) -> AccountInfo:
        me = self._api(Tooter, "GET", "v1/accounts/verify_credentials")
        # A token that cannot read statuses could not look before sending again.
        self._api(list[Toot], "GET", f"v1/accounts/{me.id}/statuses", params={"limit": 1})
        self._require_right_to_write()
        server = self._instance()
        limits = server.configuration.statuses
        facts: dict[str, Value] = {
            "account_id": me.id,
            "max_characters": server.max_toot_chars or limits.max_characters,
            "url_characters": limits.characters_reserved_per_url,
            "is_mastodon": server.is_mastodon,
        }
        return AccountInfo("@" + me.username, facts | me.readers)

    def count_readers(self) -> dict[str, Value]:
        return self._api(Tooter, "GET", "v1/accounts/verify_credentials").readers

    def search(self, lookup: Lookup) -> Findings:
        if lookup.remote_id:
            return Findings(next(self.read([lookup.remote_id]), None))
        # The idempotency key is forgotten after an hour, so the timeline is read.
        path = f"v1/accounts/{self.text('account_id')}/statuses"
        params = {"limit": PAGE, "exclude_replies": "true", "exclude_reblogs": "true"}
        others: list[RemotePost] = []
        for page in count(1):
            toots = self._api(list[Toot], "GET", path, params=params)
            for toot in toots:
                if toot.visibility == "direct" or lookup.passes_over(toot.id, toot.created_at) or not toot.links:
                    continue
                if any(map(lookup.is_for, toot.links)):
                    return Findings(_remote_post(toot))
                others.append(replace(_remote_post(toot), article=_as_article(toot)))
            if not toots or not lookup.may_be_before(toots[-1].created_at):
                break
            if page >= MOST_PAGES_BACK and toots[-1].created_at < lookup.started:
                return Findings(others=others, unseen_before=toots[-1].created_at)
            params["max_id"] = toots[-1].id
        return Findings(others=others)

    def read(self, ids: Collection[str]) -> Iterator[RemotePost]:
        for status_id in ids:
            try:
                yield _remote_post(self._api(Toot, "GET", f"v1/statuses/{status_id}"))
            except Refused as refusal:
                if refusal.status != 404:
                    raise

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        from webapp.http import Unreachable

        status = {"status": article.body, "visibility": self.text("visibility"), **article.extras}
        once = {"Idempotency-Key": f"{lookup.key}-{lookup.started.timestamp():.0f}"}
        try:
            return _remote_post(self._api(Toot, "POST", "v1/statuses", once, json=status))
        except TransientError as error:
            if not self._is_mastodon and not isinstance(error, Throttled | Unreachable):
                # The server may ignore the key and still be at work, so the next look has to wait for it.
                self.memory.hold(SETTLING_TIME)
                error.retry_after = max(error.retry_after, SETTLING_TIME)
            raise

    def reason(self, error: Any) -> str:
        return str(error["error"])

    def classify(self, refusal: Refused) -> PermanentError:
        return self.bad_key(refusal) if refusal.status in (401, 403) else refusal

    def wait_asked(self, reply: "Response") -> float:
        try:
            reset = datetime.fromisoformat(reply.headers["x-ratelimit-reset"])
            return max(0, (reset - datetime.now(UTC)).total_seconds())
        except (KeyError, ValueError, TypeError):
            return super().wait_asked(reply)

    @property
    def _is_mastodon(self) -> bool:
        return bool(self.settings.get("is_mastodon", True))

    @property
    def _room(self) -> int:
        return int(self.text("max_characters") or 500)

    def _length(self, text: str) -> int:
        if not self._is_mastodon:
            return len(text)  # Other servers count a link in full, whatever they say that they reserve.
        link = "x" * int(self.text("url_characters") or 23)
        return len(graphemes(LINK.sub(link, text)))

    def _require_right_to_write(self) -> None:
        # No status has this id, so nothing can change. The scope is checked before the id is.
        try:
            with suppress(Refused, TransientError):
                self._api(object, "DELETE", "v1/statuses/0")
        except AuthError:
            raise AuthError(f"The token may not post: it lacks write:statuses. {SCOPES}") from None

    def _instance(self) -> Instance:
        try:
            return self._api(Instance, "GET", "v2/instance")
        except Refused:
            return self._api(Instance, "GET", "v1/instance")  # Akkoma, and Mastodon before 4.

    def _api(
        self, shape: type[Shape], method: str, path: str, headers: dict[str, str] | None = None, **request: Any
    ) -> Shape:
        headers = {"Authorization": f"Bearer {self.text('token')}", **(headers or {})}
        return self.fetch(shape, method, f"{self.text('url')}/api/{path}", headers=headers, **request)


def _remote_post(toot: Toot) -> RemotePost:
    results = {"reactions": toot.favourites_count, "comments": toot.replies_count, "shares": toot.reblogs_count}
    return RemotePost(toot.id, RemoteState.LIVE, url=toot.url or "", published_at=toot.created_at, results=results)


def _as_article(toot: Toot) -> Article:
    lines = re.sub(r"</p>|<br ?/?>", "\n", toot.content)
    text = unescape(re.sub(r"<[^<>]*>", "", lines)).strip()
    return Article(text.partition("\n")[0], text, toot.links[0])


PLATFORM = Mastodon
