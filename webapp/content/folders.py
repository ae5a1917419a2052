"""What a site's settings say about each of its folders."""

from collections.abc import Mapping
from typing import NamedTuple

from webapp.content.paths import below, parents
from webapp.content.roles import Role
from webapp.content.site_settings import LocaleFolder, SiteSettings


class Folder(NamedTuple):
    """What all the files in one folder have in common."""

    content: str
    home: str
    below_home: str
    locale: str
    holds_posts: bool  # By detection, or because the owner says so.
    pattern: str | None
    locale_patterns: dict[str, str | None]
    draft: bool


class Folders:
    def __init__(self, site: SiteSettings) -> None:
        self._site = site
        self._known: dict[str, Folder] = {}
        self._named = {"", *site.post_folders, *site.page_folders, *site.content_folders, *site.draft_folders}.union(
            site.locale_folders, site.folder_roles, site.folder_permalinks, site.page_permalinks
        )
        self._named.update(*site.locale_permalinks.values())

    def of(self, path: str) -> Folder:
        """Return all that a file's folder gives its reading."""
        name = path.rpartition("/")[0]
        if folder := self._known.get(name):
            return folder
        # Most posts have a folder of their own, which no setting names.
        top = name
        while top not in self._named:
            top = top.rpartition("/")[0]
        outer = self._known[top] = self._known.get(top) or self._look_up(top)
        rest = f"{outer.below_home}/{below(name, top)}".strip("/")
        folder = self._known[name] = Folder(outer.content, outer.home, rest, *outer[3:])
        return folder

    def _look_up(self, name: str) -> Folder:
        site = self._site
        above = [name, *parents(name)]
        translated = next((each for each in above if each in site.locale_folders), None)
        content = next((each for each in above if each in site.content_folders), translated or "")
        known = LocaleFolder(site.default_locale, content) if translated is None else site.locale_folders[translated]
        top = next((each for each in above if each in site.post_folders or each in site.page_folders), None)
        is_post_folder = top in site.post_folders
        if is_post_folder:
            pattern = _nearest(site.folder_permalinks, above, site.permalink)
        else:
            pattern = _nearest(site.page_permalinks, above, None)
        role = next((site.folder_roles[each] for each in above if each in site.folder_roles), None)
        return Folder(
            content=content,
            home=known.home,
            below_home=below(name, content if translated is None else translated),
            locale=known.locale,
            holds_posts=is_post_folder if role is None else role is Role.POST,
            pattern=pattern,
            locale_patterns={code: _nearest(own, above, pattern) for code, own in site.locale_permalinks.items()},
            draft=any(each in site.draft_folders for each in above),
        )


def _nearest(patterns: Mapping[str, str | None], folders: list[str], default: str | None) -> str | None:
    return next((patterns[each] for each in folders if each in patterns), default)
