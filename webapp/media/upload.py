"""Adding images to a folder. All but an SVG are made fit for a blog as the editor's are. Nothing is overwritten."""

import re
from collections.abc import Sequence, Sized
from pathlib import PurePosixPath

from sqlalchemy import select

from webapp.blogs.cached import indexed_files
from webapp.blogs.change import Change
from webapp.blogs.images import is_image
from webapp.bulk.editing import file_key
from webapp.bulk.plan import Plan
from webapp.content import images, svg
from webapp.content.lfs import refuse_lfs
from webapp.content.media.renaming import check_parts
from webapp.content.paths import join, within
from webapp.editing.starter import slug_of
from webapp.errors import PermanentError
from webapp.git.committing import PLAIN_FILE, TreeEntry, blob_id
from webapp.media.step import MediaStep
from webapp.models import Blog, db
from webapp.models.media import MediaUpload
from webapp.models.upsert import insert_if_missing
from webapp.wording import counted, sized

MAX_FILES = 30
_TICKET = re.compile(r"(?P<blob>[0-9a-f]{40})/(?P<stem>[^/]+)\.(?P<extension>[a-z]+)")


class UploadImages(MediaStep, frozen=True):
    kind = "upload_images"
    follows_changes = True

    blobs: dict[str, str]  # By the path that each is to have.

    def title(self, posts: int, pages: int) -> str:
        paths = self.ticked(self.blobs)
        return f"Add {paths[0] if len(paths) == 1 else counted(len(paths), 'image')}"

    def choices(self, plan: Plan) -> dict[str, str]:
        return {file_key(path): _described(plan.blog, path, blob) for path, blob in self._new(plan).items()}

    def pictures(self, plan: Plan) -> dict[str, tuple[str, str]]:
        return {file_key(path): (path, blob) for path, blob in self.blobs.items()}

    def effects(self, plan: Plan) -> list[str]:
        paths = self.ticked(self._new(plan))
        return [f"Adds {counted(len(paths), 'image')}."] if paths else []

    def notes(self, plan: Plan) -> list[str]:
        return [f"{path} is there already." for path in self.blobs if path not in self._new(plan)]

    def finish(self, plan: Plan, change: Change) -> None:
        present = set(change.files.blobs.values())
        new = self._new(plan)
        for path in self.ticked(new):
            blob = new[path]
            if change.outcomes.is_done(path):
                continue
            with change.outcomes.post(path):
                if path in change.files.paths or change.written.get(path):
                    raise PermanentError("Another file now has that name. Upload it again.")
                refuse_lfs(change.files, path)
                data = kept(plan.blog, blob)
                if data is None and blob not in present:
                    raise PermanentError("It has waited too long. Upload it again.")
                change.write(path, TreeEntry(PLAIN_FILE, blob) if data is None else data)

    def _new(self, plan: Plan) -> dict[str, str]:
        return {path: blob for path, blob in self.blobs.items() if plan.files.blobs.get(path) != blob}


def keep(blog: Blog, uploads: Sequence[tuple[str, bytes]]) -> list[str]:
    """Prepare and store some files, each given by its name and its bytes. Return a ticket for each."""
    _require_few(uploads)
    tickets = []
    for name, data in uploads:
        try:
            data, extension = _prepared(name, data)
        except PermanentError as error:
            raise PermanentError(f"{name}: {error}") from None
        blob = blob_id(data)
        tickets.append((f"{blob}/{slug_of(PurePosixPath(name).stem)}.{extension}", blob, data))
    for _, blob, data in tickets:
        insert_if_missing(MediaUpload, blog_id=blog.id, blob=blob, data=data)
    return [ticket for ticket, _, _ in tickets]


def upload_images(blog: Blog, folder: str, tickets: Sequence[str]) -> UploadImages:
    """Return the step that adds some kept files. A ticket comes back from a form, so it is checked again."""
    _require_few(tickets)
    files, folder = indexed_files(blog), folder.strip().strip("/")
    if folder and not any(within(path, folder) for path in files.paths):
        check_parts(set(folder.split("/")) - {part for top in blog.site.static_folders for part in top.split("/")})
    taken = {path.lower(): blob for path, blob in files.blobs.items()}
    blobs = {}
    for ticket in tickets:
        if not (found := _TICKET.fullmatch(ticket)) or not is_image(ticket):
            raise PermanentError("Choose the images again.")
        blob, stem, extension = found["blob"], join(folder, slug_of(found["stem"])), found["extension"]
        path = f"{stem}.{extension}"
        if taken.setdefault(path.lower(), blob) != blob:
            path = f"{stem}-{blob[:8]}.{extension}"
        refuse_lfs(files, path)
        blobs[path] = blob
    return UploadImages(blobs)


def kept(blog: Blog, blob: str) -> bytes | None:
    return db.session.scalar(select(MediaUpload.data).where(MediaUpload.blog_id == blog.id, MediaUpload.blob == blob))


def _prepared(name: str, data: bytes) -> tuple[bytes, str]:
    if name.lower().endswith(".svg"):
        svg.check(data)
        return data, "svg"
    prepared = images.prepare(data)
    return prepared.data, prepared.extension


def _require_few(chosen: Sized) -> None:
    if not 0 < len(chosen) <= MAX_FILES:
        raise PermanentError(f"Choose from 1 to {MAX_FILES} images.")


def _described(blog: Blog, path: str, blob: str) -> str:
    data = kept(blog, blob)
    if data is None:
        return path
    pixels = "" if path.endswith(".svg") else " ({} by {})".format(*images.size_of(data))
    return f"{path}: {sized(len(data))}{pixels}"
