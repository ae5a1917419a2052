"""Telling whether a URL shows a post. A 200 is not enough: some hosts give their home page for any URL."""

from urllib.parse import urlsplit

from webapp import http
from webapp.errors import TransientError
from webapp.platforms.values import url_key
from webapp.published.page import Page

TIMEOUT = 10
MISSING_PAGE = "blog-manager-no-such-page"
REFUSALS = (401, 403, 429)
IF_PRIVATE = "If that is your site, type it as the site URL in the blog's settings."


def problem_with(url: str, title: str, body: str, typed_site_url: str) -> str | None:
    """Return why `url` does not show this post, or None if it does."""
    found = page_of(url, title, body, typed_site_url)
    return None if isinstance(found, Page) else found


def page_of(url: str, title: str, body: str, typed_site_url: str) -> Page | str:
    """Return the page at `url` if it shows this post, and otherwise why it does not."""
    try:
        page = fetch(url, typed_site_url)
        if isinstance(page, int):
            return answered(url, page)
        return why_not_shown(page, url, title, body, typed_site_url) or page
    except TransientError as error:
        return str(error)


def why_not_shown(page: Page, url: str, title: str, body: str, typed_site_url: str) -> str | None:
    """Return why the page that came for `url` does not show this post, or None if it does. It may ask the site more."""
    if problem := mismatch(page, url, title, body):
        return problem
    # A home page may well list the post, or hold all of it.
    missing = None if page.claims(url) else fetch(missing_beside(url), typed_site_url)
    if isinstance(missing, Page) and page.stands_in_like(missing, url):
        return f"{url} shows the page that the site gives for any URL."
    return None


def fetch(url: str, typed_site_url: str) -> Page | int:
    """Return the page, or the status with which it was refused.

    The URL comes from the repository, so it may be private only on the host of a site URL that the owner typed.
    """
    reply = http.request("GET", url, public_only=True, typed_url=typed_site_url, timeout=min(TIMEOUT, http.TIMEOUT))
    return Page.of(reply) if reply.is_success else reply.status_code


def mismatch(page: Page, url: str, title: str, body: str) -> str | None:
    """Return why the page that came for `url` is not this post's, or None if it may be."""
    if leads_up(url, page):
        return f"{url} leads to the home page, or to a list of posts."
    if not page.has_title(title) and not page.has_opening(body):
        return f"{url} shows another page, without this post's title or text."
    return None


def leads_up(url: str, page: Page) -> bool:
    """Say whether `url` was redirected to a folder that holds it."""
    return url_key(url).startswith(url_key(page.url).rstrip("/") + "/") and not page.is_at(url)


def answered(url: str, status: int) -> str:
    return f"{url} answers {status}{'; the site may be turning robots away' if status in REFUSALS else ''}."


def missing_beside(url: str) -> str:
    """Return a URL in the same folder at which no site has a page."""
    parts = urlsplit(url)
    folder = parts.path.removesuffix("index.html").rstrip("/").rpartition("/")[0]
    return f"{parts.scheme}://{parts.netloc}{folder}/{MISSING_PAGE}/"
