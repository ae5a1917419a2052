"""Whether what a post refers to is there. Each answer is a sentence if it surely is not, and otherwise None."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import unquote, urljoin, urlsplit

from webapp.checks.posts import CheckedPost
from webapp.checks.references import Reference
from webapp.content.markup import MARKUPS
from webapp.content.paths import folder_of, is_markdown, join, name_of, parents
from webapp.content.portable.obsidian import Vault
from webapp.content.site import Site

IMAGE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp|ico)$", re.I)
# Pages that generators make beside posts, and files that are not pages.
MADE_PAGE = re.compile(
    r"(?:^|/)(?:page\d*|tags?|categor(?:y|ies)|archives?|authors?|series|feed|rss|atom|search|\d+)$"
    r"|\.(?!aspx$|php$)[a-z][a-z0-9]{1,4}$"
)
PAGE_ENDING = re.compile(rf"(?:/_?index)?(?:\.[a-z]{{2}}(?:-\w+)?)?\.(?:{'|'.join(MARKUPS)})$|/_?index$", re.I)
REDIRECT_FILES = {"_redirects", ".htaccess"}


class Targets:
    """The pages and files that a blog is known to have."""

    def __init__(
        self, site: Site, files: set[str], opaque: set[str], posts: Sequence[CheckedPost], aliases: Iterable[str]
    ) -> None:
        self.site = site
        self.files = files
        self.vault = Vault(files) if site.is_vault else None
        self.opaque = opaque  # Submodules and symbolic links, in which anything may be.
        self.host = _host(site.site_url or "")
        self.drafts = {post.path for post in posts if post.draft}
        self.posts = {_page(post.url_path): post for post in sorted(posts, key=lambda p: not p.draft) if post.url_path}
        self.by_slug = {_slug(page): post.url_path for page, post in self.posts.items() if not post.draft}
        self.aliases = {_page(prefix + "/" + alias.lstrip("/")) for alias in aliases for prefix in ("", site.base_path)}
        self.tails = {tail for path in files | opaque for tail in _tails(path)}
        self.lower_case = {path.lower(): path for path in files}
        self.folders = {part for path in files for part in path.split("/")[:-1]}
        post_paths = {post.path for post in posts if post.url_path or not post.is_page}
        self.other_pages = {_stem(path).lower() for path in files - post_paths if not IMAGE.search(path)}
        # A URL can be judged only by its likeness to posts' own, and only if all of those are known.
        has_redirects = any(name_of(path) in REDIRECT_FILES for path in files)
        certain = not has_redirects and all(post.url_path for post in posts if post.readable and not post.is_page)
        self.shapes = {_shape(page) for page, post in self.posts.items() if certain and not post.is_page}
        self.shapes -= {_shape(_page(site.base_path) + "/x")}
        self.shapes -= {_shape(f"{_page(site.base_path)}/{code.lower()}/x") for code in site.locales}

    def judge(self, post: CheckedPost, reference: Reference) -> str | None:
        judges = {"link": self.link, "name": self.name, "image": self.image}
        return judges[reference.kind](post, reference.target)

    def link(self, post: CheckedPost, target: str) -> str | None:
        path = self._own_path(target)
        if not path:
            return None
        if is_markdown(path) and "//" not in target:
            return self.name(post, path)
        page = _page(urljoin(post.url_path or "/", path))
        if not path.startswith("/") and not post.url_path:
            return None
        for spelling in (page, _page(self.site.base_path) + page):
            if spelling in self.posts:
                return f"{unquote(target)} is a draft." if self.posts[spelling].draft else None
            if spelling in self.aliases:
                return None
        if _shape(page) not in self.shapes or MADE_PAGE.search(page) or name_of(page) in self.other_pages:
            return None
        like = self.by_slug.get(_slug(page))
        return f"No post has the URL {unquote(target)}." + (f" Did you mean {unquote(like)}?" if like else "")

    def name(self, post: CheckedPost, target: str) -> str | None:
        path = unquote(target.partition("#")[0]).removeprefix("@/").rstrip("/")
        beside = join(folder_of(post.path), path)
        if not path or self._is_opaque(beside):
            return None
        if beside in self.files:
            return f"{target} is a draft." if beside in self.drafts else None
        # A name is also looked up from the content folder, without its extension, or in the post's language.
        spellings = [beside] if path.startswith(".") else [beside, path.lstrip("/")]
        if any(_without_extension(each).lower() in self.tails for each in spellings):
            return None
        return None if self._may_be_mounted(path) else f"The repository has no page at {target}."

    def image(self, post: CheckedPost, target: str) -> str | None:
        path = unquote(self._own_path(target))
        if not IMAGE.search(path):
            return None
        if self.vault and self.vault.find(post.path, path):
            return None
        url = urljoin(post.url_path or "/", path)
        candidates = self.site.file_candidates(post.path, target) + self.site.file_candidates(post.path, url)
        if owner := self.posts.get(_page(folder_of(url))):
            candidates += self.site.file_candidates(owner.path, name_of(url))
        if not candidates or not self.files.isdisjoint(candidates) or any(map(self._is_opaque, candidates)):
            return None
        for candidate in candidates:
            if near := self.lower_case.get(candidate.lower()):
                return f"The image {unquote(target)} differs in letter case from {near}."
        # Themes, mounts and build steps serve files from folders that are not known here.
        if path.startswith(("/", "~", "@")) and path.count("/") > 1 and path.partition("/")[2].lower() in self.tails:
            return None
        return f"The image {unquote(target)} is not in the repository."

    def absent_folder(self, target: str) -> str | None:
        """Return the site's top folder that an image is in, if the repository has none of that name."""
        top, _, rest = self._own_path(target).removeprefix(self.site.base_path).removeprefix("/").partition("/")
        return top if rest and self._own_path(target).startswith("/") and top not in self.folders else None

    def _own_path(self, target: str) -> str:
        """Return the path of a URL on this site, and otherwise nothing."""
        with suppress(ValueError):
            parts = urlsplit(target)
            if parts.netloc and _host(target) == self.host and parts.path.startswith(self.site.base_path + "/"):
                return re.sub("//+", "/", parts.path)
            if not parts.netloc and not parts.scheme:
                return re.sub("//+", "/", parts.path)
        return ""

    def _is_opaque(self, path: str) -> bool:
        return bool(self.opaque) and not self.opaque.isdisjoint([path, *parents(path)])

    def _may_be_mounted(self, path: str) -> bool:
        """Say whether a page, being outside the posts' own folders, may come from a module or a submodule."""
        elsewhere = self.opaque or join(self.site.root, "go.mod") in self.files
        return (
            bool(elsewhere)
            and path.startswith("/")
            and not any(name_of(folder) in path.split("/") for folder in self.site.post_folders)
        )


def _host(url: str) -> str:
    return urlsplit(url).netloc.lower().removeprefix("www.")


def _page(path: str) -> str:
    """Return one spelling for all those that hosts commonly take as the same page."""
    return re.sub(r"(?:/index)?\.html?$", "", unquote(path).lower()).rstrip("/")


def _slug(page: str) -> str:
    return name_of(page).removesuffix(".aspx").removesuffix(".php")


def _shape(page: str) -> str:
    return re.sub(r"\d+", "0", posixpath.dirname(page))


def _stem(path: str) -> str:
    return name_of(_without_extension(path)).partition(".")[0]


def _without_extension(path: str) -> str:
    """Return a page's name: no extension, language or /index."""
    return PAGE_ENDING.sub("", path)


def _tails(path: str) -> Iterable[str]:
    parts = _without_extension(path).lower().split("/")
    return ("/".join(parts[start:]) for start in range(len(parts)))
