"""Front matter keys and values in a reader's words."""

import re
from collections.abc import Iterator, Mapping

from webapp.content.front_matter import Key
from webapp.content.visibility import is_secret

# These tables only gather keys, and add nothing to their meaning.
_GATHERING = ("extra", "params", "taxonomies")
_BETWEEN_WORDS = re.compile(r"[\s_-]+|(?<=[a-z])(?=[A-Z])")
_CAPITALS = {"url", "id", "seo", "og", "toc", "rss", "css", "js", "html"}


def leaves(data: Mapping[str, object], parent: Key = ()) -> Iterator[tuple[Key, object]]:
    """Yield each key that has a value of its own, however deep it is nested."""
    for name, value in data.items():
        if isinstance(value, dict) and value:
            yield from leaves(value, (*parent, name))
        else:
            yield (*parent, name), value


def dotted(key: Key) -> str:
    return ".".join(key)


def without_secrets(value: object) -> object:
    """Return front matter, or a part of it, with nothing under the keys that may hold a password."""
    if isinstance(value, dict):
        return {name: None if is_secret(name) else without_secrets(inner) for name, inner in value.items()}
    return list(map(without_secrets, value)) if isinstance(value, list) else value


def label_of(key: Key) -> str:
    """Return a key as words, such as "Social media card" for `extra.social_media_card`."""
    names = key[1:] if len(key) > 1 and key[0] in _GATHERING else key
    words = _BETWEEN_WORDS.sub(" ", " ".join(names)).lower().split()
    label = " ".join(word.upper() if word in _CAPITALS else word for word in words)
    return label[:1].upper() + label[1:] or dotted(key)


def in_words(value: object) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {in_words(inner)}" for name, inner in value.items())
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    return "" if value is None else str(value)
