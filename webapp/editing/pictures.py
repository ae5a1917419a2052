"""The images that posts refer to, for showing on our own pages."""

import hashlib
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from webapp import http
from webapp.blogs.snapshot import Snapshot
from webapp.content import images
from webapp.content.lfs import POINTER
from webapp.errors import PermanentError
from webapp.models import Blog

WIDTHS = (160, 480, 960)
TIMEOUT = 20
SVG = "image/svg+xml"
# Nothing else in a repository is ever served.
TYPES = {name: f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")} | {"jpg": "image/jpeg", "svg": SVG}

_latest: dict[Path, Snapshot] = {}


@dataclass(frozen=True)
class Source:
    """An image that has been found, but not yet read."""

    version: str  # Differs for another image.
    read: Callable[[], tuple[bytes, str]]  # Gives the bytes and their media type.


def find(blog: Blog, post_path: str, reference: str) -> Source:
    files = indexed_files(blog)
    for path in blog.site.file_candidates(post_path, reference):
        if path in files.paths and (kind := TYPES.get(path.rpartition(".")[2].lower())):
            return Source(files.blobs[path], partial(_read_file, files, path, kind))
    if reference.startswith(("https://", "http://", "//")):
        return on_the_web("https:" + reference if reference.startswith("//") else reference)
    raise PermanentError(f"The repository has no image at {reference}.")


def on_the_web(url: str) -> Source:
    return Source(hashlib.sha256(url.encode()).hexdigest(), partial(_read_url, url))


def download(url: str) -> tuple[bytes, str]:
    """An image's bytes, and its file's name."""
    return _fetch(url)[0], unquote(urlsplit(url).path)


def thumbnail(blog: Blog, source: Source, width: int) -> tuple[bytes, str]:
    """Kept beside the mirror, and like it only a cache."""
    file = blog.mirrors_folder / "thumbnails" / f"{source.version}-{width}.webp"
    if file.exists():
        return file.read_bytes(), TYPES["webp"]
    data, kind = source.read()
    if kind == SVG:
        return data, kind
    small = images.thumbnail(data, width).data
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(small)
    Path(draft.name).replace(file)
    return small, TYPES["webp"]


def indexed_files(blog: Blog) -> Snapshot:
    """A page of thumbnails asks many times over, so each blog's latest listing is remembered."""
    mirror = blog.mirror
    files = _latest.get(mirror.folder)
    # While a scan starts afresh there is no indexed commit, and the last one serves.
    if not files or blog.indexed_commit not in (None, files.commit) or not mirror.folder.exists():
        commit = blog.indexed_commit or mirror.fetch()
        mirror.require(commit)
        files = _latest[mirror.folder] = Snapshot(mirror, commit)
    files.mirror = mirror  # Its token may have changed.
    return files


def _read_file(files: Snapshot, path: str, kind: str) -> tuple[bytes, str]:
    data = files.read([path])[path]
    if data.startswith(POINTER):
        raise PermanentError(f"{path} is kept in Git LFS, which blog-manager does not read.")
    if len(data) > images.MAX_BYTES:
        raise PermanentError(f"{path} is larger than the limit of {images.MAX_BYTES >> 20} MB.")
    return data, kind


def _read_url(url: str) -> tuple[bytes, str]:
    data, kind = _fetch(url)
    if kind not in TYPES.values():  # Some hosts call everything a stream of bytes.
        return images.thumbnail(data, images.WIDTH).data, TYPES["webp"]
    return data, kind


def _fetch(url: str) -> tuple[bytes, str]:
    reply = http.request("GET", url, public_only=True, timeout=TIMEOUT, max_bytes=images.MAX_BYTES)
    if not reply.is_success:
        raise PermanentError(f"{reply.request.url.host} did not give the image (HTTP {reply.status_code}).")
    return reply.content, reply.headers.get("content-type", "").partition(";")[0].strip().lower()
