"""The transitions that follow from what is found on the platform, or in the blog."""

from dataclasses import replace

from webapp.crossposting.lifecycle.table import Event, log, move
from webapp.models import Crosspost, KnownPost, Post, now
from webapp.models.crosspost import Status
from webapp.platforms.values import Article, RemotePost, RemoteState


def observe(crosspost: Crosspost, found: RemotePost) -> None:
    """Record what a look at the platform showed."""
    is_from_our_draft = found.draft_id is not None and found.draft_id == crosspost.remote_id
    if found.id != crosspost.remote_id and not is_from_our_draft:
        crosspost.unmatched_status = _status_without_match(crosspost)
        if crosspost.remote_id:  # What we wrote was another one.
            crosspost.sent = None
            crosspost.fingerprint = ""
    _locate(crosspost, found)
    if found.article:
        crosspost.edited = _is_edited(crosspost, found)
        crosspost.theirs = found.article if crosspost.edited else None


def intend_write(crosspost: Crosspost, article: Article) -> None:
    """Record a write before it is made, so that what half of one leaves does not pass for the owner's edit."""
    crosspost.attempted = article
    crosspost.sent = None


def record_write(crosspost: Crosspost, article: Article, written: RemotePost) -> None:
    """Record that the platform holds `article`, because we have just put it there."""
    record_reply(crosspost, written)
    crosspost.sent = article
    crosspost.attempted = None
    crosspost.fingerprint = written.fingerprint
    crosspost.edited = False
    crosspost.theirs = None
    crosspost.adopted = False


def record_relink(crosspost: Crosspost, old_url: str, url: str, written: RemotePost) -> None:
    """Record that only the canonical URL was changed. Edits that were made on the platform still count as such."""
    assert crosspost.sent
    assert written.article
    before = replace(written, article=replace(written.article, canonical_url=old_url))
    if crosspost.fingerprint and not before.is_edited_since(crosspost.fingerprint):
        crosspost.fingerprint = written.fingerprint
    crosspost.sent = replace(crosspost.sent, canonical_url=url)
    observe(crosspost, written)
    log(crosspost, f"Its canonical URL was changed to {url}.")


def record_reply(crosspost: Crosspost, reply: RemotePost) -> None:
    """Record where the platform says that it has put what we sent. That is no guess, so it cannot be taken back."""
    _locate(crosspost, reply)
    crosspost.unmatched_status = None


def adopt(crosspost: Crosspost, holds: Article | None, fingerprint: str) -> None:
    """Take over something that was made without us, and that is taken to hold this article."""
    crosspost.sent = holds
    crosspost.fingerprint = fingerprint
    crosspost.adopted = True
    crosspost.edited = False
    crosspost.theirs = None


def inherit(crosspost: Crosspost, known: KnownPost) -> None:
    """Carry on from a cross-post that was removed with its blog or account."""
    archived = known.archived
    assert archived
    crosspost.unmatched_status = _status_without_match(crosspost)
    crosspost.released = True
    crosspost.remote_id = known.remote_id
    crosspost.url = known.url
    crosspost.published_at = known.published_at
    crosspost.started_at = archived.started_at
    crosspost.first_url = archived.first_url
    crosspost.sent = archived.sent
    crosspost.fingerprint = archived.fingerprint
    crosspost.adopted = archived.adopted
    crosspost.results = archived.results
    crosspost.overrides = archived.overrides | crosspost.overrides


def restore_published(crosspost: Crosspost) -> None:
    _publish(crosspost, "It was sent before the blog or account was added again.")


def give_up_their_version(crosspost: Crosspost) -> None:
    """Let the next write replace the edited draft that the owner was shown, but no later edit."""
    crosspost.attempted = crosspost.theirs
    crosspost.sent = None
    log(crosspost, f"You chose to overwrite the version on {crosspost.account.label}.")


def keep_their_version(crosspost: Crosspost, current: Article) -> None:
    """Let what is on the platform stand for the post as it is now."""
    crosspost.sent = current
    crosspost.outdated = False
    if not crosspost.fingerprint:
        crosspost.adopted = True
    log(crosspost, f"You kept the version on {crosspost.account.label}.")


def go_live(crosspost: Crosspost, found: RemotePost) -> None:
    _publish(crosspost, found.note or ("It was already there." if crosspost.adopted else ""))
    crosspost.published_at = crosspost.published_at or found.published_at or now()


