"""Counts over a blog's posts, worked out once for each revision of its index."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import func, select

from webapp.models import Blog, Post, PostTerm, db

BARS = 36


@dataclass(frozen=True)
class PostCounts:
    posts: int
    drafts: int
    problems: int
    locales: list[str]
    months: dict[str, int]

    @property
    def timeline(self) -> list[tuple[str, int]]:
        """Posts in each of up to BARS equal spans, from the first month to the last, each named by its first month."""
        numbered = {int(month[:4]) * 12 + int(month[5:]) - 1: count for month, count in self.months.items()}
        if not numbered:
            return []
        first, last = min(numbered), max(numbered)
        step = (last - first) // BARS + 1
        spans: Counter[int] = Counter()
        for month, count in numbered.items():
            spans[month - (month - first) % step] += count
        return [(f"{month // 12}-{month % 12 + 1:02}", spans[month]) for month in range(first, last + 1, step)]


def post_counts(blog: Blog, *, of_pages: bool = False) -> PostCounts:
    return _post_counts(blog.id, blog.revision, of_pages)


def term_counts(blog: Blog, taxonomy: str = "tags", *, of_pages: bool = False) -> dict[str, int]:
    """Return how many posts have each exact spelling, drafts included, the most used first."""
    return _term_counts(blog.id, blog.revision, taxonomy, of_pages)


def page_ids(blog: Blog) -> frozenset[int]:
    return _page_ids(blog.id, blog.revision)


@lru_cache(maxsize=64)
def _page_ids(blog_id: int, revision: str) -> frozenset[int]:
    return frozenset(db.session.scalars(select(Post.id).where(Post.blog_id == blog_id, Post.is_page)))


@lru_cache(maxsize=256)
def _post_counts(blog_id: int, revision: str, of_pages: bool) -> PostCounts:
    counted = (Post.blog_id == blog_id, Post.is_page == of_pages)
    month = func.substr(Post.sort_date, 1, 7).label("month")
    grouped = select(month, Post.draft, Post.locale, func.count()).where(*counted)
    rows = db.session.execute(grouped.group_by("month", Post.draft, Post.locale)).all()
    months: Counter[str] = Counter()
    for name, _, _, count in rows:
        months[name] += count
    problems = select(func.count()).where(*counted, Post.problem.is_not(None))
    return PostCounts(
        posts=months.total(),
        drafts=sum(count for _, draft, _, count in rows if draft),
        problems=db.session.execute(problems).scalar_one(),
        locales=sorted({locale for _, _, locale, _ in rows if locale}),
        months={name: count for name, count in months.items() if name},
    )


@lru_cache(maxsize=64)
def _term_counts(blog_id: int, revision: str, taxonomy: str, of_pages: bool) -> dict[str, int]:
    counts = select(PostTerm.name, func.count()).where(PostTerm.blog_id == blog_id, PostTerm.taxonomy == taxonomy)
    pages = select(Post.id).where(Post.blog_id == blog_id, Post.is_page)  # Usually few, so quick to ask about.
    is_counted = PostTerm.post_id.in_(pages) if of_pages else PostTerm.post_id.not_in(pages)
    rows = db.session.execute(counts.where(is_counted).group_by(PostTerm.name))
    return dict(sorted(((name, count) for name, count in rows), key=lambda row: (-row[1], row[0].casefold(), row[0])))
