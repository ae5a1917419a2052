"""Making images lighter in place, so that no reference changes."""

from typing import NamedTuple

from webapp.blogs.change import Change
from webapp.blogs.images import SVG, RepositoryImage
from webapp.bulk.editing import file_key
from webapp.bulk.plan import Plan
from webapp.content import images
from webapp.content.lfs import refuse_lfs
from webapp.errors import PermanentError
from webapp.media.step import MediaStep, Stock
from webapp.wording import counted, sized

MAX_IMAGES = 24  # The preview shrinks each for real.
WIDTHS = (800, 1200, 1600, 2400)
WORTH = 0.9  # Less of a saving does not pay for the loss of detail.


class _Shrunk(NamedTuple):
    data: bytes
    saved: int
    sentence: str


class ShrinkImages(MediaStep, frozen=True):
    kind = "shrink_images"

    paths: list[str]
    width: int

    def title(self, posts: int, pages: int) -> str:
        paths = self.ticked(self.paths)
        return f"Shrink {paths[0] if len(paths) == 1 else counted(len(paths), 'image')}"

    def choices(self, plan: Plan) -> dict[str, str]:
        return {file_key(path): each.sentence for path, each in self._shrunk(plan).items()}

    def effects(self, plan: Plan) -> list[str]:
        shrunk = self._shrunk(plan)
        paths = self.ticked(shrunk)
        saved = sized(sum(shrunk[path].saved for path in paths))
        return [f"Shrinks {counted(len(paths), 'image')}, which saves {saved}. Metadata is dropped."] if paths else []

    def untouched(self, plan: Plan) -> dict[str, str]:
        return {path: each for path, each in self.once(plan, self._tried).items() if isinstance(each, str)}

    def finish(self, plan: Plan, change: Change) -> None:
        shrunk = self._shrunk(plan)
        for path in self.ticked(shrunk):
            if change.outcomes.is_done(path) and path not in change.written:
                continue
            with change.outcomes.post(path):
                if path in change.written and path not in change.moved:
                    raise PermanentError("An earlier step has deleted or changed it.")
                change.write(change.moved.get(path, path), shrunk[path].data)

    def _shrunk(self, plan: Plan) -> dict[str, _Shrunk]:
        return {path: each for path, each in self.once(plan, self._tried).items() if isinstance(each, _Shrunk)}

    def _tried(self, plan: Plan) -> dict[str, _Shrunk | str]:
        """Return each image shrunk, or why it is not."""
        files, present = plan.files, plan.shared(Stock).images
        files.mirror.require_blobs({files.blobs[path] for path in present.intersection(self.paths)})
        tried: dict[str, _Shrunk | str] = {}
        for path in self.paths:
            try:
                if path not in present:
                    raise PermanentError("It is no longer there.")
                refuse_lfs(files, path)
                tried[path] = self._try(RepositoryImage(files.mirror, path, files.blobs[path]))
            except PermanentError as error:
                tried[path] = str(error)
        return tried

    def _try(self, image: RepositoryImage) -> _Shrunk:
        if image.media_type == SVG:
            raise PermanentError("An SVG has no pixels to shrink.")
        before, after = image.read(), image.shrunk(self.width)
        if len(after) > WORTH * len(before):
            raise PermanentError("It would hardly get lighter.")
        was, now = ("{} ({} by {})".format(sized(len(data)), *images.size_of(data)) for data in (before, after))
        return _Shrunk(after, len(before) - len(after), f"{image.path}: from {was} to {now}")


def shrink_images(paths: list[str], width: int) -> ShrinkImages:
    if len(paths) > MAX_IMAGES:
        raise PermanentError(f"Up to {MAX_IMAGES} images can be shrunk in one step. A batch can hold several steps.")
    if width not in WIDTHS:
        raise PermanentError("Choose one of the widths.")
    return ShrinkImages(paths, width)
