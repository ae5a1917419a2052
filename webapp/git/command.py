"""Running git: never a prompt, never a hook, never for ever."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO

from webapp.errors import PermanentError, TransientError
from webapp.git.diagnosis import diagnose

MIN_VERSION = (2, 31)  # Older ones ignore settings in the environment, which is how every one of ours is given.
NOT_INSTALLED = "git is not installed. Install it, then try again."
TIMEOUT = 600.0
CHECK_SECONDS = 0.2

Config = Sequence[tuple[str, str]]
Input = bytes | list[bytes]  # A long one comes in pieces, which saves joining them.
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


def git(
    folder: Path | None,
    *arguments: str,
    stdin: Input = b"",
    config: Config = (),
    secrets: Mapping[str, str] | None = None,
    timeout: float | None = None,
    outlive: bool = False,
) -> bytes:
    """Run git in `folder` and return what it printed.

    With `outlive`, git finishes even if we are killed, and so leaves no lock file in someone else's repository.
    """
    require_git()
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
            raise PermanentError(NOT_INSTALLED) from None
    with process:
        try:
            output, errors = _wait_for(process, timeout or TIMEOUT, is_interruptible=not outlive)
        finally:
            process.terminate()  # Unlike a kill, this lets git remove its lock files. An ended git ignores it.
    if process.returncode:
        raise diagnose(errors.decode(errors="replace"))
    return output


@cache
def require_git() -> str:
    """Return git's version, or refuse to go on if it is too old. Once one is found, this costs nothing."""
    try:
        said = subprocess.run(["git", "--version"], capture_output=True, text=True, env=environment()).stdout
    except FileNotFoundError:
        raise PermanentError(NOT_INSTALLED) from None
    found = re.search(r"(\d+)\.(\d+)", said)
    if not found:
        raise PermanentError(NOT_INSTALLED)
    if (int(found[1]), int(found[2])) < MIN_VERSION:
        needed = ".".join(map(str, MIN_VERSION))
        raise PermanentError(f"This is git {found[0]}, and blog-manager needs {needed} or newer. Update git.")
    return found[0]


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
def _readable(content: Input) -> Iterator[IO[bytes] | int]:
    """Offer `content` as a file, since `communicate` stops feeding a pipe once one call of it has timed out."""
    if not content:
        yield subprocess.DEVNULL
        return
    with tempfile.TemporaryFile(buffering=2**18) as file:
        file.writelines([content] if isinstance(content, bytes) else content)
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
