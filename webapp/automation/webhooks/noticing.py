"""Finding what is news, by comparing a blog's index and cross-posts with what its webhooks have heard.

What was heard is saved in the same transaction as its deliveries, so nothing is announced twice.
"""

import hashlib
from datetime import timedelta

from sqlalchemy import func, or_, select
from sqlalchemy.orm import joinedload

from webapp import jobs
from webapp.automation.auto_share import OLD_AFTER
from webapp.automation.webhooks import delivering, events
from webapp.automation.webhooks.events import Event
from webapp.blogs.after_sync import indexed_commit, standing
from webapp.blogs.lookalikes import lookalike_of
from webapp.blogs.sync import sync_later
from webapp.content.prose import prose_of
from webapp.crossposting.public import canonical_url, due_at, is_public
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, Crosspost, Job, NewsWatch, Post, PostNews, Webhook, db, now
from webapp.models.crosspost import Status
from webapp.models.upsert import insert_if_missing
from webapp.models.webhook import EventType
from webapp.published.live_page import problem_with
from webapp.wording import counted

MOST_AT_ONCE = 5  # More is an import or a bulk change.
ASKED_TOGETHER = timedelta(minutes=1)
UPDATE_SETTLES = timedelta(minutes=10)  # For the site to deploy it, and for the next typo to be mended.
SOONEST, LATEST = timedelta(seconds=10), timedelta(hours=1)
PATIENCE = timedelta(days=7)

Noted = tuple[Post, PostNews]


class FindNews(jobs.Params, frozen=True):
    kind = "find_news"


def watch_blogs() -> list[NewsWatch]:
    """Watch the blogs that a webhook follows, and no others."""
    wanted = set(db.session.scalars(select(Webhook.blog_id)))
    watches = {watch.id: watch for watch in db.session.scalars(select(NewsWatch))}
    for blog in Blog.all() if wanted else []:
        if wanted & {None, blog.id} and watches.pop(blog.id, None) is None:
            insert_if_missing(NewsWatch, id=blog.id)
            sync_later(blog, quiet=True)  # The index may be behind, and what this finds happened earlier.
    for unwanted in watches.values():
        db.session.delete(unwanted)
    return list(db.session.scalars(select(NewsWatch)))


def find_when_due() -> None:
    for watch in watch_blogs():
        blog = watch.blog
        is_synced = blog.indexed_commit and blog.synced_at and blog.synced_at >= watch.since
        is_due = watch.version != _version(blog) or (watch.look_at and watch.look_at <= now())
        if is_synced and is_due and not standing(blog, FindNews.kind):
            jobs.add(FindNews(), "Look for news for webhooks", blog=blog, lock=f"news-{blog.id}", quiet=True)


def find(job: Job, params: FindNews) -> None:
    watch = NewsWatch.get(job.blog_id)
    blog, since = watch.blog, watch.since
    indexed_commit(blog)  # Half of a sync would pass for fewer changes.
    version = _version(blog)
    _note_posts(blog, is_first_look=not watch.version)
    watch.version = watch.version or "begun"
    transaction.commit()
    for post_id in [post.id for post, news in pending(blog) if news.look_at and news.look_at <= now()]:
        _announce_if_live(post_id)
        transaction.commit()
    if NewsWatch.get(blog.id).since != since:
        return  # It was begun afresh while the site was asked.
    _announce_crossposts(watch)
    watch.version = version
    waiting = select(func.min(PostNews.look_at)).join(Post, Post.id == PostNews.post_id)
    watch.look_at = db.session.scalar(waiting.where(PostNews.blog_id == blog.id))
    transaction.announce(watch)


def pending(blog: Blog | None = None) -> list[Noted]:
    """Return the posts whose events wait for the site, the oldest first."""
    query = select(Post, PostNews).join(PostNews, PostNews.post_id == Post.id).where(PostNews.pending.is_not(None))
    if blog:
        query = query.where(Post.blog_id == blog.id)
    return [(post, news) for post, news in db.session.execute(query.order_by(Post.sort_date, Post.id))]


def _version(blog: Blog) -> str:
    shared = select(func.count(), func.max(Crosspost.status_at)).where(
        Crosspost.blog_id == blog.id, Crosspost.status == Status.PUBLISHED
    )
    count, latest = db.session.execute(shared).one()
    return f"{blog.revision} {count} {latest}"


