"""What a post's own front matter says of its copies. It holds even when the data folder is new."""

from webapp.crossposting.clients import settings_of
from webapp.crossposting.public import reading_of
from webapp.models import Crosspost
from webapp.platforms.signs import Trace


def traces_for(crosspost: Crosspost) -> list[Trace]:
    """Return the traces of copies on the cross-post's platform, but for those that the owner says are other posts."""
    declared = crosspost.account.platform_class
    if crosspost.post is None or declared.signs is None:
        return []
    found = declared.signs.traces(reading_of(crosspost.post).written, declared(settings_of(crosspost)).home)
    return [trace for trace in found if trace.id not in crosspost.rejected_ids]


def unanswered_trace(crosspost: Crosspost) -> Trace | None:
    """Return the trace that stands between the cross-post and its first send."""
    if crosspost.released or crosspost.announcements or crosspost.doubt_overruled:
        return None
    return next((trace for trace in traces_for(crosspost) if trace.is_sure), None)


def in_words(trace: Trace, label: str) -> str:
    return f"Its front matter says that it is on {label} already ({trace})."
