"""A blog's bare mirror: a cache, holding only the commits and files that were asked for."""

import fcntl
import os
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

from webapp.errors import PermanentError
from webapp.git.checkout import Checkout
from webapp.git.command import Config, Input, environment, git, init_bare
from webapp.git.diagnosis import GitError, NoSingleFiles
from webapp.git.names import decode_name
from webapp.git.remote import Remote
from webapp.git.turns import taking_turn

MAX_BLOB_BYTES = 50 * 2**20
MAX_FETCHES = 6
FETCH_AT_LEAST = 1000
# Each fetch and commit adds a pack. A routine sync merges them early, so that a change seldom has to wait for that.
FEW_PACKS = 20
MAX_PACKS = 100
QUIET_FETCH = ("-q", "--no-tags", "--no-write-fetch-head")
PATH_COLUMN = 53  # In the line that `ls-tree` prints for a file.
TIP = "refs/remotes/origin/tip"
# Given only to commands that talk to the remote; otherwise git would fetch each missing file by itself.
PARTIAL: Config = [("remote.origin.promisor", "true"), ("remote.origin.partialCloneFilter", "blob:none")]

Changes = dict[str, tuple[str | None, str | None]]  # Each path's blob before and after; None where it is no file.


class FileTooLarge(PermanentError):
    """A file is too large to be held in memory."""

    def __init__(self, blob: str, limit: int, name: str = "A file") -> None:
        super().__init__(f"{name} is larger than the limit of {limit >> 20} MB.")
        self.blob = blob
        self.limit = limit


