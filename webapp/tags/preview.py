"""Show what a change to tags would do, from the index alone."""

from dataclasses import dataclass, field

from webapp.blogs.change import Change
from webapp.content.diff import diff_lines
from webapp.jobs.outcomes import Outcomes
from webapp.tags.plan import TagPlan

ALWAYS_TRIED = 100  # So few posts are all tried, shown or not, to name each that cannot be changed.


@dataclass
class TagPreview:
    changed: set[int]  # The posts that would change.
    diffs: dict[str, list[str]] = field(default_factory=dict)
    written: dict[str, bytes] = field(default_factory=dict)  # The new file of each post that was tried.
    untried: int = 0  # How many are counted as changed on the index's word.
    outcomes: Outcomes = field(default_factory=Outcomes)


def preview(plan: TagPlan, shown: slice = slice(None)) -> TagPreview:
    """Return diffs for the `shown` part of the posts. Others are tried only if the index cannot tell their fate."""
    wanted = set(plan.post_ids[shown])
    if plan.may_move_urls or len(plan.steps) > 1 or len(plan.post_ids) <= ALWAYS_TRIED:
        tried = plan.post_ids
    else:
        tried = [post_id for post_id in plan.post_ids if post_id in wanted or post_id in plan.unreadable]
    result = TagPreview(set(plan.post_ids), untried=len(plan.post_ids) - len(tried))
    for post in plan.posts(tried):
        content = post.content
        with result.outcomes.post(post.path):
            content = plan.apply(post)
        if content == post.content:
            result.changed.remove(post.id)
            continue
        result.written[post.path] = content
        if post.id in wanted:
            result.diffs[post.path] = diff_lines(post.content.decode(), content.decode())
    return result


def fill_in(change: Change, plan: TagPlan, tried: TagPreview, keeps_pages: bool) -> None:
    """Make `change` what the plan's commit would be, as far as URLs go."""
    change.outcomes = tried.outcomes
    change.written |= tried.written
    plan.tell_of_urls(change, keeps_pages)
