"""A post is sent only once its own address answers."""

from urllib.parse import urlsplit

from webapp import http
from webapp.errors import PermanentError, Postponed, Remedy, TransientError
from webapp.messaging import transaction
from webapp.models import Crosspost, now

SHORTEST_WAIT, LONGEST_WAIT = 5, 300


class NotDeployed(PermanentError):
    """The owner can send anyway."""

    remedy = Remedy.SEND_ANYWAY


def wait_for_deploy(crosspost: Crosspost, url: str, patience: float) -> None:
    if crosspost.deployed_url == url:
        return
    site_url = crosspost.blog.site.site_url or ""
    transaction.commit()
    problem = _problem(url, site_url)
    if problem is None:
        crosspost.deployed_url = url
        return
    waited = (now() - (crosspost.send_at or now())).total_seconds()
    if waited >= patience:
        raise NotDeployed(f"The post did not appear on the site, so it was not sent. {problem}")
    if crosspost.claim("scheduled", "queued", "waiting", "sending") and not (crosspost.job and crosspost.job.ends_as):
        crosspost.become("waiting", problem)
    transaction.commit(crosspost)
    raise Postponed(
        min(max(waited / 4, SHORTEST_WAIT), LONGEST_WAIT),
        f"Waiting for the site to deploy. {problem}",
        Remedy.SEND_ANYWAY,
    )


def _problem(url: str, site_url: str) -> str | None:
    # The owner vouches for the site's own host. A header can name any other, so that must be public.
    elsewhere = urlsplit(url).netloc != urlsplit(site_url).netloc
    try:
        reply = http.request("GET", url, public_only=elsewhere, timeout=min(10, http.TIMEOUT))
    except TransientError as error:
        return str(error)
    except PermanentError as error:
        raise NotDeployed(f"{url} cannot be checked. {error}") from None
    if reply.status_code in (401, 403, 429):
        return f"{url} answers {reply.status_code}; the site may be turning robots away."
    if not reply.is_success:
        return f"{url} answers {reply.status_code}."
    if reply.url.path.rstrip("/") == urlsplit(site_url).path.rstrip("/") != urlsplit(url).path.rstrip("/"):
        return f"{url} leads to the home page."
    return None