class Mirror:
    def __init__(self, folder: Path, remote: Remote, branch: str) -> None:
        self.folder = folder
        self.remote = remote
        self.branch = branch
        self._expected: list[str] = []

    def fetch(self) -> str:
        """Bring the branch up to date and return its tip. A damaged mirror is made anew."""
        self.tidy(MAX_PACKS)
        with self.guard():
            try:
                return self._fetch()
            except GitError:
                self._create()
                return self._fetch()

    def fetch_branch(self, branch: str) -> str | None:
        """Fetch another branch of the remote and return its tip, or None if there is no such branch."""
        tip = self.remote_tip(branch)
        if tip and not self.has(tip):
            options = ("--filter=blob:limit=32k",) if self.is_partial else ()
            with self.guard():
                self._at_origin("fetch", *QUIET_FETCH, *options, "--refmap=", "origin", f"refs/heads/{branch}")
        return tip

    def last_fetched(self) -> str | None:
        """Return the branch's tip as of the latest fetch, if there was one."""
        with suppress(GitError):
            return self._tip() if self.is_ready else None
        return None

    def require(self, commit: str) -> None:
        """Make sure of an indexed commit, which another machine may have been the one to fetch."""
        if not self.has(commit) and not self.descends(self.fetch(), commit):
            raise PermanentError("The repository's history has changed. Sync the blog, then try again.")

    def has(self, commit: str) -> bool:
        return self.folder.is_dir() and self._succeeds("cat-file", "-e", commit)

    def descends(self, tip: str, ancestor: str, *, deepen: bool = True) -> bool:
        if self._succeeds("merge-base", "--is-ancestor", ancestor, tip):
            return True
        return deepen and self.deepen() and self.descends(tip, ancestor, deepen=False)

    def deepen(self) -> bool:
        """Fetch the branch's whole history, though none of its files. Say whether any was missing."""
        with self.guard():
            if not self.is_shallow:
                return False
            self._fetch("--unshallow")
            return True

    def files(self, commit: str) -> dict[str, str]:
        """Return the blob of each regular file. Symlinks and submodules are not followed."""
        return {entry[PATH_COLUMN:]: entry[12:52] for entry in self.listing(commit) if entry.startswith("100")}

    def listing(self, commit: str) -> list[str]:
        """Return the lines of `git ls-tree -r` for a commit."""
        return decode_name(self._read("ls-tree", "-r", "-z", commit)).split("\0")[:-1]

    def changes(self, old: str, new: str) -> Changes:
        parts = decode_name(self._read("diff-tree", "-r", "-z", "--no-renames", old, new)).split("\0")
        changes: Changes = {}
        for facts, path in zip(parts[0::2], parts[1::2], strict=False):
            old_mode, new_mode, old_blob, new_blob, _ = facts[1:].split()
            changes[path] = (old_blob if old_mode[:3] == "100" else None, new_blob if new_mode[:3] == "100" else None)
        return changes

    def blobs(self, wanted: Collection[str], limit: int = MAX_BLOB_BYTES) -> Iterator[tuple[str, bytes]]:
        """Yield whole blobs, in any order, fetching the missing ones in bulk. One over `limit` bytes raises."""
        for blob, content in self.blob_starts(wanted, limit + 1):
            if len(content) > limit:
                raise FileTooLarge(blob, limit)
            yield blob, content

    def require_blobs(self, wanted: Collection[str]) -> None:
        """Fetch those of these blobs that the mirror lacks."""
        if self.is_partial:
            list(self.blob_starts(wanted, 0))

    def expect(self, blobs: Iterable[str]) -> None:
        """Have the next fetch of blobs bring the first of these along, which saves a round trip."""
        self._expected = list(islice(blobs, FETCH_AT_LEAST))

    def blob_starts(self, wanted: Collection[str], limit: int) -> Iterator[tuple[str, bytes]]:
        """Yield at most the first `limit` bytes of each blob. They are for showing, never for writing back."""
        missing: list[str] = []
        present: set[str] = set()
        if self.is_partial and len(wanted) > FETCH_AT_LEAST:
            # Git is slow to find that it lacks an object, and quick to list those that it has.
            listing = self._read("cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)")
            present = set(listing.decode().split()).intersection(wanted)
            missing = [blob for blob in wanted if blob not in present]
        else:
            yield from self._stored(wanted, limit, missing)
        size = max(FETCH_AT_LEAST, len(missing) // MAX_FETCHES + 1)
        parts = [missing[start : start + size] for start in range(0, len(missing), size)]
        fetcher = ThreadPoolExecutor(1)
        try:
            # While one part is being read, the next is on its way.
            arrivals = chain([None], fetcher.map(self._fetch_blobs, parts))
            for part, _ in zip([list(present), *parts], arrivals, strict=True):
                absent: list[str] = []
                yield from self._stored(part, limit, absent)
                if absent and self.remote.folder:
                    raise PermanentError("That folder is a partial clone that lacks some files. Add its URL instead.")
                if absent:
                    raise GitError("The repository did not send every file that was asked for.")
        finally:
            fetcher.shutdown(wait=False, cancel_futures=True)

    def push(self, commit: str, branch: str | None = None) -> None:
        """Fast-forward the blog's branch, or start another. Never forced."""
        if self.checkout and not branch:
            return self.checkout.fast_forward(self.folder, commit)
        with self.guard():
            target = f"{commit}:refs/heads/{branch or self.branch}"
            # Looking for deltas saves bytes and costs time, which pays only over the internet.
            config = [("pack.window", "0" if self.remote.is_nearby else "4")]
            # The sparse search would take a moved file for a new one, and fetch it in order to send it back.
            config.append(("pack.useSparse", "false"))
            self._at_origin(
                "push", "-q", "--no-follow-tags", "--no-signed", "origin", target, config=config, outlive=True
            )
            return None

    def remote_tip(self, branch: str) -> str | None:
        return self._at_origin("ls-remote", "origin", f"refs/heads/{branch}").decode()[:40] or None

    def tidy(self, max_packs: int = FEW_PACKS) -> None:
        """Merge the mirror's packs if there are more than `max_packs`."""
        if len(list(self.folder.glob("objects/pack/*.pack"))) <= max_packs:
            return
        # Nothing is pruned: no ref leads to a commit that waits in a pull request.
        config = [("gc.pruneExpire", "never"), ("gc.writeCommitGraph", "false"), ("repack.writeBitmaps", "false")]
        with suppress(GitError), self.guard():  # An untidy mirror is only slower.
            self._at_origin("gc", "--quiet", "--force", config=config)

    @property
    def is_ready(self) -> bool:
        return all((self.folder / part).exists() for part in ("ready", "HEAD", "objects", "refs"))

    @property
    def is_shallow(self) -> bool:
        return not self.remote.folder and (self.folder / "shallow").exists()

    @cached_property
    def checkout(self) -> Checkout | None:
        folder = self.remote.folder
        if not folder or not any((folder / sign).exists() for sign in (".git", "worktrees")):
            return None
        return Checkout.of(folder, self.branch)

    def git(self, *arguments: str, stdin: Input = b"", config: Config = ()) -> bytes:
        return git(self.folder, f"--git-dir={self.folder}", *arguments, stdin=stdin, config=config)

    def _fetch(self, *options: str) -> str:
        if not self.is_ready:
            self._create()
        if self.remote.folder:
            self._borrow_boundary()
        if tip := self._borrow_tip():
            return tip
        if self.is_partial and not (self.folder / "fetched").exists():
            options += ("--depth=1", "--filter=blob:none")
        elif self.is_partial:
            # New files of a post's size come along, which saves asking for them a moment later.
            options += ("--filter=blob:none" if options else "--filter=blob:limit=32k",)
        self._at_origin("fetch", *QUIET_FETCH, "--update-shallow", *options, "origin")
        (self.folder / "fetched").touch()
        return self._tip()

    def _borrow_boundary(self) -> None:
        """End the history where the repository that lends its objects does, if that is a shallow checkout."""
        own = self.folder / "shallow"
        try:
            lent = Path(os.fsdecode((self.folder / "objects/info/alternates").read_bytes().rstrip(b"\n")))
            shutil.copyfile(lent.with_name("shallow"), own)
        except FileNotFoundError:
            own.unlink(missing_ok=True)

    def _borrow_tip(self) -> str | None:
        """Point at a local repository's tip, whose objects the mirror has on loan. None if it takes a fetch."""
        if not (source := self.remote.folder) or (self.folder / "shallow").exists():
            return None
        with suppress(GitError):  # A fetch says better what is wrong.
            asked = ("rev-parse", "--is-shallow-repository", "--verify", f"refs/heads/{self.branch}")
            is_shallow, tip = self.remote.git(source, *asked).decode().split()
            if is_shallow == "false":
                self.git("update-ref", TIP, tip)
                return tip
        return None

    def _tip(self) -> str:
        return self.git("rev-parse", "--verify", f"{TIP}^{{commit}}").decode().strip()

    def _fetch_blobs(self, blobs: list[str]) -> None:
        blobs, self._expected = blobs + self._expected, []
        options = (*QUIET_FETCH, "--stdin", "--filter=blob:none")
        config = [("fetch.negotiationAlgorithm", "noop")]
        with self.guard():
            try:
                if self.is_partial:
                    self._at_origin("fetch", *options, "origin", stdin="\n".join(blobs).encode(), config=config)
            except NoSingleFiles:
                self.folder.with_suffix(".whole").touch()
                self._create()
                self._fetch()

    @property
    def is_partial(self) -> bool:
        return not self.remote.folder and not self.folder.with_suffix(".whole").exists()

    def _create(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        init_bare(self.folder)
        if source := self.remote.folder:
            # A local repository lends its objects, so nothing is copied.
            objects = self.remote.git(source, "rev-parse", "--path-format=absolute", "--git-path", "objects")
            (self.folder / "objects/info/alternates").write_bytes(objects)
        (self.folder / "ready").touch()

    def _at_origin(self, *arguments: str, stdin: bytes = b"", config: Config = (), outlive: bool = False) -> bytes:
        local = self.remote.folder is not None
        config = [
            ("remote.origin.fetch", f"+refs/heads/{self.branch}:{TIP}"),
            ("fetch.unpackLimit", "1"),  # Always a pack, so that counting packs tells when to tidy.
            *(PARTIAL if self.is_partial else ()),
            *config,
        ]
        arguments = (f"--git-dir={self.folder}", *arguments)
        return self.remote.git(self.folder, *arguments, stdin=stdin, config=config, outlive=outlive and local)

    def _stored(self, wanted: Collection[str], limit: int, missing: list[str]) -> Iterator[tuple[str, bytes]]:
        if not wanted:
            return
        with tempfile.TemporaryFile() as names:
            names.write("\n".join(wanted).encode() + b"\n")
            names.seek(0)
            command = ["git", f"--git-dir={self.folder}", "cat-file", "--batch", "--buffer"]
            with subprocess.Popen(
                command, stdin=names, stdout=subprocess.PIPE, env=environment(), bufsize=2**16
            ) as process:
                assert process.stdout
                # A wide pipe lets git work ahead. Only Linux has them, and it refuses a user who has many pipes open.
                with suppress(AttributeError, OSError):
                    fcntl.fcntl(process.stdout, fcntl.F_SETPIPE_SZ, 2**20)
                read = process.stdout.read
                for line in process.stdout:
                    name, kind, *size = line.decode().split()
                    if kind == "missing":
                        missing.append(name)
                        continue
                    content = read(min(int(size[0]), limit))
                    for left in range(int(size[0]) - len(content) + 1, 0, -(2**20)):
                        if not read(min(left, 2**20)):
                            raise GitError("Git stopped in the middle of a file.")
                    yield name, content
            if process.returncode:
                raise self._damaged()

    def _read(self, *arguments: str) -> bytes:
        try:
            return self.git(*arguments)
        except GitError:
            raise self._damaged() from None

    def _damaged(self) -> GitError:
        (self.folder / "ready").unlink(missing_ok=True)
        return GitError("The blog's mirror could not be read, and will be made anew.")

    def _succeeds(self, *arguments: str) -> bool:
        try:
            self.git(*arguments)
        except GitError:
            return False
        return True

    def guard(self) -> AbstractContextManager[None]:
        """Take the turn to write to this folder, since pages fetch images and history beside the jobs."""
        return taking_turn(self.folder)
