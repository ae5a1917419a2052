"""A blog as its generator sees it: which files are posts, what they say, and where they are published."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from types import MappingProxyType
from typing import Self, cast
from urllib.parse import unquote

import msgspec

from webapp.content import detection
from webapp.content.front_matter import Dialect, FrontMatter, Key
from webapp.content.generators import GENERATORS, Generator
from webapp.content.paths import LOCALE, MARKDOWN, below, folder_of, is_markdown, join, name_of, parents, within
from webapp.content.permalink_check import check_pattern
from webapp.content.permalinks import TOKENS, PostFacts
from webapp.content.reading import MAX_POST_BYTES, PostReader, Reading, decode
from webapp.content.repository import Files, Repository
from webapp.content.site_settings import Overrides, SiteSettings, Taxonomy
from webapp.errors import PermanentError

__all__ = [
    "GENERATORS",
    "MAX_POST_BYTES",
    "Files",
    "Overrides",
    "Reading",
    "Site",
    "Taxonomy",
    "check_permalink",
    "detect",
]

_NO_OVERRIDES = Overrides()
_NO_RENAMES: Mapping[str, str | None] = MappingProxyType({})
_NO_POST = re.compile(
    r"(?:(?i:readme|_index)|LICEN[CS]E|CHANGELOG|CONTRIBUTING|CODE_OF_CONDUCT|SECURITY|AGENTS|CLAUDE)(?:\.[\w-]+)?\.\w+"
)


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
    def of(cls, settings: SiteSettings) -> Self:
        return cls(*msgspec.structs.astuple(settings))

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

    def is_post(self, path: str) -> bool:
        if not is_markdown(path) or _NO_POST.fullmatch(name_of(path)) or "node_modules/" in path:
            return False
        folder = next((folder for folder in self._innermost_first if within(path, folder)), None)
        if folder is None or (self._excluded and not self._excluded.isdisjoint([path, *parents(path)])):
            return False
        parts = below(path, folder).split("/")
        if any(part.startswith(self.rules.hidden_prefixes) for part in parts):
            return False
        is_list = parts[-1].lower().startswith("index.") and self._is_list_page(path, folder)
        return not is_list and self.rules.is_post(self, path)

    def depends_on(self, path: str) -> bool:
        """Return whether adding, changing or removing this file could change what `detect` finds."""
        if not is_markdown(path):
            inside = within(path, self.root) and self.rules.config_paths.fullmatch(below(path, self.root))
            return bool(inside or detection.is_marker(path) or (not self.is_vault and detection.is_vault_marker(path)))
        if not self.is_post(path):  # A section's page, or the first post in a new folder.
            return True
        codes = [*path.split("/")[:-1], *name_of(path).split(".")[1:-1]] if self.rules.guesses_locales else []
        is_new_locale = any(code not in self.locales and LOCALE.fullmatch(code) for code in codes)
        return is_new_locale or self.rules.may_be_resource(self, path)

    def read(self, path: str, data: bytes) -> Reading:
        """Read a post. This never raises: what is wrong with the post is its `problem`."""
        return self._reader.read(path, data)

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
        if field in ("tags", "categories"):
            return self._reader.terms.place(front_matter.data, cast(Taxonomy, field)).key
        if field == "date":
            found = self._reader.date_key(front_matter.data)
            return found or (next((key for key in self._reader.date_keys if key[0] != ":"), "date"),)
        names = self.rules.description_keys if field == "description" else [field]
        return (next((name for name in names if name in front_matter.data), names[0]),)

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
        """Return a post's file: the one for `locale` first, then the flat one.

        `name` is a path, or is below a post folder.
        """
        name = join(name)
        endings = [f"{index}.{kind}" for index in ("", "/index") for kind in sorted(MARKDOWN, key=len)]
        names = [name] if is_markdown(name) else [name + ending for ending in endings]
        places = [(folder, name) for folder in [*self.post_folders, ""] for name in names]
        flat = [join(*place) for place in places]

        def localised(code: str) -> list[str]:
            prefixed = [join(folder, code, name) for folder, name in places]
            return prefixed + [self._in_locale(path, code) or "" for path in flat] if code else []

        candidates = localised(locale) + flat + localised(self.default_locale)
        return next((path for path in candidates if path in paths and self.is_post(path)), None)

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

    def _is_list_page(self, path: str, post_folder: str) -> bool:
        return folder_of(path) == post_folder or folder_of(path) in self.locale_folders

    @cached_property
    def _innermost_first(self) -> list[str]:
        return sorted(self.post_folders, key=len, reverse=True)

    @cached_property
    def _excluded(self) -> frozenset[str]:
        return frozenset(self.excluded)

    @cached_property
    def _reader(self) -> PostReader:
        return PostReader(self, self.rules)
