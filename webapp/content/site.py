"""A blog as its generator sees it: which files are posts, what they say, and where they are published."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from types import MappingProxyType
from typing import Self
from urllib.parse import unquote

import msgspec

from webapp.content import detection, survey
from webapp.content.front_matter import Dialect, FrontMatter, Key
from webapp.content.generators import GENERATORS, Generator
from webapp.content.hosting import HOST_FILES
from webapp.content.judge import Judge
from webapp.content.markup import MARKUPS, markup_of
from webapp.content.paths import LOCALE, below, folder_of, is_content, join, name_of, stem_of, within
from webapp.content.permalink_check import check_pattern
from webapp.content.permalinks import TOKENS, PostFacts
from webapp.content.reading import MAX_POST_BYTES, PostReader, Reading, decode
from webapp.content.repository import Files, Repository
from webapp.content.roles import Role, Verdict
from webapp.content.site_settings import MAIN_TAXONOMIES, Overrides, SiteSettings, Taxonomy
from webapp.content.taxonomies import Taxonomies
from webapp.content.urls.learnt import LearntUrls
from webapp.content.urls.locating import Locator
from webapp.errors import PermanentError

__all__ = [
    "GENERATORS",
    "MAX_POST_BYTES",
    "Files",
    "Overrides",
    "Reading",
    "Role",
    "Site",
    "Taxonomy",
    "Verdict",
    "check_permalink",
    "detect",
]

_NO_OVERRIDES = Overrides()
_EXTENSIONS = [*MARKUPS, "Rmd", "Rmarkdown"]
# These settings bear on a file only by way of its folder or its verdict.
_BY_FOLDER = frozenset(
    {"post_folders", "page_folders", "mixed_folders", "content_folders", "draft_folders", "locale_folders"}
    | {"permalink", "folder_permalinks", "page_permalinks", "locale_permalinks"}
    | {"folder_roles", "excluded", "sources", "submodules", "questions"}
)
_NO_RENAMES: Mapping[str, str | None] = MappingProxyType({})


def detect(files: Files, overrides: Overrides = _NO_OVERRIDES) -> "Site":
    """Work out a repository's site. What the owner has set wins."""
    return Site.of(detection.detect_settings(Repository(files), overrides))


def check_permalink(
    pattern: str, site: "Site | None", posts: Iterable[tuple[str, bytes]] = (), generator: str = ""
) -> None:
    """Raise a `PermanentError` that says what is wrong with a permalink pattern that the owner typed.

    `site` is None for a blog that has not been synced. `posts` are paths and contents, read only if the pattern has a
    name that could be a front matter key. `generator` is the one that the owner chose along with the pattern.
    """
    name = generator or (site.generator if site else "")
    generators = [GENERATORS[name]] if name in GENERATORS else GENERATORS.values()
    tokens = set(TOKENS).union(*(each.tokens for each in generators))
    if pattern.strip():
        check_pattern(pattern.strip(), tokens, site.front_matters(posts) if site else None)


