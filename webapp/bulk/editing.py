"""Take one file through a plan's steps."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from webapp.bulk.exposure import Exposure
from webapp.bulk.plan import Key, Plan, Source
from webapp.bulk.step import File, Hit, Step, with_hits
from webapp.content.site import Role
from webapp.errors import PermanentError

AROUND = 20  # How many characters on each side tell a hit from the others.


class Pass(NamedTuple):
    """What one step found in one file."""

    number: int  # The step's place in the plan.
    text: str  # The file as the step met it.
    hits: Sequence[Hit]
    ticked: Sequence[Hit]


@dataclass
class Edit:
    """A file on its way through the steps. After a failure it still holds the hits, so that they can be unticked."""

    source: Source
    passes: list[Pass] = field(default_factory=list)
    text: str | None = None  # None unless a hit was applied.

    @cached_property
    def content(self) -> bytes:
        return self.source.content if self.text is None else self.text.encode()

    @property
    def differs(self) -> bool:
        return self.text is not None and self.content != self.source.content


class Editor:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.skipped = [_by_file(step.skipped) for step in plan.steps]

    def run(self, edit: Edit) -> None:
        """Fill in the edit, or raise why its file must be left alone."""
        plan, key = self.plan, edit.source.key
        file = self._open(edit.source)
        is_off_index = False  # Whether the index can no longer tell which exact steps concern the file.
        for number, step in enumerate(plan.steps):
            chosen = plan.chosen[number]
            is_open = (chosen is None or key in chosen) if isinstance(key, int) else step.edits_any_file
            may_concern = is_off_index if step.is_exact else bool(edit.passes)
            if key not in plan.reaches[number] and not (is_open and may_concern):
                continue
            hits = step.hits(plan, file)
            if not hits:
                continue
            ticked = self._ticked(number, key, file.text, hits)
            edit.passes.append(Pass(number, file.text, hits, ticked))
            is_off_index |= not step.is_exact or len(ticked) < len(hits)
            if ticked:
                file = _edited(plan, file, ticked, is_checked=step.is_exact)
        if any(each.ticked for each in edit.passes):
            edit.text = file.text

    def finds(self, steps: Sequence[Step], source: Source) -> bool:
        """Say whether any of the steps has a hit in a text of a post that the index no longer holds."""
        reading, post_id = self.plan.site.read(source.path, source.content), int(source.key)
        if not reading.readable or reading.verdict.role is Role.LEFT_OUT:
            return False
        file = File(self.plan.site, source.path, reading.text, post_id, reading.body_start, reading)
        return any(step.hits(self.plan, file) for step in steps if step.post_ids is None or post_id in step.post_ids)

    def _open(self, source: Source) -> File:
        if source.unreadable:
            raise PermanentError(f"It could not be read, and was left alone. {source.unreadable}")
        try:
            text = source.content.decode()
        except UnicodeDecodeError:
            raise PermanentError("It is not UTF-8, and was left alone.") from None
        post_id = source.key if isinstance(source.key, int) else None
        return File(self.plan.site, source.path, text, post_id, source.body_start)

    def _ticked(self, number: int, key: Key, text: str, hits: Sequence[Hit]) -> Sequence[Hit]:
        skipped = self.skipped[number] and self.skipped[number].get(file_key(key))
        if not skipped or self.plan.steps[number].is_indivisible:
            return hits
        if file_key(key) in skipped:
            return ()
        keys = hit_keys(key, text, hits)
        if not skipped.issubset(keys):
            raise PermanentError("It has changed since some of its hits were unticked, and was left alone.")
        return [hit for hit, hit_key in zip(hits, keys, strict=True) if hit_key not in skipped]


def file_key(key: Key) -> str:
    """Return what unticks every hit of a step in a file."""
    return str(key) if isinstance(key, int) else f"f{crc32(key.encode(errors='replace')):x}"


def hit_keys(key: Key, text: str, hits: Sequence[Hit]) -> list[str]:
    """Return what unticks each hit. An edit elsewhere in the file leaves a key as it is."""
    around = (text[max(0, hit.start - AROUND) : hit.end + AROUND] for hit in hits)
    return [f"{file_key(key)}.{number}.{crc32(each.encode()):x}" for number, each in enumerate(around)]


def _by_file(skipped: Sequence[str]) -> dict[str, set[str]]:
    keys: dict[str, set[str]] = {}
    for key in skipped:
        keys.setdefault(key.partition(".")[0], set()).add(key)
    return keys


def _edited(plan: Plan, file: File, hits: Sequence[Hit], is_checked: bool) -> File:
    edited = File(file.site, file.path, with_hits(file.text, hits), file.post_id, file.body_start)
    if file.post_id is None or hits[0].start > file.body_start + AROUND:
        return edited
    if is_checked:
        edited.body_start += sum(len(hit.new) - (hit.end - hit.start) for hit in hits)
        return edited
    after = edited.reading
    if not after.readable:
        raise PermanentError(f"Its front matter would stop parsing, so it was left alone. {after.problem}")
    if file.body_start > 1 and after.body_start <= 1:  # A BOM is no front matter.
        raise PermanentError("Its front matter would no longer be found, so it was left alone.")
    if after.verdict.role is Role.LEFT_OUT:
        raise PermanentError("It would no longer be a post or a page, so it was left alone.")
    plan.shared(Exposure).note(file, after.draft)
    edited.body_start = after.body_start
    return edited
