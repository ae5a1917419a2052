"""From a publication's commit to the site showing it, and then to its cross-posts."""

from datetime import timedelta
from typing import TYPE_CHECKING

from sqlalchemy import select

from webapp import jobs
from webapp.crossposting.public import canonical_url
from webapp.errors import NotYet, PermanentError
from webapp.installation.times import spell
from webapp.messaging import transaction
from webapp.models import Account, Job, Post, Publication, db, now
from webapp.models.publication import MAY_BE_SHARED, Aim, Stage
from webapp.published.verify import verify_later
from webapp.publishing import lifecycle

if TYPE_CHECKING:
    from webapp.publishing.proof import Sighting, Wording

WAITS = (*[2] * 5, *[5] * 10, *[15] * 12, *[60] * 11, *[300] * 9)  # Seconds between looks: an hour in all.
MAX_WATCHED = 20  # Of one commit. More would keep the site busy, and one visit finds them all.
NO_URL = "The post's URL is not known, so the site cannot be checked. Set the site URL in the blog's settings."
NOT_SHARED_YET = "It is not shared until it is known to be live."


class WatchSite(jobs.Params, frozen=True):
    kind = "watch_site"
    publication_id: int


def watch_later(publication: Publication) -> None:
    post = publication.post
    if publication.aim is not Aim.UNPUBLISH and post and post.is_future and post.published_at:
        leave_unchecked(publication, f"It is dated {spell(post.published_at)}, so the site may hide it until then.")
    elif not publication.url:
        leave_unchecked(publication, NO_URL)
    elif _is_one_of_many(publication):
        leave_unchecked(publication, "It is one of many, which are looked for together when the site is verified.")
        verify_later(publication.blog, quiet=True)
    else:
        title, lock = f"Look for “{publication.current_title}” on the site", f"publication-{publication.id}"
        job = jobs.add(WatchSite(publication.id), title, blog=publication.blog, lock=lock, quiet=True)
        lifecycle.hand_to(publication, job)


def watch(job: Job, params: WatchSite) -> None:
    """Look at the post's page once, and wait for the next look."""
    from webapp.published import memory  # The parsers are slow to import.
    from webapp.publishing import proof

    publication = lifecycle.served_by(job)
    if publication is None or end_if_overtaken(publication):
        return
    if publication.stage is not Stage.BUILDING:
        lifecycle.enter(publication, Stage.BUILDING)
    post = publication.post
    assert post
    if publication.aim is not Aim.UNPUBLISH:
        publication.url = post.url or publication.url
    aim, url, typed_site_url = publication.aim, str(publication.url), publication.blog.overrides.site_url
    wording = proof.Wording(post.title, post.source.body)
    transaction.commit()  # No row is held while the repository or the site is asked.
    before = _wording_before(publication, post) if aim is Aim.UPDATE else None
    transaction.commit()
    sighting = proof.look(aim, url, wording, before, typed_site_url)

    if lifecycle.served_by(job) is None or end_if_overtaken(publication):
        return
    if sighting.has_post is not None and url == post.url:
        memory.note_look(post, is_live=sighting.has_post)
        transaction.announce(publication.blog)
    _act_on(sighting, publication, job)


def go_live(publication: Publication, note: str = "", *, is_vouched: bool = False) -> None:
    lifecycle.enter(publication, Stage.LIVE, note=note)
    lifecycle.hand_to(publication, None)
    if publication.shares and publication.shared_at:
        lifecycle.explain(publication, note=note, error=MAY_BE_SHARED)
    elif not publication.is_early:
        share(publication, is_vouched=is_vouched)


def leave_unchecked(publication: Publication, reason: str, *, is_trouble: bool = False) -> None:
    """End without proof. Cross-posts then wait for the owner's word, or for the post to be seen after all."""
    if publication.awaits_sharing:
        lifecycle.enter(publication, Stage.UNCHECKED, error=f"{reason} {NOT_SHARED_YET}")
    elif is_trouble:
        lifecycle.enter(publication, Stage.UNCHECKED, error=reason)
    else:
        lifecycle.enter(publication, Stage.UNCHECKED, note=reason)
    lifecycle.hand_to(publication, None)


def share(publication: Publication, *, is_vouched: bool = False) -> None:
    """Ask for the cross-posts, in the transaction that says that they were asked for."""
    lifecycle.hold(publication)
    if not publication.awaits_sharing or publication.post is None:
        return
    from webapp.crossposting.lifecycle import accept_url
    from webapp.publishing import sharing

    publication.shared_at = now()
    refusals = []
    for each in publication.shares:
        at = now() + timedelta(minutes=each.delay_minutes) if each.delay_minutes else None
        account = db.session.get(Account, each.account_id)
        try:
            crosspost = sharing.start(publication.post, each, at)
            if is_vouched:
                accept_url(crosspost, canonical_url(publication.post))
        except PermanentError as error:
            refusals.append(f"It was not shared{f' on {account.label}' if account else ''}. {error}")
    lifecycle.explain(publication, note=publication.note, error="\n".join(refusals))


def end_if_overtaken(publication: Publication) -> bool:
    """Cancel a committed publication whose change the blog no longer has, and say whether that was so."""
    post, commit = publication.post, publication.commit
    if commit and commit.undone:
        reason = "Its commit was undone."
    elif post is None:
        reason = "The post has been deleted."
    elif post.draft is not (publication.aim is Aim.UNPUBLISH):
        reason = "The post is a draft again." if post.draft else "The post has been published again."
    else:
        return False
    lifecycle.cancel(publication, reason)
    return True


def _is_one_of_many(publication: Publication) -> bool:
    together = select(Publication.id).where(Publication.commit_id == publication.commit_id)
    return bool(publication.commit_id and db.session.scalar(together.offset(MAX_WATCHED).limit(1)))


def _act_on(sighting: "Sighting", publication: Publication, job: Job) -> None:
    from webapp.publishing.proof import Verdict

    is_waiting = sighting.verdict is Verdict.NOT_YET
    if is_waiting and job.attempt <= len(WAITS):
        transaction.commit()
        raise NotYet(WAITS[job.attempt - 1], f"Waiting for the site. {sighting.reason}")
    is_there = publication.aim is Aim.UPDATE and sighting.has_post
    if is_waiting and not is_there:
        transaction.commit()
        unshared = f" {NOT_SHARED_YET}" if publication.awaits_sharing else ""
        raise PermanentError(f"The site does not show the change after an hour. {sighting.reason}{unshared}")
    lifecycle.release_job(publication)
    if sighting.verdict is Verdict.SHOWN:
        go_live(publication)
    elif is_waiting:  # The change may be to words that no page shows, such as a comment's.
        leave_unchecked(publication, f"After an hour, {sighting.reason}", is_trouble=True)
    elif is_there:
        share(publication)
        lifecycle.enter(publication, Stage.UNCHECKED, note=sighting.reason, error=publication.error)
    else:
        leave_unchecked(publication, sighting.reason)


def _wording_before(publication: Publication, post: Post) -> "Wording | None":
    """Return the post as it was before the publication's commit, or None if there was no commit."""
    from webapp.publishing.proof import Wording

    files = publication.commit.files if publication.commit else {}
    for path, file in files.items():
        if file.post_id == post.id and file.before:
            content = dict(publication.blog.mirror.blobs([file.before]))[file.before]
            reading = publication.blog.site.read(path, content)
            return Wording(reading.title, reading.text[reading.body_start :])
    return None
