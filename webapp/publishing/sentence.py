"""The sentence that the Publish dialog ends in: what will happen, when, and to how many readers."""

from urllib.parse import urlsplit

from webapp.installation.times import spell
from webapp.models.publication import Purpose
from webapp.publishing.offers import Offer
from webapp.publishing.proposal import Mode, Proposal
from webapp.wording import counted, listed

DONE_TO_IT = {Mode.PUBLISH: "published on", Mode.UPDATE: "updated on", Mode.UNPUBLISH: "taken off"}


def sentence(proposal: Proposal) -> str:
    subject, ticked = f"“{proposal.title}” will be", proposal.ticked
    when = f"on {spell(proposal.at)}" if proposal.at else "now"
    sharing = listed([_clause(offer) for offer in sorted(ticked, key=lambda offer: offer.pick.delay)])
    if proposal.mode is Mode.SHARE:
        if any(offer.pick.delay for offer in ticked):
            return f"Starting {when}, {subject} {sharing}{_reach(ticked)}."
        return f"{subject} {sharing} {when}{_reach(ticked)}."
    url = proposal.post.url if proposal.post else None
    on_the_site = f"{DONE_TO_IT[proposal.mode]} {urlsplit(url).netloc if url else proposal.blog.name}"
    if proposal.blog.opens_pull_requests:
        first = f"{subject} put in a pull request {when}, and {on_the_site} once that is merged"
    else:
        first = f"{subject} {on_the_site} {when}"
    if proposal.mode is Mode.UNPUBLISH:
        out = [each.account.label for each in proposal.elsewhere if each.may_be_out]
        return f"{first}, and kept as a draft" + (f"; what went out on {listed(out)} stays." if out else ".")
    if not ticked:
        return f"{first}, and {'shared' if proposal.mode is Mode.PUBLISH else 'changed'} nowhere else."
    return f"{first}; once that is live, it will be {sharing}{_reach(ticked)}."


def button(proposal: Proposal) -> str:
    """Return the words of the button that confirms."""
    mails = any(offer.mails for offer in proposal.ticked)
    if proposal.mode is Mode.UNPUBLISH:
        return "Unpublish"
    if proposal.choices.at is not None:
        return "Save the schedule" if proposal.scheduled else "Schedule"
    is_update = proposal.ticked and all(offer.purpose is Purpose.UPDATE for offer in proposal.ticked)
    if proposal.mode is Mode.SHARE:
        return "Update now" if is_update else "Share and mail now" if mails else "Share now"
    verb = "Publish" if proposal.mode is Mode.PUBLISH else "Update"
    return f"{verb} and mail now" if mails else f"{verb} now"


def spell_delay(minutes: int) -> str:
    """Return words such as "3 hours later"."""
    size, unit = next(each for each in ((24 * 60, "day"), (60, "hour"), (1, "minute")) if minutes % each[0] == 0)
    return f"{counted(minutes // size, unit)} later"


def _clause(offer: Offer) -> str:
    label, again = offer.account.label, " again" if offer.purpose is Purpose.AGAIN else ""
    if offer.purpose is Purpose.UPDATE:
        clause = f"updated on {label}"
    elif offer.mails:
        clause = f"mailed{again} to {offer.audience}"
    elif offer.is_by_hand:
        clause = f"prepared for you to carry to {label}"
    else:
        clause = f"{'announced' if offer.announces else 'shared'}{again} on {label}"
    return f"{clause} {spell_delay(offer.pick.delay)}" if offer.pick.delay else clause


def _reach(ticked: list[Offer]) -> str:
    reaching = [offer for offer in ticked if offer.purpose is not Purpose.UPDATE and not offer.is_by_hand]
    known = [readers for offer in reaching if (readers := offer.readers) is not None]
    unknown = listed([offer.account.label for offer in reaching if offer.readers is None])
    if not known:
        return ", reaching an unknown number of readers" if unknown else ""
    besides = f", and an unknown number on {unknown}" if unknown else ""
    return f", reaching up to {counted(sum(known), 'reader')} at the last count{besides}"
