"""Gitea and Forgejo, whose pull requests are as GitHub's."""

from urllib.parse import urljoin

from msgspec import Struct

from webapp.git.forge.github import GitHub
from webapp.git.forge.reports import Check, Report, Result, result_of


class Status(Struct):
    status: str
    context: str = ""
    target_url: str | None = None


class Statuses(Struct):
    statuses: list[Status] | None = None


class Run(Struct):
    html_url: str = ""
    conclusion: str | None = None


class Runs(Struct):
    workflow_runs: list[Run] | None = None


class Gitea(GitHub):
    def report(self, sha: str, branch: str) -> Report:
        found = self._get_if_allowed(f"/commits/{sha}/status", Statuses, limit=50)
        if found is None:
            return Report([], ["read:repository"])
        checks = [self._check(status) for status in found.statuses or []]
        if any(check.result is Result.FAILED for check in checks):
            cancelled = self._cancelled_runs(sha)
            checks = [
                Check(check.name, Result.CANCELLED, check.url) if (check.url or "").startswith(cancelled) else check
                for check in checks
            ]
        return Report(checks)

    def _check(self, status: Status) -> Check:
        # Gitea's own Actions give only a path.
        url = urljoin(self.api, status.target_url) if (status.target_url or "").startswith("/") else status.target_url
        return Check(status.context, result_of(status.status), url)

    def _cancelled_runs(self, sha: str) -> tuple[str, ...]:
        """Return how the URLs of cancelled jobs start, as their statuses call them failures. Older versions cannot."""
        found = self._get_if_allowed("/actions/runs", Runs, head_sha=sha)
        runs = found.workflow_runs or [] if found else []
        return tuple(f"{run.html_url}/" for run in runs if result_of(run.conclusion) is Result.CANCELLED)
