"""Keeping the page of a tag or a category at work after a rename or a merge."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from webapp.content.front_matter import FrontMatter
from webapp.content.generators.hexo import category_lines
from webapp.content.generators.hugo_config import read_config
from webapp.content.moving.keeping import Keeper
from webapp.content.moving.overlay import Overlay
from webapp.content.moving.records import Keeping, Kept, Move, Way
from webapp.content.moving.spelling import readable
from webapp.content.moving.term_pages import TermPages
from webapp.content.paths import join
from webapp.content.reading import decode
from webapp.content.repository import Files, Repository
from webapp.content.site import Site
from webapp.content.site_settings import Taxonomy
from webapp.errors import PermanentError


def keep_term_urls(
    site: Site, files: Files, taxonomy: Taxonomy, rename: Mapping[str, str], before: Files, changed: Iterable[str]
) -> Keeping:
    """Return the edits that lead each renamed term's page to the new term's.

    `changed` are the posts that had the old terms in the files `before`. They show which pages the site had.
    """
    repository = Repository(files)
    pages = TermPages(site, repository, taxonomy)
    term_files = _HugoTermFiles(site, repository, taxonomy) if site.generator == "hugo" else None
    moves: dict[str, Move] = {}
    new_files = {}
    for locale, old in _pages(site, taxonomy, rename, before, changed):
        new = list(dict.fromkeys(rename.get(name, name) for name in old))
        old_url, new_url = pages.url(old, locale), pages.url(new, locale)
        if old_url and new_url and old_url != new_url:
            old_path, path = (term_files.path(line[-1], locale) if term_files else "" for line in (old, new))
            moves[old_url] = Move(old_url, new_url, path, old_path)
            if term_files and not repository.has(path):
                new_files[path] = term_files.new(new[-1])
    if not moves:
        return Keeping({}, [])
    old_files = files.read(filter(repository.has, {move.old_path for move in moves.values()}))
    gone = {path: None for path, data in old_files.items() if _is_only_aliases(site, data)}
    keeper = Keeper(site, Overlay(files, {**new_files, **gone}), list(moves.values()))
    kept = []
    for move in moves.values():
        if move.old_path in old_files and move.old_path not in gone:
            why = f"{move.old_path} holds more than a title"
            kept.append(Kept(move, Way.NONE, f"{readable(move.old_url)} will stay, with no posts, because {why}."))
        else:
            older = keeper.aliases_in(move.old_path, old_files.get(move.old_path, b""), move.old_url)
            kept.append(keeper.lead(move, older))
    # Of the new files, only those that got an alias are among the edits.
    edits, kept = keeper.finish(kept)
    return Keeping({**gone, **edits}, kept)


def _pages(
    site: Site, taxonomy: Taxonomy, rename: Mapping[str, str], before: Files, changed: Iterable[str]
) -> list[tuple[str, tuple[str, ...]]]:
    """Return the language of each page that a rename moves, and its term after that term's parents."""
    if site.generator == "hexo" and taxonomy == "categories":
        posts = filter(None, (site.read(path, data).facts for path, data in before.read(changed).items()))
        lines = {tuple(line[: at + 1]) for post in posts for line in category_lines(post) for at in range(len(line))}
        return [("", line) for line in sorted(lines) if not rename.keys().isdisjoint(line)]
    locales = sorted({site.locate(path).locale for path in changed}) if site.locales else [""]
    return [(locale, (name,)) for locale in locales for name in rename]


def _is_only_aliases(site: Site, data: bytes) -> bool:
    with suppress(PermanentError):
        page = FrontMatter.parse(decode(data), site.dialect)
        return page.data.keys() <= {"title", "aliases"} and not page.body.strip()
    return False


class _HugoTermFiles:
    """A term has front matter, and so aliases, only in a file of its own."""

    def __init__(self, site: Site, repository: Repository, taxonomy: Taxonomy) -> None:
        self._site = site
        self._repository = repository
        self._folder = join(site.content_folders[0], site.term_keys.get(taxonomy, taxonomy))

    def path(self, name: str, locale: str) -> str:
        site = self._site
        folder = join(self._folder, *(part for part in name.lower().replace(" ", "-").split("/") if part.strip(".")))
        path = join(folder, "_index.md")
        locale = locale or site.default_locale or site.only_language
        suffixed = self._repository.first(folder, f"_index.{locale}.md")
        return suffixed or (site.translation_path(path, locale) if site.locales else path)

    def new(self, name: str) -> bytes:
        """Return a term's file with the title that Hugo gives a term that has none."""
        is_plain = read_config(self._repository, self._site.root)["capitalizeListTitles"].off
        title = name if is_plain else re.sub(r"(?<![^\s-])\w", lambda letter: letter[0].upper(), name)
        return FrontMatter.parse("").set(("title",), title).text.encode()
