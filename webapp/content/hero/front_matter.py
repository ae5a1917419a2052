"""Writes a hero into front matter, with its alt text and credit, under the keys that the blog's other posts use."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from webapp.content.front_matter import FrontMatter, Key, Plain, Value
from webapp.content.hero.keys import find_hero, rank
from webapp.content.site import Site
from webapp.errors import PermanentError

STOCK_SOURCES = ("pexels", "unsplash", "openverse")
WEB_URL = re.compile(r"https?://[\w.:-]+([/?]\S*)?")

_ALT = re.compile(r"(?:^a|[_-]a|A)lt(?:[_-]?[Tt]ext)?$|(?:image|img|cover|hero)[_-]?[Aa]lt|image_description")
_CREDIT = re.compile(r"(?i)(?:credits?|attribution|caption)$")
_ABOUT_IMAGE = re.compile(r"(?i)image|img|cover|hero|photo|banner|feature|^alt$")
_LISTS = ("images", "photos")
_SCHEMA_CREDIT = "heroImageCredit"  # An object that Astro checks at build time.


@dataclass(frozen=True)
class Credit:
    name: str
    url: str = ""
    source: str = ""
    license_name: str = ""
    license_url: str = ""

    def __post_init__(self) -> None:
        if not all(WEB_URL.fullmatch(url) for url in (self.url, self.license_url) if url):
            raise PermanentError("A link in a credit must be a full URL that starts with https://.")

    @classmethod
    def typed(cls, name: str, url: str = "", *rest: str) -> "Credit | None":
        """Return the credit from a form or a command line, or None if it was left empty."""
        if url.strip() and not name.strip():
            raise PermanentError("A credit needs a name as well as a link.")
        return cls(*(" ".join(part.split()) for part in (name, url, *rest))) if name.strip() else None

    def __str__(self) -> str:
        link = f" ({self.url})" if self.url else ""
        terms = f", {self.license_name}" if self.license_name else ""
        return f"Photo by {self.name}{link}{terms}" + (f" ({self.license_url})" if self.license_url else "")


@dataclass(frozen=True)
class HeroKeys:
    """Where a post's front matter keeps the hero, its alt text and its credit."""

    key: Key
    alt: Key
    credit: Key
    is_list: bool
    needs_alt: bool  # Every other post has one, so a schema may insist.
    credit_parts: tuple[str, ...]  # The keys of a credit that is an object; none if it is a sentence.
    relative: Key | None  # PaperMod's flag for a path that starts from the post.


def keys_for(site: Site, front_matter: FrontMatter, others: Sequence[FrontMatter]) -> HeroKeys:
    """Return the keys for this post. `others` are recent posts that have a hero."""
    key = _key(site, front_matter, others)
    alike = [other for other in others if other.get(key)]
    everyone = [front_matter, *alike]
    nested = len(key) > 1 and key[0] not in ("extra", "params")
    joint = ("Alt", "Credit") if key[-1] != key[-1].lower() else ("_alt", "_credit")
    inner_alt = "image_description" if key[0] == "header" else "alt"  # The first is Minimal Mistakes'.
    alt = _sibling(key, everyone, _ALT) or (*key[:-1], inner_alt if nested else key[-1] + joint[0])
    credit = _sibling(key, everyone, _CREDIT) or (*key[:-1], "caption" if nested else key[-1] + joint[1])
    shape = next(filter(None, (each.get(credit) for each in everyone)), None)
    parts = tuple(shape) if isinstance(shape, dict) else ()
    if credit[-1] == _SCHEMA_CREDIT and not isinstance(shape, str):
        parts = ("name", "url", "source", "licenseName", "licenseUrl")
    written = next(filter(None, (each.get(key) for each in everyone)), None)
    relative = (*key[:-1], "relative")
    return HeroKeys(
        key,
        alt,
        credit,
        is_list=isinstance(written, list) if written else key[-1] in _LISTS,
        needs_alt=bool(alike) and all(other.has(alt) for other in alike),
        credit_parts=parts,
        relative=relative if nested and any(each.has(relative) for each in everyone) else None,
    )


