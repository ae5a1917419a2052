"""What the owner is told about how URLs are known."""

from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import func, select

from webapp.content.urls.learnt import Finding, UrlSource
from webapp.models import Blog, Post, db


class UrlReport(NamedTuple):
    counts: dict[UrlSource, int]  # Of posts, the best-known first.
    patterns: list[Finding]  # Those that were learnt.
    kept: int
    overrules_owner: bool


def url_report(blog: Blog) -> UrlReport:
    counts = _source_counts(blog.id, blog.revision)
    learnt = blog.learnt_urls
    refuting = [finding for finding in learnt.findings if finding.refutes and not finding.scope.of_pages]
    return UrlReport(
        counts={source: counts[source] for source in UrlSource if source in counts},
        patterns=[finding for finding in refuting if finding.pattern],
        kept=len(learnt.kept),
        overrules_owner=bool(learnt.premise.typed and refuting),
    )


def doubt_about(post: Post) -> str | None:
    """Return why a post has no URL, if evidence is the reason."""
    return None if post.url_path else post.blog.site.read(post.path, post.source.content).url_doubt


@lru_cache(maxsize=64)
def _source_counts(blog_id: int, revision: str) -> dict[UrlSource, int]:
    by_source = select(Post.url_source, func.count()).where(Post.blog_id == blog_id, ~Post.is_page)
    return dict(db.session.execute(by_source.group_by(Post.url_source)).all())