def _note_posts(blog: Blog, *, is_first_look: bool) -> None:
    """Give each post that is new or has new words its pending event."""
    may_be_news = or_(PostNews.sha != Post.sha, PostNews.words.is_(None), PostNews.look_at.is_not(None))
    query = select(Post, PostNews).outerjoin(PostNews, PostNews.post_id == Post.id).options(joinedload(Post.source))
    fresh: dict[EventType, list[Noted]] = {EventType.PUBLISHED: [], EventType.UPDATED: []}
    old = []
    with db.session.no_autoflush:  # Writing would keep every other writer waiting while thousands of posts are read.
        for post, known in db.session.execute(query.where(Post.blog_id == blog.id, may_be_news)).all():
            if not post.readable and not known:
                continue  # It is judged as a newcomer once it can be read.
            news = known or PostNews(post_id=post.id, blog_id=blog.id)
            db.session.add(news)
            is_edited, news.sha = news.sha != post.sha, post.sha
            if not is_public(post):
                news.pending, news.look_at = None, due_at(post)
                if not known and post.was_public and post.draft:
                    _settle(post, news)  # It was taken down, so its return is not its first appearance.
            elif is_first_look or post.is_page or news.words == _words(post):
                _settle(post, news)
            elif news.pending:
                if is_edited and news.pending is EventType.UPDATED:
                    _expect(news, EventType.UPDATED)
            elif not known and _has_old_date(post):  # A draft that we saw may keep the date on which it was begun.
                old.append((post, news))
            else:
                fresh[EventType.UPDATED if news.words else EventType.PUBLISHED].append((post, news))
    _pass_over(EventType.PUBLISHED, old, f"A post that appears with a date over {OLD_AFTER.days} days old is not new.")
    for kind, noted in fresh.items():
        if len({post.family for post, _ in noted}) > MOST_AT_ONCE:
            _pass_over(kind, noted, f"More than {MOST_AT_ONCE} at once is taken for an import or a bulk change.")
        else:
            for _, news in noted:
                _expect(news, kind)


def _announce_if_live(post_id: int) -> None:
    if (post := db.session.get(Post, post_id)) is None:
        return
    problem = _problem_on_site(post)
    news = db.session.get(PostNews, post_id)
    post = db.session.scalars(select(Post).where(Post.id == post_id)).first()
    if not post or not news or not news.pending or news.sha != post.sha:
        return  # It has changed meanwhile, which leads to another look.
    waited = now() - news.pending_since
    if problem and waited < PATIENCE:
        news.problem, news.look_at = problem, now() + min(max(waited / 4, SOONEST), LATEST)
    elif problem:
        _pass_over(news.pending, [(post, news)], f"The site did not show it within {PATIENCE.days} days. {problem}")
    elif news.pending is EventType.PUBLISHED and (original := _earlier_copy_of(post)):
        _pass_over(news.pending, [(post, news)], f"It has mostly the same words as {original.path}.")
    else:
        delivering.announce(events.of_post(news.pending, post))
        _settle(post, news)


def _problem_on_site(post: Post) -> str | None:
    url, title, body, typed_site_url = canonical_url(post), post.title, post.source.body, post.blog.overrides.site_url
    if not url:
        return "Its URL is not known. Set the blog's site URL in Settings."
    transaction.commit()  # No connection is held while the site is asked.
    try:
        return problem_with(url, title, body, typed_site_url)
    except PermanentError as error:
        return str(error)


def _earlier_copy_of(post: Post) -> Post | None:
    """Return the post that this one repeats, if that has been public. A draft that it was copied from has not."""
    original = lookalike_of(post)
    news = db.session.get(PostNews, original.id) if original else None
    return original if news and news.words else None


def _announce_crossposts(watch: NewsWatch) -> None:
    """Announce what we have sent since the watch began. What was only found on a platform is no news."""
    sent = (
        select(Crosspost, Post, PostNews)
        .join(Post, Post.id == Crosspost.post_id)
        .join(PostNews, PostNews.post_id == Post.id)
        .where(Crosspost.blog_id == watch.id, Crosspost.status == Status.PUBLISHED, ~Crosspost.adopted)
        .where(Crosspost.started_at >= watch.since)
    )
    for crosspost, post, news in db.session.execute(sent.order_by(Crosspost.status_at)).all():
        key = f"{crosspost.account.platform} {len(crosspost.announcements)}"
        if key not in news.crossposts:
            news.crossposts = [*news.crossposts, key]
            if not post.is_page and is_public(post) and not _was_sent_in_bulk(crosspost):
                delivering.announce(events.of_crosspost(crosspost, post))


def _was_sent_in_bulk(crosspost: Crosspost) -> bool:
    asked_at = crosspost.send_at or now()
    together = select(func.count(func.distinct(Post.family))).where(
        Post.id == Crosspost.post_id,
        Crosspost.account_id == crosspost.account_id,
        Crosspost.send_at.between(asked_at - ASKED_TOGETHER, asked_at + ASKED_TOGETHER),
    )
    return db.session.execute(together).scalar_one() > MOST_AT_ONCE


def _expect(news: PostNews, kind: EventType) -> None:
    news.pending, news.pending_since, news.problem = kind, now(), ""
    news.look_at = now() + UPDATE_SETTLES if kind is EventType.UPDATED else now()


def _settle(post: Post, news: PostNews) -> None:
    news.words, news.pending, news.look_at, news.problem = _words(post), None, None, ""


def _pass_over(kind: EventType, noted: list[Noted], reason: str) -> None:
    for post, news in noted:
        _settle(post, news)
    if len(noted) == 1:
        delivering.pass_over(events.of_post(kind, noted[0][0]), reason)
    elif noted:
        text = f"{counted(len(noted), 'post')} {'appeared' if kind is EventType.PUBLISHED else 'changed'}"
        delivering.pass_over(Event(kind, text, blog=noted[0][0].blog), reason)


def _has_old_date(post: Post) -> bool:
    start = post.live_from or post.published_at
    return start is not None and start < now() - OLD_AFTER


def _words(post: Post) -> str:
    """Return a hash that no other front matter, line ending or link's target changes."""
    words = f"{post.title} {prose_of(post.source.body)}".split()
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:32]
