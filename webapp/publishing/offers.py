"""What the Publish dialog offers for each account, and what the owner has chosen there."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from webapp.crossposting import approvals, articles, lifecycle, traces
from webapp.crossposting.clients import client_for, settings_of
from webapp.errors import Failure
from webapp.models import Account, Crosspost, Post, now
from webapp.models.crosspost import Status
from webapp.models.publication import Purpose, Share
from webapp.platforms.announcement import as_link
from webapp.platforms.base import Ability
from webapp.platforms.signs import Trace
from webapp.platforms.values import Length, Value
from webapp.publishing.sharing import as_overridden

DELAYS = (0, 15, 60, 180, 360, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)  # Minutes.


@dataclass(frozen=True)
class Pick:
    """What the owner has chosen for one account."""

    ticked: bool = False
    text: str = ""  # The announcement or the title. Empty leaves it as it is.
    delay: int = 0  # Minutes.


@dataclass
class Offer:
    post: Post  # As it will be when it is shared.
    stored: Crosspost  # As it is now: a blank one, if nothing has been asked for yet.
    at: datetime | None  # When the post is published or, if it is live, shared.
    post_changes: bool  # Whether a commit comes first.
    pick: Pick

    @property
    def account(self) -> Account:
        return self.stored.account

    @property
    def announces(self) -> bool:
        return self.account.platform_class.announces()

    @property
    def mails(self) -> bool:
        return self.account.can(Ability.MAIL)

    @cached_property
    def purpose(self) -> Purpose | None:
        """What a tick would do, going by the cross-post's status. None if there is nothing to do."""
        stored = self.stored
        if stored.status in lifecycle.IDLE:
            return None if stored.released else Purpose.SEND  # Retry finds out whether readers have it.
        if stored.status in (Status.REMOVED, Status.UNCONFIRMED):
            return Purpose.AGAIN
        if stored.status is not Status.PUBLISHED:
            return None
        if self.announces:
            return Purpose.AGAIN
        is_behind = self.post_changes or stored.outdated or bool(stored.error)
        return Purpose.UPDATE if is_behind and self.account.can(Ability.UPDATE) else None

    @cached_property
    def obstacle(self) -> str | None:
        """Why it cannot be ticked, though there is something to do."""
        stored, label = self.stored, self.account.label
        if self.purpose is None:
            return None
        would_overwrite = self.purpose is Purpose.UPDATE and (stored.edited or stored.adopted)
        is_another_mail = self.purpose is Purpose.SEND and self.mails and stored.edited  # Than the dialog shows.
        if would_overwrite or is_another_mail:
            return f"It was written or edited on {label}. Look at the difference first."
        if self.mails and not approvals.has_audience(self.account, approvals.chosen_lists(self._as_it_is)):
            return "No list is chosen. Choose one in the account's settings."
        return articles.refusal_for(self._as_it_is, self.due)

    @cached_property
    def trace(self) -> Trace | None:
        """Where the front matter says that the platform has the post already."""
        return traces.unanswered_trace(self.stored) if self.purpose is Purpose.SEND else None

    @property
    def is_open(self) -> bool:
        return self.purpose is not None and not self.obstacle

    @property
    def is_automatic(self) -> bool:
        """Whether the account takes over the change by itself, with or without a tick."""
        return self.is_open and self.purpose is Purpose.UPDATE and self.post_changes and self.account.updates_itself

    @property
    def is_ticked(self) -> bool:
        return self.is_open and (self.pick.ticked or self.is_automatic)

    @property
    def due(self) -> datetime:
        return (self.at or now()) + timedelta(minutes=self.pick.delay)

    @cached_property
    def is_by_hand(self) -> bool:
        try:
            return client_for(self.account).hand_off is not None
        except Failure:  # Its secrets cannot be read, which the send will say.
            return False

    @property
    def readers(self) -> int | None:
        """How many it may reach, as last counted. None if that is not known."""
        return self.account.platform_class(settings_of(self._as_it_is)).known_readers

    @property
    def audience(self) -> str:
        return approvals.name_audience(self.account, approvals.chosen_lists(self._as_it_is))

    @property
    def text_field(self) -> str:
        return "text" if self.announces else "title"

    @cached_property
    def usual_text(self) -> str:
        """The text that goes out unless it is changed here. The URL stays a mark, since publishing may change it."""
        if not self.announces:
            return str(self._as_it_is.overrides.get("title", " ".join(self.post.title.split())))
        article = articles.fresh_preview(self._as_it_is).article
        return article.body.replace(as_link(article.canonical_url), "{url}")

    @property
    def text(self) -> str:
        return self.pick.text or self.usual_text

    @cached_property
    def length(self) -> Length:
        return articles.length_of(self._with({self.text_field: self.text}))

    @property
    def is_too_long(self) -> bool:
        """Whether the owner's own words are over the limit. A post's long title only gets the platform's warning."""
        return self.is_ticked and bool(self._changes) and self.length.is_over

    def warnings(self) -> list[str]:
        """Convert the post, and return what the platform would not get as it is."""
        try:
            return articles.fresh_preview(self._with(self._changes)).article.warnings
        except Failure as error:
            return [str(error)]

    @property
    def version(self) -> list[object]:
        """All that must be as it was shown, besides the post, for a tick to mean the same."""
        words = approvals.words_of(self._as_it_is) if self.mails else ""
        return [self.account.id, self.purpose, str(self._follows), words]

    def share(self) -> Share:
        """Return the tick as a share. For a mail, that holds the owner's yes."""
        assert self.purpose
        approval = approvals.give_ahead(self._with(self._changes), self.due) if self.mails else None
        return Share(self.account.id, self._changes or None, self.pick.delay, approval, self.purpose, self._follows)

    @property
    def _follows(self) -> datetime | None:
        return self.stored.status_at if self.purpose is Purpose.AGAIN else None

    @property
    def _changes(self) -> dict[str, Value]:
        if self.text == self.usual_text:
            return {}
        is_posts_own = not self.announces and self.text == self.post.title
        return {self.text_field: "" if is_posts_own else self.text}

    @cached_property
    def _as_it_is(self) -> Crosspost:
        return self._with({})

    def _with(self, changes: dict[str, Value]) -> Crosspost:
        return as_overridden(self.post, self.account, changes)
