"""How one feature hears of another's work without either importing the other.

`tasks/listeners.py` lists who hears what. A listener runs inside the sender's transaction and does not commit, so what
it adds is saved with the sender's work or not at all.
"""

from dataclasses import dataclass, field

from blinker import Signal


@dataclass
class PostChanges:
    """The posts and pages that a sync touched, by id. A moved one counts as changed; a removed one still has a row."""

    added: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    # Those among `changed` that had been removed and are back, with their cross-posts and autosaves.
    restored: list[int] = field(default_factory=list)
    # Those among `added` and `changed` that are posts now, and were pages or left out before.
    promoted: list[int] = field(default_factory=list)
    # True for a first sync, changed settings or a rewritten history: what looks new may not be.
    baseline: bool = False


posts_changed = Signal()  # (blog, changes=PostChanges), once for each batch of a sync
removing_blog = Signal()  # (blog), while its rows are still there
drafts_changed = Signal()  # (commit, drafts={post's id: is a draft now}), for a bulk change
build_changed = Signal()  # (build), when its state has changed
job_given_up = Signal()  # (job), when it has failed for good
