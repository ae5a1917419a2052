"""GitHub, and GitHub Enterprise."""

from msgspec import Struct

from webapp.git.forge.base import Forge, PullRequest
from webapp.git.forge.reports import Check, Report, result_of

PER_PAGE = 100
MAX_DEPLOYMENTS = 3  # Each costs a request.
# Runs that a schedule, an issue or Dependabot starts are filed under the same commit, and do not build it.
BUILDING_EVENTS = ("push", "workflow_run", "workflow_dispatch")
PAGES_WORKFLOW = "dynamic/pages/"


class Head(Struct):
    ref: str


class Pull(Struct):
    number: int
    html_url: str
    state: str
    head: Head
    merged_at: str | None = None  # Lists leave out `merged`, but not this.
    merge_commit_sha: str | None = None  # Until the merge, that of a trial. Newer versions of the API leave it out.

    def plain(self) -> PullRequest:
        is_merged = self.merged_at is not None
        merged_as = self.merge_commit_sha if is_merged else None
        return PullRequest(self.number, self.html_url, self.head.ref, self.state == "open", is_merged, merged_as)


class Status(Struct):
    state: str
    context: str = ""
    target_url: str | None = None
    log_url: str | None = None  # Of a deployment.


class Statuses(Struct):
    statuses: list[Status]  # The latest of each context. Their sum is not read: it is "pending" when there are none.


class App(Struct):
    slug: str = ""


class CheckRun(Struct):
    name: str
    conclusion: str | None = None
    html_url: str | None = None
    app: App | None = None


class CheckRuns(Struct):
    check_runs: list[CheckRun]


class WorkflowRun(Struct):
    event: str
    html_url: str
    path: str = ""
    name: str | None = None
    head_branch: str | None = None
    conclusion: str | None = None


class WorkflowRuns(Struct):
    workflow_runs: list[WorkflowRun]


class Deployment(Struct):
    id: int
    environment: str
    transient_environment: bool = False
    performed_via_github_app: App | None = None


class GitHub(Forge):
    def pull_request(self, number: int) -> PullRequest:
        return self._get(f"/pulls/{number}", Pull).plain()

    def recent_pulls(self, branch: str) -> list[PullRequest]:
        return [pull.plain() for pull in self._get("/pulls", list[Pull], state="all", per_page=50, limit=50)]

    def _open_pull(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        return self._post("/pulls", Pull, head=branch, base=base, title=title, body=body).plain()

    def report(self, sha: str, branch: str) -> Report:
        """Ask in all four places: hosts differ in which they use, and each takes a permission of its own."""
        runs = self._workflow_runs(sha, branch)
        # Actions makes check runs and deployments too, but only its runs tell what started them.
        repeated = None if runs is None else App("github-actions")
        found = {
            "Actions": runs,
            "Commit statuses": self._statuses(sha),
            "Deployments": self._deployments(sha, repeated),
        }
        # Fine-grained tokens cannot be given the permission for check runs, so it is never asked for.
        checks = [check for some in (*found.values(), self._check_runs(sha, repeated)) for check in some or []]
        return Report(checks, [permission for permission, some in found.items() if some is None])

    def _workflow_runs(self, sha: str, branch: str) -> list[Check] | None:
        found = self._get_if_allowed("/actions/runs", WorkflowRuns, head_sha=sha, per_page=PER_PAGE)
        if found is None:
            return None
        latest = {
            run.path: Check(run.name or run.path, result_of(run.conclusion), run.html_url)
            for run in reversed(found.workflow_runs)
            if run.head_branch == branch and (run.event in BUILDING_EVENTS or run.path.startswith(PAGES_WORKFLOW))
        }
        return list(latest.values())

    def _statuses(self, sha: str) -> list[Check] | None:
        found = self._get_if_allowed(f"/commits/{sha}/status", Statuses, per_page=PER_PAGE)
        if found is None:
            return None
        return [Check(status.context, result_of(status.state), status.target_url) for status in found.statuses]

    def _check_runs(self, sha: str, repeated: App | None) -> list[Check]:
        found = self._get_if_allowed(f"/commits/{sha}/check-runs", CheckRuns, per_page=PER_PAGE)
        runs = [run for run in found.check_runs if not repeated or run.app != repeated] if found else []
        return [Check(run.name, result_of(run.conclusion), run.html_url) for run in runs]

    def _deployments(self, sha: str, repeated: App | None) -> list[Check] | None:
        found = self._get_if_allowed("/deployments", list[Deployment], sha=sha)
        if found is None:
            return None
        latest = {
            each.environment: each
            for each in reversed(found)
            if not each.transient_environment and (not repeated or each.performed_via_github_app != repeated)
        }
        return [self._deployment(each) for each in list(latest.values())[:MAX_DEPLOYMENTS]]

    def _deployment(self, deployment: Deployment) -> Check:
        statuses = self._get_if_allowed(f"/deployments/{deployment.id}/statuses", list[Status], per_page=1)
        status = statuses[0] if statuses else Status("pending")
        return Check(deployment.environment, result_of(status.state), status.log_url or status.target_url)