def with_hero(
    front_matter: FrontMatter,
    keys: HeroKeys,
    reference: str,
    size: tuple[int, int],
    alt: str,
    credit: Credit | None,
    *,
    from_post: bool,
) -> FrontMatter:
    """Set the hero, and drop what described the old one. `from_post`: the reference starts at the post's folder."""
    old = front_matter.get(keys.key)
    rest = old[1:] if isinstance(old, list) else []
    front_matter = front_matter.set(keys.key, [reference, *rest] if keys.is_list else reference)
    if alt or keys.needs_alt or front_matter.get(keys.alt):
        front_matter = front_matter.set(keys.alt, alt)
    front_matter = front_matter.set(keys.credit, _written(credit, keys)) if credit else front_matter.remove(keys.credit)
    if keys.relative:
        front_matter = front_matter.set(keys.relative, from_post)
    if table := keys.key[:-1]:
        for name, pixels in zip(("width", "height"), size, strict=True):
            if front_matter.has((*table, name)):
                front_matter = front_matter.set((*table, name), Plain(str(pixels)))
        front_matter = front_matter.remove((*table, "lqip"))  # A blurred copy, to show while the image loads.
    return front_matter


def _key(site: Site, front_matter: FrontMatter, others: Sequence[FrontMatter]) -> Key:
    if site.hero_key:
        return tuple(site.hero_key.split("."))
    used = Counter(found[0] for other in others if (found := find_hero(other.data)))
    own = find_hero(front_matter.data)
    keys = ([own[0]] if own else []) + [key for key, _ in used.most_common(1)]
    if keys:
        return min(keys, key=rank)
    blank = find_hero(_filled_in(front_matter.data))  # As a template for new posts leaves it.
    if blank:
        return blank[0]
    return tuple(site.theme_hero_key.split(".")) if site.theme_hero_key else site.rules.hero_key


def _filled_in(table: Mapping[str, object]) -> dict[str, object]:
    """Return front matter data with a stand-in path for each empty value."""
    return {key: _filled_in(value) if isinstance(value, dict) else value or "." for key, value in table.items()}


def _sibling(key: Key, examples: Sequence[FrontMatter], named: re.Pattern[str]) -> Key | None:
    """Return the key for this purpose, beside the hero's or at the top, of the first example that has one."""
    for front_matter in examples:
        for table in dict.fromkeys([key[:-1], ()]):
            values = front_matter.get(table) if table else front_matter.data
            is_images_own = bool(table) and table[0] not in ("extra", "params")
            names = [name for name in values if named.search(name)] if isinstance(values, dict) else []
            # A caption serves only where there is no key for the credit itself.
            for name in sorted(names, key=lambda name: name.lower().endswith("caption")):
                if is_images_own or _ABOUT_IMAGE.search(name):
                    return (*table, name)
    return None


def _written(credit: Credit, keys: HeroKeys) -> Value:
    if not keys.credit_parts:
        return str(credit)
    host = (urlsplit(credit.url).hostname or "").split(".")
    source = credit.source or next((name for name in STOCK_SOURCES if name in host), "")
    if keys.credit[-1] == _SCHEMA_CREDIT and not (source and credit.url):
        raise PermanentError(
            f"{_SCHEMA_CREDIT} takes only a credit that links to Pexels, Unsplash or Openverse. "
            "Give such a link, or leave the credit out."
        )
    written: dict[str, Value] = {}
    for part in keys.credit_parts:
        is_link = bool(re.search("(?i)url|link|href", part))
        if "licen" in part.lower():
            written[part] = credit.license_url if is_link else credit.license_name
        elif is_link or part == "source":
            written[part] = credit.url if is_link else source
        elif re.search("(?i)name|author|photographer|text|by", part):
            written[part] = credit.name
    return {part: value for part, value in written.items() if value} or str(credit)
