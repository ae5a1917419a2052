"""The side panel's controls: one for each front matter key of this post, and for each that others have."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self
from urllib.parse import quote, unquote

from webapp.content.front_matter import Format, FrontMatter, FrontMatterError, Key, Split
from webapp.content.front_matter.terms import terms_in
from webapp.content.key_names import in_words, label_of, leaves
from webapp.content.key_survey import FLAGS, KeyUse, ValueType, type_of
from webapp.content.site import Site
from webapp.editing.date_picker import as_picked, zone_in
from webapp.editing.post_file import PostFile
from webapp.editing.tag_field import tags_as_text

MAX_CONTROLS = 100  # Of the post's own keys, and again of the others. A form may have only so many fields.
MAX_OPTIONS = 500
_CHOSEN = {"author", "series", "category", "layout", "template", "type", "lang", "language", "locale"}
_ALIAS = re.compile(r"(?<![^\s\[,])\*\w")


class Kind(StrEnum):
    SWITCH = "switch"
    UNSET_SWITCH = "unset"  # A flag that the post lacks is neither on nor off: the site has a default.
    NUMBER = "number"
    DATE = "date"
    IMAGE = "image"
    CHOICE = "choice"
    TERMS = "terms"
    TEXT = "text"
    FIXED = "fixed"  # Only the raw text can change it.


_KINDS = {
    ValueType.FLAG: Kind.SWITCH,
    ValueType.NUMBER: Kind.NUMBER,
    ValueType.DATE: Kind.DATE,
    ValueType.IMAGE: Kind.IMAGE,
    ValueType.TEXT: Kind.TEXT,
    ValueType.LIST: Kind.TERMS,
    ValueType.STRUCTURE: Kind.FIXED,
}


@dataclass(frozen=True)
class Control:
    kind: Kind
    key: Key  # Empty for the post's date, which is a field of its own.
    label: str = ""
    value: str = ""  # As the form holds it.
    is_set: bool = False
    options: list[str] = field(default_factory=list)
    zone: str = ""

    @property
    def name(self) -> str:
        """What the names of its form fields end with."""
        return ":".join([self.kind, *(quote(part, safe="") for part in self.key)])

    @classmethod
    def named(cls, name: str) -> Self | None:
        kind, *key = name.split(":")
        return cls(Kind(kind), tuple(map(unquote, key))) if kind in list(Kind) else None


def date_control(written: str) -> Control | None:
    """Return the picker for the post's date. None if what is written is no date, and has to be mended as text."""
    if written and type_of(written) is not ValueType.DATE:
        return None
    return Control(Kind.DATE, (), "Date", as_picked(written), zone=zone_in(written))


def controls_for(file: PostFile, raw: str, uses: Mapping[Key, KeyUse]) -> list[Control] | None:
    """Return the controls for this text of the front matter field. None while that cannot be read."""
    try:
        whole = file.with_raw(raw)
    except FrontMatterError:
        return None
    taken = [*file.keys_with_fields(file.front_matter or whole), ("slug",)]  # The URL field sets that.
    own = [key for key, _ in leaves(whole.data) if key not in taken]
    others = [key for key in uses if key not in taken and _has_room_for(whole, key)]
    controls = [_control(file.site, whole, key, uses.get(key)) for key in own[:MAX_CONTROLS] + others[:MAX_CONTROLS]]
    return [control for control in controls if control.is_set or control.kind is not Kind.FIXED]


def split_of(site: Site, front_matter: FrontMatter, key: Key) -> Split:
    """Return how the site divides a string under this key into terms."""
    if front_matter.format is Format.PELICAN and key == ("authors",):
        return Split.PELICAN
    places = [place for places in site.rules.terms.values() for place in places]
    return next((place.split for place in places if place.key == key and not place.single), Split.NONE)


def _has_room_for(whole: FrontMatter, key: Key) -> bool:
    if whole.has(key) or (len(key) > 1 and whole.format is Format.PELICAN):
        return False
    return all(isinstance(whole.get(key[:depth]), dict | None) for depth in range(1, len(key)))


def _control(site: Site, whole: FrontMatter, key: Key, use: KeyUse | None) -> Control:
    value, split, is_set = whole.get(key), split_of(site, whole, key), whole.has(key)
    kind = Kind.FIXED if _is_tied(whole, key) else _kind(key, value, split, use)
    model = use.example if use and not is_set else whole
    return Control(
        kind,
        key,
        "Fixed URL" if key == ("url",) else label_of(model.spelling(key)),  # The panel has another URL field.
        _shown(kind, value, split),
        is_set,
        _options(use, split) if use and kind in (Kind.CHOICE, Kind.TERMS) else [],
        zone_in(value) if value and kind is Kind.DATE else "",
    )


def _is_tied(whole: FrontMatter, key: Key) -> bool:
    """Say whether a YAML alias ties the key to another, so that it cannot change alone."""
    try:
        if _ALIAS.search(whole.source):
            whole.remove(key)
    except FrontMatterError:
        return True
    return False


def _kind(key: Key, value: object, split: Split, use: KeyUse | None) -> Kind:
    """Return the control that suits the blog's values for the key, if that can hold this post's value too."""
    own, usual = type_of(value), use.usual_type if use else None
    if (own or usual) is ValueType.STRUCTURE:
        return Kind.FIXED
    if isinstance(value, str) and ("\n" in value or "\r" in value):
        return Kind.TEXT
    if isinstance(value, list) or split is not Split.NONE or usual is ValueType.LIST:
        model = value or (use.example.get(key) if use else None)
        is_one_image = isinstance(model, list) and len(model) == 1 and type_of(model[0]) is ValueType.IMAGE
        return Kind.IMAGE if is_one_image else Kind.TERMS
    if (
        key[-1] in _CHOSEN
        and (own or usual) not in (ValueType.NUMBER, ValueType.IMAGE)
        and value not in ("true", "false")
    ):
        return Kind.CHOICE
    if usual is ValueType.IMAGE and own is ValueType.TEXT:  # Such as a URL with no extension.
        return Kind.IMAGE
    kind = _KINDS[own or usual or ValueType.TEXT]
    if kind is Kind.SWITCH and not own:
        return Kind.UNSET_SWITCH
    is_repeated = use is not None and 0 < len(use.values) * 2 <= use.values.total()
    return Kind.CHOICE if kind is Kind.TEXT and is_repeated else kind


def _shown(kind: Kind, value: object, split: Split) -> str:
    text = in_words(value)
    match kind:
        case Kind.SWITCH:
            return "on" if FLAGS[text.lower()] else ""
        case Kind.TERMS:
            return tags_as_text(terms_in(value, split))
        case Kind.DATE:
            return as_picked(text)
    return text.rstrip("\n")


def _options(use: KeyUse, split: Split) -> list[str]:
    counts: Counter[str] = Counter()
    for value, count in use.values.most_common(MAX_OPTIONS):
        counts.update(dict.fromkeys(terms_in(value, split), count))
    return [option for option, _ in counts.most_common(MAX_OPTIONS)]
