"""The ticks that the Publish dialog starts with, which are those of the blog's last time."""

from collections.abc import Iterable

from webapp.models import Blog, Post, Rule, Setting
from webapp.models.publication import Purpose
from webapp.publishing.offers import Offer


def usual_delays(post: Post, *, is_new_to_readers: bool) -> dict[int, int]:
    """Return the delay of each account that is usually ticked, by its id. Auto-share's accounts are among them."""
    if post.is_page:
        return {}
    rules = [rule for rule in Rule.of(post.blog) if is_new_to_readers and rule.matches(post)]
    by_rule = {rule.account_id: rule.delay_minutes for rule in rules if rule.account_id}
    return dict(_setting(post.blog).read() or ()) | by_rule


def remember(blog: Blog, offers: Iterable[Offer]) -> None:
    """Keep the ticks for next time. An account that could not be ticked for a first send keeps what it had."""
    usual = dict(_setting(blog).read() or ())
    for offer in offers:
        if offer.is_open and offer.purpose is Purpose.SEND:
            usual.pop(offer.account.id, None)
            usual |= {offer.account.id: offer.pick.delay} if offer.is_ticked else {}
    _setting(blog).write(list(usual.items()))


def _setting(blog: Blog) -> Setting[list[tuple[int, int]]]:
    return Setting(f"usual_shares_{blog.id}", list[tuple[int, int]])