def mark_published(crosspost: Crosspost, url: str, current: Article | None) -> None:
    """Take the owner's word that the post is at this URL."""
    crosspost.unmatched_status = _status_without_match(crosspost)
    _publish(crosspost, "Confirmed by you.")
    crosspost.url = url
    crosspost.published_at = now()
    crosspost.sent = crosspost.sent or current


def unmatch(crosspost: Crosspost) -> None:
    """Take back a match or a mark. What was matched is never taken for this post again."""
    status = crosspost.unmatched_status
    if status is Status.UNCONFIRMED:
        move(crosspost, Event.UNMATCH, status, error="That was another post, so it is not known whether this is there.")
    else:
        move(crosspost, Event.UNMATCH, Status.UNSENT, note="You said that what was found is not this post.")
    started_at, first_url = crosspost.started_at, crosspost.first_url
    set_aside(crosspost)
    if status is Status.UNCONFIRMED:  # Our own send may still turn up.
        crosspost.released = True
        crosspost.started_at = started_at
        crosspost.first_url = first_url


def remove(crosspost: Crosspost) -> None:
    move(crosspost, Event.REMOVE, error=f"It was deleted or unpublished on {crosspost.account.label}.")
    crosspost.outdated = False
    crosspost.post_gone = False


def lose_draft(crosspost: Crosspost, note: str) -> None:
    move(crosspost, Event.LOSE_DRAFT, note=note)
    forget_remote(crosspost)


def record_absence(crosspost: Crosspost) -> None:
    """Record that the platform has nothing of this post, and that no reader got any."""
    crosspost.remote_id = None
    crosspost.url = None
    crosspost.released = False
    crosspost.sent = None
    crosspost.fingerprint = ""
    crosspost.edited = False
    crosspost.theirs = None
    crosspost.adopted = False
    crosspost.unmatched_status = None


def forget_remote(crosspost: Crosspost) -> None:
    """Forget all about the earlier send, so that the next starts afresh."""
    record_absence(crosspost)
    crosspost.started_at = None
    crosspost.first_url = None
    crosspost.attempted = None
    crosspost.published_at = None
    crosspost.outdated = False
    crosspost.post_gone = False
    crosspost.results = {}


def set_aside(crosspost: Crosspost) -> None:
    """Leave what is on the platform where it is, and pass over it from now on."""
    if crosspost.remote_id:
        crosspost.rejected_ids = [*crosspost.rejected_ids, crosspost.remote_id]
    forget_remote(crosspost)


def mark_read(crosspost: Crosspost) -> None:
    crosspost.read_at = now()


def follow_post(crosspost: Crosspost, post: Post) -> None:
    crosspost.path = post.path
    crosspost.title = post.title
    expire_comparison(crosspost)


def expire_comparison(crosspost: Crosspost) -> None:
    crosspost.compared_sha = ""


def record_comparison(crosspost: Crosspost, *, outdated: bool = False, post_gone: bool = False) -> None:
    crosspost.compared_sha = crosspost.post.sha if crosspost.post else ""
    if (outdated, post_gone) != (crosspost.outdated, crosspost.post_gone):
        crosspost.dismissed = False
    crosspost.outdated = outdated
    crosspost.post_gone = post_gone


def holds_foreign_words(crosspost: Crosspost, draft: RemotePost) -> bool:
    """Return whether a platform draft holds anything that we did not write. This changes nothing."""
    if draft.article is None:
        return False
    if crosspost.attempted and draft.holds(crosspost.attempted):
        return False
    if crosspost.fingerprint and draft.id == crosspost.remote_id:
        return draft.is_edited_since(crosspost.fingerprint)
    return crosspost.adopted or not (crosspost.sent and draft.holds(crosspost.sent))


def _is_edited(crosspost: Crosspost, found: RemotePost) -> bool:
    if found.state is RemoteState.DRAFT:
        return holds_foreign_words(crosspost, found)
    return found.is_edited_since(crosspost.fingerprint)


def _locate(crosspost: Crosspost, found: RemotePost) -> None:
    crosspost.remote_id = found.id
    crosspost.url = found.url
    crosspost.results = crosspost.results | found.results
    mark_read(crosspost)


def _publish(crosspost: Crosspost, note: str) -> None:
    move(crosspost, Event.GO_LIVE, note=note)
    crosspost.released = True
    crosspost.in_doubt = False
    crosspost.doubt_overruled = False
    crosspost.approval = None  # A yes is good for one mail.


def _status_without_match(crosspost: Crosspost) -> Status:
    return Status.UNCONFIRMED if crosspost.may_be_out else Status.UNSENT
