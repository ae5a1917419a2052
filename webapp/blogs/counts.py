"""Counts over a blog's posts, worked out once for each revision of its index."""

from calendar import month_abbr
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import func, select

from webapp.content.site_settings import MAIN_TAXONOMIES, Taxonomy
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
    def timeline(self) -> tuple[str, list[tuple[str, int]]]:
        """The unit, "month" or "year", and the posts in each from the first to the last. It has at most BARS."""
        numbered = {int(month[:4]) * 12 + int(month[5:]) - 1: count for month, count in self.months.items()}
        if not numbered:
            return "month", []
        first, last = min(numbered), max(numbered)
        if last - first < BARS:
            months = range(first, last + 1)
            return "month", [(f"{month_abbr[each % 12 + 1]} {each // 12}", numbered.get(each, 0)) for each in months]
        years: Counter[int] = Counter()
        for month, count in numbered.items():
            years[month // 12] += count
        return "year", [(str(year), years[year]) for year in range(first // 12, last // 12 + 1)[-BARS:]]


def post_counts(blog: Blog, *, of_pages: bool = False) -> PostCounts:
    return _post_counts(blog.id, blog.revision, of_pages)


def term_counts(blog: Blog, taxonomy: str = "tags", *, of_pages: bool = False) -> dict[str, int]:
    """Return how many posts have each exact spelling, drafts included, the most used first."""
    return _term_counts(blog.id, blog.revision, taxonomy, of_pages)


def all_term_counts(blog: Blog, taxonomy: str) -> dict[str, int]:
    """Return `term_counts` of the posts and the pages together."""
    posts, pages = term_counts(blog, taxonomy), term_counts(blog, taxonomy, of_pages=True)
    return _by_use((Counter(posts) + Counter(pages)).items()) if pages else posts


def taxonomies_of(blog: Blog) -> list[Taxonomy]:
    """Return tags and categories, then each other taxonomy that the config declares or a post has."""
    declared = blog.detected.taxonomies if blog.detected else []
    others = _taxonomies_in_use(blog.id, blog.revision).union(name for name in declared if name != "author")
    return [*MAIN_TAXONOMIES, *sorted(others.difference(MAIN_TAXONOMIES))]


def taxonomies_in_use(blog_id: int) -> set[Taxonomy]:
    """Return the taxonomies in the index. It hops from one to the next, which reads few of the rows."""
    found = [""]
    first = select(func.min(PostTerm.taxonomy)).where(PostTerm.blog_id == blog_id)
    while following := db.session.scalar(first.where(PostTerm.taxonomy > found[-1])):
        found.append(following)
    return set(found[1:])


def page_ids(blog: Blog) -> frozenset[int]:
    return _page_ids(blog.id, blog.revision)


@lru_cache(maxsize=64)
def _taxonomies_in_use(blog_id: int, revision: str) -> set[Taxonomy]:
    return taxonomies_in_use(blog_id)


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
    return _by_use((name, count) for name, count in rows)


def _by_use(counts: Iterable[tuple[str, int]]) -> dict[str, int]:
    return dict(sorted(counts, key=lambda row: (-row[1], row[0].casefold(), row[0])))
