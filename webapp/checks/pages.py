"""Which URLs a blog's site has, which it surely lacks, and which only the site itself can tell."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from urllib.parse import unquote, urlsplit

import re2

from webapp.checks.posts import CheckedPost
from webapp.checks.redirects import Redirects
from webapp.content import slugs
from webapp.content.paths import name_of
from webapp.content.site import Site

# Pages that generators make beside posts, and files that are not pages.
MADE_PAGE = re.compile(
    r"(?:^|/)(?:page\d*|tags?|categor(?:y|ies)|archives?|authors?|series|feed|rss|atom|search|\d+)$"
    r"|\.(?!aspx$|php$)[a-z][a-z0-9]{1,4}$"
)
DATED = "/0/0"  # In a shape.


class Pages:
    def __init__(
        self,
        site: Site,
        posts: Sequence[CheckedPost],
        files: Collection[str],
        redirects: Redirects,
        *,
        working: Iterable[str] = (),
        terms: Iterable[str] = (),
        answers: Mapping[str, bool] | None = None,
    ) -> None:
        """`working` has the aliases, and the URLs that the site lists. `answers` is what it said when it was asked."""
        self.site = site
        self.posts = posts
        self.answers = answers or {}
        self._host = _host(site.site_url or "")
        self._base = _page(site.base_path)
        self._posts = {_page(post.url_path): post for post in sorted(posts, key=lambda p: not p.draft) if post.url_path}
        self._working = {"", self._base, *map(_page, working), *map(_page, redirects.exact)}
        self._working |= {self._base + _page(source) for source in redirects.exact}
        self._patterns = [re2.compile(pattern) for pattern in redirects.patterns]

        placed = {post.path for post in posts if post.url_path or not post.is_page}
        self._names = {_name(path) for path in files if path not in placed}
        # At the top of the site a post's URL looks like that of a section, a tag or a page that the config makes.
        self._top_names = {
            *(part.lower().lstrip("_") for path in files for part in path.split("/")[:-1] if path not in placed),
            *(part.lower().lstrip("_") for folder in site.post_folders for part in folder.split("/")),
            *re.findall(r"[\w-]+", redirects.config.lower()),
            *(slugs.words(term).lower() for term in terms),
            *map(str.lower, site.locales),
        }
        self._folders = {folder for page in self._posts for folder in _folders(page)}
        self._tops = {_shape(f"{self._base}{code.lower()}/x") for code in ("", *(f"/{each}" for each in site.locales))}
        # A URL is judged by its likeness to posts' own, and only if all of those are known.
        articles = [post for post in posts if post.readable and not post.is_page and not post.draft]
        is_certain = redirects.is_whole and not site.submodules and all(post.url_path for post in articles)
        self._shapes = {_shape(page) for page, post in self._posts.items() if is_certain and not post.is_page}
        # Most posts share a frame only where the slug is not the URL's last part, as in /:slug/:year/.
        own = [_page(post.url_path or "") for post in articles] if is_certain else []
        frames = Counter(frame for frame, _ in {each for page in own for each in _frames(page)})
        self._frames = {frame for frame, slugs_in in frames.items() if slugs_in > max(1, len(own) / 2)}
        self._has_dates = any(shape.endswith(DATED) for shape in self._shapes)
        if self._host.endswith(".github.io") and not self._base:
            self._shapes -= self._tops  # Each of the owner's other repositories may have a site there.

    def at(self, url: str) -> CheckedPost | None:
        page = _page(url)
        return self._posts.get(page) or self._posts.get(self._base + page)

    def has(self, url: str) -> bool:
        """Say whether a URL that is no post's is known to work."""
        if url in self.answers:
            return self.answers[url]
        page = _page(url)
        if page in self._working or self._base + page in self._working:
            return True
        return any(pattern.fullmatch(each) for pattern in self._patterns for each in {page, page[len(self._base) :]})

    def lacks(self, url: str) -> bool:
        """Say whether a URL that is not known to work surely does not."""
        if url in self.answers:
            return True
        page = _page(url)
        if slug := self.inner_slug(url):
            return not (MADE_PAGE.search(slug) or slug in self._names or slug in self._top_names)
        shape, name = _shape(page), name_of(page)
        if MADE_PAGE.search(page) or name in self._names or page in self._folders:
            return False
        if shape in self._tops and name in self._top_names:
            return False
        return shape in self._shapes or (self._has_dates and shape.endswith(DATED) and page.startswith(self._base))

    def inner_slug(self, url: str) -> str:
        """Return the part of a URL that stands where posts have their slug, unless they have it last."""
        return next((part for frame, part in _frames(_page(url)) if frame in self._frames), "") if self._frames else ""

    def own_path(self, target: str) -> str:
        """Return the path of a URL on this site, and otherwise nothing."""
        with suppress(ValueError):
            parts = urlsplit(target)
            is_here = _host(target) == self._host and f"{parts.path}/".startswith(self.site.base_path + "/")
            if parts.netloc and is_here:
                return re.sub("//+", "/", parts.path) or "/"
            if not parts.netloc and not parts.scheme:
                return re.sub("//+", "/", parts.path)
        return ""

    def is_outside(self, target: str) -> bool:
        return target.lower().startswith(("http://", "https://", "//")) and not self.own_path(target)


def _host(url: str) -> str:
    return urlsplit(url).netloc.lower().removeprefix("www.")


def _page(path: str) -> str:
    """Return one spelling for all those that hosts commonly take as the same page."""
    return re.sub(r"(?:/index)?\.html?$", "", unquote(path).lower().rstrip("/"))


def _shape(page: str) -> str:
    return re.sub(r"\d+", "0", posixpath.dirname(page))


def _frames(page: str) -> Iterator[tuple[str, str]]:
    """Yield each word-like part but the last, with the form of what is around it."""
    parts = page.split("/")
    for at, part in enumerate(parts[:-1]):
        if part and not part.isdecimal():
            yield re.sub(r"\d+", "0", "/".join([*parts[:at], "*", *parts[at + 1 :]])), part


def _folders(page: str) -> list[str]:
    parts = page.split("/")
    return ["/".join(parts[:end]) for end in range(2, len(parts))]


def _name(path: str) -> str:
    """Return what the last part of a file's URL would be, without any extension."""
    folder, _, file = path.lower().rpartition("/")
    name = file.partition(".")[0]
    return name_of(folder) if name in ("index", "_index", "page", "+page", "readme") else name
