"""How one feature hears of another's work without either importing the other."""

from collections.abc import Callable
from dataclasses import dataclass, field

from blinker import Signal


@dataclass
class PostChanges:
    """Ids of posts. A moved post keeps its id and counts as changed; a removed one still has its row."""

    added: list[int] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    # True for a first scan, changed settings or a rewritten history: what looks new may not be.
    baseline: bool = False


# Receivers run inside the sender's transaction, so what they add is saved with it or not at all. They do not commit.
posts_changed = Signal()  # (blog, changes=PostChanges), once for each batch of a scan
job_given_up = Signal()  # (job), when it has failed for good

chores: list[tuple[float, Callable[[], None]]] = []


def every(seconds: float) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Have the clock call a quick function that looks at the database and asks for jobs.

    Each machine's clock calls it, one at a time and at once after a start, so it goes by the times stored in rows.
    """

    def register(chore: Callable[[], None]) -> Callable[[], None]:
        chores.append((seconds, chore))
        return chore

    return register
