"""What every forge does, and how its API is called."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, TypeVar

import httpx
import msgspec

from webapp import http
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.git.forge.reports import Report
from webapp.git.remote import Remote

T = TypeVar("T")

MAX_TITLE = 250
MAX_BODY = 60_000
RATE_LIMIT_SECONDS = 60  # How long GitHub asks to be left alone when it names no time.


@dataclass(frozen=True)
class PullRequest:
    number: int
    url: str
    branch: str
    is_open: bool
    is_merged: bool
    merged_as: str | None  # The commit that the merge left at the tip of the blog's branch, if the forge says.


@dataclass(frozen=True)
class Forge(ABC):
    api: str  # The repository's own URL in the API.
    remote: Remote

    refusal: ClassVar[str] = "The token may not read or open pull requests. Give it that right."

    @abstractmethod
    def report(self, sha: str, branch: str) -> Report:
        """Return how the builds of a commit on this branch stand."""

    @abstractmethod
    def pull_request(self, number: int) -> PullRequest: ...

    @abstractmethod
    def recent_pulls(self, branch: str) -> list[PullRequest]:
        """Return the latest pull requests in any state, among them this branch's."""

    @abstractmethod
    def _open_pull(self, branch: str, base: str, title: str, body: str) -> PullRequest: ...

    def answers(self) -> bool:
        reply = self._request("GET", "")
        return reply.is_success and "json" in reply.headers.get("content-type", "")

    def propose(self, branch: str, base: str, message: str, earlier: int | None = None) -> PullRequest:
        """Return the pull request for a branch: the `earlier` one while that is open, or else a new one."""
        if earlier and (pull := self.pull_request(earlier)).is_open:
            return pull
        # An attempt whose reply was lost may have opened it.
        for pull in self.recent_pulls(branch):
            if pull.branch == branch and pull.number > (earlier or 0):
                return pull
        title, _, body = message.partition("\n")
        return self._open_pull(branch, base, title[:MAX_TITLE], body.strip()[:MAX_BODY])

    def _get(self, path: str, shape: type[T], **query: str | int) -> T:
        return self._read(self._request("GET", path, params=query), shape)

    def _get_if_allowed(self, path: str, shape: type[T], **query: str | int) -> T | None:
        """Return None for what the token may not see, which a forge may also answer as not being there."""
        reply = self._request("GET", path, params=query)
        if reply.status_code == 401:
            raise AuthError("The git host refused the token.")
        return None if reply.status_code in (403, 404) else self._read(reply, shape)

    def _post(self, path: str, shape: type[T], **fields: str) -> T:
        return self._read(self._request("POST", path, json=fields), shape)

    def _request(self, method: str, path: str, **payload: object) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.remote.password}", "Accept": "application/json"}
        reply = http.request(method, self.api + path, headers=headers, **payload)
        if seconds := _rate_limit(reply):
            raise TransientError("The git host asked us to slow down.", seconds)
        http.raise_if_busy(reply, "The git host")
        return reply

    def _read(self, reply: httpx.Response, shape: type[T]) -> T:
        if reply.status_code in (401, 403):
            raise AuthError(self.refusal)
        if not reply.is_success:
            raise PermanentError(f"The git host refused the request (HTTP {reply.status_code}): {reply.text[:300]}")
        try:
            return msgspec.json.decode(reply.content, type=shape)
        except msgspec.DecodeError:
            raise TransientError("The git host's reply could not be read.") from None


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
