"""Tell from git alone whether a branch was merged, even by a squash or a rebase, which leave none of its commits."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from webapp.blogs.versions import Version, Versions, current_paths
from webapp.errors import PermanentError
from webapp.git.mirror import Mirror
from webapp.git.names import decode_name
from webapp.models import Commit
from webapp.models.commit import FileChange

_RAW_ENTRY = re.compile(r":\d+ \d+ \w+ (?P<blob>\w+) \w+\0(?P<path>[^\0]+)\0")


def is_merged(mirror: Mirror, tip: str, commits: Sequence[Commit], *, branch_is_gone: bool) -> bool:
    """Say whether what the first `commits` of a branch did together has reached `tip`."""
    first, last = commits[0], commits[-1]
    if tip == first.parent:
        return False
    if mirror.descends(tip, last.sha):
        return True
    files = _combined(commits)
    if not files or not mirror.descends(tip, first.parent):
        return False

    since, paths = _versions_since(mirror, first.parent, tip), current_paths(files.values())
    seen: dict[str, set[Version]] = {}
    for path, file in files.items():
        moved_to = paths.get(file.post_id, path)
        seen[path] = since[path] | since[moved_to]
        if not seen[path]:
            return False
    versions = Versions(first.blog, mirror)
    unsure = {path: file for path, file in files.items() if file.after not in seen[path]}
    try:
        versions.load((file.before, file.after, version) for path, file in unsure.items() for version in seen[path])
    except PermanentError:  # The branch's own files are gone, with the branch.
        lacking = len(unsure)
    else:
        lacking = sum(not _holds_change(versions, path, file, seen[path]) for path, file in unsure.items())
    # Whoever merges may settle a conflict against the branch in a few files, and then deletes the branch.
    return lacking == 0 or (branch_is_gone and lacking < len(files) / 2)


def _combined(commits: Sequence[Commit]) -> dict[str, FileChange]:
    files: dict[str, FileChange] = {}
    for commit in commits:
        for path, file in commit.files.items():
            files[path] = replace(files[path], after=file.after) if path in files else file
    return {path: file for path, file in files.items() if file.before != file.after}


def _versions_since(mirror: Mirror, old: str, new: str) -> defaultdict[str, set[Version]]:
    """Return each version that a commit after `old` gave to a file, by path."""
    options = ("-m", "--raw", "-z", "--no-renames", "--no-abbrev", "--no-show-signature", "--format=")
    versions: defaultdict[str, set[Version]] = defaultdict(set)
    for entry in _RAW_ENTRY.finditer(decode_name(mirror.git("log", *options, f"{old}..{new}"))):
        versions[entry["path"]].add(entry["blob"] if entry["blob"].strip("0") else None)
    return versions


def _holds_change(versions: Versions, path: str, file: FileChange, seen: set[Version]) -> bool:
    """Say whether making the change again would leave one of the versions as it is."""
    for version in seen:
        try:
            if versions.apply(path, file.before, file.after, version) == version:
                return True
        except PermanentError:
            continue
    return False
