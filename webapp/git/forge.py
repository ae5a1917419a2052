"""Pull requests on GitHub and Gitea, whose APIs agree in all that is needed here."""

import time
from dataclasses import dataclass
from typing import Self, TypeVar
from urllib.parse import urlsplit

import httpx
import msgspec

from webapp import http
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.git.remote import Remote

T = TypeVar("T")

MAX_TITLE = 250
MAX_BODY = 60_000
RATE_LIMIT_SECONDS = 60  # How long GitHub asks to be left alone when it names no time.


class PullHead(msgspec.Struct):
    ref: str


class PullRequest(msgspec.Struct):
    number: int
    html_url: str
    state: str
    head: PullHead
    merged_at: str | None = None  # GitHub's lists leave out `merged`, but not this.

    @property
    def is_open(self) -> bool:
        return self.state == "open"

    @property
    def is_merged(self) -> bool:
        return self.merged_at is not None


@dataclass(frozen=True)
class Forge:
    api: str  # The repository's own URL in the API.
    remote: Remote

    @classmethod
    def of(cls, remote: Remote) -> Self | None:
        """Return the repository's forge, if it is one that we can open a pull request on."""
        parts = urlsplit(remote.url).path.removesuffix(".git").rsplit("/", 2)
        if not remote.origin or not remote.token or len(parts) < 3:
            return None
        prefix, owner, name = parts
        if remote.origin == "https://github.com":
            return cls(f"https://api.github.com/repos/{owner}/{name}", remote)
        for version in ("v1", "v3"):  # Gitea and Forgejo; GitHub Enterprise.
            forge = cls(f"{remote.origin}{prefix}/api/{version}/repos/{owner}/{name}", remote)
            reply = forge._request("GET", "")
            if reply.is_success and "json" in reply.headers.get("content-type", ""):
                return forge
        return None

    def pull_request(self, number: int) -> PullRequest:
        return _read(self._request("GET", f"/pulls/{number}"), PullRequest)

    def propose(self, branch: str, base: str, message: str, earlier: int | None = None) -> PullRequest:
        """Return the pull request for a branch: the `earlier` one while that is open, or else a new one."""
        if earlier and (pull := self.pull_request(earlier)).is_open:
            return pull
        # An attempt whose reply was lost may have opened it.
        for pull in _read(self._request("GET", "/pulls?state=all&per_page=50&limit=50"), list[PullRequest]):
            if pull.head.ref == branch and pull.number > (earlier or 0):
                return pull
        title, _, body = message.partition("\n")
        fields = {"head": branch, "base": base, "title": title[:MAX_TITLE], "body": body.strip()[:MAX_BODY]}
        return _read(self._request("POST", "/pulls", fields), PullRequest)

    def _request(self, method: str, path: str, fields: dict[str, str] | None = None) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.remote.password}", "Accept": "application/json"}
        reply = http.request(method, self.api + path, headers=headers, json=fields)
        if seconds := _rate_limit(reply):
            raise TransientError("The git host asked us to slow down.", seconds)
        http.raise_if_busy(reply, "The git host")
        return reply


def _rate_limit(reply: httpx.Response) -> float:
    """Return the seconds to wait if the reply is one of GitHub's rate limits, which share 403 with a refusal."""
    if reply.status_code not in (403, 429):
        return 0
    if seconds := http.retry_after(reply):
        return seconds
    reset = reply.headers.get("x-ratelimit-reset", "")
    if reply.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(1, int(reset) - time.time())
    return RATE_LIMIT_SECONDS if "rate limit" in reply.text.lower() else 0


def _read(reply: httpx.Response, shape: type[T]) -> T:
    if reply.status_code in (401, 403):
        raise AuthError("The token may not read or open pull requests. Give it that right.")
    if not reply.is_success:
        raise PermanentError(f"The git host refused the request (HTTP {reply.status_code}): {reply.text[:300]}")
    try:
        return msgspec.json.decode(reply.content, type=shape)
    except msgspec.DecodeError:
        raise TransientError("The git host's reply about pull requests could not be read.") from None
