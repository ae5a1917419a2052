"""Finding out what a repository offers and allows, before a blog relies on it. Nothing is changed there."""

import base64
import os
import re
import tempfile
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from webapp.errors import Failure, PermanentError
from webapp.git.command import init_bare
from webapp.git.diagnosis import SHA_256, WEB_PAGE, GitError, NoRepository
from webapp.git.remote import Remote

TIMEOUT = 20.0
FRESH_SECONDS = 5.0  # How long a finished probe waits for the form that asked for it.


@dataclass(frozen=True)
class Access:
    branches: list[str]
    default_branch: str
    push_refusal: str  # Why a push would be refused. Empty if it would be let in.

    def choose_branch(self, wanted: str) -> str:
        """Return `wanted` if the repository has it, or the default branch if none is wanted."""
        if wanted and wanted not in self.branches:
            raise PermanentError(f"The repository has no branch “{wanted}”. It has: {', '.join(self.branches[:10])}.")
        return wanted or self.default_branch


def probe(remote: Remote) -> Access:
    """Return what the remote allows, from a probe that `is_ready` began if there is one."""
    started = _started.pop(remote, None)
    return started.result.result() if started and started.is_fresh else _probe(remote)


def is_ready(remote: Remote) -> bool:
    """Say whether `probe` would answer at once. If not, have it worked out in the background."""
    for other, each in list(_started.items()):
        if not each.is_fresh:
            _started.pop(other, None)
    started = _started.get(remote)
    if not started:
        started = _started[remote] = _Started()
        threading.Thread(target=started.run, args=[remote], name="probe", daemon=True).start()
    return started.result.done()


class _Started:
    def __init__(self) -> None:
        self.result: Future[Access] = Future()
        self.ended_at = float("inf")

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() < self.ended_at + FRESH_SECONDS

    def run(self, remote: Remote) -> None:
        try:
            self.result.set_result(_probe(remote))
        except Exception as error:
            self.result.set_exception(error)
        self.ended_at = time.monotonic()


_started: dict[Remote, _Started] = {}


def _probe(remote: Remote) -> Access:
    listing = remote.git(None, "ls-remote", "--symref", "origin", "HEAD", "refs/heads/*", timeout=TIMEOUT)
    text = listing.decode(errors="replace")
    if re.search(r"^[0-9a-f]{64}\t", text, re.MULTILINE):
        raise PermanentError(SHA_256)
    branches = re.findall(r"^[0-9a-f]{40}\trefs/heads/(.+)$", text, re.MULTILINE)
    if not branches and _is_web_page(remote):
        raise NoRepository(WEB_PAGE)
    if not branches and re.search(r"^[0-9a-f]{40}\tHEAD$", text, re.MULTILINE):  # As CI runners check out.
        raise PermanentError("The repository has a commit, but no branch. Make one in it, with `git switch -c main`.")
    if not branches:
        raise PermanentError("The repository is empty. Commit a post to it first.")
    head = re.findall(r"^ref: refs/heads/(.+)\tHEAD$", text, re.MULTILINE)
    default = next(name for name in (*head, "main", "master", *branches) if name in branches)
    return Access(branches, default, _push_refusal(remote))


def _is_web_page(remote: Remote) -> bool:
    """Say whether the URL answers with HTML, which git takes for a repository with no branches."""
    from webapp import http  # It is slow to import, and seldom needed here.

    if not remote.origin:
        return False
    login = base64.b64encode(f"{remote.user}:{remote.password}".encode()).decode()
    headers = {"Authorization": f"Basic {login}"} if remote.token else {}
    with suppress(Failure):
        reply = http.request("GET", f"{remote.url}/info/refs?service=git-upload-pack", headers=headers, timeout=TIMEOUT)
        return reply.is_success and "html" in reply.headers.get("content-type", "")
    return False


def _push_refusal(remote: Remote) -> str:
    """Ask to push nothing. A host checks the right to push before it hears what is to be pushed."""
    if remote.folder:
        return "" if os.access(remote.folder, os.W_OK) else "The folder is read-only."
    with tempfile.TemporaryDirectory() as empty:
        init_bare(Path(empty))
        try:
            nothing = "refs/nothing/*:refs/nothing/*"
            remote.git(Path(empty), f"--git-dir={empty}", "push", "--dry-run", "origin", nothing, timeout=TIMEOUT)
        except (PermanentError, GitError) as error:
            return str(error)
    return ""
