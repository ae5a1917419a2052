"""Show what a bulk change would do, from the index."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from webapp.blogs.change import Change
from webapp.bulk.editing import Edit, Editor, file_key
from webapp.bulk.plan import Key, Plan
from webapp.jobs.outcomes import Outcomes

ALWAYS_TRIED = 100  # So few posts are all tried, shown or not, to name each that cannot be changed.


@dataclass
class Preview:
    plan: Plan
    by_step: list[set[Key]]  # The files that each step would change.
    found: list[Key] = field(default_factory=list)  # The files with a hit, ticked or not.
    edits: dict[Key, Edit] = field(default_factory=dict)  # Of the files that were tried and have a hit.
    untried: set[Key] = field(default_factory=set)  # Those that are counted as changed on the index's word.
    outcomes: Outcomes = field(default_factory=Outcomes)

    @property
    def changed(self) -> set[Key]:
        return set().union(*self.by_step)

    @property
    def title(self) -> str:
        return self.plan.title(self.by_step)

    @property
    def does_something(self) -> bool:
        return any(self.by_step) or bool(self.plan.effects)

    @property
    def warnings(self) -> list[str]:
        each = zip(self.plan.steps, self.by_step, strict=True)
        return [sentence for step, changed in each for sentence in step.warnings(self.plan, changed)]

    @property
    def notes(self) -> list[str]:
        return [note for step in self.plan.steps if not step.is_exact for note in step.notes(self.plan)]

    @property
    def hits(self) -> int:
        return sum(len(each.hits) for edit in self.edits.values() for each in edit.passes)

    @property
    def unticked(self) -> int:
        return self.hits - sum(len(each.ticked) for edit in self.edits.values() for each in edit.passes)

    def shown(self, part: slice) -> Iterator[Edit]:
        """Yield the edits of a part of the files that were found."""
        keys = self.found[part]
        self._try([key for key in keys if key in self.untried])
        return (self.edits[key] for key in keys if key in self.edits)

    def fill_in(self, change: Change) -> None:
        """Make `change` what the plan's commit would be."""
        change.outcomes = self.outcomes
        for edit in self.edits.values():
            if edit.differs:
                with change.outcomes.post(edit.source.path):
                    change.write(edit.source.path, edit.content)
        finish(self.plan, change)

    def _try(self, keys: list[Key]) -> None:
        editor = Editor(self.plan)
        for source in self.plan.sources(keys):
            edit = try_out(editor, Edit(source), self.outcomes)
            if edit.passes:
                self.edits[source.key] = edit
            if source.key in self.untried:
                self.untried.remove(source.key)
                self.by_step[0].discard(source.key)
            note_changed(self.by_step, edit)


def preview(plan: Plan, *, whole: bool = False) -> Preview:
    """Try the plan on its files. Unless `whole`, those whose fate the index can tell wait until they are shown."""
    step, result = plan.steps[0], Preview(plan, [set() for _ in plan.steps])
    foreseen = None if whole or len(plan.steps) > 1 else step.foreseen(plan)
    keys = set(plan.keys) if foreseen is None else plan.reaches[0] & {*foreseen, *plan.unreadable}
    if foreseen is None or len(keys) <= ALWAYS_TRIED:
        result._try([key for key in plan.keys if key in keys])
        result.found = list(result.edits)
        return result
    failing = plan.reaches[0] & plan.unreadable
    result.found = [key for key in plan.keys if key in keys and key not in failing]
    result.by_step, result.untried = [set(result.found)], set(result.found)
    unticked = {each.partition(".")[0] for each in step.skipped}
    result._try([key for key in plan.keys if key in failing or (unticked and file_key(key) in unticked)])
    return result


def try_out(editor: Editor, edit: Edit, outcomes: Outcomes) -> Edit:
    """Run the steps on a file. It has an outcome if it changes or fails."""
    path = edit.source.path
    with outcomes.post(path):
        editor.run(edit)
    if outcomes.is_done(path) and not edit.differs:
        outcomes.forget(path)
    return edit


def note_changed(by_step: list[set[Key]], edit: Edit) -> None:
    if edit.differs:
        for each in edit.passes:
            if each.ticked:
                by_step[each.number].add(edit.source.key)


def finish(plan: Plan, change: Change) -> None:
    """Complete a change that holds the plan's hits."""
    change.may_move_urls = plan.may_move_urls
    for step in plan.steps:
        step.finish(plan, change)
