"""Verifying a blog: the job that reads its site, the job that takes in the URLs it found, and when they run.

Reading may take minutes, so it has a lock of its own. Only taking in URLs holds the blog's, as it changes the index.
"""

from datetime import timedelta

from sqlalchemy import func, select, update

from webapp import jobs, settings
from webapp.content.urls.learnt import UrlSource
from webapp.errors import PermanentError, Postponed
from webapp.messaging import transaction
from webapp.models import Blog, Job, LivePage, Post, SiteVisit, db, now
from webapp.models.bulk import expect_many_rows
from webapp.models.job import OPEN

SOONEST, AFTER_TROUBLE, LATEST = timedelta(seconds=30), timedelta(minutes=15), timedelta(days=1)
NO_SITE_URL = "The site's URL is not known. Type it in the blog's settings."


class Verify(jobs.Params, frozen=True, omit_defaults=True):
    kind = "verify"
    everything: bool = False  # Open every post's page, whatever is known or listed.


class LearnUrls(jobs.RepositoryParams, frozen=True):
    kind = "learn_urls"


def site_urls(blog: Blog) -> list[str]:
    site = blog.detected
    urls = [site.site_url, *(address.url for address in site.locale_addresses.values())] if site else []
    return [url for url in dict.fromkeys(urls) if url]


def verify_later(blog: Blog, *, everything: bool = False, quiet: bool = False) -> Job:
    if blog.detected and not site_urls(blog):
        raise PermanentError(NO_SITE_URL)
    lock = f"site-{blog.id}"
    return jobs.add(Verify(everything), "Verify the site", lock=lock, blog=blog, once=True, quiet=quiet)


def under_way(blog: Blog) -> Job | None:
    """Return the first of the blog's unfinished jobs that are part of verifying it."""
    own = select(Job).where(Job.blog_id == blog.id, Job.kind.in_((Verify.kind, LearnUrls.kind)), Job.state.in_(OPEN))
    return db.session.scalar(own.order_by(Job.id).limit(1))


def verify_when_due() -> None:
    """Ask to verify each blog that is new or has changed, or whose site is due for another look."""
    if not settings.verifies_unasked():
        return
    for blog, visit in db.session.execute(select(Blog, SiteVisit).outerjoin(SiteVisit)).all():
        if blog.indexed_commit and site_urls(blog) and _is_due(blog, visit) and not under_way(blog):
            verify_later(blog, quiet=True)


def verify(job: Job, params: Verify) -> str:
    """Read the site. Trouble there fails only a job that the owner asked for: a site may well not exist yet."""
    from webapp.published import memory, visiting  # Their parsers are slow to import.

    blog = Blog.get(job.blog_id)
    if blog.indexed_commit is None and Job.next_for(blog.lock):
        raise Postponed(2, "Waiting for the sync.")
    if blog.detected is None:
        raise PermanentError(f"{blog.name} has not been synced yet.")
    if not site_urls(blog):
        return NO_SITE_URL
    expect_many_rows()
    visit = _begin(blog)
    choices = f"{blog.overrides.generator} {blog.overrides.permalink}"
    posts = memory.sought(blog, may_have_moved=visit.choices == choices)

    def progress(done: int, total: int) -> None:
        jobs.report(job, done, total)
        transaction.commit()

    found = visiting.visit(blog, posts, progress, everything=params.everything)
    visit.choices = choices
    visit.problem = " ".join(found.problems)
    visit.notes = found.notes
    visit.visited_at = now()
    if found.answers_anything is not None:
        visit.answers_anything = found.answers_anything
    wait = max(_wait(visit, found.awaits_deploy), min(timedelta(seconds=min(found.retry_after, 1e6)), LATEST))
    visit.due_at = min(now() + wait, memory.next_post_due(blog) or now() + wait)
    if _has_urls_to_learn(blog):
        jobs.add(LearnUrls(), "Learn the site's URLs", blog=blog, once=True, quiet=True)
    transaction.announce(blog)
    if visit.problem and not job.quiet:
        transaction.commit()
        raise PermanentError(visit.problem)
    return visit.problem or "The site has been read."


def learn_urls(job: Job, params: LearnUrls) -> None:
    """Hand the judge every URL at which a post was found, then look for the posts that it has new URLs for."""
    from webapp.blogs import urls

    blog = Blog.get(job.blog_id)
    visit = SiteVisit.get(blog.id)
    if blog.indexed_commit is None or visit.site_urls != site_urls(blog):
        return  # The sync that is under way leads to another visit.
    was_current = visit.revision == blog.revision
    found = select(LivePage.post_id, LivePage.url_path).join(Post).where(Post.blog_id == blog.id, Post.live.is_(True))
    changed = urls.learn(blog, dict(db.session.connection().execute(found).all()))
    if changed:
        is_adopted = select(Post.id).where(Post.id == LivePage.post_id, Post.url_path == LivePage.url_path).exists()
        adopted = update(LivePage).where(LivePage.blog_id == blog.id, LivePage.stated != LivePage.url_path, is_adopted)
        db.session.connection().execute(adopted.values(stated=LivePage.url_path))
    if was_current:
        visit.revision = blog.revision  # No deploy follows from this change.
    untried = select(func.count()).where(Post.blog_id == blog.id, Post.url_path.is_not(None), Post.live.is_(None))
    if changed and not visit.problem and db.session.scalar(untried):
        verify_later(blog, quiet=True)
    transaction.announce(blog)


def _is_due(blog: Blog, visit: SiteVisit | None) -> bool:
    if visit is None or visit.due_at <= now() or visit.site_urls != site_urls(blog):
        return True
    is_resting = visit.problem and visit.visited_at and visit.visited_at > now() - AFTER_TROUBLE
    return visit.revision != blog.revision and not is_resting


def _begin(blog: Blog) -> SiteVisit:
    """Note the visit at once, so that one which fails or is cancelled is not started again straight away."""
    from webapp.published import memory

    visit = db.session.get(SiteVisit, blog.id)
    if visit is None or visit.site_urls != site_urls(blog):
        memory.forget(blog)
        blank = {"choices": "", "problem": "", "notes": [], "answers_anything": False, "visited_at": None}
        visit = db.session.merge(SiteVisit(id=blog.id, site_urls=site_urls(blog), changed_at=now(), **blank))
        transaction.announce(blog)
    elif visit.revision != blog.revision or (visit.visited_at and memory.came_due(blog, visit.visited_at)):
        visit.changed_at = now()
    visit.revision = blog.revision
    visit.due_at = now() + AFTER_TROUBLE
    transaction.commit()
    return visit


def _wait(visit: SiteVisit, awaits_deploy: bool) -> timedelta:
    """Return how long until the next look: as long again as it has been since the change, while that is not live."""
    if not awaits_deploy and not visit.problem:
        return LATEST
    return min(max(now() - visit.changed_at, AFTER_TROUBLE if visit.problem else SOONEST), LATEST)


def _has_urls_to_learn(blog: Blog) -> bool:
    is_news = (Post.url_source != UrlSource.SITE) | (LivePage.url_path != LivePage.stated)
    news = select(Post.id).join(LivePage).where(Post.blog_id == blog.id, LivePage.is_live, Post.readable, is_news)
    return db.session.scalar(news.limit(1)) is not None
