"""GitLab, which calls a pull request a merge request."""

import re
from dataclasses import replace

from msgspec import Struct

from webapp.git.forge.base import Forge, PullRequest
from webapp.git.forge.reports import Check, Report, result_of

# GitLab would carry out such a line of a description, such as "/merge".
QUICK_ACTION = re.compile(r"^/", re.MULTILINE)
# It would refuse to merge a request with such a title, which a commit about a draft may well have.
DRAFT_MARK = re.compile(r"\s*(\[draft\]|\(draft\)|draft:)", re.IGNORECASE)
# Pipelines of other sources, such as a schedule or a security scan, are filed under the commit and do not build it.
BUILDING_SOURCES = ("push", "web", "api", "trigger", "pipeline", "chat", "external", "unknown")


class Project(Struct):
    id: int


class MergeRequest(Struct):
    iid: int
    web_url: str
    state: str
    source_branch: str
    merge_commit_sha: str | None = None
    squash_commit_sha: str | None = None

    def plain(self) -> PullRequest:
        is_open = self.state in ("opened", "locked")  # It is locked while it is being merged.
        is_merged = self.state == "merged"
        # A fast-forward names neither.
        merged_as = self.merge_commit_sha or self.squash_commit_sha if is_merged else None
        return PullRequest(self.iid, self.web_url, self.source_branch, is_open, is_merged, merged_as)


class Pipeline(Struct):
    status: str
    web_url: str
    source: str = "push"
    name: str | None = None


class GitLab(Forge):
    refusal = "The token may not read or open merge requests. It needs the scope “api” and the role Developer."

    def pull_request(self, number: int) -> PullRequest:
        return self._get(f"/merge_requests/{number}", MergeRequest).plain()

    def recent_pulls(self, branch: str) -> list[PullRequest]:
        found = self._get("/merge_requests", list[MergeRequest], source_branch=branch, state="all")
        return [each.plain() for each in found]

    def _open_pull(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        # The path of a project that has been renamed still serves for reading, but only its id for writing.
        by_id = replace(self, api=f"{self.api.rpartition('/')[0]}/{self._get('', Project).id}")
        return by_id._post(
            "/merge_requests",
            MergeRequest,
            source_branch=branch,
            target_branch=base,
            title=f"“{title}”" if DRAFT_MARK.match(title) else title,
            description=QUICK_ACTION.sub(r"\\/", body.replace("\r", "")),
        ).plain()

    def report(self, sha: str, branch: str) -> Report:
        """Read the commit's pipelines. Statuses from outside, such as Netlify's, are filed in a pipeline too."""
        found = self._get_if_allowed("/pipelines", list[Pipeline], sha=sha, ref=branch)
        if found is None:
            return Report([], ["Pipelines"])
        # The newest comes first. One that was started by hand takes the place of the push's.
        latest = {each.source == "external": each for each in reversed(found) if each.source in BUILDING_SOURCES}
        return Report(
            [Check(each.name or "Pipeline", result_of(each.status), each.web_url) for each in latest.values()]
        )
