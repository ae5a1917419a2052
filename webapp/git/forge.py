"""Pull requests on GitHub and Gitea, whose APIs agree in all that is needed here."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from webapp import http
from webapp.errors import AuthError, PermanentError
from webapp.git.remote import Remote


@dataclass(frozen=True)
class PullRequest:
    number: int
    url: str


@dataclass(frozen=True)
class Forge:
    api: str  # The repository's own address in the API.
    remote: Remote

    @classmethod
    def of(cls, remote: Remote) -> "Forge | None":
        """The repository's forge, if it is one that we can open a pull request on."""
        parts = urlsplit(remote.url).path.removesuffix(".git").rsplit("/", 2)
        if not remote.origin or not remote.token or len(parts) < 3:
            return None
        prefix, owner, name = parts
        if remote.origin == "https://github.com":
            return cls(f"https://api.github.com/repos/{owner}/{name}", remote)
        for version in ("v1", "v3"):  # Gitea and Forgejo; GitHub Enterprise.
            forge = cls(f"{remote.origin}{prefix}/api/{version}/repos/{owner}/{name}", remote)
            reply = http.request("GET", forge.api, headers=forge._headers)
            http.raise_if_busy(reply, "The forge")
            if reply.is_success and "json" in reply.headers.get("content-type", ""):
                return forge
        return None

    def propose(self, branch: str, base: str, message: str) -> PullRequest:
        """Open a pull request, unless an attempt whose reply was lost already did."""
        recent = self._call("GET", "/pulls", params={"state": "all", "per_page": 50, "limit": 50})
        pull = next((pull for pull in recent if pull["head"]["ref"] == branch), None)
        if not pull:
            title, _, body = message.partition("\n")
            pull = self._call("POST", "/pulls", json={"head": branch, "base": base, "title": title[:250], "body": body})
        return PullRequest(pull["number"], pull["html_url"])

    def state_of(self, number: int) -> str:
        """`open`, `merged` or `closed`."""
        pull = self._call("GET", f"/pulls/{number}")
        return "merged" if pull["merged"] else str(pull["state"])

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.remote.password}", "Accept": "application/json"}

    def _call(self, method: str, path: str, **payload: Any) -> Any:
        reply = http.request(method, self.api + path, headers=self._headers, **payload)
        http.raise_if_busy(reply, "The forge")
        if reply.status_code in (401, 403):
            raise AuthError("The token may not open pull requests. Give it that right, then retry.")
        if not reply.is_success:
            raise PermanentError(f"The forge refused the pull request (HTTP {reply.status_code}): {reply.text[:300]}")
        return reply.json()
