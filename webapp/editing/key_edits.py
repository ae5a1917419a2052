"""Setting and renaming one key in one post's front matter, from what the owner typed."""

import re

from webapp.content.front_matter import FrontMatter, Key, Plain, Split, Value
from webapp.content.key_names import dotted
from webapp.content.key_survey import FLAGS, ValueType, type_of
from webapp.content.site import Site
from webapp.content.site_settings import MAIN_TAXONOMIES
from webapp.editing.control_changes import literal_like, scalar_like, with_terms
from webapp.editing.controls import Kind, split_of
from webapp.editing.tag_field import tags_in
from webapp.errors import PermanentError

LITERALS = {ValueType.FLAG: "true or false", ValueType.NUMBER: "a number", ValueType.DATE: "a date"}
_PROSE = ("title", "description", "summary", "slug")
# Reading these back gives what was typed, which 007 and 1.10 would not.
_EXACT = re.compile(r"true|false|-?(?:0|[1-9]\d{0,14})(?:\.\d*[1-9])?|\d{4}-\d\d-\d\d(?:[T ]\d\d:.*)?", re.ASCII)


def key_in(front_matter: FrontMatter, name: str) -> Key:
    """Return the key that a name with dots means here. A dot nests, unless the post has a key with that dot in it."""
    parts = name.split(".")
    readings = ((*parts[:depth], ".".join(parts[depth:])) for depth in range(len(parts)))
    return next(filter(front_matter.has, readings), tuple(parts))


def fitting_type(name: str, typed: str, usual: ValueType | None) -> ValueType:
    """Return the type for a value: that of the key in the blog's other posts, or else what it looks like."""
    own = type_of(typed)
    if name.lower() in _PROSE:
        return ValueType.TEXT
    if usual is ValueType.LIST or name in MAIN_TAXONOMIES or (typed.startswith("[") and typed.endswith("]")):
        return ValueType.LIST
    if usual in LITERALS and own is not usual:
        raise PermanentError(f"In this blog {name} is {LITERALS[usual]}. To write anything else, choose its type.")
    if usual in LITERALS:
        return usual
    is_literal = own in LITERALS and _EXACT.fullmatch(typed) and (usual is None or own is ValueType.FLAG)
    return own if own and is_literal else ValueType.TEXT


def with_value(
    site: Site, post: FrontMatter, key: Key, typed: str, value_type: ValueType, example: FrontMatter | None
) -> FrontMatter:
    """Set a key in the post's own style, or where it has no value in that of the blog's example."""
    old = post.get(key)
    model = example if example and not old else post
    if not post.has(key):
        key = model.spelling(key) if model.has(key) else key
    if value_type is ValueType.LIST or (isinstance(old, list) and value_type is ValueType.TEXT):
        items = _items(typed) if value_type is ValueType.LIST else [typed]
        is_divided = type_of(old) is ValueType.LIST or split_of(site, post, key) is not Split.NONE
        if items and (is_divided or not (post.has(key) or site.dialect.pelican)):
            return with_terms(site, post, model, key, items)
        return post.set(key, items)
    if value_type is ValueType.FLAG:
        return post.set(key, scalar_like(Kind.SWITCH, "on" if FLAGS[typed.lower()] else "", model, key))
    if value_type in LITERALS:
        return post.set(key, literal_like(typed, model, key) if _EXACT.fullmatch(typed) else typed)
    return post.set(key, typed + "\n" if typed and isinstance(old, str) and old.endswith("\n") else typed)


def with_exact_type(post: FrontMatter, key: Key, typed: str, value_type: ValueType) -> FrontMatter:
    """Set a key to a value of just this type, even if it reads the same already, as `"true"` and `true` do."""
    if value_type is ValueType.LIST:
        return post.set(key, _items(typed))
    value: Value = Plain(typed) if value_type in LITERALS else typed
    if value_type is ValueType.FLAG:
        value = FLAGS[typed.lower()]
    is_bare = value_type in LITERALS
    if post.get(key) == typed and type_of(typed) in LITERALS and post.is_quoted(key) == is_bare:
        post = post.set(key, Plain("0" if typed != "0" else "1"))  # An equal value would not be written at all.
    return post.set(key, value)


def renamed(post: FrontMatter, old: Key, new: Key, *, overwrites: bool) -> FrontMatter:
    """Rename a key. Another value under the new name is lost only if the owner has said that it may be."""
    is_same_key = post.spelling(new) == post.spelling(old)  # On a site to which capitals mean nothing.
    if not is_same_key and post.has(new):
        if post.get(new) == post.get(old):
            return post.remove(old)
        if not overwrites:
            raise PermanentError(f"It has {dotted(new)} already, with another value, and was left alone.")
        post = post.remove(new)
    return post.rename(old, new)


def _items(typed: str) -> list[str]:
    return tags_in(typed[1:-1] if typed.startswith("[") and typed.endswith("]") else typed, [])
