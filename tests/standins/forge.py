"""What the forges' stand-ins share: git over HTTP, an API beside it, and reviewers."""

import json
import shlex
from urllib.parse import parse_qsl, urlsplit

from tests.support.repos import GitHandler, GitServer, git


def branches(repo):
    return git(repo.origin, "branch", "--list", "blog-manager/*").decode().split()


def merge_branch(repo, branch, how, *options):
    """Bring a branch into main by a "merge", "squash", "rebase" or "fast-forward", as a reviewer would."""
    git(repo.clone, "fetch", "-q")
    git(repo.clone, "reset", "-q", "--hard", "origin/main")
    if how == "rebase":
        git(repo.clone, "cherry-pick", "-x", *options, f"origin/main..origin/{branch}")
    elif how == "fast-forward":
        git(repo.clone, "merge", "--ff-only", f"origin/{branch}")
    elif how == "squash":
        git(repo.clone, "merge", "--squash", *options, f"origin/{branch}")
        git(repo.clone, "commit", "-m", "Squashed")
    else:
        git(repo.clone, "merge", "--no-ff", "-m", "Merged", *options, f"origin/{branch}")
    git(repo.clone, "push", "-q", "origin", "HEAD:main")


class Forge(GitServer):
    """Serves one repository, at the path `name`.

    `faults` holds what the API is to answer next: (status, headers, message).
    `protected` and `read_only` are its words for refusing a push.
    A subclass answers in `api(method, path, query, fields)` with a status, content and perhaps headers.
    """

    def __init__(self, repo, name=None):
        super().__init__(repo.origin.parent)
        self.RequestHandlerClass = ForgeHandler
        self.repo = repo
        self.name = name or f"{repo.origin.parent.name}/{repo.origin.stem}"
        self.web_url = f"http://127.0.0.1:{self.server_port}/{self.name}"
        self.url = f"{self.web_url}.git"
        self.pulls = []
        self.is_renamed = False
        self.may_push = True
        self.faults = []
        self.calls = []  # The path of each call to the API.
        self.drops_reply_to_post = False

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def tip(self):
        return git(self.repo.origin, "rev-parse", "main").decode().strip()

    def protect(self):
        """Let only reviewers change main. They do not come over HTTP, which is what sets REMOTE_USER."""
        hook = self.repo.origin / "hooks/pre-receive"
        refusal = f"echo {shlex.quote(self.protected)} >&2; exit 1"
        hook.write_text(f'#!/bin/sh\nif [ "$REMOTE_USER" ] && grep -q " refs/heads/main$"; then {refusal}; fi\n')
        hook.chmod(0o755)


class ForgeHandler(GitHandler):
    def do_GET(self):
        server = self.server
        if self.path.startswith(f"/{server.name}.git/"):
            if "git-receive-pack" in self.path and "Authorization" in self.headers and not server.may_push:
                return self.answer(403, server.read_only.encode(), {"Content-Type": "text/plain"})
            self.path = self.path.replace(server.name, server.repo.origin.stem, 1)
            return super().do_GET()
        body, address = self.read_body(), urlsplit(self.path)
        server.calls.append(address.path)
        if not address.path.startswith(server.api_root):
            return self.reply(404, {"message": "Not Found"})
        if self.headers.get("Authorization") != f"Bearer {server.token}":
            return self.reply(401, {"message": "Bad credentials"})
        if server.faults:
            status, headers, message = server.faults.pop(0)
            return self.reply(status, {"message": message}, headers)
        path, query = address.path.removeprefix(server.api_root), dict(parse_qsl(address.query))
        answer = server.api(self.command, path, query, json.loads(body) if body else None)
        return None if self.command == "POST" and server.drops_reply_to_post else self.reply(*answer)

    do_POST = do_GET

    def reply(self, status, content, headers=None):
        self.answer(status, json.dumps(content).encode(), {"Content-Type": "application/json", **(headers or {})})
