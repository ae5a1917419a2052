"""Mastodon: a status that announces the post."""

import re
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from html import unescape
from itertools import count
from typing import TYPE_CHECKING, Any

from webapp.errors import PermanentError
from webapp.platforms.announcement import LINK, TEXT, announce, graphemes
from webapp.platforms.base import Ability, Limit, Platform, Refused
from webapp.platforms.fields import Field
from webapp.platforms.values import AccountInfo, Article, Lookup, Original, RemotePost, RemoteState

if TYPE_CHECKING:
    from httpx import Response

PAGE = 40
VISIBILITIES = {"public": "Public", "unlisted": "Quiet public", "private": "Followers only"}
SCOPES = "Under Preferences, Development, make an application with read:accounts, read:statuses and write:statuses."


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
    limits = (Limit(280, 300),)
    most_per_read = 100

    def compose(self, post: Original) -> Article:
        room, link = self.settings.get("max_characters", 500), "x" * self.settings.get("url_characters", 23)
        return announce(post, self.settings["text"], lambda text: len(graphemes(LINK.sub(link, text))) <= room)

    def check(self) -> AccountInfo:
        me = self._api("GET", "v1/accounts/verify_credentials")
        # A token that cannot read statuses could not look before sending again.
        self._api("GET", f"v1/accounts/{me['id']}/statuses", params={"limit": 1})
        rules = self._api("GET", "v2/instance")["configuration"]["statuses"]
        facts = {
            "account_id": me["id"],
            "max_characters": rules["max_characters"],
            "url_characters": rules["characters_reserved_per_url"],
        }
        return AccountInfo("@" + me["username"], facts)

    def find(self, lookup: Lookup) -> RemotePost | None:
        if lookup.remote_id:
            return next(self.read([lookup.remote_id]), None)
        # The idempotency key is forgotten after an hour, so the timeline is read.
        path = f"v1/accounts/{self.settings['account_id']}/statuses"
        params = {"limit": PAGE, "exclude_replies": "true", "exclude_reblogs": "true"}
        for page in count(1):
            statuses = self._api("GET", path, params=params)
            for status in statuses:
                links = map(unescape, re.findall(r'href="([^"]+)"', status["content"]))
                if status["visibility"] != "direct" and any(map(lookup.is_for, links)):
                    return _copy(status)
            if not statuses or not lookup.may_be_before(datetime.fromisoformat(statuses[-1]["created_at"]), page):
                break
            params["max_id"] = statuses[-1]["id"]
        return None

    def read(self, ids: Collection[str]) -> Iterator[RemotePost]:
        for status_id in ids:
            try:
                yield _copy(self._api("GET", f"v1/statuses/{status_id}"))
            except Refused as refusal:
                if refusal.status != 404:
                    raise

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        status = {"status": article.body, "visibility": self.settings["visibility"], **article.extras}
        once = {"Idempotency-Key": f"{lookup.key}-{lookup.started.timestamp():.0f}"}
        return _copy(self._api("POST", "v1/statuses", once, json=status))

    def reason(self, error: Any) -> str:
        return str(error["error"])

    def classify(self, refusal: Refused) -> PermanentError:
        return self.bad_key(refusal) if refusal.status in (401, 403) else refusal

    def wait_asked(self, reply: "Response") -> float:
        try:
            return max(
                0, (datetime.fromisoformat(reply.headers["x-ratelimit-reset"]) - datetime.now(UTC)).total_seconds()
            )
        except (KeyError, ValueError, TypeError):
            return super().wait_asked(reply)

    def _api(self, method: str, path: str, headers: dict[str, str] | None = None, **request: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.settings['token']}", **(headers or {})}
        return self.call_json(method, f"{self.settings['url']}/api/{path}", headers=headers, **request)


def _copy(status: Any) -> RemotePost:
    figures = {"reactions": "favourites_count", "comments": "replies_count", "shares": "reblogs_count"}
    return RemotePost(
        status["id"],
        RemoteState.LIVE,
        url=status["url"],
        published_at=datetime.fromisoformat(status["created_at"]),
        results={name: status[key] for name, key in figures.items()},
    )


PLATFORM = Mastodon
