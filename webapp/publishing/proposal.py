"""What the Publish dialog proposes for a post, given the owner's choices, and carrying that out."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property

from webapp.content.comparison import Comparison, compare
from webapp.crossposting import approvals
from webapp.editing import pasted
from webapp.editing.edit import Edit
from webapp.errors import PermanentError
from webapp.installation.times import future_time, owners_zone
from webapp.models import Account, Blog, Crosspost, Post, Publication
from webapp.models.crosspost import Status
from webapp.models.publication import UNDER_WAY, Aim, Purpose, Share, Stage
from webapp.platforms.values import short_hash
from webapp.publishing import actions, listing, planning, sharing, usual
from webapp.publishing.offers import Offer, Pick


class Wish(StrEnum):
    """What the link that opened the dialog asked for. The values appear in its URL."""

    ANY = ""
    SHARE = "share"  # The post as it is committed, whatever has been typed since.
    AGAIN = "again"
    UNPUBLISH = "unpublish"


class Mode(StrEnum):
    PUBLISH = "publish"
    UPDATE = "update"
    SHARE = "share"
    UNPUBLISH = "unpublish"
    FOLLOW = "follow"  # It is on its way to the site, so there is nothing to choose.


AIMS = {Mode.PUBLISH: Aim.PUBLISH, Mode.UPDATE: Aim.UPDATE, Mode.UNPUBLISH: Aim.UNPUBLISH}


@dataclass(frozen=True)
class Opening:
    """How the dialog was opened."""

    wish: Wish = Wish.ANY
    account_id: int | None = None  # The one account to start with ticked.
    at: str = ""


@dataclass(frozen=True)
class Choices:
    at: str | None = None  # As typed, on the owner's clock. None is now.
    date: str = ""  # The post's own, as typed. Empty is the moment of publishing.
    picks: Mapping[int, Pick] = field(default_factory=dict)  # By account id.
    may_break: bool = False


class Proposal:
    """One showing of the dialog. Without `choices` it starts from what is scheduled, or else from what is usual."""

    def __init__(self, blog: Blog, path: str, opening: Opening, choices: Choices | None = None) -> None:
        self.blog = blog
        self.opening = opening
        self.edit = Edit.open(blog, path)
        self.publication = listing.latest_for(self.edit.post, self.edit.autosave)
        self.mode = self._mode()
        self._is_untouched = choices is None
        self.choices = choices or self._first_choices()
        self.at, self.time_problem = self._time()
        aim = AIMS.get(self.mode)
        self.plan = planning.plan_for(self.edit, aim, self.at, self.choices.date) if aim else None

    @property
    def has_changes(self) -> bool:
        """Whether something has been typed and not committed."""
        return self.edit.fields != self.edit.base.fields

    @property
    def scheduled(self) -> Publication | None:
        """The publication that confirming would rewrite."""
        return self._unfinished if self._unfinished and self._unfinished.stage is Stage.SCHEDULED else None

    @cached_property
    def post(self) -> Post | None:
        """The post as readers will get it. None if that cannot be told, for the reason in `problem`."""
        plan = self.plan
        if plan is None or self.mode is Mode.UNPUBLISH:
            return self.edit.post
        if plan.problem:  # If only the time or the date is at fault, the other choices can still be made.
            plan = planning.plan_for(self.edit, plan.aim, None, "")
        return None if plan.problem else sharing.planned_post(plan)

    @property
    def title(self) -> str:
        return self.post.title if self.post else self.edit.fields.title or self.edit.path

    @cached_property
    def offers(self) -> list[Offer]:
        post = self.post
        if post is None or self.mode in (Mode.UNPUBLISH, Mode.FOLLOW):
            return []
        picks, changes = self.choices.picks, self.mode is not Mode.SHARE
        offers = [
            Offer(post, Crosspost.find_or_blank(post, account), self.at, changes, picks.get(account.id, Pick()))
            for account in self._accounts()
        ]
        if self._is_untouched:
            delays = usual.usual_delays(post, is_new_to_readers=self.mode is Mode.PUBLISH and not self._was_public)
            for offer in offers:
                offer.pick = self._first_pick(offer, delays)
        return offers

    @property
    def ticked(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.is_ticked]

    @cached_property
    def elsewhere(self) -> list[Crosspost]:
        """The post's cross-posts, for saying what unpublishing leaves."""
        post = self.edit.post
        return Crosspost.where(Crosspost.post_id == post.id, Crosspost.status != Status.UNSENT) if post else []

    def findings(self) -> list[str]:
        from webapp.checks.one_post import check_post  # Its parsers are slow to import.

        if self.post is None or self.mode in (Mode.UNPUBLISH, Mode.FOLLOW):
            return []
        autosave = self.edit.autosave if self.plan else None
        waiting = pasted.used_in(autosave, self.post.source.text).values() if autosave else ()
        return check_post(self.post, {image.reference for image in waiting})

    def changes(self) -> Comparison | None:
        """Return what an update would change for readers."""
        if self.mode is not Mode.UPDATE or self.post is None:
            return None
        return compare(self.edit.current.text, self.post.source.text, self.edit.site.dialect)

    def lapse(self, offer: Offer) -> str | None:
        """Return why a mail that was ticked earlier would not go unless it is confirmed anew."""
        share = self._earlier_share(offer)
        if share is None or not offer.mails:
            return None
        if share.approval is None:
            return "You have not approved the mail for this time."
        crosspost = sharing.as_overridden(offer.post, offer.account, share.overrides or {})
        return approvals.lapse_ahead(crosspost, share.approval)

    @property
    def problem(self) -> str | None:
        """Why it cannot be confirmed as it stands."""
        if self.mode is Mode.FOLLOW:
            return "It is already on its way to the site."
        if reason := self.time_problem or (self.plan and (self.plan.problem or self.plan.urls.refusal)):
            return reason
        for offer in self.ticked:
            if offer.is_too_long:
                used, limit = offer.length.used, offer.length.limit
                return f"The text for {offer.account.label} has {used:,} characters, and the limit is {limit:,}."
        if self.mode is Mode.SHARE and not self.ticked:
            return (
                "Choose where to share it."
                if any(each.is_open for each in self.offers)
                else "No account can take it now."
            )
        return None

    @property
    def version(self) -> str:
        """A hash of all that the dialog shows and the owner does not choose in it."""
        earlier = self.publication and [self.publication.id, self.publication.stage, str(self.publication.due_at)]
        # Sharing goes by what is sent, so a link that is written back meanwhile changes nothing.
        shared = [offer.stored.version for offer in self.offers]
        text = [self.edit.current.text, asdict(self.edit.fields)] if self.plan else shared
        return short_hash([self.mode, text, earlier, [offer.version for offer in self.offers]])

    def confirm(self) -> Publication | None:
        """Ask for all that was shown, in the current transaction. Sharing a live post makes no publication."""
        if self.problem:
            raise PermanentError(self.problem)
        asked = [offer for offer in self.ticked if not offer.is_automatic]
        shares = [offer.share() for offer in asked]
        if self.mode in (Mode.PUBLISH, Mode.SHARE) and self.opening.account_id is None and not self._is_page:
            usual.remember(self.blog, self.offers)
        if self.mode is Mode.SHARE:
            for offer, share in zip(asked, shares, strict=True):
                sharing.start(offer.post, share, offer.due if self.at or offer.pick.delay else None)
            return None
        return actions.ask(
            self.blog,
            self.edit.path,
            aim=AIMS[self.mode],
            at=self.at,
            date=self.choices.date,
            shares=shares,
            declined=[offer.account.id for offer in self.offers if offer.is_open and not offer.is_ticked],
            may_break=self.choices.may_break,
        )

    def _mode(self) -> Mode:
        post, wish = self.edit.post, self.opening.wish
        stage = self.publication.stage if self.publication else None
        if stage is Stage.COMMITTING:
            return Mode.FOLLOW
        if post is None or post.draft:
            return Mode.PUBLISH
        if wish is Wish.UNPUBLISH:
            return Mode.UNPUBLISH
        if wish is not Wish.ANY or self.opening.account_id:
            return Mode.SHARE
        if self.has_changes:
            return Mode.UPDATE
        if stage in UNDER_WAY:
            return Mode.FOLLOW
        return Mode.PUBLISH if post.is_future else Mode.SHARE

    def _accounts(self) -> list[Account]:
        """Return the blog's accounts, and one that it no longer uses if the dialog was opened for that."""
        in_use = Account.for_blog(self.blog)
        former = [each.account for each in self.elsewhere if each.account_id == self.opening.account_id]
        return list(dict.fromkeys(in_use + former))

    def _time(self) -> tuple[datetime | None, str | None]:
        if self.choices.at is None or self.mode in (Mode.UNPUBLISH, Mode.FOLLOW):
            return None, None
        try:
            return future_time(self.choices.at, owners_zone()), None
        except PermanentError as error:
            return None, str(error)

    def _first_choices(self) -> Choices:
        post, due = self.edit.post, self.scheduled.due_at if self.scheduled else None
        if self.mode is Mode.SHARE and post and post.published_at and post.is_future:
            due = post.published_at + timedelta(seconds=59)  # The field has no seconds.
        typed = f"{due.astimezone(owners_zone()):%Y-%m-%dT%H:%M}" if due else None
        return Choices(self.opening.at or typed, self._unfinished.date if self._unfinished else "")

    def _first_pick(self, offer: Offer, usual_delays: Mapping[int, int]) -> Pick:
        if self.opening.account_id:
            is_meant = offer.purpose is not Purpose.AGAIN or self.opening.wish is Wish.AGAIN
            return Pick(is_meant and offer.account.id == self.opening.account_id)
        if share := self._earlier_share(offer):
            return Pick(True, str((share.overrides or {}).get(offer.text_field, "")), share.delay_minutes)
        if self._unfinished:
            return Pick()
        if offer.purpose is Purpose.SEND and self.mode is not Mode.UPDATE:  # Mending a typo mails no one.
            return Pick(offer.account.id in usual_delays, delay=usual_delays.get(offer.account.id, 0))
        return Pick(offer.purpose is Purpose.UPDATE and self.mode is not Mode.SHARE)

    def _earlier_share(self, offer: Offer) -> Share | None:
        shares = self._unfinished.shares if self._unfinished else []
        return next(
            (each for each in shares if (each.account_id, each.purpose) == (offer.account.id, offer.purpose)), None
        )

    @property
    def _unfinished(self) -> Publication | None:
        """The publication that has yet to reach the blog's branch. Its choices are the ones to start from."""
        publication = self.publication
        if publication is None or publication.committed_at or publication.stage is Stage.CANCELLED:
            return None
        return publication if publication.aim is AIMS.get(self.mode) else None

    @property
    def _was_public(self) -> bool:
        return self.edit.post is not None and self.edit.post.was_public

    @property
    def _is_page(self) -> bool:
        return self.post is not None and self.post.is_page
