"""The APIs of git hosts, for pull requests and builds: GitHub, Gitea and GitLab."""

from urllib.parse import quote, urlsplit

from webapp.git.forge.base import Forge
from webapp.git.forge.gitea import Gitea
from webapp.git.forge.github import GitHub
from webapp.git.forge.gitlab import GitLab
from webapp.git.remote import Remote


def find_forge(remote: Remote, known_api: str | None = None) -> Forge | None:
    """Return the repository's forge, if it has one that answers to the token. `known_api` saves asking again."""
    if not remote.origin or not remote.token:
        return None
    path = urlsplit(remote.url).path.removesuffix(".git").strip("/").split("/")
    if len(path) < 2:
        return None
    if remote.origin == "https://github.com":
        return GitHub(f"https://api.github.com/repos/{'/'.join(path[-2:])}", remote)
    candidates = _candidates(remote, path)
    known = next((forge for forge in candidates if forge.api == known_api), None)
    return known or next((forge for forge in candidates if forge.answers()), None)


def _candidates(remote: Remote, path: list[str]) -> list[Forge]:
    """Return each API that a repository at this path may have. A forge may be installed in a folder of its host."""

    def root(depth: int) -> str:
        return "/".join([str(remote.origin), *path[:depth]])

    def gitlab(depth: int) -> Forge:
        return GitLab(f"{root(depth)}/api/v4/projects/{quote('/'.join(path[depth:]), safe='')}", remote)

    if remote.origin == "https://gitlab.com":
        return [gitlab(0)]
    name = "/".join(path[-2:])
    return [
        Gitea(f"{root(-2)}/api/v1/repos/{name}", remote),
        GitHub(f"{root(-2)}/api/v3/repos/{name}", remote),
        # The path does not show where that folder ends and GitLab's nested groups begin.
        *(gitlab(depth) for depth in range(min(len(path) - 1, 3))),
    ]
