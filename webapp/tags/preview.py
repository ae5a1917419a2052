"""What a commit would do, worked out from the index."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from webapp.content.diff import diff_lines
from webapp.jobs.outcomes import Outcomes
from webapp.models import Blog
from webapp.tags.operation import Operation
from webapp.tags.plan import Plan


@dataclass
class Preview:
    posts: int = 0  # How many would change.
    diffs: dict[str, list[str]] = field(default_factory=dict)
    moves: list[tuple[str, str | None, str]] = field(default_factory=list)  # Path, and address before and after.
    outcomes: Outcomes = field(default_factory=Outcomes)

    @property
    def failures(self) -> dict[str, str]:
        return {path: reason for path, reason in self.outcomes.by_path.items() if reason}


def preview(blog: Blog, operations: Sequence[Operation], shown: slice = slice(None)) -> Preview:
    """Diffs for the `shown` part of the posts. The rest are only tried if the index cannot tell what they will do."""
    plan = Plan(blog, operations)
    plan.require_posts()
    result, wanted = Preview(posts=len(plan.post_ids)), set(plan.post_ids[shown])
    for post in plan.targets(None if plan.may_move_posts or len(operations) > 1 else plan.post_ids[shown]):
        content = post.content
        with result.outcomes.post(post.path):
            content = plan.apply(post)
        if content == post.content:
            result.posts -= 1
            continue
        if address := plan.new_address(post, content):
            result.moves.append((post.path, post.url_path, address))
        if post.id in wanted:
            result.diffs[post.path] = diff_lines(post.content.decode(), content.decode())
    return result
