"""Where a new post goes and how it starts, as learnt from the blog's recent posts."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime

from webapp.content import slugs
from webapp.content.front_matter import FrontMatter, FrontMatterError, Key, Plain
from webapp.content.paths import join, within
from webapp.content.reading import CANONICAL_KEYS
from webapp.content.site import Site
from webapp.editing.dates import date_like

_DATE_FOLDERS = re.compile(r"(?<![^/])(?:19|20)\d\d(?:([-/])\d\d(\1\d\d)?)?(?![^/])")
_DATE_PREFIX = re.compile(r"(?:19|20)\d\d([-_]?)\d\d?\1\d\d?([-_ ])")
_USUALLY_THE_SAME = ("layout", "template", "type", "author", "authors", "lang")
# However many posts share a value for one of these, it says something about them alone.
_NEVER_THE_SAME = {*CANONICAL_KEYS, "url", "permalink", "aliases", "redirect_from", "series", "translationkey", "ref"}
_NEVER_THE_SAME |= {"translationKey", "pin", "pinned", "sticky", "featured", "expirydate"}
_COMMENT_LINE = re.compile(r"^[ \t]*+#.*\n", re.MULTILINE)
MAX_SLUG = 80


def new_path(site: Site, recent: Sequence[str], title: str, now: datetime) -> str:
    """Return the path for a new post. `recent` holds paths, the newest first."""
    slug = slug_of(title)
    paths = Counter(_path_like(site, path, slug, now) for path in recent if not site.published_path(path, now))
    folders = [folder for folder in site.post_folders if folder not in site.draft_folders] or site.post_folders
    first = [join(folder, name) for folder in folders for name in site.rules.first_names(site, slug, now)]
    candidates = [*(path for path, _ in paths.most_common()), *first]
    return next(filter(site.is_post, candidates), f"{slug}.md")


def path_dated(site: Site, path: str, day: datetime) -> str:
    """Return `path` with `day` in place of the date in its folders and before its name."""
    top = _top_folder(site, path)
    *folders, name = path[len(top) :].strip("/").split("/")
    index = ""
    if name.partition(".")[0] in site.rules.index_names and folders:
        name, index = folders.pop(), name
    dated = _DATE_PREFIX.match(name)
    return join(top, _folders_dated(folders, day), _prefix_like(name, day) + name[dated.end() if dated else 0 :], index)


def slug_of(title: str) -> str:
    return slugs.zola(re.sub("['’]", "", title))[:MAX_SLUG].strip("-") or "post"


def new_text(site: Site, recent: Sequence[str], title: str, now: datetime) -> str:
    """Return the text that a new post starts from. `recent` holds whole files, the newest first.

    The newest that has tags lends its format, order, quotes and tags, and the others say what is usual.
    """
    documents = [FrontMatter.parse(text.removeprefix("\ufeff"), site.dialect) for text in recent]
    documents = [document for document in documents if document.format]
    document = FrontMatter.parse("", site.dialect)
    if documents:
        documents.sort(key=lambda each: not each.get(site.key_for(each, "tags")))
        model = documents[0]
        document = model.with_body(model.newline if model.body.startswith(model.newline) else "")
        document = _Blanker(site, model, slug_of(title), now).blank(document, (), [each.data for each in documents])
        with suppress(FrontMatterError):
            tidy = document.with_source(_COMMENT_LINE.sub("", document.source))
            document = tidy if tidy.data == document.data else document
    document = document.set(site.key_for(document, "title"), title)
    if not documents:
        document = document.set(site.key_for(document, "date"), Plain(f"{now:%Y-%m-%d}"))
    return site.set_draft(document, True).text


def translation_text(site: Site, text: str, locale: str, without: Sequence[Key] = ()) -> str:
    """Return the original as a draft to be written over, without the URLs that only one page can have."""
    document = FrontMatter.parse(text, site.dialect)
    for name in filter(None, (site.rules.url_key, "aliases", "redirect_from", *CANONICAL_KEYS)):
        document = document.remove((name,))
    for key in without:
        document = document.remove(key)
    if site.rules.locale_key and document.has((site.rules.locale_key,)):
        document = document.set((site.rules.locale_key,), locale)
    return site.set_draft(document, True).text


class _Blanker:
    """Takes out of a post's front matter whatever is about that post alone."""

    def __init__(self, site: Site, model: FrontMatter, slug: str, now: datetime) -> None:
        self.slug = slug
        self.now = now
        self.title, self.description, self.date, self.tags = (
            site.key_for(model, name) for name in ("title", "description", "date", "tags")
        )

    def blank(self, document: FrontMatter, parent: Key, tables: Sequence[Mapping[str, object]]) -> FrontMatter:
        for name, value in tables[0].items():
            others = [table[name] for table in tables if name in table]
            with suppress(FrontMatterError):  # A key that an alias refers to stays as it is.
                document = self._blank_key(document, (*parent, name), value, others, len(tables))
        return document

    def _blank_key(
        self, document: FrontMatter, key: Key, value: object, others: list[object], posts: int
    ) -> FrontMatter:
        if key == self.title or (key == self.tags and _is_plain_tags(value)):
            return document
        is_needed = key in (self.date[: len(key)], self.tags[: len(key)])
        if not is_needed and len(others) * 2 <= posts:
            return document.remove(key)
        if isinstance(value, dict):
            return self.blank(document, key, [other for other in others if isinstance(other, dict)])
        if isinstance(value, str) and (date := date_like(value, self.now)):
            return document.set(key, date if document.is_quoted(key) else Plain(date))
        if key == self.date:  # It is in a spelling that only its generator knows.
            return document.set(key, Plain(f"{self.now:%Y-%m-%d}"))
        if key == self.description:
            return document.set(key, "")
        if key == ("slug",):
            return document.set(key, self.slug)
        is_usual = others.count(value) > max(1, posts / 2) or key[-1] in _USUALLY_THE_SAME
        if key[-1] in _NEVER_THE_SAME and key[0] in (key[-1], "extra") and value != "false":
            return document.set(key, False) if value == "true" else document.remove(key)
        if is_usual and key != self.tags:
            return document
        is_term_list = key == self.tags or key[-1] == "categories"
        return document.set(key, []) if is_term_list and isinstance(value, list) else document.remove(key)