class Site(SiteSettings, dict=True):
    """A site's settings, with the generator's rules applied to them."""

    @classmethod
    def of(cls, settings: SiteSettings, learnt: Callable[[], LearntUrls] = LearntUrls) -> Self:
        """Return the site. `learnt` can be large, and is asked for only when a post is read."""
        site = cls(*msgspec.structs.astuple(settings))
        site.__dict__["_learnt"] = learnt
        return site

    @property
    def settings(self) -> SiteSettings:
        """The part that is stored."""
        return SiteSettings(*msgspec.structs.astuple(self))

    @property
    def rules(self) -> Generator:
        return GENERATORS[self.generator]

    @property
    def label(self) -> str:
        return self.rules.label

    @property
    def dialect(self) -> Dialect:
        return self.rules.dialect

    def verdict_on(self, path: str) -> Verdict | None:
        """Return what a file is by its path, or None if it is no content. If that is not final, `read` settles it."""
        return self._judge.by_path(path)

    def is_post(self, path: str) -> bool:
        """Return whether the path is one for a post. A post that only its front matter gives away has no such path."""
        verdict = self.verdict_on(path)
        return verdict is not None and verdict.role is Role.POST

    def may_list(self, path: str) -> bool:
        """Return whether a file at this path can be a post or a page."""
        verdict = self.verdict_on(path)
        return verdict is not None and not (verdict.final and verdict.role is Role.LEFT_OUT)

    def depends_on(self, path: str, *, in_place: bool = False) -> bool:
        """Return whether adding, changing or removing this file could change what `detect` finds.

        `in_place` says that the file was there before and still is.
        """
        if within(path, self.root) and self.rules.config_paths.fullmatch(below(path, self.root)):
            return True
        if not is_content(path):
            is_new_vault = not self.is_vault and detection.is_vault_marker(path)
            return path == ".gitmodules" or name_of(path) in HOST_FILES or detection.is_marker(path) or is_new_vault
        verdict = self.verdict_on(path)
        if verdict is None or (in_place and verdict.role is Role.PAGE and not survey.may_speak_for_folder(self, path)):
            return False
        if verdict.role is not Role.POST:  # A section's page, or the first post in a new folder.
            return True
        is_source = markup_of(path) in survey.SOURCES and not self.rules.reads_sources
        if is_source or name_of(stem_of(path)) in self._source_names:
            return True
        codes = [*path.split("/")[:-1], *name_of(path).split(".")[1:-1]] if self.rules.guesses_locales else []
        is_new_locale = any(code not in self.locales and LOCALE.fullmatch(code) for code in codes)
        return is_new_locale or self.rules.may_be_resource(self, path)

    def differs_by_folder(self, other: "Site") -> bool:
        """Return whether two sites differ in no more than their folders, so that `reads_like` can compare them."""
        return all(getattr(self, name) == getattr(other, name) for name in set(self.__struct_fields__) - _BY_FOLDER)

    def reads_like(self, other: "Site", path: str) -> bool:
        """Return whether a file need not be read again for a change of folders."""
        verdict = self.verdict_on(path)
        if verdict != other.verdict_on(path) or self._reader.folder(path) != other._reader.folder(path):
            return False
        return verdict is None or verdict.final or self._judge.place(path) == other._judge.place(path)

    def read(self, path: str, data: bytes) -> Reading:
        """Read a content file, and settle its role. This never raises: what is wrong with it is its `problem`."""
        return self.correct_url(self.read_by_settings(path, data))

    def correct_url(self, reading: Reading) -> Reading:
        """Give a reading the URL that the site or the blog's own links have shown."""
        return self._locator.correct(reading)

    def read_by_settings(self, path: str, data: bytes) -> Reading:
        """Read a content file as if nothing had been learnt about URLs."""
        reading = self._reader.read(path, data)
        reading.verdict = self._judge.by_reading(path, reading)
        if reading.verdict.role is Role.LEFT_OUT:
            reading.looks_like_post = self._judge.is_missed(path, reading)
        return reading

    def front_matters(self, posts: Iterable[tuple[str, bytes]]) -> Iterator[Mapping[str, object]]:
        """Yield the front matter of each post that can be read, with what it inherits."""
        for path, data in posts:
            with suppress(PermanentError):
                yield self._reader.facts(path, FrontMatter.parse(decode(data), self.dialect)).front_matter

    def locate(self, path: str) -> PostFacts:
        """Return what a post's path says about it."""
        return self._reader.locate(path)

    def retag(
        self,
        path: str,
        data: bytes,
        taxonomy: Taxonomy,
        *,
        rename: Mapping[str, str | None] = _NO_RENAMES,
        add: Sequence[str] = (),
    ) -> bytes:
        """Return the file with terms renamed, removed (renamed to None) and added."""
        front_matter = FrontMatter.parse(decode(data), self.dialect)
        edited = self._reader.terms.edit(self._reader.facts(path, front_matter), front_matter, taxonomy, rename, add)
        return data if edited.text == front_matter.text else edited.text.encode()

    def key_for(self, front_matter: FrontMatter, field: str) -> Key:
        """Return where this post keeps, or should keep, its title, description, date, tags or categories."""
        if field in MAIN_TAXONOMIES:
            return self._reader.terms.place(front_matter.data, field).key
        if field == "date":
            found = self._reader.date_key(front_matter.data)
            return found or (next((key for key in self._reader.date_keys if key[0] != ":"), "date"),)
        names = self.rules.description_keys if field == "description" else [field]
        return (next((name for name in names if name in front_matter.data), names[0]),)

    @property
    def terms(self) -> Taxonomies:
        return self._reader.terms

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return self.rules.set_draft(front_matter, draft)

    def published_path(self, path: str, date: datetime) -> str | None:
        """Return where a post in a drafts folder moves when it is published. None for any other."""
        head, found, tail = f"/{path}".partition("/_drafts/")
        if not found or not any(within(path, folder) for folder in self.draft_folders):
            return None
        name = self.rules.published_name(self, tail, date)
        return name and join(head, "_posts", name)

    def find(self, paths: Collection[str], name: str, locale: str = "") -> str | None:
        """Return a post's or a page's file: the one for `locale` first, then the flat one.

        `name` is a path, or is below a folder of posts or pages.
        """
        name = join(name)
        endings = [f"{index}.{kind}" for index in ("", "/index") for kind in _EXTENSIONS]
        names = [name] if is_content(name) else []
        names += [name + ending for ending in endings]
        places = [
            (folder, name)
            for folder in [*self.post_folders, *self.mixed_folders, *self.page_folders, ""]
            for name in names
        ]
        flat = [join(*place) for place in places]

        def localised(code: str) -> list[str]:
            prefixed = [join(folder, code, name) for folder, name in places]
            return prefixed + [self._in_locale(path, code) or "" for path in flat] if code else []

        candidates = localised(locale) + flat + localised(self.default_locale)
        return next((path for path in candidates if path in paths and self.may_list(path)), None)

    def locales_for(self, path: str) -> list[str]:
        """Return those of the site's languages in which this post has a place."""
        return [locale for locale in self.locales if self._in_locale(path, locale)]

    def translation_path(self, path: str, locale: str) -> str:
        """Return where this post's translation is, or belongs."""
        if found := self._in_locale(path, locale):
            return found
        raise PermanentError(f"This {self.label} site has no place for posts in the language {locale}.")

    def file_candidates(self, post_path: str, reference: str) -> list[str]:
        """Return the files that a reference to an image may mean, likeliest first."""
        reference = re.sub(r"^\{\{[^{}]*\}\}|^\{(?:static|attach|filename)\}", "", reference.strip())
        if self.site_url and reference.partition("//")[2].startswith(self.site_url.partition("//")[2] + "/"):
            reference = self.base_path + reference.partition("//")[2].removeprefix(self.site_url.partition("//")[2])
        if re.match(r"[A-Za-z][\w+.-]*:|//", reference):
            return []
        path = unquote(re.split("[?#]", reference)[0])
        served = [*self.static_folders, *self.content_folders, self.root]
        if alias := re.match(r"(@site|[@~])/|@(?=assets/)", path):
            found = [join(self.root, "" if alias[1] == "@site" else "src", path[alias.end() :])]
        elif path.startswith("/"):
            spellings = [path.removeprefix(self.base_path + "/"), path]
            found = [join(folder, spelling) for spelling in spellings for folder in served]
        else:
            beside = [folder_of(post_path), post_path.rpartition(".")[0]]
            found = [join(folder, path) for folder in beside + served]
        return [each for each in dict.fromkeys(found) if path and each and not within(each, "..")]

    def _in_locale(self, path: str, locale: str) -> str | None:
        post = self.locate(path)
        if locale == post.locale:
            return path
        file = f"{post.stem}/index" if post.bundled else post.stem
        kind = path.rpartition(".")[2]
        flat = join(post.home, file)
        folders = {known: folder for folder, known in self.locale_folders.items() if within(flat, known.home)}
        for known, folder in folders.items():
            if known.locale == locale:
                return f"{join(folder, below(flat, known.home))}.{kind}"
        if locale == self.default_locale:
            return f"{flat}.{kind}"
        for known, folder in folders.items():
            if self.rules.guesses_locales or locale in self.locales:  # A new folder, named as the others are.
                head, _, tail = f"/{folder}/".rpartition(f"/{known.locale}/")
                return f"{join(head, locale, tail, below(flat, known.home))}.{kind}"
        if self.rules.locale_suffixes and (locale in self.locales or self.rules.guesses_locales):
            return f"{flat}.{locale}.{kind}"
        return None

    @cached_property
    def _source_names(self) -> frozenset[str]:
        return frozenset(name_of(stem_of(path)) for path in self.sources)

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self, self.rules)

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self, self.rules.tokens, self.__dict__.get("_learnt", LearntUrls)())

    @cached_property
    def _reader(self) -> PostReader:
        return PostReader(self, self.rules)
