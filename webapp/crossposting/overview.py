"""What the pages show of many cross-posts at once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Select, func, select
from sqlalchemy.orm import joinedload

from webapp.models import Account, Blog, Job, JobState, Post, db
from webapp.models.crosspost import MEASURES, Crosspost, Status

MOST_ON_HOME, MOST_IN_CHART = 8, 10


@dataclass(frozen=True)
class Results:
    by_platform: dict[str, Counter[str]]  # Each measure, and `crossposts`.
    measures: list[str]
    measure: str
    best: list[tuple[str, str, int]]  # Path, title and count.


def of_posts(posts: Sequence[Post]) -> dict[int | None, list[Crosspost]]:
    """Return the cross-posts of these posts, by post id."""
    found = defaultdict(list)
    query = _listed().where(Crosspost.post_id.in_(post.id for post in posts)).order_by(Crosspost.account_id)
    for crosspost in db.session.scalars(query):
        found[crosspost.post_id].append(crosspost)
    return found


def of_blog(blog: Blog, offset: int, limit: int) -> Sequence[Crosspost]:
    order = Crosspost.needing_attention().desc(), Crosspost.status_at.desc(), Crosspost.id
    query = _listed().where(Crosspost.blog_id == blog.id).order_by(*order).offset(offset).limit(limit)
    return db.session.scalars(query).all()


def scheduled(limit: int) -> Sequence[Crosspost]:
    """Return the next cross-posts to be sent, of any blog."""
    query = _listed().where(Crosspost.status == Status.SCHEDULED).order_by(Crosspost.send_at, Crosspost.id)
    return db.session.scalars(query.limit(limit)).all()


def count(blog: Blog) -> int:
    counted = select(func.count()).where(Crosspost.blog_id == blog.id, Crosspost.status != Status.UNSENT)
    return db.session.execute(counted).scalar_one()


def needing_attention() -> tuple[Sequence[Crosspost], dict[str, int]]:
    """Return the first few, and how many more each blog has. A failed job speaks for its own cross-post."""
    failed_job = select(Job.id).where(Job.id == Crosspost.job_id, Job.state == JobState.FAILED).exists()
    wanted = Crosspost.needing_attention() & ~failed_job
    order = Crosspost.outdated, Crosspost.status_at.desc()
    first = db.session.scalars(_listed().where(wanted).order_by(*order).limit(MOST_ON_HOME)).all()
    rest = select(Blog.name, func.count()).join(Crosspost).where(wanted, Crosspost.id.not_in(each.id for each in first))
    return first, dict(db.session.execute(rest.group_by(Blog.name)).all())


def results(blog: Blog, measure: str) -> Results:
    """Add up the blog's figures, and rank its posts by `measure` or else by the first that has any."""
    labels = {account.id: account.label for account in Account.all()}
    by_platform: dict[str, Counter[str]] = defaultdict(Counter)
    by_post: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    rows = select(Crosspost.account_id, Crosspost.path, Crosspost.title, Crosspost.results)
    for account_id, path, title, figures in db.session.execute(
        rows.where(Crosspost.blog_id == blog.id, Crosspost.status == Status.PUBLISHED).order_by(Crosspost.account_id)
    ):
        by_platform[labels[account_id]].update(figures, crossposts=1)
        for name, number in figures.items() if path else ():  # A digest is no one post.
            by_post[name][path, title] += number
    measures = [name for name in MEASURES if any(name in totals for totals in by_platform.values())]
    if measure not in measures:
        measure = next((name for name in MEASURES[1:] if by_post[name].total()), "")
    best = [(path, title, number) for (path, title), number in by_post[measure].most_common(MOST_IN_CHART) if number]
    return Results(by_platform, measures, measure, best)


def _listed() -> Select[Crosspost]:
    return select(Crosspost).where(Crosspost.status != Status.UNSENT).options(joinedload(Crosspost.account))
