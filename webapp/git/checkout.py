"""A local working copy, moved forward from its own side so that uncommitted work stays."""

import os
from dataclasses import dataclass
from pathlib import Path

from webapp.git.command import git
from webapp.git.names import decode_name


@dataclass(frozen=True)
class Checkout:
    folder: Path

    @classmethod
    def of(cls, repository: Path, branch: str) -> "Checkout | None":
        """Return the working copy that has `branch` checked out, if there is one."""
        for entry in os.fsdecode(git(repository, "worktree", "list", "--porcelain")).split("\n\n"):
            lines = entry.split("\n")
            if f"branch refs/heads/{branch}" in lines:
                return cls(Path(lines[0].removeprefix("worktree ")))
        return None

    def uncommitted_paths(self) -> set[str]:
        status = git(self.folder, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        return {entry[3:] for entry in decode_name(status).split("\0") if entry}

    def fast_forward(self, source: Path, commit: str) -> None:
        git(self.folder, "fetch", "-q", "--no-tags", "--no-write-fetch-head", str(source), commit, outlive=True)
        options = (
            "-q",
            "--ff-only",
            "--no-squash",
            "--commit",
            "--no-autostash",
            "--no-overwrite-ignore",
            "--no-verify-signatures",
        )
        git(self.folder, "merge", *options, commit, outlive=True)
