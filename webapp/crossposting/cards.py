"""A post's cards: one for each account, whether or not anything has been sent."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from webapp.content.portable import WrittenImage
from webapp.crossposting import lifecycle
from webapp.crossposting.articles import post_of, preview_for, previewed, refusal_for
from webapp.crossposting.available import Action, available
from webapp.crossposting.relinking import former_url
from webapp.crossposting.traces import unanswered_trace
from webapp.errors import Failure
from webapp.models import Account, Crosspost, Post
from webapp.models.crosspost import Status
from webapp.models.post_image import Placement
from webapp.platforms.base import Ability
from webapp.platforms.signs import Trace

# Converting a longer post for every account would hold up its page, so the page asks for the warnings afterwards.
QUICK_TO_CONVERT = 6000


@dataclass(frozen=True)
class Card:
    crosspost: Crosspost  # A blank one, if nothing has been asked for yet.
    name: str  # The platform, and whose account it is where the post has two there.

    @cached_property
    def actions(self) -> frozenset[Action]:
        return available(self.crosspost)

    @cached_property
    def refusal(self) -> str | None:
        return refusal_for(self.crosspost)

    @cached_property
    def trace(self) -> Trace | None:
        """Where the front matter says that the platform has the post, while nothing here has confirmed that."""
        return unanswered_trace(self.crosspost)

    @property
    def stale_link(self) -> str | None:
        """What to say if the post has moved, and the platform does not let us give the cross-post its new URL."""
        account = self.crosspost.account
        url = None if account.can(Ability.UPDATE) else former_url(self.crosspost)
        if url is None:
            return None
        if account.can(Ability.MIRROR):
            remedy = f"Change its canonical link on {account.label}, which does not let the app do so."
        else:
            remedy = f"{'A mail' if account.can(Ability.MAIL) else 'An announcement'} cannot be changed from here."
        return f"The post has moved, and this still points to {url}. {remedy}"

    @property
    def may_have_warnings(self) -> bool:
        """Whether something is yet to be sent. Warnings about what has gone are of no use."""
        is_to_come = self.crosspost.status in (*lifecycle.IDLE, Status.SCHEDULED, Status.HANDOFF)
        return (is_to_come or self.crosspost.outdated) and not self.refusal

    @property
    def is_quick(self) -> bool:
        return len(post_of(self.crosspost).source.content) <= QUICK_TO_CONVERT

    @cached_property
    def images(self) -> list[tuple[WrittenImage, Placement]]:
        """The blog's own images that the platform would get. This converts the post."""
        try:
            return previewed(self.crosspost).own
        except Failure:
            return []

    @property
    def missing_images(self) -> list[tuple[WrittenImage, Placement]]:
        """Those that a request has stopped at."""
        return [each for each in self.images if each[1].problem] if Action.CHOOSE_IMAGES in self.actions else []

    @property
    def has_unsettled_images(self) -> bool:
        return not all(placement.is_settled for _, placement in self.images)

    def warnings(self) -> list[str]:
        """Convert the post, and return what the platform would not get as it is."""
        try:
            return preview_for(self.crosspost).warnings if self.may_have_warnings else []
        except Failure as error:
            return [str(error)]


def cards(post: Post) -> list[Card]:
    """Return a card for each account that the blog uses, then for each earlier one that has something of this post."""
    stored = {crosspost.account: crosspost for crosspost in Crosspost.where(Crosspost.post_id == post.id)}
    in_use = Account.for_blog(post.blog)
    earlier = [
        account for account, each in stored.items() if account not in in_use and each.status is not Status.UNSENT
    ]
    per_platform = Counter(account.platform for account in [*in_use, *earlier])

    def name_of(account: Account) -> str:
        if per_platform[account.platform] == 1:
            return account.label
        whose = "this blog's account" if account.blog_id else "shared account"
        return f"{account.label} ({account.name}, {whose})"

    return [Card(stored.get(each) or Crosspost.blank(post, each), name_of(each)) for each in [*in_use, *earlier]]
