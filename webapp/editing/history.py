"""The commits that changed a post."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from rapidfuzz.distance import Indel

from webapp.blogs.cached import indexed_files
from webapp.content.diff import diff_lines
from webapp.content.front_matter.layout import with_line_feeds
from webapp.content.paths import is_markdown
from webapp.content.site import MAX_POST_BYTES
from webapp.git.mirror import Mirror
from webapp.models import Post

_ENTRY = re.compile(
    r"\x01(?P<sha>\w{40})\0(?P<parent>\w{40})?[\w ]*\0(?P<time>\d+)\0(?P<author>[^\0]*)\0(?P<subject>[^\0]*)\0"
    r"\s*:\d+ \d+ (?P<before>\w{40}) (?P<after>\w{40}) (?:[RC]\d+\0(?P<old_path>[^\0]+))?"
)
MAX_CANDIDATES = 20
ALIKE = 0.6  # The share of their words that two files have in common, if one was moved to the other.


@dataclass(frozen=True)
class Revision:
    sha: str
    made_at: datetime
    author: str
    subject: str
    old_path: str  # Where the post was, if this commit moved it.
    diff: list[str]


def history(post: Post, limit: int) -> list[Revision]:
    """The newest first. The first call for a blog fetches its list of commits."""
    files = indexed_files(post.blog)
    files.mirror.deepen()
    entries = _entries(files.mirror, files.commit, post.path, limit)
    texts = _texts(files.mirror, {entry[side] for entry in entries for side in ("before", "after")})
    return [
        Revision(
            entry["sha"],
            datetime.fromtimestamp(int(entry["time"]), UTC),
            entry["author"],
            entry["subject"],
            entry["old_path"],
            diff_lines(texts.get(entry["before"], ""), texts.get(entry["after"], "")),
        )
        for entry in entries
    ]


def _entries(mirror: Mirror, commit: str, path: str, limit: int) -> list[dict[str, str]]:
    # Git can follow only exact renames here: others need the content of files, and the mirror holds few.
    options = ("--follow", "-M100%", "--raw", "--root", "--no-abbrev", "--no-show-signature", "-z", f"-n{limit}")
    log = mirror.git("log", *options, "--format=%x01%H%x00%P%x00%at%x00%an%x00%s", commit, "--", path)
    entries = [found.groupdict("") for found in _ENTRY.finditer(log.decode(errors="replace"))]
    first = entries[-1] if entries else None
    if first and first["parent"] and not first["before"].strip("0") and (origin := _origin(mirror, first, path)):
        first["old_path"], first["before"] = origin
        if len(entries) < limit:
            entries += _entries(mirror, first["parent"], first["old_path"], limit - len(entries))
    return entries


def _origin(mirror: Mirror, added: dict[str, str], path: str) -> tuple[str, str] | None:
    """The path and blob of the file that the same commit deleted, and that says much the same."""
    changes = mirror.changes(added["parent"], added["sha"]).items()
    gone = {old: before for old, (before, after) in changes if before and not after and is_markdown(old)}
    nearest = sorted(gone, key=lambda old: Indel.distance(old, path))[:MAX_CANDIDATES]
    texts = _texts(mirror, {added["after"], *(gone[old] for old in nearest)}) if nearest else {}
    words = {blob: text.split()[:5000] for blob, text in texts.items()}
    likeness = {old: Indel.normalized_similarity(words[gone[old]], words[added["after"]]) for old in nearest}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return (best, gone[best]) if best and likeness[best] >= ALIKE else None


def _texts(mirror: Mirror, blobs: set[str]) -> dict[str, str]:
    stored = mirror.blob_starts({blob for blob in blobs if blob.strip("0")}, MAX_POST_BYTES)
    return {blob: with_line_feeds(data.decode(errors="replace")) for blob, data in stored}
