"""The findings of a blog's last checkup, and which of them the owner ignores."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, delete, exists, func, select

from webapp.models import Blog, Finding, IgnoredFinding, db
from webapp.models.checkup import CheckKind
from webapp.models.upsert import insert_if_missing

IS_IGNORED = exists().where(IgnoredFinding.blog_id == Finding.blog_id, IgnoredFinding.key == Finding.key)


@dataclass
class Tally:
    found: int = 0
    safe: int = 0  # Of those with a fix.
    fixable: int = 0
    unlinkable: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


def tallies(blog: Blog) -> tuple[dict[CheckKind, Tally], int]:
    """Return the counts for each kind that has findings, the gravest first; and how many findings are ignored."""
    count = func.count()
    counts = (count, count.filter(Finding.is_safe), func.count(Finding.fix), count.filter(Finding.can_unlink))
    grouped = select(Finding.kind, *counts).where(Finding.blog_id == blog.id, ~IS_IGNORED).group_by(Finding.kind)
    found = {kind: Tally(*numbers) for kind, *numbers in db.session.execute(grouped)}
    total = db.session.scalar(select(count).where(Finding.blog_id == blog.id)) or 0
    ignored = total - sum(tally.found for tally in found.values())
    return {kind: found[kind] for kind in CheckKind if kind in found}, ignored


def of(
    blog: Blog,
    kinds: Collection[CheckKind],
    *conditions: ColumnElement[bool],
    ignored: bool = False,
    part: slice | None = None,
) -> list[Finding]:
    own = (Finding.blog_id == blog.id, Finding.kind.in_(kinds), IS_IGNORED if ignored else ~IS_IGNORED)
    query = select(Finding).where(*own, *conditions).order_by(Finding.place)
    return list(db.session.scalars(query.slice(part.start, part.stop) if part else query))


def ignore(blog: Blog, findings: Iterable[Finding]) -> None:
    for key in {finding.key for finding in findings}:
        insert_if_missing(IgnoredFinding, blog_id=blog.id, key=key)


def heed(blog: Blog, key: str) -> None:
    db.session.execute(delete(IgnoredFinding).where(IgnoredFinding.blog_id == blog.id, IgnoredFinding.key == key))
