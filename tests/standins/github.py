"""GitHub Enterprise on loopback: git over HTTP, pull requests, and the four places where builds are reported."""

import re
import time
from urllib.parse import urlencode

from tests.standins.forge import Forge, branches, merge_branch
from tests.support.repos import git

NOT_FOUND = 404, {"message": "Not Found"}
FORBIDDEN = 403, {"message": "Resource not accessible by personal access token"}
UNFINISHED = ("queued", "in_progress", "waiting")
ACTIONS = {"slug": "github-actions"}


class GitHub(Forge):
    api_root = "/api/v3/"
    protected = "error: GH013: Repository rule violations found for refs/heads/main."
    read_only = "Write access to repository not granted."

    def __init__(self, repo):
        super().__init__(repo)
        self.permissions = None  # A classic token. A fine-grained one has a set, in which "checks" can never be.
        self.names_merge_commits = True  # The API's version 2026-03-10 does not.
        self.statuses, self.check_runs, self.runs, self.deployments = {}, {}, [], []

    def merge(self, number, how="squash"):
        pull = self.pulls[number - 1]
        assert pull["state"] == "open"
        merge_branch(self.repo, pull["head"]["ref"], how)
        pull.update(state="closed", merged_at="2027-01-01T00:00:00Z")
        if self.names_merge_commits:
            pull["merge_commit_sha"] = self.tip

    def set_state(self, number, state):
        self.pulls[number - 1]["state"] = state

    def limit_rate(self, seconds):
        headers = {"x-ratelimit-remaining": 0, "x-ratelimit-reset": int(time.time()) + seconds}
        self.faults.append((403, headers, "API rate limit exceeded for user ID 1."))

    def report(self, sha, state):
        """Report the site's build as "running", "passed", "failed" or "cancelled". Returns its URL."""
        words = {"running": "in_progress", "passed": "success", "failed": "failure", "cancelled": "cancelled"}
        return self.run_workflow(sha, words[state])

    def set_status(self, sha, state, context="Vercel"):
        assert state in ("pending", "success", "failure", "error")
        url = f"{self.web_url}/elsewhere/{context}"
        self.statuses[sha, context] = {"state": state, "context": context, "target_url": url}
        return url

    def run_check(self, sha, state, name="Cloudflare Pages", app=None):
        url = f"{self.web_url}/runs/{len(self.check_runs) + 1}"
        app = app or {"slug": "cloudflare-workers-and-pages"}
        self.check_runs[sha, name] = {"name": name, "html_url": url, "app": app, **_progress(state)}
        return url

    def run_workflow(self, sha, state, name="Deploy", event="push", branch="main", path=None):
        """Add a run of Actions, with the check run that it also leaves."""
        url = f"{self.web_url}/actions/runs/{len(self.runs) + 1}"
        facts = {"name": name, "event": event, "head_sha": sha, "head_branch": branch, "html_url": url}
        self.runs.insert(0, {**facts, "path": path or f".github/workflows/{name}.yml", **_progress(state)})
        self.run_check(sha, state, name, ACTIONS)
        return url

    def deploy(self, sha, *states, environment="github-pages", app=None):
        """Add a deployment that has gone through these states."""
        url = f"{self.web_url}/deployments/{len(self.deployments) + 1}"
        statuses = [{"state": state, "log_url": url, "target_url": ""} for state in reversed(states)]
        facts = {"id": len(self.deployments) + 1, "sha": sha, "environment": environment}
        self.deployments.append({**facts, "performed_via_github_app": app, "statuses": statuses})
        return url

    def api(self, method, path, query, fields):
        found = re.fullmatch(rf"(repos/{self.name}|repositories/1)(/.*)?", path)
        if not found:
            return NOT_FOUND
        rest = found[2] or ""
        if self.is_renamed and found[1] != "repositories/1":
            moved = {"Location": f"{self.api_root}repositories/1{rest}?{urlencode(query)}"}
            return 301 if method == "GET" else 307, {"message": "Moved Permanently"}, moved
        if (method, rest) == ("POST", "/pulls"):
            return self._open_pull(fields) if self._allows("pull_requests") else FORBIDDEN
        for pattern, permission, read in [
            ("", None, lambda: {"full_name": self.name}),
            ("/pulls", "pull_requests", lambda: self._list_pulls(query)),
            (r"/pulls/(\d+)", "pull_requests", lambda number: self.pulls[int(number) - 1]),
            (r"/commits/(\w+)/status", "statuses", self._combined_status),
            (r"/commits/(\w+)/check-runs", "checks", lambda sha: _listed("check_runs", _of(sha, self.check_runs))),
            ("/actions/runs", "actions", lambda: _listed("workflow_runs", _matching(self.runs, query, "head_sha"))),
            ("/deployments", "deployments", lambda: _matching(self.deployments[::-1], query, "sha")),
            (
                r"/deployments/(\d+)/statuses",
                "deployments",
                lambda number: self.deployments[int(number) - 1]["statuses"],
            ),
        ]:
            if matched := re.fullmatch(pattern, rest):
                return (200, read(*matched.groups())) if self._allows(permission) else FORBIDDEN
        return NOT_FOUND

    def _allows(self, permission):
        return not permission or self.permissions is None or permission in self.permissions - {"checks"}

    def _list_pulls(self, query):
        pulls = [pull for pull in self.pulls[::-1] if query.get("state", "open") in ("all", pull["state"])]
        return pulls[: min(int(query.get("per_page", 30)), 100)]

    def _combined_status(self, sha):
        statuses = _of(sha, self.statuses)
        states = {status["state"] for status in statuses}
        state = "failure" if states & {"failure", "error"} else "success" if states == {"success"} else "pending"
        return {"state": state, **_listed("statuses", statuses)}

    def _open_pull(self, fields):
        head = fields["head"]
        if head not in branches(self.repo) or not git(self.repo.origin, "rev-list", f"{fields['base']}..{head}"):
            return 422, {"message": "Validation Failed"}
        if any(pull["head"]["ref"] == head and pull["state"] == "open" for pull in self.pulls):
            return 422, {"message": "A pull request already exists."}
        number = len(self.pulls) + 1
        url = f"{self.web_url}/pull/{number}"
        facts = {"number": number, "html_url": url, "state": "open", "merged_at": None, "head": {"ref": head}}
        self.pulls.append({"title": fields["title"], **facts})
        return 201, self.pulls[-1]


def _progress(state):
    return (
        {"status": state, "conclusion": None} if state in UNFINISHED else {"status": "completed", "conclusion": state}
    )


def _of(sha, by_sha_and_name):
    return [each for (key, _), each in by_sha_and_name.items() if key == sha]


def _matching(records, query, key):
    return [each for each in records if each[key] == query.get(key, each[key])]


def _listed(name, records):
    return {"total_count": len(records), name: records}
