"""Trying a change out before it is asked for: for `--dry-run`, and to ask before a URL breaks."""

from collections.abc import Callable
from dataclasses import replace

import click

from webapp.blogs.change import Change
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.url_plan import UrlPlan
from webapp.cli.support import say
from webapp.errors import PermanentError
from webapp.git.committing import TreeEntry
from webapp.models import Blog

MAX_SHOWN_BYTES = 2**20

dry_run = click.option("--dry-run", is_flag=True, help="Print the diff and change nothing.")
confirmed = click.option("--yes", is_flag=True, help="Go ahead even if an old URL breaks, or Auto-share may send.")


def indexed_files(blog: Blog) -> Snapshot:
    mirror, commit = blog.mirror, str(blog.indexed_commit)
    mirror.require(commit)
    return Snapshot(mirror, commit)


def rehearse(blog: Blog, edit: Callable[[Change], object]) -> tuple[Change, UrlPlan]:
    """Return a change to the blog as it is indexed, and what the write path would add to it."""
    from webapp.blogs.url_moves import plan_for  # Renaming a tag starts faster without it.

    change = Change(blog, indexed_files(blog))
    if checkout := change.files.mirror.checkout:
        change.uncommitted = checkout.uncommitted_paths()
    edit(change)
    return change, plan_for(change)


def go_ahead(plan: UrlPlan, yes: bool) -> None:
    """Raise if the change must not be made, or needs a yes that it does not have."""
    if plan.refusal:
        raise PermanentError(plan.refusal)
    if plan.needs_yes and not yes:
        raise PermanentError("\n".join([*(move.sentence for move in plan.breaking), "Add --yes to go ahead."]))


def print_moves(plan: UrlPlan) -> None:
    """Say what became of the URLs. The job itself names the files that it left alone."""
    for line in replace(plan, stuck={}).lines():
        say(line)


def print_change(change: Change, plan: UrlPlan) -> None:
    """Print what a commit would hold, as a diff."""
    from webapp.content.diff import diff_lines

    origins = {new: old for old, new in change.moved.items()}
    files = {path: content for path, content in (change.written | plan.files).items() if path not in change.moved}
    before = {path: change.files.blobs.get(origins.get(path, path)) for path in files}
    changed = {
        path: new for path, new in files.items() if not (isinstance(new, TreeEntry) and new.blob == before[path])
    }
    blobs = {before[path] for path in changed} | {new.blob for new in changed.values() if isinstance(new, TreeEntry)}
    read = dict(change.files.mirror.blob_starts(set(filter(None, blobs)), MAX_SHOWN_BYTES))
    for path, content in sorted(files.items()):
        say(f"--- a/{origins.get(path, path)}" if before[path] else "--- /dev/null")
        say("+++ /dev/null" if content is None else f"+++ b/{path}")
        if path in changed:
            old = read.get(before[path] or "", b"")
            new = read[content.blob] if isinstance(content, TreeEntry) else (content or b"")[:MAX_SHOWN_BYTES]
            lines = diff_lines(old.decode(errors="replace"), new.decode(errors="replace"))
            say("Binary files differ." if b"\0" in old + new else "\n".join(lines))
    for line in plan.lines():
        say(line)
