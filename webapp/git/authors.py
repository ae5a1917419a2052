"""Who a blog's commits are made as. Some hosts, such as Vercel, deploy only commits by someone they know."""

import re
from pathlib import Path

from webapp.git.command import git
from webapp.git.diagnosis import GitError
from webapp.git.mirror import Mirror

AUTHOR = re.compile(r"[^<>\n\0]+ <[^<>\s\0]+>")
NOBODY = "blog-manager <blog-manager@localhost>"
LOOK_BACK = 100


def configured_author(folder: Path | None = None) -> str:
    """Return who the owner's own git would commit as in a folder, or "" if it has no identity."""
    try:
        name, email = (git(folder, "config", f"user.{key}").decode().strip() for key in ("name", "email"))
    except GitError:
        return ""
    return f"{name} <{email}>"


def latest_author(mirror: Mirror, tip: str) -> str:
    """Return the author of the latest commit that a person made."""
    log = mirror.git("log", f"-n{LOOK_BACK}", "--no-show-signature", "--format=%an <%ae>", tip).decode(errors="replace")
    for author in log.split("\n"):
        if AUTHOR.fullmatch(author) and author != NOBODY and "[bot]" not in author:
            return author
    return latest_author(mirror, tip) if mirror.deepen() else NOBODY
