"""Where a blog's repository is, and how to be let in."""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from webapp.errors import PermanentError
from webapp.git.command import Config, git
from webapp.git.diagnosis import NoRepository

MIN_TOKEN_LENGTH = 20  # Anything shorter, alone before the @ of a URL, is a user's name.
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
            raise PermanentError("The URL or token holds a control character.")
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
        raise PermanentError("That cannot be used as a repository. Give owner/repo, an HTTPS or SSH URL, or a folder.")

    @classmethod
    def _parse_web(cls, typed: str, token: str) -> "Remote":
        try:
            parts = urlsplit(typed)
        except ValueError:
            parts = urlsplit("")
        if not parts.hostname or parts.query or parts.fragment:
            raise PermanentError("That is not a repository's URL. It should look like https://host/owner/repo.git.")
        login, _, host = parts.netloc.rpartition("@")
        token = _with_login(token, login)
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
    def user(self) -> str:
        """The name that goes with the token. Most hosts take any; Bitbucket has one for each kind of token."""
        if ":" in self.token:
            return self.token.partition(":")[0]
        if urlsplit(self.url).hostname == "bitbucket.org":
            return "x-bitbucket-api-token-auth" if self.token.startswith("ATAT") else "x-token-auth"
        return "x-access-token"

    @property
    def password(self) -> str:
        return self.token.split(":", 1)[-1]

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
        secrets = {"BLOG_USER": self.user, "BLOG_TOKEN": self.password} if self.token else None
        if self.folder and not self.folder.is_dir():
            raise NoRepository(f"The folder {self.folder} is gone. If it was moved, say where in the blog's settings.")
        try:
            return git(
                folder, *arguments, stdin=stdin, config=config, secrets=secrets, timeout=timeout, outlive=outlive
            )
        except NoRepository:
            if self.folder:
                raise NoRepository(f"The folder {self.folder} holds no git repository.") from None
            raise


def _with_login(token: str, login: str) -> str:
    """Combine a typed token with what a URL had before its @. A user that was typed with the token wins."""
    user, _, password = (unquote(part) for part in login.partition(":"))
    if not token and password:
        return f"{user}:{password}"
    if not token:
        return user if len(user) >= MIN_TOKEN_LENGTH else ""
    # A Bitbucket clone URL names its owner, but an access token goes only with a name of its own.
    if not user or ":" in token or token.startswith("ATCT"):
        return token
    return f"{user}:{token}"


def _repository_at(folder: Path) -> Path:
    git_folder = Path(Remote(str(folder)).git(folder, "rev-parse", "--absolute-git-dir").decode().rstrip("\n"))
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
