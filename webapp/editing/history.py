"""The commits that changed a post."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime

from webapp.content.diff import diff_lines
from webapp.content.site import MAX_POST_BYTES
from webapp.heroes.pictures import indexed_files
from webapp.models import Post

_ENTRY = re.compile(
    r"\x01(?P<sha>\w{40})\0(?P<time>\d+)\0(?P<author>[^\0]*)\0(?P<subject>[^\0]*)\0"
    r"\s*:\d+ \d+ (?P<before>\w{40}) (?P<after>\w{40}) (?:[RC]\d+\0(?P<old_path>[^\0]+))?"
)


@dataclass(frozen=True)
class Revision:
    sha: str
    made_at: datetime
    author: str
    subject: str
    old_path: str | None  # Where the post was before this commit moved it.
    diff: list[str]


def history(post: Post, limit: int) -> list[Revision]:
    """The newest first. The first call for a blog fetches its list of commits."""
    files = indexed_files(post.blog)
    mirror = files.mirror
    mirror.deepen()
    # Following only exact renames needs no file's content, and the mirror holds few.
    options = ("--follow", "-M100%", "--raw", "--root", "--no-abbrev", "--no-show-signature", "-z", f"-n{limit}")
    log = mirror.git("log", *options, "--format=%x01%H%x00%at%x00%an%x00%s", files.commit, "--", post.path)
    entries = list(_ENTRY.finditer(log.decode(errors="replace")))
    blobs = {blob for entry in entries for blob in entry.group("before", "after") if blob.strip("0")}
    texts = {blob: data.decode(errors="replace") for blob, data in mirror.blobs(blobs, limit=MAX_POST_BYTES)}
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
