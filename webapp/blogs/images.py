"""A repository's own images, for showing on our pages."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from webapp.blogs.cached import indexed_files
from webapp.blogs.snapshot import Snapshot
from webapp.content import images
from webapp.content.lfs import POINTER
from webapp.errors import PermanentError
from webapp.models import Blog

SVG = "image/svg+xml"
# Nothing else in a repository is ever served.
TYPES = {name: f"image/{name}" for name in ("png", "jpeg", "gif", "webp", "avif")} | {"jpg": "image/jpeg", "svg": SVG}


@dataclass(frozen=True)
class Stored:
    """An image that has been found, but not yet read."""

    files: Snapshot
    path: str
    media_type: str

    @property
    def blob(self) -> str:
        return self.files.blobs[self.path]

    def read(self) -> bytes:
        data = self.files.read([self.path])[self.path]
        if data.startswith(POINTER):
            raise PermanentError(f"{self.path} is kept in Git LFS, which blog-manager does not read.")
        if len(data) > images.MAX_BYTES:
            raise PermanentError(f"{self.path} is larger than the limit of {images.MAX_BYTES >> 20} MB.")
        return data

    def thumbnail(self, width: int) -> bytes:
        """A WebP, kept beside the mirror and like it only a cache."""
        file = self.files.mirror.folder.parent / "thumbnails" / f"{self.blob}-{width}.webp"
        if not file.exists():
            small = images.thumbnail(self.read(), width).data
            file.parent.mkdir(exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
                draft.write(small)
            Path(draft.name).replace(file)
        return file.read_bytes()


def find(blog: Blog, post_path: str, reference: str) -> Stored:
    files = indexed_files(blog)
    for path in blog.site.file_candidates(post_path, reference):
        if path in files.paths and (media_type := TYPES.get(path.rpartition(".")[2].lower())):
            return Stored(files, path, media_type)
    raise PermanentError(f"The repository has no image at {reference}.")
