"""Writing what was changed in the side panel into the front matter, in the post's style or else the blog's."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from webapp.content.front_matter import Format, FrontMatter, FrontMatterError, Key, Plain, Value
from webapp.content.key_names import leaves
from webapp.content.key_survey import FLAGS, KeyUse, ValueType, type_of
from webapp.content.site import Site
from webapp.editing.controls import Control, Kind, split_of
from webapp.editing.date_picker import as_spelt
from webapp.editing.post_file import PostFile
from webapp.editing.raw_view import lines_of_key
from webapp.editing.tag_field import tags_in
from webapp.models import PostFields

UseOf = Callable[[Key], KeyUse | None]
_PAIRS = [("false", "true"), ("False", "True"), ("FALSE", "TRUE"), ("no", "yes"), ("No", "Yes"), ("NO", "YES")]


def with_changes(
    file: PostFile, fields: PostFields, changes: Sequence[tuple[Control, str | None]], use_of: UseOf
) -> PostFields:
    """Return the fields with each control's new value. None removes its key."""
    values: dict[Key, tuple[Kind, str | None]] = {}
    for control, value in changes:
        if control.key:
            values[control.key] = control.kind, value
        elif file.front_matter:
            key = file.site.key_for(file.front_matter, "date")
            use = None if ":" in fields.date else use_of(key)
            fields = replace(fields, date=_date(file, value, fields.date, key, use) if value else "")
    if not values:
        return fields
    raw = file.raw_after(fields.front_matter, lambda whole: _with_values(file, whole, values, use_of))
    return replace(fields, front_matter=raw)


def _with_values(
    file: PostFile, whole: FrontMatter, values: Mapping[Key, tuple[Kind, str | None]], use_of: UseOf
) -> FrontMatter:
    for key, (kind, value) in values.items():
        if value is None or (not value and kind in (Kind.NUMBER, Kind.DATE, Kind.UNSET_SWITCH)):
            whole = whole.remove(key)
            continue
        use = None if whole.get(key) else use_of(key)
        model = use.example if use else whole  # Whose way of writing this key is followed.
        if kind is Kind.TERMS:
            terms = tags_in(value, whole.terms(key, split_of(file.site, whole, key)))
            whole = with_terms(file.site, whole, model, key, terms)
        elif kind is Kind.IMAGE and isinstance(model.get(key), list):
            whole = with_terms(file.site, whole, model, key, [value] if value else [])
        elif kind is Kind.DATE:
            date = _date(file, value, whole.get(key) or "", key, use)
            whole = whole.set(model.spelling(key), literal_like(date, model, key))
        else:
            whole = whole.set(model.spelling(key), scalar_like(kind, value, model, key))
    return whole


def _date(file: PostFile, picked: str, old: str, key: Key, use: KeyUse | None) -> str:
    usual = use.example.get(key) if use else ""
    usual = usual if type_of(usual) is ValueType.DATE else ""
    return as_spelt(picked, old, usual, file.owners_zone, file.site.timezone)


def scalar_like(kind: Kind, value: str, model: FrontMatter, key: Key) -> Value:
    """Return a value for writing, spelt as the model spells its own."""
    old = model.get(key)
    if kind in (Kind.SWITCH, Kind.UNSET_SWITCH):
        return literal_like(next((pair for pair in _PAIRS if old in pair), _PAIRS[0])[value == "on"], model, key)
    if type_of(value) is ValueType.NUMBER and (kind is Kind.NUMBER or type_of(old) is ValueType.NUMBER):
        return literal_like(value, model, key)
    if value in ("true", "false") and (not old or str(old).lower() in FLAGS):
        return literal_like(value, model, key)
    return value + "\n" if value and isinstance(old, str) and old.endswith("\n") else value


def literal_like(text: str, model: FrontMatter, key: Key) -> Value:
    """Return a flag, number or date for writing: without quotes, unless the model has its own in quotes."""
    is_plain = type_of(text) in (ValueType.FLAG, ValueType.NUMBER, ValueType.DATE)
    return Plain(text) if is_plain and not (model.get(key) and model.is_quoted(key)) else text


def with_terms(site: Site, whole: FrontMatter, model: FrontMatter, key: Key, terms: list[str]) -> FrontMatter:
    """Give a key these terms. Those that stay keep their spelling, and a new key is laid out as in the model."""
    if terms and not whole.has(key):
        whole = _with_list_of(model, whole, key)
    split, old = split_of(site, whole, key), whole.get(key)
    if isinstance(old, list) and old and all(_is_bare_number(item, whole) for item in old):
        return whole.set(key, [Plain(term) if type_of(term) is ValueType.NUMBER else term for term in terms])
    present = whole.terms(key, split)
    removed = [term for term in present if term not in terms]
    added = [term for term in terms if term not in present]
    # A new term takes the place of an old one, and so its quotes.
    rename: dict[str, str | None] = dict.fromkeys(removed) | dict(zip(removed, added, strict=False))
    whole = whole.edit_terms(key, split, rename=rename, add=added)
    return whole.edit_terms(key, split, rename=dict(zip(dict.fromkeys(whole.terms(key, split)), terms, strict=False)))


def _with_list_of(model: FrontMatter, whole: FrontMatter, key: Key) -> FrontMatter:
    """Give the post another's terms to be written over, laid out as there unless it has lists of its own to follow."""
    value = model.get(key)
    if type_of(value) in (None, ValueType.STRUCTURE):
        return whole
    seeded = whole.set(model.spelling(key), value)
    has_lists = any(isinstance(each, list) for _, each in leaves(whole.data))
    if len(key) == 1 and not has_lists and whole.format is model.format is Format.YAML:
        with suppress(FrontMatterError):
            lines = lines_of_key(model, key)
            text = "".join(line.rstrip("\r\n") + whole.newline for line in lines.lines) if lines else "#"
            copied = whole.with_source(whole.source + text)
            if "#" not in text and copied.data == seeded.data:  # The other post's comments are its own.
                return copied
    return seeded


def _is_bare_number(item: object, front_matter: FrontMatter) -> bool:
    is_quoted = any(f"{quote}{item}{quote}" in front_matter.source for quote in "'\"")
    return type_of(item) is ValueType.NUMBER and not is_quoted
