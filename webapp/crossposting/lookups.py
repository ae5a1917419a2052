"""What a cross-post is looked for by."""

from webapp.crossposting.articles import canonical_url
from webapp.models import Crosspost, now
from webapp.platforms.values import Lookup, send_key


def lookup_for(crosspost: Crosspost) -> Lookup:
    url = canonical_url(crosspost.post) if crosspost.post else ""
    first_url = crosspost.first_url or url
    return Lookup(
        # From the URL, so that even a new database finds the campaign that an old one sent.
        key=send_key(first_url),
        started=crosspost.started_at or now(),
        title=str(crosspost.overrides.get("title", crosspost.title)),
        urls=tuple(filter(None, (first_url, url))),
        remote_id=crosspost.remote_id,
        dated=crosspost.post.published_at if crosspost.post else None,
        remote_url=crosspost.url,
        rejected=tuple(crosspost.rejected_ids),
    )