def _is_plain_tags(value: object) -> bool:
    """Say whether these are names alone. A tag that is an object may carry a URL of its own."""
    return isinstance(value, str) or (isinstance(value, list) and all(isinstance(tag, str) for tag in value))


def _path_like(site: Site, path: str, slug: str, now: datetime) -> str:
    """Return `path` with the new post's name and date in place of its own."""
    top = _top_folder(site, path)
    *folders, file = path[len(top) :].strip("/").split("/")
    stem, *suffixes = file.split(".")
    ending = "".join(f".{suffix}" for suffix in suffixes[:-1] if suffix in site.locales) + f".{suffixes[-1]}"
    if stem in site.rules.index_names and folders:
        stem, ending = folders.pop(), f"/{stem}{ending}"
    elif folders and folders[-1] == stem:  # Eleventy's other kind of bundle.
        folders[-1] = slug
    return join(top, _folders_dated(folders, now), _prefix_like(stem, now) + slug + ending)


def _top_folder(site: Site, path: str) -> str:
    return max((folder for folder in site.post_folders if within(path, folder)), key=len, default="")


def _prefix_like(name: str, day: datetime) -> str:
    dated = _DATE_PREFIX.match(name)
    return day.strftime(dated[1].join(["%Y", "%m", "%d"]) + dated[2]) if dated else ""


def _folders_dated(folders: Sequence[str], day: datetime) -> str:
    def spelt_like(found: re.Match[str]) -> str:
        separator, has_day = found[1], found[2]
        if not separator:
            return f"{day:%Y}"
        return day.strftime(separator.join(["%Y", "%m", "%d"] if has_day else ["%Y", "%m"]))

    return _DATE_FOLDERS.sub(spelt_like, "/".join(folders))
