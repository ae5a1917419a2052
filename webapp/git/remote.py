"""Where a blog's repository is, and how to be let in."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from webapp.errors import PermanentError
from webapp.git.command import Config, GitError, git

PROBE_TIMEOUT = 20.0
GITHUB_NAME = re.compile(r"[A-Za-z0-9][\w-]*/[\w.-]+", re.ASCII)
SCP_STYLE = re.compile(r"(\w[\w.-]*@)?\w[\w.-]*:[^\s:-][^\s]*", re.ASCII)
# The token reaches git through the environment, and only for the one host that it is meant for.
HELPER = """!f() { printf 'username=%s\\npassword=%s\\n' "$BLOG_USER" "$BLOG_TOKEN"; }; f"""


@dataclass(frozen=True)
class Remote:
    url: str  # Or the absolute path of a local repository. Never holds a secret.
    token: str = field(default="", repr=False)  # `token`, or `user:token` for hosts that check the name.

    @classmethod
    def parse(cls, typed: str, token: str = "") -> "Remote":
        """Read `owner/repo`, a git URL or a local folder, refusing whatever git could take for a command."""
        typed, token = typed.strip(), token.strip()
        if not typed:
            raise PermanentError("Give a repository: owner/repo on GitHub, a git URL or a folder.")
        if not (typed + token).isprintable():
            raise PermanentError("The address or token holds a control character.")
        if typed.lower().startswith(("http://", "https://")):
            return cls._parse_web(typed, token)
        if re.fullmatch(r"(ssh|git)://(\w[\w.-]*@)?[\w\[][\w.:\[\]-]*/\S+", typed, re.ASCII):
            return cls(typed)
        folder = Path(unquote(urlsplit(typed).path) if typed.startswith("file://") else typed)
        with suppress(OSError, RuntimeError):
            if folder.expanduser().is_dir():
                return cls(str(_repository_at(folder.expanduser().resolve())))
        if typed.startswith(("/", ".", "~", "file://")):
            raise PermanentError(f"There is no folder {folder}.")
        if GITHUB_NAME.fullmatch(typed):
            return cls(f"https://github.com/{typed.removesuffix('.git')}.git", token)
        if SCP_STYLE.fullmatch(typed) and "://" not in typed:
            return cls(typed)
        raise PermanentError("That is not a safe repository address. Use owner/repo, an HTTPS or SSH URL, or a folder.")

    @classmethod
    def _parse_web(cls, typed: str, token: str) -> "Remote":
        try:
            parts = urlsplit(typed)
        except ValueError:
            parts = urlsplit("")
        if not parts.hostname or parts.query or parts.fragment:
            raise PermanentError("That is not a repository's address. It should look like https://host/owner/repo.git.")
        login, _, host = parts.netloc.rpartition("@")
        if login:
            token = f"{unquote(login.partition(':')[0])}:{token}" if token else unquote(login)
        if token and parts.scheme == "http" and not _is_nearby(parts.hostname):
            raise PermanentError("Over http:// the token would cross the internet unencrypted. Use https://.")
        return cls(parts._replace(netloc=host).geturl().rstrip("/"), token)

    @property
    def folder(self) -> Path | None:
        return Path(self.url) if self.url.startswith("/") else None

    @property
    def origin(self) -> str | None:
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc}" if parts.scheme in ("http", "https") else None

    @property
    def is_nearby(self) -> bool:
        host = urlsplit(self.url).hostname
        return bool(self.folder or (host and _is_nearby(host)))

    @property
    def name(self) -> str:
        return re.split(r"[/:]", self.url.removesuffix(".git").rstrip("/"))[-1]

    @property
    def password(self) -> str:
        return self.token.split(":", 1)[-1]

    def choose_branch(self, wanted: str = "") -> str:
        """`wanted` if the repository has it, or else its default branch. Proves that we can get in."""
        listing = self.git(None, "ls-remote", "--symref", "origin", "HEAD", "refs/heads/*", timeout=PROBE_TIMEOUT)
        text = listing.decode(errors="replace")
        branches: list[str] = re.findall(r"^\w+\trefs/heads/(.+)$", text, re.MULTILINE)
        if not branches:
            raise PermanentError("The repository is empty. Commit a post to it first.")
        if wanted and wanted not in branches:
            raise PermanentError(f"The repository has no branch “{wanted}”. It has: {', '.join(branches[:10])}.")
        default = re.findall(r"^ref: refs/heads/(.+)\tHEAD$", text, re.MULTILINE)
        return next(name for name in (wanted, *default, "main", "master", *branches) if name in branches)

    def usual_author(self) -> str:
        """Who the owner's own git would commit as."""
        try:
            name, email = (git(self.folder, "config", f"user.{key}").decode().strip() for key in ("name", "email"))
        except GitError:
            name, email = "blog-manager", "blog-manager@localhost"
        return f"{name} <{email}>"

    def git(
        self,
        folder: Path | None,
        *arguments: str,
        stdin: bytes = b"",
        config: Config = (),
        timeout: float | None = None,
        outlive: bool = False,
    ) -> bytes:
        """Run git with this remote as `origin`."""
        config = [("remote.origin.url", self.url), *config]
        if self.token:
            # The empty entry keeps the owner's own helpers from storing the token.
            config += [("credential.helper", ""), (f"credential.{self.origin}.helper", HELPER)]
        user = self.token.partition(":")[0] if ":" in self.token else "x-access-token"
        secrets = {"BLOG_USER": user, "BLOG_TOKEN": self.password} if self.token else None
        return git(folder, *arguments, stdin=stdin, config=config, secrets=secrets, timeout=timeout, outlive=outlive)


def _repository_at(folder: Path) -> Path:
    git_folder = Path(git(folder, "rev-parse", "--absolute-git-dir").decode().rstrip("\n"))
    if folder.is_relative_to(git_folder):
        return git_folder.parent if git_folder.name == ".git" else git_folder
    top = Path(git(folder, "rev-parse", "--show-toplevel").decode().rstrip("\n"))
    if top != folder:
        raise PermanentError(f"That folder is inside the repository {top}. Add that, and name the posts folder.")
    return top


def _is_nearby(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local", ".lan", ".internal", ".home.arpa"))
