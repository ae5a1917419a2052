"""Following one announcement with another. The earlier one stays on the platform, and on record."""

from webapp.crossposting.lifecycle.findings import forget_remote, set_aside
from webapp.crossposting.lifecycle.table import Event, move
from webapp.models import Crosspost, now
from webapp.models.crosspost import Announcement


def file_announcement(crosspost: Crosspost) -> None:
    """Put the published announcement on record, to make way for the next. No later look takes it for that one."""
    move(crosspost, Event.ANNOUNCE_AGAIN, entry="You chose to announce it again.")
    earlier = Announcement(
        crosspost.remote_id, crosspost.url, crosspost.published_at, crosspost.sent, crosspost.results, now()
    )
    crosspost.announcements = [*crosspost.announcements, earlier]
    set_aside(crosspost)


def reinstate_announcement(crosspost: Crosspost) -> None:
    """Go back to the earlier announcement. Left unsent, the cross-post would be sent by the next batch or command."""
    move(crosspost, Event.GO_LIVE, entry="Announcing it again was cancelled.")
    forget_remote(crosspost)
    *crosspost.announcements, earlier = crosspost.announcements
    crosspost.rejected_ids = [each for each in crosspost.rejected_ids if each != earlier.remote_id]
    crosspost.remote_id = earlier.remote_id
    crosspost.url = earlier.url
    crosspost.published_at = earlier.published_at
    crosspost.sent = earlier.sent
    crosspost.results = earlier.results
    crosspost.released = True
