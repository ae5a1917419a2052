"""What a cross-post is looked for by."""

from datetime import timedelta

from webapp.crossposting.public import canonical_url
from webapp.models import Crosspost, now
from webapp.platforms.values import Lookup, send_key

CLOCK_SLACK = timedelta(hours=1)  # A platform's clock may be behind ours.


def lookup_for(crosspost: Crosspost) -> Lookup:
    url = canonical_url(crosspost.post) if crosspost.post else ""
    first_url = crosspost.first_url or url
    since = crosspost.announcements[-1].followed_at - CLOCK_SLACK if crosspost.announcements else None
    return Lookup(
        # From the URL, so that even a new database finds the campaign that an old one sent.
        key=crosspost.digest_key or send_key(first_url),
        started=crosspost.started_at or now(),
        title=str(crosspost.overrides.get("title", crosspost.title)),
        urls=tuple(filter(None, (first_url, url))),
        remote_id=crosspost.remote_id,
        dated=since or (crosspost.post.published_at if crosspost.post else None),
        since=since,
        remote_url=crosspost.url,
        rejected=tuple(crosspost.rejected_ids),
    )
