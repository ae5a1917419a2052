"""A post is sent only once its own URL shows it."""

from webapp.crossposting import lifecycle
from webapp.crossposting.articles import links_of, post_of
from webapp.errors import PermanentError, Postponed, Remedy
from webapp.http import PrivateHost
from webapp.messaging import transaction
from webapp.models import Crosspost, now
from webapp.published.live_page import IF_PRIVATE, problem_with

SHORTEST_WAIT, LONGEST_WAIT = 5, 300


class NotDeployed(PermanentError):
    """The owner can send anyway."""

    remedy = Remedy.SEND_ANYWAY


def wait_for_deploy(crosspost: Crosspost, url: str, patience: float) -> None:
    if crosspost.deployed_url == url:
        return
    problem = _problem(crosspost, url)
    if problem is None:
        lifecycle.accept_url(crosspost, url)
        return
    waited = (now() - (crosspost.send_at or now())).total_seconds()
    if waited >= patience:
        what = "One of its posts" if crosspost.digest else "The post"
        raise NotDeployed(f"{what} did not appear on the site, so it was not sent. {problem}")
    lifecycle.wait_for_site(crosspost, problem)
    transaction.commit(crosspost)
    raise Postponed(
        min(max(waited / 4, SHORTEST_WAIT), LONGEST_WAIT),
        f"Waiting for the site to deploy. {problem}",
        Remedy.SEND_ANYWAY,
    )


def _problem(crosspost: Crosspost, url: str) -> str | None:
    links = links_of(crosspost) if crosspost.digest else {url: post_of(crosspost)}
    accepted = (crosspost.deployed_url or "").split()  # A digest may have lost a post since.
    pages = [(link, post.title, post.source.body) for link, post in links.items() if link not in accepted]
    typed_site_url = crosspost.blog.overrides.site_url
    transaction.commit()  # No connection is held while the site is asked.
    return next(filter(None, (_problem_with(*page, typed_site_url) for page in pages)), None)


def _problem_with(url: str, title: str, body: str, typed_site_url: str) -> str | None:
    try:
        return problem_with(url, title, body, typed_site_url)
    except PrivateHost as error:
        raise NotDeployed(f"{url} cannot be checked. {error} {IF_PRIVATE}") from None
    except PermanentError as error:
        raise NotDeployed(f"{url} cannot be checked. {error}") from None
