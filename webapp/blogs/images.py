"""A repository's own images, for showing on our pages."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from webapp.blogs import cached
from webapp.blogs.origins import vault_of
from webapp.content import images
from webapp.content.lfs import POINTER
from webapp.errors import PermanentError
from webapp.git.mirror import Mirror
from webapp.models import Blog

SVG = "image/svg+xml"
# Nothing else in a repository is ever served.
TYPES = {name: f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")} | {"jpg": "image/jpeg", "svg": SVG}


@dataclass(frozen=True)
class RepositoryImage:
    """An image that has been found, but not yet read. Reading it raises `StillFetching` until it is on this disk."""

    mirror: Mirror
    path: str
    blob: str

    @property
    def media_type(self) -> str:
        return media_type_of(self.path)

    def read(self) -> bytes:
        data = dict(self.mirror.blob_starts([self.blob], images.MAX_BYTES + 1))[self.blob]
        if data.startswith(POINTER):
            raise PermanentError(f"{self.path} is kept in Git LFS, which blog-manager does not read.")
        if len(data) > images.MAX_BYTES:
            raise PermanentError(f"{self.path} is larger than the limit of {images.MAX_BYTES >> 20} MB.")
        return data

    def thumbnail(self, width: int) -> bytes:
        """Return a small WebP."""
        return self._kept(f"{width}.webp", lambda: images.thumbnail(self.read(), width))

    def shrunk(self, width: int) -> bytes:
        return self._kept(f"{width}.shrunk", lambda: images.shrink(self.read(), width))

    def _kept(self, name: str, make: Callable[[], images.PreparedImage]) -> bytes:
        """Return what is made from the image. It is kept beside the mirror, and like it is only a cache."""
        file = self.mirror.folder.parent / "thumbnails" / f"{self.blob}-{name}"
        if not file.exists():
            small = make().data
            file.parent.mkdir(exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as unfinished:
                unfinished.write(small)
            Path(unfinished.name).replace(file)
        return file.read_bytes()


def find(blog: Blog, post_path: str, reference: str) -> RepositoryImage:
    """Return the image that a post refers to."""
    files = cached.indexed_files(blog)
    named = vault_of(files).find(post_path, unquote(reference)) if blog.site.is_vault else None
    for path in [named] if named else blog.site.file_candidates(post_path, reference):
        if path in files.paths and is_image(path):
            return RepositoryImage(files.mirror, path, files.blobs[path])
    raise PermanentError(f"The repository has no image at {reference}.")


def version(blog: Blog, path: str, blob: str) -> RepositoryImage:
    """Return an image as some commit had it."""
    if not is_image(path):
        raise PermanentError(f"{path} is not an image.")
    return RepositoryImage(cached.mirror_of(blog), path, blob)


def is_image(path: str) -> bool:
    return _extension(path) in TYPES


def media_type_of(path: str) -> str:
    return TYPES[_extension(path)]


def _extension(path: str) -> str:
    return path.rpartition(".")[2].lower()
