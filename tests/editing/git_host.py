"""A blog's repository on a git host, read with git alone, and the reviewers who merge its pull requests."""

import re
import subprocess

from tests.editing import posts_model as model
from tests.standins.forge import merge_branch
from tests.standins.github import GitHub
from tests.support.repos import GitServer, Repo, git


def one_of(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


class Host:
    """The repository as git has it, on GitHub's stand-in or on a server that knows only branches."""

    def __init__(self, folder, site, is_github):
        self.repo = Repo(folder, "pots", model.SITES[site])
        self.is_github = is_github
        self.server = GitHub(self.repo) if is_github else GitServer(folder)
        self.url = self.server.url if is_github else self.server.url_of(self.repo)
        self.merged = {}  # The tip that each branch had when it was merged.
        self.deleted = {}
        self._blobs, self._trees, self._seen = {}, {}, set()
        self.look()

    def look(self):
        refs = self._git("for-each-ref", "--format=%(refname:short) %(objectname)", "refs/heads")
        self.tips = dict(line.split() for line in refs.splitlines())
        self.files = self.files_at(self.tips["main"])

    def files_at(self, sha):
        if sha not in self._trees:
            entries = [line.split(None, 3)[2:] for line in self._git("ls-tree", "-r", sha).splitlines()]
            for blob in {blob for blob, _ in entries} - self._blobs.keys():
                self._blobs[blob] = git(self.repo.origin, "cat-file", "blob", blob)
            self._trees[sha] = {path: self._blobs[blob] for blob, path in entries}
        return self._trees[sha]

    def new_commits(self):
        """Yield the commits that the app has pushed since this was last asked, the oldest first."""
        if set(self.tips.values()) <= self._seen:
            return
        log = self._git("log", "--branches", "--topo-order", "--reverse", "-z", "--format=%H|%P|%cn|%B")
        on_main = self._git("rev-list", "main").split()
        for entry in log.split("\0")[:-1]:
            sha, parent, committer, message = entry.split("|", 3)
            if sha not in self._seen and committer == "Owner":
                yield model.GitCommit(sha, message, self.files_at(parent), self.files_at(sha), parent not in on_main)
            self._seen.add(sha)

    @property
    def waiting(self):
        if self.is_github:
            return [pull["head"]["ref"] for pull in self.server.pulls if pull["state"] == "open"]
        return [name for name, tip in self._branches() if self.merged.get(name) != tip]

    def merge(self, branch, how):
        """Merge a pull request, and say whether git could."""
        try:
            merge_branch(self.repo, branch, how)
        except AssertionError:
            subprocess.run(["git", "-C", self.repo.clone, "cherry-pick", "--quit"], check=True)
            return False
        self.merged[branch] = self.tips[branch]
        if self.is_github:
            self._open_pull(branch).update(state="closed", merged_at="2027-01-01T00:00:00Z")
        return True

    def close(self, branch):
        if self.is_github:
            self._open_pull(branch).update(state="closed")
        else:
            self.deleted[branch] = self.tips[branch]
            self._git("branch", "-D", branch)

    def reopen(self, number):
        if not self.is_github:
            branch = one_of((name for name in self.deleted if name not in self.tips), number)
            return branch and self._git("branch", branch, self.deleted[branch]) == ""
        closed = (pull for pull in self.server.pulls if pull["head"]["ref"] not in [*self.waiting, *self.merged])
        if pull := one_of(closed, number):
            pull["state"] = "open"
        return bool(pull)

    def _open_pull(self, branch):
        return next(pull for pull in self.server.pulls if (pull["head"]["ref"], pull["state"]) == (branch, "open"))

    def _branches(self):
        branches = [(name, tip) for name, tip in self.tips.items() if name != "main"]
        return sorted(branches, key=lambda branch: int(re.search(r"\d+", branch[0])[0]))

    def _git(self, *arguments):
        return git(self.repo.origin, *arguments).decode()
