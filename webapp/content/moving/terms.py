"""Keeping the page of a tag or a category at work after a rename or a merge."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from webapp.content.front_matter import FrontMatter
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


def term_url(site: Site, files: Files, taxonomy: Taxonomy, name: str, locale: str = "") -> str | None:
    """Return the URL of a term's page, or None if the site has none or the repository does not say where."""
    return TermPages(site, Repository(files), taxonomy).url(name, locale)


def keep_term_urls(
    site: Site, files: Files, taxonomy: Taxonomy, rename: Mapping[str, str | None], locales: Iterable[str] = ("",)
) -> Keeping:
    """Return the edits that lead each renamed term's page to the new term's, in the languages that use it."""
    repository = Repository(files)
    pages = TermPages(site, repository, taxonomy)
    term_files = _HugoTermFiles(site, repository, taxonomy) if site.generator == "hugo" else None
    moves: dict[str, tuple[Move, str, str]] = {}  # With the old term's file and the new term.
    for locale in locales:
        for old, new in rename.items():
            old_url, new_url = pages.url(old, locale), new and pages.url(new, locale)
            if old_url and new and new_url and old_url != new_url:
                old_path, path = (term_files.path(name, locale) if term_files else "" for name in (old, new))
                moves[old_url] = Move(old_url, new_url, path, may_pin=False), old_path, new
    if not moves:
        return Keeping({}, [])
    stored = files.read(filter(repository.has, {path for move, old, _ in moves.values() for path in (old, move.path)}))
    written: dict[str, bytes | None] = {}
    staying = set()
    for move, old_path, new in moves.values() if term_files else ():
        assert term_files
        is_there = move.path in stored or move.path in written
        if old_path in stored and not term_files.is_only_aliases(stored[old_path]):
            staying.add(move.old_url)
            continue
        written |= {old_path: None} if old_path in stored else {}
        written |= {} if is_there else {move.path: term_files.new(new)}
    keeper = Keeper(site, Overlay(files, written), [move for move, _, _ in moves.values()])
    kept = []
    for move, old_path, _ in moves.values():
        if move.old_url in staying:
            sentence = f"{readable(move.old_url)} will stay, with no posts, because {old_path} has text of its own."
            kept.append(Kept(move, Way.NONE, sentence))
        else:
            older = keeper.aliases_in(old_path, stored[old_path], move.old_url) if old_path in stored else []
            kept.append(keeper.lead(move, older))
    edits, kept = keeper.finish(kept)
    # A new file that got no alias has no purpose.
    return Keeping({path: None for path, data in written.items() if data is None} | edits, kept)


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

    def is_only_aliases(self, data: bytes) -> bool:
        with suppress(PermanentError):
            page = FrontMatter.parse(decode(data), self._site.dialect)
            return page.data.keys() <= {"title", "aliases"} and not page.body.strip()
        return False
