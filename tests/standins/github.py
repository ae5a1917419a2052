"""GitHub Enterprise on loopback: git over HTTP, and the part of the REST API that is about pull requests."""

import json
import re
import time

from tests.support.repos import GitHandler, GitServer, git


def branches(repo):
    return git(repo.origin, "branch", "--list", "blog-manager/*").decode().split()


def merge_branch(repo, branch, how, *options):
    """Bring a branch into main by a "merge", "squash" or "rebase", as a reviewer would."""
    git(repo.clone, "fetch", "-q")
    git(repo.clone, "reset", "-q", "--hard", "origin/main")
    if how == "rebase":
        git(repo.clone, "cherry-pick", "-x", *options, f"origin/main..origin/{branch}")
    elif how == "squash":
        git(repo.clone, "merge", "--squash", *options, f"origin/{branch}")
        git(repo.clone, "commit", "-m", "Squashed")
    else:
        git(repo.clone, "merge", "--no-ff", "-m", "Merged", *options, f"origin/{branch}")
    git(repo.clone, "push", "-q", "origin", "HEAD:main")


class GitHub(GitServer):
    """Serves one repository. `faults` holds what the API is to answer next: (status, headers, message)."""

    def __init__(self, repo):
        super().__init__(repo.origin.parent.parent)
        self.RequestHandlerClass = GitHubHandler
        self.repo = repo
        self.name = f"{repo.origin.parent.name}/{repo.origin.stem}"
        self.url = f"http://127.0.0.1:{self.server_port}/{self.name}.git"
        self.pulls = []
        self.faults = []
        self.is_renamed = False
        self.drops_reply_to_post = False

    def merge(self, number, how="squash"):
        pull = self.pulls[number - 1]
        assert pull["state"] == "open"
        merge_branch(self.repo, pull["head"]["ref"], how)
        pull.update(state="closed", merged_at="2027-01-01T00:00:00Z")

    def set_state(self, number, state):
        self.pulls[number - 1]["state"] = state

    def limit_rate(self, seconds):
        headers = {"x-ratelimit-remaining": 0, "x-ratelimit-reset": int(time.time()) + seconds}
        self.faults.append((403, headers, "API rate limit exceeded for user ID 1."))

    def open_pull(self, fields):
        head = fields["head"]
        if head not in branches(self.repo) or not git(self.repo.origin, "rev-list", f"{fields['base']}..{head}"):
            return 422, {"message": "Validation Failed"}
        if any(pull["head"]["ref"] == head and pull["state"] == "open" for pull in self.pulls):
            return 422, {"message": "A pull request already exists."}
        number = len(self.pulls) + 1
        url = f"{self.url.removesuffix('.git')}/pull/{number}"
        facts = {"number": number, "html_url": url, "state": "open", "merged_at": None, "head": {"ref": head}}
        self.pulls.append({"title": fields["title"], **facts})
        return 201, self.pulls[-1]


class GitHubHandler(GitHandler):
    def do_GET(self):
        if not self.path.startswith("/api/"):
            return super().do_GET()
        server, body = self.server, self.read_body()
        found = re.fullmatch(rf"/api/v3/(repos/{server.name}|repositories/1)(/pulls(?:/(\d+))?)?(\?.*)?", self.path)
        if not found:
            return self.reply(404, {"message": "Not Found"})
        if self.headers.get("Authorization") != f"Bearer {server.token}":
            return self.reply(401, {"message": "Bad credentials"})
        if server.faults:
            status, headers, message = server.faults.pop(0)
            return self.reply(status, {"message": message}, headers)
        if server.is_renamed and found[1] != "repositories/1":
            moved = {"Location": self.path.replace(found[1], "repositories/1")}
            return self.reply(301 if self.command == "GET" else 307, {"message": "Moved Permanently"}, moved)
        if self.command == "POST":
            answer = server.open_pull(json.loads(body))
            return None if server.drops_reply_to_post else self.reply(*answer)
        if found[3]:
            return self.reply(200, server.pulls[int(found[3]) - 1])
        return self.reply(200, server.pulls[::-1] if found[2] else {"full_name": server.name})

    do_POST = do_GET

    def reply(self, status, content, headers=None):
        self.answer(status, json.dumps(content).encode(), {"Content-Type": "application/json", **(headers or {})})
