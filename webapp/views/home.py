from datetime import UTC, datetime
from typing import NamedTuple

from flask import Blueprint, current_app, render_template, url_for
from flask.typing import ResponseReturnValue

from webapp.automation import alert_webhook, backlogs, rules
from webapp.blogs import highlights
from webapp.blogs.counts import post_counts
from webapp.crossposting import overview
from webapp.editing import autosaves
from webapp.heroes import photos
from webapp.installation import daily_backup, times
from webapp.jobs import activity
from webapp.messaging import broker
from webapp.models import Account, Autosave, Blog, DigestRule, Job, Post, Publication, storage
from webapp.models.publication import Stage
from webapp.platforms import all_platforms
from webapp.publishing import listing as publications
from webapp.syndication import by_hand
from webapp.views.crossposts import crosspost_link
from webapp.views.formatting import post_link
from webapp.views.publications import publication_link

bp = Blueprint("home", __name__)

SHOWN = 5  # In each list.


class Upcoming(NamedTuple):
    """A post or a cross-post that is on its way."""

    at: datetime
    title: str
    url: str
    blog: Blog
    label: str
    tone: str = "busy"


@bp.get("/")
def index() -> str:
    troubled = publications.needing_attention()
    # A publication speaks for its own job.
    has_failed = Job.needing_attention() & Job.id.not_in(each.job_id for each in troubled if each.job_id)
    failures = activity.jobs(has_failed, limit=SHOWN)
    more = activity.count(has_failed) - len(failures)
    blogs = Blog.all()
    scheduled = publications.coming_up()
    # A scheduled post is finished, so it is listed as coming up and not as being written.
    writing = [each for each in autosaves.unfinished() if not any(_schedules(one, each) for one in scheduled)]
    taken = {each.post_id for each in writing} | {each.post_id for each in scheduled}
    drafts = [post for post in highlights.drafts(blogs, SHOWN + len(taken)) if post.id not in taken]
    published = _published_lately(blogs)
    return render_template(
        "home.html",
        blogs=blogs,
        counts={blog.id: post_counts(blog) for blog in blogs},
        failures=failures,
        more_failures=more,
        unmerged=activity.waiting_to_be_merged(limit=20),
        crossposts=overview.needing_attention(),
        troubled=troubled,
        autosaves=writing,
        drafts=drafts[: max(0, SHOWN - len(writing))],
        coming=_coming_up(blogs, scheduled),
        published=published,
        shared=overview.of_posts(published),
        shared_by_hand=by_hand.sites_of(published),
        current_jobs=activity.current_jobs(),
        paused_sends=backlogs.count_paused(),
        rule_questions=rules.questions(),
    )


@bp.get("/settings")
def settings() -> str:
    return render_template(
        "settings.html",
        blogs=Blog.all(),
        accounts=Account.all(),
        platforms=all_platforms(),
        zone=times.chosen_zone(),
        zone_names=times.zone_names(),
        webhook=alert_webhook.summary(),
        alert_styles=alert_webhook.STYLE_LABELS,
        has_pexels_key=photos.has_pexels_key(),
        backups=daily_backup.overview(),
    )


@bp.get("/favicon.ico")
def icon() -> ResponseReturnValue:
    """For the dashboard's pages, which name none."""
    return current_app.send_static_file("icon.svg")


@bp.get("/healthz")
def health() -> ResponseReturnValue:
    if problem := storage.probe():
        return {"status": "no storage", "problem": problem}, 503
    state = broker.health()
    return {"status": state}, 200 if state is broker.Health.OK else 503


def _schedules(publication: Publication, autosave: Autosave) -> bool:
    if publication.stage is not Stage.SCHEDULED:
        return False
    return publication.post_id == autosave.post_id if autosave.post_id else publication.autosave_id == autosave.id


def _coming_up(blogs: list[Blog], scheduled: list[Publication]) -> list[Upcoming]:
    coming = []
    for each in scheduled[:SHOWN]:
        url = publication_link(each)
        coming.append(Upcoming(each.due_at, each.current_title, url, each.blog, each.label, each.tone or "busy"))
    for post in highlights.post_dated(blogs, SHOWN):
        if post.published_at and all(each.post_id != post.id for each in scheduled):
            coming.append(Upcoming(post.published_at, post.title, post_link(post), post.blog, "Future date"))
    for send in overview.scheduled(SHOWN):
        coming.append(Upcoming(send.moment, send.title, crosspost_link(send), send.blog, f"To {send.account.label}"))
    for rule in DigestRule.all():
        at, url = next(rule.times(times.owners_zone())), url_for("digests.index", name=rule.blog.name)
        label, tone = (f"To {rule.label}", "busy") if rule.active_account else ("Paused", "warn")
        coming.append(Upcoming(at, rule.title, url, rule.blog, label, tone))
    return sorted(coming, key=lambda each: each.at)[:SHOWN]


def _published_lately(blogs: list[Blog]) -> list[Post]:
    """Return the posts that went live last. For one that was not published from here, its date has to tell."""
    moments = {post: post.published_at for post in highlights.published(blogs, SHOWN)}
    moments |= {each.post: each.live_at for each in publications.went_live(SHOWN) if each.post}
    return sorted(moments, key=lambda post: moments[post] or datetime.min.replace(tzinfo=UTC), reverse=True)[:SHOWN]
