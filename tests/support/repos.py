"""Real git repositories, and a real git server that wants a token."""

import base64
import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

JEKYLL = {"_config.yml": "url: https://pots.example\npermalink: /:year/:title/\n"}


def post(title, tags="", body="Some words.", extra=""):
    return f"---\ntitle: {title}\n{extra}tags: [{tags}]\n---\n\n{body}\n"


def git(folder, *arguments):
    identity = ("-c", "user.name=Writer", "-c", "user.email=writer@example.org", "-c", "core.autocrlf=false")
    command = ["git", "-C", folder, *identity, "-c", "maintenance.auto=false", *arguments]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


class Repo:
    """A bare origin, and the writer's own clone of it."""

    def __init__(self, folder, name, files=None):
        self.origin, self.clone = folder / f"{name}.git", folder / f"{name}-clone"
        git(folder, "init", "-q", "--bare", "-b", "main", self.origin)
        with (self.origin / "config").open("a") as config:
            config.write("[uploadpack]\n\tallowFilter = true\n[receive]\n\tautogc = false\n")
        git(folder, "clone", "-q", self.origin, self.clone)
        if files:
            self.push(files)

    def push(self, files, message="Write"):
        """Commit on top of the origin. A value of None deletes the file."""
        if git(self.origin, "branch"):
            git(self.clone, "fetch", "-q")
            git(self.clone, "reset", "-q", "--hard", "origin/main")
        for path, content in files.items():
            file = self.clone / path
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)
        git(self.clone, "add", "-A")
        git(self.clone, "commit", "-qm", message)
        git(self.clone, "push", "-q", "origin", "HEAD:main")

    def read(self, path, at="main"):
        return git(self.origin, "cat-file", "blob", f"{at}:{path}")

    def text(self, path, at="main"):
        return self.read(path, at).decode()

    def paths(self):
        return git(self.origin, "ls-tree", "-rz", "--name-only", "main").decode().split("\0")[:-1]

    def subjects(self):
        """The newest first."""
        return git(self.origin, "log", "--format=%s", "main").decode().splitlines()

    def changed(self):
        """The paths in the newest commit."""
        return git(self.origin, "diff", "-z", "--name-only", "--no-renames", "main^", "main").decode().split("\0")[:-1]


class GitServer(ThreadingHTTPServer):
    """`git http-backend` over a folder. `before` and `after` may act around a request; True drops the connection."""

    daemon_threads = True

    def __init__(self, folder, token="s3cret-token"):
        super().__init__(("127.0.0.1", 0), GitHandler)
        self.folder, self.token = folder, token
        self.read_only_token = "read-only-token"
        self.is_public = False  # Then anyone may read.
        self.before = self.after = lambda request: False
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def url_of(self, repo):
        return f"http://127.0.0.1:{self.server_port}/{repo.origin.name}"

    def handle_error(self, request, client_address):
        pass  # Clients get killed on purpose.


class GitHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.read_body()
        login = base64.b64decode(self.headers.get("Authorization", "Basic ").split(" ")[1]).decode()
        if self.server.before(self):
            return
        password, is_write = login.partition(":")[2], "git-receive-pack" in self.path
        if is_write and password == self.server.read_only_token:
            self.answer(403, b"Write access to repository not granted.")
            return
        may_read = self.server.is_public or password == self.server.read_only_token
        if password != self.server.token and (is_write or not may_read):
            self.answer(401, b"", {"WWW-Authenticate": 'Basic realm="git"'})
            return
        address = urlsplit(self.path)
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "writer",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": address.path,
            "QUERY_STRING": address.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        output = subprocess.run(["git", "http-backend"], input=body, env=variables, capture_output=True).stdout
        head, _, content = output.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        if not self.server.after(self):
            self.answer(int(headers.pop("Status", "200")[:3]), content, headers)

    do_POST = do_GET

    @property
    def is_push(self):
        return self.command == "POST" and self.path.endswith("git-receive-pack")

    def read_body(self):
        if "chunked" not in self.headers.get("Transfer-Encoding", ""):
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def answer(self, status, content, headers=None):
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
