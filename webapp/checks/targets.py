"""Whether what a post refers to is there. The checks, the editor and the Publish dialog all ask here."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from urllib.parse import unquote, urljoin

from webapp.checks.anchors import Anchors
from webapp.checks.nearest import Nearest
from webapp.checks.pages import Pages
from webapp.checks.posts import CheckedPost
from webapp.checks.references import Reference
from webapp.checks.verdict import FINE, Verdict
from webapp.content.markup import MARKUPS
from webapp.content.paths import folder_of, is_markdown, join, name_of, parents
from webapp.content.portable.obsidian import Vault
from webapp.models.checkup import CheckKind, Fix

IMAGE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp|ico)$", re.I)
PAGE_ENDING = re.compile(rf"(?:/_?index)?(?:\.[a-z]{{2}}(?:-\w+)?)?\.(?:{'|'.join(MARKUPS)})$|/_?index$", re.I)
WITHOUT_SCHEME = re.compile(r"www\.[\w-]+\.[a-z]{2}", re.I)


class Targets:
    """The pages, anchors and files that a blog is known to have."""

    def __init__(
        self, pages: Pages, files: set[str], opaque: set[str], anchors_of: Callable[[CheckedPost], Anchors]
    ) -> None:
        self.pages = pages
        self.site = pages.site
        self.files = files
        self.vault = Vault(files) if self.site.is_vault else None
        self.opaque = opaque  # Submodules and symbolic links, in which anything may be.
        self.anchors_of = anchors_of
        self.by_path = {post.path: post for post in pages.posts}
        self.tails = {tail for path in files | opaque for tail in _tails(path)}
        self.lower_case = {path.lower(): path for path in files}
        self.folders = {part for path in files for part in path.split("/")[:-1]}
        self.nearest = Nearest(pages.posts)

    def judge(self, post: CheckedPost, reference: Reference, own: Anchors | None = None) -> Verdict:
        """Return what is known of a reference. `own` has the post's anchors, if its text is not the indexed one."""
        target = reference.target
        if reference.kind == "image":
            return Verdict(self._image(post, target) or "", CheckKind.IMAGE)
        if target.startswith("#"):
            return self._anchor(post, target, own)
        path = self.pages.own_path(target)
        if reference.kind == "name" or (is_markdown(path) and "//" not in target):
            verdict, found = self._name(post, reference)
        else:
            verdict, found = self._link(post, target, path)
        if found and found.path == post.path:
            return self._anchor(post, target, own)
        if found and found.draft and not post.draft:  # Drafts may be published together.
            return Verdict(f"{unquote(target)} is a draft.")
        return self._anchor(found, target, None) if found else verdict

    def _link(self, post: CheckedPost, target: str, path: str) -> tuple[Verdict, CheckedPost | None]:
        if not path or not (path.startswith("/") or post.url_path):
            return FINE, None
        if WITHOUT_SCHEME.match(target):
            reason = f"{target} lacks https://, so it leads into this site."
            return Verdict(reason, fix=Fix.HTTPS, fixed=f"https://{target}"), None
        url = urljoin(post.url_path or "/", path)
        if found := self.pages.at(url):
            return FINE, found
        if self.pages.has(url) or not self.files.isdisjoint(self.site.file_candidates(post.path, path)):
            return FINE, None
        if not self.pages.lacks(url):
            return Verdict(question=url), None
        reason = f"No post has the URL {unquote(target)}."
        near, is_sure = self.nearest.to_url(self.pages.inner_slug(url) or url)
        if not near or not near.url_path or near.path == post.path:
            return Verdict(reason, question=url), None
        reason += f" Did you mean {unquote(near.url_path)}?"
        return Verdict(reason, question=url, fix=Fix.POST, fixed=near.url_path, is_safe=is_sure), None

    def _name(self, post: CheckedPost, reference: Reference) -> tuple[Verdict, CheckedPost | None]:
        target = reference.target
        path = unquote(target.partition("#")[0]).partition("?")[0].removeprefix("@/").rstrip("/")
        beside = join(folder_of(post.path), path)
        if not path or self._is_opaque(beside):
            return FINE, None
        if beside in self.files:
            return FINE, self.by_path.get(beside)
        # A name is also looked up from the content folder, without its extension, or in the post's language.
        for spelling in [beside] if path.startswith(".") else [beside, path.lstrip("/")]:
            if (tail := without_extension(spelling).lower()) in self.tails:
                return FINE, self._by_tail.get(tail) if "#" in target else None
        if self._may_be_mounted(path):
            return FINE, None
        reason = f"The repository has no page at {target}."
        near, is_sure = self.nearest.to_name(name_of(without_extension(path)))
        if not near or near.path == post.path:
            return Verdict(reason), None
        # Few generators follow a plain link from the top of the site to a source file. A URL works in all.
        fixed = near.url_path if reference.kind == "link" and target.startswith("/") else near.path
        return Verdict(reason, fix=Fix.POST, fixed=fixed, is_safe=is_sure) if fixed else Verdict(reason), None

    def _anchor(self, post: CheckedPost, target: str, anchors: Anchors | None) -> Verdict:
        page, _, fragment = target.partition("#")
        name = unquote(fragment)
        if not Anchors.is_judged(name):
            return FINE
        anchors = anchors or self.anchors_of(post)
        question = f"{post.url_path}#{name}" if post.url_path and not post.draft else ""
        answer = self.pages.answers.get(question)
        if answer or anchors.has(name):
            return FINE
        if answer is None and not anchors.lacks(name):
            return Verdict(question=question)
        reason = f"{unquote(page) or 'This post'} has no heading or anchor #{name}."
        near = anchors.nearest(name)
        return Verdict(reason, CheckKind.ANCHOR, question, Fix.HEADING if near else None, near and f"#{near}")

    @cached_property
    def _by_tail(self) -> dict[str, CheckedPost | None]:
        """The one post that each name can mean, or None where it can mean several."""
        found: dict[str, CheckedPost | None] = {}
        for post in self.pages.posts:
            for tail in _tails(post.path):
                found[tail] = None if tail in found else post
        return found

    def _image(self, post: CheckedPost, target: str) -> str | None:
        path = unquote(self.pages.own_path(target))
        if not IMAGE.search(path):
            return None
        if self.vault and self.vault.find(post.path, path):
            return None
        url = urljoin(post.url_path or "/", path)
        candidates = self.site.file_candidates(post.path, target) + self.site.file_candidates(post.path, url)
        if owner := self.pages.at(folder_of(url)):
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
        top, _, rest = self.pages.own_path(target).removeprefix(self.site.base_path).removeprefix("/").partition("/")
        return top if rest and self.pages.own_path(target).startswith("/") and top not in self.folders else None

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


def without_extension(path: str) -> str:
    """Return a page's name: no extension, language or /index."""
    return PAGE_ENDING.sub("", path)


def _tails(path: str) -> Iterable[str]:
    parts = without_extension(path).lower().split("/")
    return ("/".join(parts[start:]) for start in range(len(parts)))
