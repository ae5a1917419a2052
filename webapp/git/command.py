"""Running git: never a prompt, never a hook, never for ever."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from webapp.errors import AuthError, Failure, PermanentError, Remedy, TransientError

TIMEOUT = 600.0
CHECK_SECONDS = 0.2

Config = Sequence[tuple[str, str]]
ALWAYS: Config = [
    ("core.hooksPath", os.devnull),
    ("core.fsmonitor", "false"),
    ("maintenance.auto", "false"),
    ("gc.autoDetach", "false"),
    ("submodule.recurse", "false"),
    ("http.lowSpeedLimit", "1"),
    ("http.lowSpeedTime", "60"),
]
# The owner's own ways to reach a host. Any other GIT_ variable could point git at another repository.
INHERITED = ("GIT_SSH", "GIT_SSL", "GIT_PROXY", "GIT_EXEC_PATH", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM")
SSH = "ssh -o BatchMode=yes -o ConnectTimeout=15 -o ServerAliveInterval=20"

Check = Callable[[], None]
_checks: list[Check] = []


class GitError(TransientError):
    """Git failed for a reason that we have no words of our own for."""


class NoSingleFiles(GitError):
    """The server leaves files out of a fetch when asked to, but will not then hand them over one by one."""


class LostRace(TransientError):
    """The branch moved between our fetch and our push."""


class Rejected(PermanentError):
    """The remote would not take a push."""

    remedy = Remedy.OPEN_PULL_REQUEST


# The first that matches git's output wins.
DIAGNOSES: list[tuple[str, type[Failure], str]] = [
    (
        r"\(fetch first\)|\(non-fast-forward\)|not possible to fast-forward|but expected|incorrect old value",
        LostRace,
        "Others kept pushing to the branch first.",
    ),
    (r"\.lock': File exists|failed to update ref", GitError, "The repository is locked by another git process: {}"),
    (r"currently checked out", PermanentError, "The checkout is in the middle of a rebase. Finish that, then retry."),
    (r"unadvertised object", NoSingleFiles, "The repository would not send a file: {}"),
    (r"\[remote rejected\]", Rejected, "The repository refused the push: {}"),
    (r"would be overwritten by merge", LostRace, "The checkout kept changing while it was being updated."),
    (
        r"authentication failed|could not read (username|password)|returned error: 401",
        AuthError,
        "The repository needs a valid token, or does not exist. Check the address and the token.",
    ),
    (r"returned error: 403|permission to .* denied", AuthError, "The token or key is not allowed to do this: {}"),
    (r"permission denied \(", AuthError, "The host refused your SSH key. Check that `ssh` to it needs no password."),
    (
        r"host key verification failed",
        PermanentError,
        "The host's SSH key is not known, or has changed. Connect once with `ssh` to check and accept it.",
    ),
    (r"couldn't find remote ref", PermanentError, "The branch no longer exists. Choose another in Settings."),
    (
        r"repository.* not found|not (appear to be )?a git repository|is this a git repository",
        PermanentError,
        "No git repository was found there. Check the address; a private one also needs a token.",
    ),
    (r"certificate", PermanentError, "The host's certificate could not be verified: {}"),
    (r"dubious ownership", PermanentError, "The folder belongs to another user, so git will not work in it."),
    (
        r"could not resolve|failed to connect|couldn't connect|connection (refused|reset|closed|timed out)"
        r"|returned error: (5\d\d|429)|too slow|unable to access|early eof|hung up|rpc failed",
        TransientError,
        "The repository's host could not be reached: {}",
    ),
]


def git(
    folder: Path | None,
    *arguments: str,
    stdin: bytes = b"",
    config: Config = (),
    secrets: Mapping[str, str] | None = None,
    timeout: float | None = None,
    outlive: bool = False,
) -> bytes:
    """Run git in `folder` and return what it printed.

    With `outlive`, git finishes even if we are killed, and so leaves no lock file in someone else's repository.
    """
    with _readable(stdin) as source:
        try:
            process = subprocess.Popen(
                ["git", "-C", str(folder or "/"), *arguments],
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**environment(config), **(secrets or {})},
                start_new_session=outlive,
            )
        except FileNotFoundError:
            raise PermanentError("git is not installed. Install it, then try again.") from None
    with process:
        try:
            output, errors = _wait_for(process, timeout or TIMEOUT, is_interruptible=not outlive)
        finally:
            process.terminate()  # Unlike a kill, this lets git remove its lock files. An ended git ignores it.
    if process.returncode:
        raise _diagnose(errors.decode(errors="replace"))
    return output


@contextmanager
def interrupted_by(check: Check) -> Iterator[None]:
    """Have each slow git command in this process call `check` now and then. If that raises, git is ended."""
    _checks.append(check)
    try:
        yield
    finally:
        _checks.remove(check)


def stop_if_interrupted() -> None:
    for check in _checks:
        check()


def init_bare(folder: Path, *options: str) -> None:
    """Make an empty repository, whatever the owner's own git would default to."""
    git(None, "init", "-q", "--bare", "--template=", "--object-format=sha1", *options, str(folder))


@contextmanager
def _readable(content: bytes) -> Iterator[IO[bytes] | int]:
    """Offer `content` as a file, since `communicate` stops feeding a pipe once one call of it has timed out."""
    if not content:
        yield subprocess.DEVNULL
        return
    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        yield file


def _wait_for(process: subprocess.Popen[bytes], timeout: float, is_interruptible: bool) -> tuple[bytes, bytes]:
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return process.communicate(timeout=CHECK_SECONDS)
        if is_interruptible:
            stop_if_interrupted()
    raise TransientError(f"The repository did not answer within {timeout:g} seconds.")


def environment(config: Config = ()) -> dict[str, str]:
    variables = {
        name: value
        for name, value in os.environ.items()
        if name.startswith(INHERITED) or not name.startswith(("GIT_", "BLOG_MANAGER_"))
    }
    if "GIT_SSH" not in variables:
        variables.setdefault("GIT_SSH_COMMAND", SSH)
    settings = [*ALWAYS, *config]
    for number, (key, value) in enumerate(settings):
        variables |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    return variables | {
        "GIT_CONFIG_COUNT": str(len(settings)),
        "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh",
        "GIT_LITERAL_PATHSPECS": "1",
        "GIT_OPTIONAL_LOCKS": "0",
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_ASKPASS": "",
        "SSH_ASKPASS_REQUIRE": "never",
        "GCM_INTERACTIVE": "never",
        "LC_ALL": "C",
    }


def _diagnose(output: str) -> Failure:
    lines = (re.sub(r"^((fatal|error|remote):\s*)+", "", line).strip() for line in output.splitlines())
    noise = ("hint:", "To ", "failed to push", "warning:")
    said = " ".join(line for line in lines if line and not line.startswith(noise))[:500]
    for pattern, kind, sentence in DIAGNOSES:
        if re.search(pattern, output, re.IGNORECASE):
            return kind(sentence.format(said))
    return GitError(f"Git failed: {said}")
