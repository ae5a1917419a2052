"""What several jobs do with a post that they find on the platform."""

from webapp import jobs
from webapp.crossposting import comparing, lifecycle
from webapp.crossposting.articles import current_article
from webapp.crossposting.lookups import lookup_for
from webapp.crossposting.params import Confirm, assign
from webapp.errors import PermanentError, Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost
from webapp.platforms.base import Ability, Platform
from webapp.platforms.values import Article, RemotePost, RemoteState


class EditedThere(PermanentError):
    """The platform holds words of the owner's that a write would replace."""

    remedy = Remedy.OVERWRITE

    def __init__(self, label: str, *, can_be_kept: bool = True) -> None:
        advice = "Overwrite it, or keep it as it is." if can_be_kept else "Overwrite it, or send it from there."
        super().__init__(f"It was written or edited on {label}, so it was left alone. {advice}")


def require_unclaimed(crosspost: Crosspost, found: RemotePost) -> None:
    """Refuse what belongs to another post's cross-post."""
    claimants = Crosspost.where(
        Crosspost.account_id == crosspost.account_id,
        Crosspost.remote_id == found.id,
        Crosspost.id != crosspost.id,
        Crosspost.post_id.is_not(None),
    )
    if claimants:
        raise PermanentError(f"{claimants[0].path} has the same URL, and is on {crosspost.account.label} already.")


def require_unedited(crosspost: Crosspost, found: RemotePost, article: Article) -> None:
    """Refuse to write `article` over the owner's edits. What was found is committed first, for the page to show."""
    # If it already holds this text, nothing can be lost.
    if crosspost.edited and not found.holds(article):
        transaction.commit()
        raise EditedThere(crosspost.account.label, can_be_kept=not crosspost.digest)


def record_live(crosspost: Crosspost, found: RemotePost) -> None:
    """Record that readers can see `found`, adopting it if it was made without us."""
    lifecycle.observe(crosspost, found)
    if crosspost.sent is None:
        adopt(crosspost, found)
    lifecycle.go_live(crosspost, found)
    if crosspost.job:
        jobs.dismiss(crosspost.job)
    comparing.compare(crosspost)


def await_confirmation(crosspost: Crosspost, found: RemotePost) -> None:
    """Record that `found` is on its way to readers, and have the poll watch it."""
    lifecycle.observe(crosspost, found)
    lifecycle.await_confirmation(crosspost, found.note)
    assign(crosspost, Confirm(crosspost.id), "Confirm “{}” on {}")


def adopt(crosspost: Crosspost, found: RemotePost) -> None:
    """Take over a published post that was made without us."""
    lifecycle.observe(crosspost, found)
    current = current_article(crosspost)
    if found.article is None or not crosspost.account.can(Ability.UPDATE):
        lifecycle.adopt(crosspost, current, "")  # The platform does not show its text, so it is taken to be current.
    elif current and found.holds(current):
        lifecycle.adopt(crosspost, current, found.fingerprint)
    else:
        lifecycle.adopt(crosspost, found.article, found.fingerprint)


def find_published(crosspost: Crosspost, client: Platform) -> RemotePost:
    """Return the published post that is to be changed. If it is gone, record that and raise."""
    found = client.find(lookup_for(crosspost))
    if found is None or found.state is RemoteState.DRAFT:
        lifecycle.remove(crosspost)
        transaction.commit(crosspost)
        raise PermanentError(crosspost.error)
    return found
