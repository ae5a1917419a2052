"""Keeping a record true to its copy, and to its post."""

from sqlalchemy import ColumnElement, select

from webapp import jobs
from webapp.crossposting.articles import article_for, canonical_url, refusal
from webapp.errors import Failure, PermanentError, Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost, Post, db, now
from webapp.platforms.base import Ability
from webapp.platforms.values import Article, Lookup, RemotePost, address_key, digest


class EditedThere(PermanentError):
    """The owner can overwrite it."""

    remedy = Remedy.OVERWRITE

    def __init__(self, label: str) -> None:
        super().__init__(f"The copy was edited on {label}, so it was left alone. Overwrite it, or keep it as it is.")


def lookup_for(crosspost: Crosspost) -> Lookup:
    url = canonical_url(crosspost.post) if crosspost.post else ""
    first_url = crosspost.first_url or url
    return Lookup(
        # From the address, so that even a new database finds the campaign that an old one sent.
        key=digest(address_key(first_url)),
        started=crosspost.started_at or now(),
        title=crosspost.overrides.get("title", crosspost.title),
        urls=tuple(filter(None, (first_url, url))),
        remote_id=crosspost.remote_id,
        dated=crosspost.post.published_at if crosspost.post else None,
    )


def saw(crosspost: Crosspost, copy: RemotePost) -> None:
    """The platform has this."""
    if crosspost.remote_id not in (None, copy.id):
        crosspost.sent, crosspost.fingerprint = None, ""  # What we wrote was another copy.
    crosspost.remote_id, crosspost.url, crosspost.read_at = copy.id, copy.url, now()
    crosspost.results = crosspost.results | copy.results
    crosspost.edited = bool(crosspost.fingerprint) and copy.fingerprint != crosspost.fingerprint
    crosspost.theirs = copy.article.content if crosspost.edited and copy.article else None


def wrote(crosspost: Crosspost, article: Article, copy: RemotePost) -> None:
    """The platform has this, because we just sent it."""
    crosspost.fingerprint = ""
    saw(crosspost, copy)
    crosspost.sent, crosspost.fingerprint, crosspost.adopted = article.content, copy.fingerprint, False


def require_unclaimed(crosspost: Crosspost, copy: RemotePost) -> None:
    others = Crosspost.account_id == crosspost.account_id, Crosspost.id != crosspost.id, Crosspost.post_id.is_not(None)
    for other in Crosspost.where(*others, Crosspost.remote_id == copy.id):
        raise PermanentError(
            f"{other.path} has the same address, and its copy is on {crosspost.account.label} already."
        )


def guard_edits(crosspost: Crosspost, copy: RemotePost, article: Article) -> None:
    # A copy that already holds this text was changed by us, in a call whose reply was lost.
    if crosspost.edited and not copy.holds(article):
        transaction.commit()
        raise EditedThere(crosspost.account.label)


def went_live(crosspost: Crosspost, copy: RemotePost) -> None:
    saw(crosspost, copy)
    if crosspost.sent is None:
        _adopt(crosspost, copy)
    crosspost.released = True
    crosspost.published_at = crosspost.published_at or copy.published_at or now()
    crosspost.become("published", copy.note or ("It was already there." if crosspost.adopted else ""))
    if crosspost.job:
        jobs.dismiss(crosspost.job)
    compare(crosspost)


def went_missing(crosspost: Crosspost) -> None:
    crosspost.outdated = crosspost.post_gone = False
    crosspost.fail("removed", f"The copy was deleted or unpublished on {crosspost.account.label}.")


def compare_changed(*conditions: ColumnElement[bool]) -> None:
    """Compare the published copies whose posts have changed since they were last compared."""
    changed = select(Crosspost).join(Post).where(Crosspost.status == "published", Crosspost.compared_sha != Post.sha)
    for crosspost in db.session.scalars(changed.where(*conditions)).all():
        compare(crosspost)
        transaction.commit(crosspost)


def compare(crosspost: Crosspost) -> None:
    post, before = crosspost.post, (crosspost.outdated, crosspost.post_gone)
    crosspost.compared_sha = post.sha if post else ""
    # A mail has gone for good; there is nothing for the owner to take down.
    gone = post is None or (post.readable and refusal(post) is not None)
    crosspost.post_gone = gone and not crosspost.account.can(Ability.MAIL)
    if gone or not crosspost.account.can(Ability.MIRROR):
        crosspost.outdated = False
    elif post and post.readable:
        current = _current(crosspost)
        crosspost.outdated = current is None or current.content != crosspost.sent
    if (crosspost.outdated, crosspost.post_gone) != before:
        crosspost.dismissed = False


def _adopt(crosspost: Crosspost, copy: RemotePost) -> None:
    current, held = _current(crosspost), copy.article if crosspost.account.can(Ability.UPDATE) else None
    article = held if held and not (current and copy.holds(current)) else current
    crosspost.sent = article.content if article else None
    crosspost.fingerprint, crosspost.adopted = copy.fingerprint if held else "", True


def _current(crosspost: Crosspost) -> Article | None:
    try:
        return article_for(crosspost)
    except Failure:
        return None  # The post is gone or cannot be converted. Its preview says which.
