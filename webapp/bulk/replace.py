"""Find and replace, as a step of a bulk change."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from msgspec import structs
from sqlalchemy import ColumnElement, select

from webapp.bulk.exposure import Exposure
from webapp.bulk.plan import Plan
from webapp.bulk.step import File, Hit, Step
from webapp.content.front_matter import locate
from webapp.content.front_matter.layout import BOM
from webapp.content.replacing.search import Search
from webapp.content.replacing.zones import BODY, Zone, Zones
from webapp.content.site import MAX_POST_BYTES
from webapp.errors import PermanentError, TransientError
from webapp.models import LeftOutFile, Post, PostText, db
from webapp.models.bulk import in_chunks
from webapp.wording import counted, listed, with_controls_spelt

PLACES = {
    Zone.PROSE: "prose",
    Zone.LINKS: "links",
    Zone.MARKUP: "HTML and template tags",
    Zone.CODE: "code",
    Zone.HEADER: "front matter",
}
MAX_IN_TITLE = 40
MAX_LEFT_OUT = 2000  # How many left-out files are searched.


class Replace(Step, frozen=True):
    kind = "replace"

    old: str
    new: str
    zones: list[Zone]
    is_regex: bool = False
    ignores_case: bool = False
    whole_word: bool = False

    def title(self, posts: int, pages: int) -> str:
        what = f"matches of {_quoted(self.old)}" if self.is_regex else _quoted(self.old)
        return f"Replace {what} with {_quoted(self.new)}" if self.new else f"Remove {what}"

    def sought(self) -> object:
        return structs.replace(self, new="", skipped=[])

    def search(self) -> Search:
        return Search(
            self.old, self.new, is_regex=self.is_regex, ignores_case=self.ignores_case, whole_word=self.whole_word
        )

    def reach(self, plan: Plan) -> Iterable[int]:
        return self._holding(plan)

    def hits(self, plan: Plan, file: File) -> Sequence[Hit]:
        run, text, body_start = self._run(plan), file.text, file.body_start
        if len(self.zones) == len(Zone):
            return [Hit(*each) for each in run.search.matches(text, int(text.startswith(BOM)), len(text))]
        hits: list[Hit] = []
        left = run.left[file.path] = []
        if Zone.HEADER in self.zones:
            _, start, end, _ = locate(text, file.site.dialect)
            # `^` and `$` also match after the last line, where the closing fence stands.
            hits += [
                Hit(*each, note="Front matter") for each in run.search.matches(text, start, end) if each.start < end
            ]
        elif body_start > 1:
            left += [Zone.HEADER for _ in run.search.matches(text, 0, body_start)]
        if self._is_in_body:
            zones = Zones(file.site, file.path, text, body_start)
            for each in run.search.matches(text, body_start, len(text)):
                if zone := zones.outside(self.zones, each.start, each.end):
                    left.append(zone)
                else:
                    hits.append(Hit(*each))
        return hits

    def warnings(self, plan: Plan, changed: Collection[int | str]) -> list[str]:
        return plan.shared(Exposure).warnings(changed)

    def may_move_urls(self, plan: Plan) -> bool:
        # A post without a title takes one from its first heading, and its URL may come from that.
        return Zone.HEADER in self.zones or any(True for _ in self._holding(plan, ~Post.titled))

    def untouched(self, plan: Plan) -> dict[str, str]:
        if self.post_ids is not None:
            return {}
        columns = select(LeftOutFile.path, LeftOutFile.sha, LeftOutFile.reason)
        order = (LeftOutFile.looks_like_post.desc(), LeftOutFile.path)
        files = db.session.execute(columns.where(LeftOutFile.blog_id == plan.blog.id).order_by(*order)).all()
        search, reasons = self._run(plan).search, {}
        with suppress(TransientError):  # They are being fetched, and the job names them.
            blobs = {file.sha for file in files[:MAX_LEFT_OUT] if file.sha}
            contents = plan.files.mirror.blob_starts(blobs, MAX_POST_BYTES) if blobs else ()
            holding = {blob for blob, content in contents if search.is_in(content.decode(errors="replace"))}
            reasons = {
                file.path: f"It has a hit, and is left out, because {file.reason}."
                for file in files
                if file.sha in holding
            }
        if len(files) > MAX_LEFT_OUT:
            reasons[files[MAX_LEFT_OUT].path] = "It is left out. Neither it nor later left-out files were searched."
        submodules = plan.blog.detected.submodules if plan.blog.detected else []
        return reasons | dict.fromkeys(submodules, "It is a submodule, so its files were not looked at.")

    def notes(self, plan: Plan) -> list[str]:
        left = Counter(chain.from_iterable(self._run(plan).left.values()))
        parts = [f"{counted(left[zone], 'hit')} in {place}" for zone, place in PLACES.items() if left[zone]]
        return [f"Left alone: {listed(parts)}."] if parts else []

    @property
    def _is_in_body(self) -> bool:
        return self.zones != [Zone.HEADER]

    def _run(self, plan: Plan) -> "_Run":
        return self.once(plan, self._new_run)

    def _new_run(self, plan: Plan) -> "_Run":
        return _Run(self.search())

    def _holding(self, plan: Plan, *conditions: ColumnElement[bool]) -> Iterator[int]:
        """Yield the chosen posts that may have a hit. Python looks through bytes sooner than SQLite does."""
        search, unreadable, connection = self._run(plan).search, plan.unreadable, db.session.connection()
        own = (Post.blog_id == plan.blog.id, *conditions)
        texts = select(Post.id, PostText.content, PostText.body_start).join(PostText).where(*own)
        chunks = (
            [texts] if self.post_ids is None else [texts.where(Post.id.in_(ids)) for ids in in_chunks(self.post_ids)]
        )
        for query in chunks:
            with connection.execute(query.execution_options(yield_per=100)) as rows:
                for post_id, content, body_start in rows:
                    if post_id in unreadable:
                        if search.is_in(
                            (content or _from_git(plan, post_id)).decode(errors="replace")
                        ):  # Then it fails by name.
                            yield post_id
                    elif search.may_be_in(content) and any(
                        map(search.is_in, self._parts(plan, content.decode(), body_start))
                    ):
                        yield post_id

    def _parts(self, plan: Plan, text: str, body_start: int) -> Iterator[str]:
        """Yield the parts of a file that `hits` searches, each by itself."""
        if len(self.zones) == len(Zone):
            yield text.removeprefix(BOM)
            return
        if Zone.HEADER in self.zones:
            _, start, end, _ = locate(text, plan.site.dialect)
            yield text[start:end]
        else:
            yield text[:body_start]
        if self._is_in_body:
            yield text[body_start:]


class _Run:
    """What a step keeps while one plan is tried."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.left: dict[str, list[Zone]] = {}  # By path: the zone of each match that is not where it was sought.


def replacement(
    old: str,
    new: str,
    zones: Collection[Zone] = BODY,
    *,
    is_regex: bool = False,
    ignores_case: bool = False,
    whole_word: bool = False,
    post_ids: list[int] | None = None,
) -> Replace:
    """Return the step for what the owner typed, or raise what is wrong with that."""
    ordered = [zone for zone in Zone if zone in zones]
    step = Replace(old, new, ordered, is_regex, ignores_case, whole_word, post_ids=post_ids)
    step.search()
    if not ordered:
        raise PermanentError("Choose where to look: in prose, links, code or front matter.")
    return step


def _from_git(plan: Plan, post_id: int) -> bytes:
    """Return a post that is too large for the index, or not UTF-8. Dropping NULs makes UTF-16 searchable."""
    blobs = plan.files.mirror.blob_starts({Post.get(post_id).sha}, 4 * MAX_POST_BYTES)
    return b"".join(content for _, content in blobs).replace(b"\0", b"")


def _quoted(text: str) -> str:
    return '"' + with_controls_spelt(text if len(text) <= MAX_IN_TITLE else text[: MAX_IN_TITLE - 1] + "…") + '"'
