"""Telling from what git printed which kind of failure it was, and putting that in the owner's words."""

import re

from webapp.errors import AuthError, Failure, PermanentError, Remedy, TransientError

WEB_PAGE = "That URL gives a web page, not a git repository. Use the URL that you would clone."
SHA_256 = "The repository is in git's SHA-256 format, which blog-manager cannot read. It needs the usual SHA-1 format."


class GitError(TransientError):
    """Git failed for a reason that we have no words of our own for."""


class NoSingleFiles(GitError):
    """The server leaves files out of a fetch when asked to, but will not then hand them over one by one."""


class LostRace(TransientError):
    """The branch moved between our fetch and our push."""


class NoRepository(PermanentError):
    """There is no git repository where one was expected."""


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
    (
        r"\[remote rejected\].*\((internal (server )?error|service unavailable|bad gateway|(gateway )?timeout|failure)"
        r"|remote: (gitlab: |gitea: )?(internal server error|internal api unreachable)",
        TransientError,
        "The repository's host had a fault of its own: {}",
    ),
    (r"\[remote rejected\]", Rejected, "The repository refused the push: {}"),
    (r"would be overwritten by merge", LostRace, "The checkout kept changing while it was being updated."),
    (r"mismatched algorithms|does not support (algorithm|this repository's hash)", PermanentError, SHA_256),
    (
        r"authentication failed|could not read (username|password)|returned error: 401",
        AuthError,
        "The repository needs a valid token, or does not exist. Check the URL and the token.",
    ),
    (
        r"returned error: 403|permission to .* denied|marked as read.only|not (allowed|authorized) to (push|write)"
        r"|does not have write access|access denied or repository not exported",
        AuthError,
        "The token or key is not allowed to do this: {}",
    ),
    (r"permission denied \(", AuthError, "The host refused your SSH key. Check that `ssh` to it needs no password."),
    (
        r"host key verification failed",
        PermanentError,
        "The host's SSH key is not known, or has changed. Connect once with `ssh` to check and accept it.",
    ),
    (r"couldn't find remote ref", PermanentError, "The branch no longer exists. Choose another in Settings."),
    (r"is this a git repository", NoRepository, WEB_PAGE),
    (
        r"repository.* not found|not (appear to be )?a git repository",
        NoRepository,
        "No git repository was found there. Check the URL; a private one also needs a token.",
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


def diagnose(output: str) -> Failure:
    lines = (re.sub(r"^((fatal|error|remote):\s*)+", "", line).strip() for line in output.splitlines())
    noise = ("hint:", "To ", "failed to push", "warning:")
    said = " ".join(line for line in lines if line and not line.startswith(noise))[:500]
    for pattern, kind, sentence in DIAGNOSES:
        if re.search(pattern, output, re.IGNORECASE):
            return kind(sentence.format(said))
    return GitError(f"Git failed: {said}")
