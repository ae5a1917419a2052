"""Giving a published cross-post the new URL of a post that has moved, and changing nothing else there."""

from webapp import jobs
from webapp.crossposting import comparing, lifecycle
from webapp.crossposting.articles import post_of, refusal_for, require_sendable
from webapp.crossposting.clients import client_for
from webapp.crossposting.deploy import wait_for_deploy
from webapp.crossposting.freshness import wait_for_sync
from webapp.crossposting.params import Relink, assign_relink
from webapp.crossposting.public import canonical_url
from webapp.crossposting.remote import find_published
from webapp.errors import Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost, Job, JobState
from webapp.models.crosspost import Status
from webapp.platforms.base import Ability
from webapp.platforms.values import url_key


def former_url(crosspost: Crosspost) -> str | None:
    """Return the URL that a published cross-post points to, if the post had that URL and has left it."""
    post = crosspost.post
    if crosspost.status is not Status.PUBLISHED or not post or not post.url or post.canonical or not crosspost.sent:
        return None
    there = crosspost.sent.canonical_url
    # One that was made without us may name any page as its original.
    was_ours = not crosspost.adopted or url_key(there).split("/")[0] == url_key(post.url).split("/")[0]
    return there if there and was_ours and url_key(there) != url_key(canonical_url(post)) else None


def relink_if_moved(crosspost: Crosspost) -> None:
    """Ask for the new URL to be set, once for each URL, unless another request is open or has failed."""
    if not crosspost.account.can(Ability.UPDATE) or crosspost.is_busy or not former_url(crosspost):
        return
    url, job = canonical_url(post_of(crosspost)), crosspost.job
    if job and crosspost.relinks:
        is_wanted = Relink.of(job).url != url or (job.state is JobState.DONE and not crosspost.note)
    else:
        is_wanted = not crosspost.error or crosspost.remedy is Remedy.OVERWRITE
    if is_wanted and not refusal_for(crosspost):
        assign_relink(crosspost, url)


def relink(job: Job, params: Relink) -> str:
    crosspost = Crosspost.get(params.crosspost_id)
    if crosspost.job is not job or crosspost.status is not Status.PUBLISHED:
        return "A later request has taken over."
    wait_for_sync(crosspost.blog)
    require_sendable(crosspost)
    old_url = former_url(crosspost)
    note = _set_url(job, crosspost, old_url, params.patience) if old_url else ""
    lifecycle.set_note(crosspost, note)
    comparing.compare(crosspost)
    transaction.commit(crosspost)
    return note or "It has the post's URL."


def _set_url(job: Job, crosspost: Crosspost, old_url: str, patience: float) -> str:
    """Set the URL that the post has by now, once that is live. Return why it was not set, if it was not."""
    url = canonical_url(post_of(crosspost))
    wait_for_deploy(crosspost, url, patience)
    client = client_for(crosspost.account, crosspost)
    found = find_published(crosspost, client)
    assert found.article
    there = url_key(found.article.canonical_url)
    if found.id != crosspost.remote_id or there not in (url_key(old_url), url_key(url)):
        return f"The post has moved, but the canonical URL was changed on {client.label}, so it was left alone."
    jobs.stop_if_cancelled(job)
    written = found if there == url_key(url) else client.relink(found, url)
    lifecycle.record_relink(crosspost, old_url, url, written)
    return ""
