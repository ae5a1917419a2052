"""Images that are pasted or dropped into a post."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import unquote

from webapp.blogs.cached import indexed_files
from webapp.blogs.snapshot import Snapshot
from webapp.blogs.write import Change
from webapp.content import images
from webapp.content.habits.links import in_link
from webapp.content.hero.places import Example, is_from_post, media_place, place_for
from webapp.content.lfs import refuse_lfs
from webapp.content.paths import folder_of, join
from webapp.content.site import Site
from webapp.editing.edit import Edit
from webapp.editing.neighbours import recent_posts
from webapp.editing.starter import slug_of
from webapp.errors import PermanentError, StillFetching
from webapp.models import Autosave, PastedImage

EXAMPLES = 30
MAX_IMAGES = 200
_IMAGE = re.compile(r"""(?:!\[[^\[\]]*+\]\(|\bsrc=["'])([^\s()"']++)""")


def paste(edit: Edit, versions: Sequence[str], data: bytes, name: str) -> str:
    """Save the edit with the image, and return how the text is to refer to it."""
    prepared = images.prepare(data)
    site, files = edit.site, indexed_files(edit.blog)
    post = Example(edit.path, edit.post.day if edit.post else None)
    place = media_place(site, edit.front_matter) or place_for(
        site, files.paths, post, list(examples(site, files, recent_posts(edit.blog, EXAMPLES)))
    )
    # Named for its content, so that it cannot take the place of another image.
    file = f"{slug_of(PurePosixPath(name).stem)}-{hashlib.sha256(prepared.data).hexdigest()[:8]}.{prepared.extension}"
    path = join(place.folder_for(site, post), file)
    with suppress(StillFetching):  # The commit checks again.
        refuse_lfs(files, path)
    reference = in_link(place.reference(site, post, path))
    edit.save(versions, keep=True)
    autosave = edit.autosave
    assert autosave
    if len(autosave.images) >= MAX_IMAGES:
        raise PermanentError(f"Up to {MAX_IMAGES} images can wait for a commit. Commit these first.")
    if all(image.reference != reference for image in autosave.images):
        is_relative = is_from_post(post.path, reference, path)
        autosave.images.append(PastedImage(reference=reference, path=None if is_relative else path, data=prepared.data))
    return reference


def used_in(autosave: Autosave, text: str) -> dict[str, PastedImage]:
    """Return the images that the text refers to, by their paths in the repository."""
    used = (image for image in autosave.images if image.reference in text)
    return {image.path or _beside(autosave.current_path, image.reference): image for image in used}


def write_images(change: Change, autosave: Autosave, text: str) -> None:
    for path, image in used_in(autosave, text).items():
        if path not in change.files.paths:
            refuse_lfs(change.files, path)
            change.write(path, image.data)


def examples(site: Site, files: Snapshot, posts: dict[str, str]) -> Iterator[Example]:
    """Yield each post's first image that is in the repository."""
    for path, text in posts.items():
        references = (found[1] for found in _IMAGE.finditer(text))
        known = (each for each in references if not files.paths.isdisjoint(site.file_candidates(path, each)))
        if reference := next(known, None):
            day = site.read(path, text.encode()).date
            yield Example(path, day and day.date(), reference)


def _beside(post_path: str, reference: str) -> str:
    return join(folder_of(post_path), unquote(reference))
