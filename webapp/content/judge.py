"""Say of each content file whether it is a post, a page, or left out.

The nearest folder that has a rule decides. Where that rule leaves it open, the file's front matter does.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from webapp.content.evidence import has_date_line, is_named_like_page, looks_like_post
from webapp.content.generators import Generator
from webapp.content.markup import Markup, markup_of
from webapp.content.paths import below, folder_of, name_of, parents, within
from webapp.content.reading import Reading
from webapp.content.roles import PAGE, POST, Role, Verdict
from webapp.content.site_settings import SiteSettings

_ABOUT_THE_REPOSITORY = re.compile(
    r"(?:(?i:readme)|LICEN[CS]E|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|AGENTS|CLAUDE)(?:\.[\w-]+)?\.\w+"
)
_NOT_OF_THE_SITE = Verdict(Role.LEFT_OUT, "it is about the repository", movable=False)
_UNLESS_IT_HAS_A_HEADER = _NOT_OF_THE_SITE._replace(final=False)
_MAKES_NO_PAGE = re.compile(r"\.(?:atom|css|js|json|rss|txt|xml)\.(?:njk|liquid)$")
_NOT_CONTENT = {
    **dict.fromkeys(("theme", "themes"), "it belongs to a theme"),
    **dict.fromkeys(("example", "examples", "examplesite", "demo", "demos"), "it is an example"),
    **dict.fromkeys(("test", "tests", "__tests__", "fixtures"), "it belongs to tests"),
    **dict.fromkeys(("archetypes", "scaffolds", "templates", "_templates", "layouts", "_layouts"), "it is a template"),
    **dict.fromkeys(("_includes", "includes", "partials", "components", "_components"), "it is a part of other pages"),
    **dict.fromkeys(("vendor", "_vendor", "bower_components"), "it belongs to a library"),
    **dict.fromkeys(("_site", "dist", "build", "out", "_freeze"), "it is a part of the built site"),
}
_DOCUMENTS = frozenset({"doc", "docs", "documentation", "legal", "author", "authors", "tags", "categories"})
_PAGE_SECTIONS = _DOCUMENTS | {"about", "page", "pages", "portfolio", "project", "projects", "publication"}


class _Holds(Enum):
    POSTS = auto()
    PAGES = auto()
    BOTH = auto()
    STRAYS = auto()  # Posts, among files that are no part of the site.
    NOTHING = auto()


_OUTSIDE = (_Holds.STRAYS, _Holds.NOTHING)
_CHOSEN = {Role.POST: _Holds.POSTS, Role.PAGE: _Holds.PAGES, Role.LEFT_OUT: _Holds.NOTHING}


class Place(NamedTuple):
    """What all the files in one folder have in common."""

    top: str  # The nearest folder that has a rule.
    holds: _Holds
    reason: str = ""  # Why a file that is neither a post nor a page is left out.
    excluded: bool = False
    is_foreign: bool = False  # It holds a theme, tests or the like, and none of the owner's writing.


class Judge:
    def __init__(self, site: SiteSettings, rules: Generator) -> None:
        self._site = site
        self._rules = rules
        self._excluded = frozenset(site.excluded)
        self._places: dict[str, Place] = {}
        self._posts: set[str] = set()
        self._holds = {
            **({site.root: _Holds.STRAYS} if rules.posts_anywhere and not site.post_folders_are_owners else {}),
            **dict.fromkeys(site.page_folders, _Holds.PAGES),
            **dict.fromkeys(site.post_folders, _Holds.POSTS),
            **dict.fromkeys(site.mixed_folders, _Holds.BOTH),
            **{folder: _CHOSEN[role] for folder, role in site.folder_roles.items()},
        }

    def by_path(self, path: str) -> Verdict | None:
        """Return the verdict on a path. A sync asks several times about each post, so those are remembered."""
        if path in self._posts:
            return POST
        verdict = self._by_path(path)
        if verdict is POST:
            self._posts.add(path)
        return verdict

    def _by_path(self, path: str) -> Verdict | None:
        markup = markup_of(path)
        if markup is None or "node_modules/" in path:
            return None
        place = self.place(path)
        if place.holds in _OUTSIDE and not markup.is_prose:
            return Verdict(Role.LEFT_OUT, place.reason) if place.top in self._site.folder_roles else None
        if _ABOUT_THE_REPOSITORY.fullmatch(name_of(path)):
            return _UNLESS_IT_HAS_A_HEADER if self._may_be_a_folders_text(path, place) else _NOT_OF_THE_SITE
        return self._by_place(path, markup, place)

    def _by_place(self, path: str, markup: Markup, place: Place) -> Verdict:
        if reason := self._exclusion(path, place):
            return Verdict(Role.LEFT_OUT, reason, movable=False)
        if place.holds is _Holds.NOTHING:
            return Verdict(Role.LEFT_OUT, place.reason)
        if place.holds is _Holds.STRAYS:
            return Verdict(Role.LEFT_OUT, place.reason, final=False)
        if self._is_section_page(path, place):
            return Verdict(Role.PAGE, movable=False, final=markup.is_markdown)
        is_post = place.holds is _Holds.POSTS or (place.holds is _Holds.BOTH and place.top in self._site.post_folders)
        if markup.is_markdown and place.holds is not _Holds.BOTH:
            return POST if is_post else PAGE
        return Verdict(Role.POST if is_post else Role.PAGE, final=False)

    def by_reading(self, path: str, reading: Reading) -> Verdict:
        verdict = self.by_path(path) or Verdict(Role.LEFT_OUT, "it is not a content file", movable=False)
        if verdict is _UNLESS_IT_HAS_A_HEADER:
            has_header = reading.body_start or (not reading.readable and has_date_line(reading.text))
            verdict = self._by_place(path, reading.format, self.place(path)) if has_header else _NOT_OF_THE_SITE
        if verdict.final:
            return verdict
        if reason := _unsupported(reading):
            return Verdict(Role.LEFT_OUT, reason, movable=False)
        if reading.format is Markup.TEMPLATE and not (reading.date or reading.draft):  # A list of posts, say.
            return PAGE if reading.readable else Verdict(Role.LEFT_OUT, "it is a template", movable=False)
        if not verdict.movable or self.place(path).holds in (_Holds.POSTS, _Holds.PAGES):
            return verdict._replace(final=True)
        if not reading.readable:
            return _on_unreadable(path, reading, verdict)
        if _looks_like_post(path, reading):
            return POST
        return verdict._replace(final=True) if verdict.role is Role.LEFT_OUT else PAGE

    def is_missed(self, path: str, reading: Reading) -> bool:
        """Return whether the owner may expect a left-out file among the posts. A theme's samples are not theirs."""
        place = self.place(path)
        if place.is_foreign or self._site.sources.get(path):
            return False
        verdict = self.by_path(path)
        if verdict is None or verdict.role is not Role.POST:
            return _looks_like_post(path, reading)
        # It lies where posts do, in a form that cannot be read. Code and HTML there are often a post's attachments.
        return bool(reading.date) or (reading.format.is_prose and not is_named_like_page(path))

    def _may_be_a_folders_text(self, path: str, place: Place) -> bool:
        """Return whether this is a README in a post's or a page's own folder, named so that a git host shows it."""
        has_own_folder = place.holds is not _Holds.NOTHING and folder_of(path) != place.top
        return has_own_folder and name_of(path).lower().startswith("readme.") and not self._exclusion(path, place)

    def _exclusion(self, path: str, place: Place) -> str | None:
        name = name_of(path)
        if _MAKES_NO_PAGE.search(name):
            return "it is a template"
        if made := self._site.sources.get(path):
            return f"the site publishes the .{made.rpartition('.')[2]} file that is made from it"
        if place.holds is _Holds.NOTHING:
            return None
        if reason := self._rules.exclusion(self._site, path):
            return reason
        if name.startswith(self._rules.hidden_prefixes) and not name.startswith("_index."):
            return f"its name starts with “{name[0]}”"
        if place.excluded or path in self._excluded:
            return f"{self._rules.label} does not publish it"
        return None

    def _is_section_page(self, path: str, place: Place) -> bool:
        folder, _, name = path.rpartition("/")
        if name.lower().startswith("index."):
            return folder == place.top or folder in self._site.locale_folders
        return name.lower().startswith("_index.")

    def place(self, path: str) -> Place:
        """Return what a file's folder gives it."""
        folder = path.rpartition("/")[0]
        if folder not in self._places:
            for each in (folder.rpartition("/")[0], folder):
                self._places[each] = self._places.get(each) or self._place_of(each)
        return self._places[folder]

    def _place_of(self, folder: str) -> Place:
        # Each post may have a folder of its own, so one that adds nothing to the one around it has to be quick.
        around, _, name = folder.rpartition("/")
        outer = self._places.get(around)
        is_plain = not (
            folder in self._holds or folder in self._excluded or name.startswith(self._rules.hidden_prefixes)
        )
        if outer and is_plain and outer.holds is _Holds.POSTS and outer.top != self._site.root:
            return outer
        above = [folder, *parents(folder)]
        top = next((each for each in above if each in self._holds), None)
        place = self._outside(folder) if top is None else self._inside(folder, top)
        # A post folder that lies in an excluded one is still excluded.
        return place._replace(excluded=not self._excluded.isdisjoint(above))

    def _inside(self, folder: str, top: str) -> Place:
        holds = self._holds[top]
        if holds is _Holds.NOTHING:
            return Place(top, holds, "you left its folder out")
        names = below(folder, top).split("/")
        is_anything = top == self._site.root or holds is _Holds.STRAYS  # Not a folder that is kept for content.
        if is_anything and (reason := _not_content(names)):
            return Place(folder, _Holds.NOTHING, reason, is_foreign=True)
        if hidden := next((name for name in names if name.startswith(self._rules.hidden_prefixes)), None):
            return Place(folder, _Holds.NOTHING, f"it is in the hidden folder {hidden}")
        if holds is _Holds.STRAYS and "pages" in names:
            return Place(top, _Holds.BOTH)
        if holds is _Holds.STRAYS and not _DOCUMENTS.isdisjoint(names):
            return Place(folder, _Holds.NOTHING, "it is outside the folders of posts and pages")
        is_closed = self._site.post_folders_are_owners and top not in self._site.post_folders
        if holds is _Holds.BOTH and (is_closed or names[0] in _PAGE_SECTIONS):
            return Place(top, _Holds.PAGES)
        return Place(top, holds, "it has no date and is outside the folders of posts and pages")

    def _outside(self, folder: str) -> Place:
        if not within(folder, self._site.root):
            reason = f"it is outside the site's folder, {self._site.root}"
        elif self._site.post_folders_are_owners:
            reason = "it is outside the post folders that you set"
        else:
            reason = "it is outside the folders of posts and pages"
        foreign = _not_content(below(folder, self._site.root).split("/"))
        return Place(folder, _Holds.NOTHING, foreign or reason, is_foreign=bool(foreign))


def _looks_like_post(path: str, reading: Reading) -> bool:
    return looks_like_post(path, reading.facts.front_matter if reading.facts else {}, dated=bool(reading.date))


def _on_unreadable(path: str, reading: Reading, by_path: Verdict) -> Verdict:
    """Return the verdict on a file that cannot be read. A slip in its front matter does not end a post."""
    if (reading.date or has_date_line(reading.text)) and not is_named_like_page(path):
        return POST
    if by_path.role is Role.LEFT_OUT:
        return Verdict(Role.LEFT_OUT, "it cannot be read, and is outside the folders of posts and pages")
    return by_path._replace(final=True)


def _unsupported(reading: Reading) -> str | None:
    """Return why a file that is not Markdown cannot be a post or a page."""
    if reading.format is Markup.NOTEBOOK:
        return "it is a Jupyter notebook"
    if reading.format.is_markdown:
        return None
    if not reading.readable:
        return None if reading.text else "it is too large, or not saved as UTF-8"
    return None if reading.body_start else "it has no YAML or TOML front matter"


def _not_content(folder_names: list[str]) -> str | None:
    return next(filter(None, (_NOT_CONTENT.get(name.lower()) for name in folder_names)), None)
