"""What the environment decides, and where things lie in the data folder."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from webapp.errors import PermanentError

MAX_SOCKET_PATH = 100
OFF = ("0", "no", "off", "false")


def home() -> Path:
    """Return the data folder, which is made if it is not there."""
    return _private(home_path())


def home_path() -> Path:
    """Return where the data folder is, or would be."""
    return Path(os.environ.get("BLOG_MANAGER_HOME") or user_data_path("blog-manager")).expanduser().absolute()


def backups_folder() -> Path | None:
    """Return where the app keeps the backups that it takes by itself, or None if it is to take none."""
    chosen = os.environ.get("BLOG_MANAGER_BACKUPS") or "backups"
    if chosen.lower() in OFF:
        return None
    return home_path() / ("backups" if chosen.lower() in ("1", "yes", "on", "true") else Path(chosen).expanduser())


def external_database_url() -> str | None:
    return os.environ.get("BLOG_MANAGER_DATABASE_URL") or None


def database_url() -> str:
    url = external_database_url() or f"sqlite:///{home() / 'blog-manager.db'}"
    scheme, _, rest = url.partition("://")
    return f"postgresql+psycopg://{rest}" if scheme in ("postgres", "postgresql") else url


def external_redis_url() -> str | None:
    return os.environ.get("BLOG_MANAGER_REDIS_URL") or None


def redis_url() -> str:
    return external_redis_url() or f"unix://{redis_socket()}"


def redis_socket() -> Path:
    inside = home() / "valkey.sock"
    if len(bytes(inside)) <= MAX_SOCKET_PATH and not set("?#%") & set(str(inside)):
        return inside
    # A socket's path has a length limit and must fit in a URL. Not TMPDIR: every process must find the same one.
    return _private(Path(f"/tmp/blog-manager-{os.getuid()}")) / f"{hashlib.sha256(bytes(inside)).hexdigest()[:16]}.sock"


def public_url() -> str | None:
    return os.environ.get("BLOG_MANAGER_URL", "").rstrip("/") or None


def served_url() -> str | None:
    """Return where `serve` last listened with this data folder."""
    try:
        return (home() / "url").read_text().strip() or None
    except OSError:
        return None


def remember_served_url(url: str) -> None:
    with suppress(OSError):  # A full disk must not keep the pages from saying so.
        (home() / "url").write_text(url)


def verifies_unasked() -> bool:
    """Say whether published sites are read after changes and daily, or only when the owner asks."""
    return os.environ.get("BLOG_MANAGER_AUTO_VERIFY", "").lower() not in OFF


def password() -> str | None:
    return os.environ.get("BLOG_MANAGER_PASSWORD") or None


def secret_key() -> str:
    """Return the key that signs cookies and encrypts secrets. The first call makes it."""
    while not (key := existing_secret_key()):
        _make_key(home() / "secret-key")
    return key


def existing_secret_key() -> str | None:
    if key := os.environ.get("BLOG_MANAGER_SECRET_KEY"):
        return key
    file = home() / "secret-key"
    if not os.path.lexists(file):
        return None
    try:
        key = file.read_text().strip("\0 \t\r\n")
    except (OSError, UnicodeError):
        key = ""
    if not key:
        raise PermanentError(
            f"{file} is empty or unreadable: put it back from a backup, or delete it and enter your tokens again."
        )
    return key


def _make_key(file: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as unfinished:
        unfinished.write(secrets.token_urlsafe(48))
        unfinished.flush()
        os.fsync(unfinished.fileno())
        with suppress(FileExistsError):  # Another process started at the same moment, and its key stands.
            os.link(unfinished.name, file)


def _private(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        found = folder.stat()
        if found.st_uid != os.getuid():
            raise PermanentError(f"{folder} belongs to another user. Choose a data folder with BLOG_MANAGER_HOME.")
        if found.st_mode & 0o077:
            folder.chmod(0o700)
    except OSError as error:
        raise PermanentError(f"{folder} cannot be used as the data folder: {error.strerror}.") from None
    return folder
