"""The sizes of files. Git has no way to ask a host for one, so a file that the mirror lacks must be fetched."""

import re
import tempfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from webapp.git.mirror import Mirror

AT_A_TIME = 100
MAX_POINTER_BYTES = 1024
_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/.*?\nsize (\d{1,15})\b", re.S)


class Size(NamedTuple):
    bytes: int
    in_lfs: bool = False


def sizes_at_hand(mirror: Mirror, blobs: Collection[str]) -> dict[str, Size]:
    """Return the size of each of these blobs that is on this disk. For a pointer, it is that of the file in LFS."""
    if not blobs:
        return {}
    check = "--batch-check=%(objectname) %(objectsize)"
    if mirror.remote.folder:
        listing = mirror.git("cat-file", check, "--buffer", stdin="\n".join(blobs).encode())
    else:  # Git is slow to find that it lacks an object, and quick to list those that it has.
        listing = mirror.git("cat-file", check, "--batch-all-objects", "--unordered")
    wanted = set(blobs)
    pairs = map(str.split, listing.decode().splitlines())
    sizes = {blob: Size(int(size)) for blob, size in pairs if blob in wanted and size.isdecimal()}
    small = [blob for blob, size in sizes.items() if size.bytes < MAX_POINTER_BYTES]
    for blob, content in mirror.blobs(small):
        if pointer := _POINTER.match(content):
            sizes[blob] = Size(int(pointer[1]), in_lfs=True)
    return sizes


def measure(mirror: Mirror, blobs: Sequence[str]) -> Iterator[dict[str, Size]]:
    """Yield the sizes a few at a time. The files pass through a scratch mirror, so none is kept and no sync waits."""
    with tempfile.TemporaryDirectory(prefix="sizes-") as folder:
        scratch = Mirror(Path(folder) / "scratch.git", mirror.remote, mirror.branch)
        scratch.fetch()
        for start in range(0, len(blobs), AT_A_TIME):
            part = blobs[start : start + AT_A_TIME]
            kept = set(scratch.folder.glob("objects/pack/*"))
            scratch.require_blobs(part)
            yield sizes_at_hand(scratch, part)
            if scratch.is_partial:
                for file in set(scratch.folder.glob("objects/pack/*")) - kept:
                    file.unlink()
