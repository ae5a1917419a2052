"""Adding images to a folder. They are made fit for a blog as the editor's are, and nothing is overwritten."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from sqlalchemy import select

from webapp.blogs.cached import indexed_files
from webapp.blogs.change import Change
from webapp.bulk.plan import Plan
from webapp.content import images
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
from webapp.wording import counted

MAX_FILES = 30


class UploadImages(MediaStep, frozen=True):
    kind = "upload_images"
    follows_changes = True

    blobs: dict[str, str]  # By the path that each is to have.

    def title(self, posts: int, pages: int) -> str:
        return f"Add {min(self.blobs) if len(self.blobs) == 1 else counted(len(self.blobs), 'image')}"

    def effects(self, plan: Plan) -> list[str]:
        return [f"Adds {path}." for path in self.blobs]

    def finish(self, plan: Plan, change: Change) -> None:
        present = set(change.files.blobs.values())
        for path, blob in self.blobs.items():
            if change.outcomes.is_done(path) or change.files.blobs.get(path) == blob:
                continue
            with change.outcomes.post(path):
                if path in change.files.paths or change.written.get(path):
                    raise PermanentError("Another file now has that name. Upload it again.")
                refuse_lfs(change.files, path)
                own = select(MediaUpload.data).where(MediaUpload.blog_id == plan.blog.id, MediaUpload.blob == blob)
                data = db.session.scalar(own)
                if data is None and blob not in present:
                    raise PermanentError("It has waited too long. Upload it again.")
                change.write(path, TreeEntry(PLAIN_FILE, blob) if data is None else data)


def upload_images(blog: Blog, folder: str, uploads: Sequence[tuple[str, bytes]]) -> UploadImages:
    """Keep some files, each given by its name and its bytes, and return the step that adds them."""
    if not 0 < len(uploads) <= MAX_FILES:
        raise PermanentError(f"Choose from 1 to {MAX_FILES} images.")
    files, folder = indexed_files(blog), folder.strip().strip("/")
    if folder and not any(within(path, folder) for path in files.paths):
        check_parts(set(folder.split("/")) - {part for top in blog.site.static_folders for part in top.split("/")})
    taken = {path.lower(): blob for path, blob in files.blobs.items()}
    blobs, contents = {}, {}
    for name, data in uploads:
        try:
            prepared = images.prepare(data)
        except PermanentError as error:
            raise PermanentError(f"{name}: {error}") from None
        blob, stem = blob_id(prepared.data), join(folder, slug_of(PurePosixPath(name).stem))
        path = f"{stem}.{prepared.extension}"
        if taken.setdefault(path.lower(), blob) != blob:
            path = f"{stem}-{blob[:8]}.{prepared.extension}"
        refuse_lfs(files, path)
        blobs[path], contents[blob] = blob, prepared.data
    for blob, data in contents.items():
        insert_if_missing(MediaUpload, blog_id=blog.id, blob=blob, data=data)
    return UploadImages(blobs)
