"""Deleting images. The survey offers them, and they are judged again at the commit."""

from webapp.blogs.change import Change
from webapp.bulk.editing import file_key
from webapp.bulk.plan import Plan
from webapp.errors import PermanentError
from webapp.media.judging import usages
from webapp.media.listing import files_at
from webapp.media.step import MediaStep
from webapp.models.media import MediaFile
from webapp.wording import counted, sized

GONE = "It is not in the library."


class DeleteImages(MediaStep, frozen=True):
    kind = "delete_images"

    paths: list[str]
    despite: str = ""  # A doubt that the owner has read, and overrules.

    def title(self, posts: int, pages: int) -> str:
        paths = self.ticked(self.paths)
        return f"Delete {paths[0] if len(paths) == 1 else counted(len(paths), 'unused image')}"

    def choices(self, plan: Plan) -> dict[str, str]:
        offered = self.once(plan, self._offered)
        return {
            file_key(path): f"{path}{f', {sized(file.size)}' if file.size else ''}" for path, file in offered.items()
        }

    def effects(self, plan: Plan) -> list[str]:
        offered = self.once(plan, self._offered)
        paths = self.ticked(offered)
        size = sum(offered[path].size or 0 for path in paths)
        weight = f", {sized(size)} in all" if all(offered[path].size for path in paths) else ""
        sentence = f"Deletes {counted(len(paths), 'image')}{weight}. A link from another site cannot be seen from here."
        return [sentence, *filter(None, [self.despite])] if paths else []

    def untouched(self, plan: Plan) -> dict[str, str]:
        files, offered = self.once(plan, self._files), self.once(plan, self._offered)
        kept = (path for path in self.paths if path not in offered)
        return {
            path: self._objection(files[path].used_by, files[path].doubt) if path in files else GONE for path in kept
        }

    def finish(self, plan: Plan, change: Change) -> None:
        paths = [path for path in self.ticked(self.once(plan, self._offered)) if not change.outcomes.is_done(path)]
        found = usages(change) if paths else {}
        for path in paths:
            with change.outcomes.post(path):
                if path not in found:
                    raise PermanentError("It is no longer there.")
                if objection := self._objection(found[path].used_by, found[path].doubt):
                    raise PermanentError(f"It was kept. {objection}")
                change.write(path, None)

    def _objection(self, used_by: list[str], doubt: str) -> str:
        return f"{used_by[0]} uses it." if used_by else "" if doubt == self.despite else doubt

    def _files(self, plan: Plan) -> dict[str, MediaFile]:
        return files_at(plan.blog, self.paths)

    def _offered(self, plan: Plan) -> dict[str, MediaFile]:
        files = sorted(self.once(plan, self._files).items())
        return {path: file for path, file in files if not self._objection(file.used_by, file.doubt)}
