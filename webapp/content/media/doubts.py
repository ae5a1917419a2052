"""Why an image that no file names may be in use all the same."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase

from webapp.content.media.clues import Clues, squashed
from webapp.content.media.mentions import plain, tails_of
from webapp.content.paths import folder_of, is_content, join, name_of, parents, stem_of, within
from webapp.content.site import Site

_ICON = re.compile(
    r"favicon|apple-(?:touch-)?icon|android-(?:chrome|icon)|mstile|ms-icon|safari-pinned|web-app-manifest|touch-icon"
    r"|(?:opengraph|twitter|og)[-_]?image"
)
_ROLE = re.compile(
    r"404|author|avatar|background|banner|bg|bio|card|cover|default|featured?|footer|header|hero|home|icon|loading|logo"
    r"|og|placeholder|portrait|preview|profile|share|site|social|splash|teaser|thumb|thumbnail|tn"
)
_COMMON = frozenset({"assets", "image", "images", "img", "media", "uploads"})
_IN_BUNDLES = re.compile("feature|cover|thumb|background|hero|banner")
_GALLERY = re.compile(r"(?:^|/)(?:favicons?|galler(?:y|ies)|albums?)/")
_THEME_FOLDER = re.compile(r"(?:^|/)(?:icons?|logos?|avatars?|authors?|backgrounds?|banners?|covers?|social|photos)/")
_NOT_OURS = re.compile(r"(?:^|/)(?:_?themes?|node_modules|_?vendor|bower_components|\.[^/]+)/")
_SIZES = r"\d+x\d*|x\d+|\d+w|\d{3,4}px|thumb(?:nail)?s?|small|medium|large|full|orig(?:inal)?s?|resized|retina|min"
_VARIANT = re.compile(rf"(?:[-_@.](?:{_SIZES}|dark|light|mobile|sm|md|lg|png|jpe?g)|\.[a-z]{{2}})+$")
_VARIANT_FOLDER = re.compile(rf"(?<![^/])(?:{_SIZES}|webp|avif)/")


def family_of(path: str) -> str:
    """Return what an image shares with its other sizes and formats."""
    return _VARIANT.sub("", _VARIANT_FOLDER.sub("", stem_of(plain(path))))


class Doubts:
    """`unread` is a theme whose files are not in the repository. `shown` are the images that posts and pages show."""

    def __init__(self, site: Site, paths: Collection[str], clues: Clues, unread: str, shown: Collection[str]) -> None:
        self._site = site
        self._clues = clues
        self._unread = unread
        self._tops = {*site.static_folders, *site.content_folders, *site.post_folders, join(site.root, "src")}
        pages = [path for path in paths if is_content(path) and site.may_list(path)]
        self._bundles = {folder_of(path) for path in pages if name_of(path).partition(".")[0] in ("index", "_index")}
        self._bundles -= set(site.static_folders)
        self._sections = {folder for path in {*pages, *(top + "/" for top in self._tops)} for folder in parents(path)}
        self._for_posts = {folder for path in shown for folder in parents(path)} - self._sections
        self._post_names = {name: path for path in pages for name in _names_of(path)}
        self._patterns = [(max(each.split("*"), key=len), each, user) for each, user in clues.patterns.items()]
        self._by_folder: dict[str, str] = {}

    def about(self, path: str) -> str:
        """Return a sentence, or nothing if there is no doubt."""
        folder = folder_of(path)
        if folder not in self._by_folder:
            self._by_folder[folder] = self._of_folder(folder)
        return self._of_name(path) or self._of_pattern(path) or self._by_folder[folder] or self._of_value(path)

    def _of_name(self, path: str) -> str:
        stem = stem_of(plain(name_of(path)))
        words = re.findall(r"[a-z]+|404", _VARIANT.sub("", stem))
        if (
            _ICON.search(stem)
            or (words and all(map(_ROLE.fullmatch, words)))
            or (self._unread and any(map(_ROLE.fullmatch, words)))
            or (_IN_BUNDLES.search(stem) and self._bundles.intersection(parents(path)))
        ):
            return "Themes and browsers look for an image of this name."
        return ""

    def _of_pattern(self, path: str) -> str:
        whole = "/" + plain(path)
        for literal, pattern, user in self._patterns:
            if literal in whole and fnmatchcase(whole, "*/" + pattern):
                return f"{user} builds paths like {pattern}."
        return ""

    def _of_value(self, path: str) -> str:
        clues = self._clues
        stem = stem_of(plain(name_of(path)))
        keys = [squashed(stem), squashed(_VARIANT.sub("", stem))]
        if clues.lister:  # It may choose files by how their names start.
            keys += [squashed(stem[: gap.start()]) for gap in re.finditer(r"[-_ \d]", stem)]
        for key in filter(None, keys):
            if user := clues.names.get(key):
                return f"{user} has its name without the extension."
            if (builder := clues.builder or self._unread) and (user := self._giver(key)):
                return f"It is named like {user} or a value there, and {builder} may add the extension."
        return ""

    def _of_folder(self, folder: str) -> str:
        clues, around = self._clues, parents(folder + "/")
        if _NOT_OURS.search(folder + "/"):
            return "It belongs to a theme or a tool."
        if not any(within(folder, top) for top in self._tops):
            return "It is outside the site's own folders, so something else may use it."
        if clues.lists_all:
            return f"{clues.lists_all} goes through all of the site's images."
        is_bundled = bool(self._bundles.intersection(around))
        if is_bundled and (user := clues.lists_bundles or self._unread):
            return f"{user} may show any image in a post's own folder."
        for each in around:
            if (each not in self._sections or (clues.lister and each not in self._tops)) and (
                user := self._namer(each)
            ):
                return f"{user} names its folder, {each}."
        if _GALLERY.search(folder.lower() + "/") or (self._unread and _THEME_FOLDER.search(folder.lower() + "/")):
            return "Themes and plugins look in a folder of this name."
        is_for_theme = self._site.generator == "hugo" and within(folder, join(self._site.root, "assets"))
        if self._unread and (is_for_theme or not self._for_posts.intersection(around)):
            return f"{self._unread} cannot be read here, and may use images in this folder."
        return ""

    def _namer(self, folder: str) -> str:
        clues = self._clues
        if not folder:
            return ""
        tails = tails_of(folder)
        base = self._site.base_path.strip("/")
        for tail in (*tails, *(f"{base}/{tail}" for tail in tails if base)):
            if tail in clues.folders:
                return clues.folders[tail]
        key = squashed(tails[0])
        # A word such as "images" is in every template, and names no folder by itself.
        if not key or folder in self._sections or key in _COMMON:
            return ""
        return clues.names.get(key) or (self._giver(key) if clues.lister or clues.builder else "")

    def _giver(self, key: str) -> str:
        return self._clues.values.get(key) or self._post_names.get(key, "")


def _names_of(page: str) -> set[str]:
    name = name_of(page).partition(".")[0].lower()
    name = name_of(folder_of(page)).lower() if name in ("index", "_index") else name
    return {squashed(name), squashed(re.sub(r"^\d{4}-\d\d?-\d\d?", "", name))}
