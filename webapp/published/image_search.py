"""Finding the real URL of each image of a post: on its published page, or by a rule, and then only if it loads."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urljoin

from webapp import http
from webapp.content.portable import WrittenImage
from webapp.errors import Failure, PermanentError
from webapp.models.post_image import ImageSource, Placement
from webapp.published import live_page
from webapp.published.image_loading import AT_ONCE, ImageLoader
from webapp.published.image_matching import has_lost_name, has_name_of, is_at, match
from webapp.published.page import Page
from webapp.published.page_images import ShownImage, shown_images, social_images

MAX_IMAGES = 500
MAX_TRIES = 6  # URLs, for one image.


@dataclass(frozen=True)
class ImageQuery:
    """A post, as far as finding its images needs it."""

    url: str
    site_url: str
    typed_site_url: str
    title: str
    body: str
    in_body: Sequence[WrittenImage]  # All of them, since those on other hosts show the order too.
    wanted: Sequence[WrittenImage]
    cover: WrittenImage | None
    known: Mapping[str, Placement]  # By reference.


def search(query: ImageQuery) -> dict[str, Placement]:
    """Return what is known of each wanted image after a look at the site, by its reference."""
    if len(query.wanted) > MAX_IMAGES:
        raise PermanentError(f"This post has more than the limit of {MAX_IMAGES} images of its own.")
    with http.Session() as session:
        finder = _Finder(query, ImageLoader(session, query.typed_site_url))
        pool = ThreadPoolExecutor(AT_ONCE)
        try:
            return {placement.reference: placement for placement in pool.map(finder.place, query.wanted)}
        finally:
            pool.shutdown(cancel_futures=True)


class _Finder:
    def __init__(self, query: ImageQuery, loader: ImageLoader) -> None:
        self.query = query
        self.loader = loader
        page, self.page_problem = _page_of(query)
        self.shown = shown_images(page) if page else []
        self.social = social_images(page) if page else []
        present = {image.reference for image in (*query.in_body, *query.wanted)}
        self.former = {each.url for each in query.known.values() if each.reference not in present}
        self.matches = match(query.in_body, self.shown, self.former)

    def place(self, image: WrittenImage) -> Placement:
        known = self.query.known.get(image.reference) or Placement(image.reference)
        if known.source is ImageSource.LEFT_OUT:
            return known
        before = self.loader.load(known.url) if known.url else None
        if before and known.source is ImageSource.OWNER:
            return known.having("" if before.is_refused else before.problem)
        if before and (before.is_passing or before.is_refused) and known.source is ImageSource.SITE:
            return known
        if before and before.checksum and known.url == image.url:
            return Placement(image.reference, known.url)  # Whatever replaces the file gets this URL too.
        problems = []
        for url in list(dict.fromkeys(self._candidates(image)))[:MAX_TRIES]:
            loaded = self.loader.load(url)
            if loaded.checksum:
                # Some builds rename every file each time. That must not make cross-posts outdated.
                return Placement(image.reference, known.url if before and before.checksum == loaded.checksum else url)
            problems.append(loaded.problem)
        if before and before.checksum and known.source is ImageSource.SITE:
            return known.having("")
        return known.having(self._why_not(image, problems))

    def _candidates(self, image: WrittenImage) -> list[str]:
        """Return the URLs that may be the image's, the surest first."""
        found = self.matches.get(image.reference)
        by_rule = [image.url] if image.has_rule else []
        if found:
            urls = list(found.shown.urls[: MAX_TRIES - 2])
            return urls + by_rule if found.by_name else by_rule + urls
        if not self.query.cover or image.reference != self.query.cover.reference:
            return by_rule
        offered = [each for each in self.social if is_at(each, image.url) or has_name_of(each, image)]
        own = [each for each in self.shown if not each.links_away and has_name_of(each, image)]
        claimed = {each.shown for each in self.matches.values()}
        own = [each for each in own if each not in claimed]
        named = _urls(offered) + by_rule + _urls(own if len(own) == 1 else [])
        return named + _urls([] if offered else self._unnamed_covers(image))

    def _unnamed_covers(self, cover: WrittenImage) -> list[ShownImage]:
        """Return the page's image for cards, if the build may have made it from the cover."""
        made = [each for each in self.social[:1] if has_lost_name(each) or not cover.has_rule]
        return [each for each in made if each.urls[0] not in self.former and not self._is_sites_own(each)]

    def _is_sites_own(self, social: ShownImage) -> bool:
        return self._home is None or any(is_at(each, social.urls[0]) for each in self._home)

    @cached_property
    def _home(self) -> list[ShownImage] | None:
        """The images that the home page offers for cards, which themes fall back on. None if it cannot be read."""
        with suppress(Failure):
            url = f"{self.query.site_url}/" if self.query.site_url else urljoin(self.query.url, "/")
            home = live_page.fetch(url, self.query.typed_site_url)
            return social_images(home) if isinstance(home, Page) else [] if home == 404 else None
        return None

    def _why_not(self, image: WrittenImage, problems: list[str]) -> str:
        found = self.matches.get(image.reference)
        if found and not found.shown.urls:
            return "The site builds it into the page, so it has no URL."
        where = "" if found else self.page_problem or "It was not found on the post's page."
        return " ".join(dict.fromkeys(filter(None, [where, *problems[:1]])))


def _page_of(query: ImageQuery) -> tuple[Page | None, str]:
    """Return the post's published page, or else why there is none."""
    try:
        page = live_page.page_of(query.url, query.title, query.body, query.typed_site_url)
    except Failure as error:
        return None, str(error)
    return (page, "") if isinstance(page, Page) else (None, page)


def _urls(images: Sequence[ShownImage]) -> list[str]:
    return [url for image in images for url in image.urls[:2]]
