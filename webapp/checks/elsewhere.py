"""Images that the repository lacks but the site has, as when another repository is served on the same host."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from webapp import http
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.published.image_loading import AT_ONCE, ImageLoader
from webapp.published.trust import is_vouched_for

MAX_ASKED = 200


def on_the_site(blog: Blog, urls: Iterable[str]) -> set[str]:
    """Return those of the URLs that give an image. They must be on the blog's own host."""
    wanted = list(dict.fromkeys(urls))[:MAX_ASKED]
    if not wanted or not is_vouched_for(blog):
        return set()
    typed_site_url = blog.overrides.site_url
    transaction.commit()  # No connection is held while the site is asked.
    with http.Session() as session, ThreadPoolExecutor(AT_ONCE) as pool:
        loader = ImageLoader(session, typed_site_url)
        if loader.load(wanted[0]).is_passing:
            return set()  # The site is down, and would keep the checks waiting.
        return {url for url, loaded in zip(wanted, pool.map(loader.load, wanted), strict=True) if loaded.digest}
