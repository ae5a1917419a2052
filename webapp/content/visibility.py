"""Tell whether a site locks a post, or keeps it out of its lists.

Themes and plugins each have their own keys for this, and a repository does not always show which are in use. So all
the known keys count on every site: a needless question costs less than a private post that is sent.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from webapp.content.configs import FALSE, TRUE, Config
from webapp.content.site_settings import InheritedValue

_NO = FALSE | {"", "0", "none", "null", "~"}

# Keys are in lower case, without hyphens and underscores.
_PASSWORDS = frozenset({"password", "passwords", "passwd", "pwd", "passphrase", "passcode", "encpwd", "passwordid"})
_LOCKED_IF_ON = frozenset(
    {"encrypt", "encrypted", "protected", "passwordprotected", "locked", "private", "secret", "membersonly", "paywall"}
)
_UNLISTED_IF_ON = frozenset(
    {"unlisted", "stealth", "hidden", "hide", "noindex", "robotsnoindex", "searchhidden", "hiddeninrss"}
    | {"hiddeninhomelist", "hiddenfromhomepage", "hiddenfromsearch", "hiddenfromrss", "hiddenfromfeed"}
    | {"hidefromfeed", "excludefromsearch", "sitemapexclude", "excludefromsitemap", "eleventyexcludefromcollections"}
)
_LOCKED_IF_OFF = frozenset({"publish", "dgpublish", "public"})
_UNLISTED_IF_OFF = frozenset({"sitemap", "listed", "visible", "insearchindex"})
_STATES = frozenset({"status", "visibility", "access"})
_LOCKED_STATES = frozenset({"private", "protected", "password", "members", "paid"})
_UNLISTED_STATES = frozenset({"hidden", "unlisted"})
# Tables in which some generators keep a theme's keys.
_THEME_TABLES = frozenset({"params", "extra", "seo"})
# Settings within a table, and the values of them that unlist a post.
_UNLISTING_SETTINGS = {
    "build": ("list", {"never", "local", "false"}),
    "sitemap": ("disable", {"true"}),
    "search": ("exclude", {"true"}),
}
_KEYS = frozenset({"robots", *_UNLISTING_SETTINGS}).union(
    _PASSWORDS, _LOCKED_IF_ON, _UNLISTED_IF_ON, _LOCKED_IF_OFF, _UNLISTED_IF_OFF, _STATES, _THEME_TABLES
)
_SECRET = re.compile("passw|passphrase|passcode|secret|token|apikey")
_SEPARATORS = re.compile("[-_]")


class Visibility(NamedTuple):
    """Why a post is locked and why it is unlisted, each as a phrase that follows "because", or None."""

    locked: str | None = None
    unlisted: str | None = None


PUBLIC = Visibility()


def visibility_of(values: Mapping[str, object]) -> Visibility:
    """Return what a post's front matter says about who may see it. No reason quotes a password."""
    found = PUBLIC
    for key, value in values.items():
        if name := _known_name(key):
            said = _said_by(key, name, value)
            found = Visibility(found.locked or said.locked, found.unlisted or said.unlisted)
    return found


def inheritable_visibility(config: Config) -> dict[str, InheritedValue]:
    """Return those of a config's values that lock or unlist posts, with "true" in place of any password."""
    kept: dict[str, InheritedValue] = {}
    for key, value in config.items():
        name = _known_name(key)
        if name in _THEME_TABLES:
            kept |= inheritable_visibility(value)
        elif name in _PASSWORDS or name in _LOCKED_IF_ON:
            kept[key] = "true" if visibility_of({key: value.value}).locked else "false"
        elif name in _UNLISTING_SETTINGS and value.items():
            kept[key] = {setting: word.text for setting, word in value.items()}
        elif name and value.text:
            kept[key] = value.text
    return kept


@lru_cache(maxsize=1024)
def is_secret(key: str) -> bool:
    """Say whether a key's value may be a password, and so is never searched, counted or listed."""
    name = _SEPARATORS.sub("", key.lower())
    return name in _PASSWORDS or name in _LOCKED_IF_ON or bool(_SECRET.search(name))


@lru_cache(maxsize=1024)
def _known_name(key: str) -> str | None:
    name = _SEPARATORS.sub("", key.lower())
    return name if name in _KEYS else None


def _said_by(key: str, name: str, value: object) -> Visibility:
    if name in _PASSWORDS:
        # Any text can be a password, even "0" or "no".
        return Visibility(locked="it has a password") if value and value != "false" else PUBLIC
    if isinstance(value, dict):
        return _said_by_table(key, name, value)
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    word = str(value).strip().lower()
    # MkDocs has `hide: [toc]`, which hides only a part of the page.
    is_on = word in TRUE if name == "hide" else word not in _NO
    is_off = word in FALSE
    if name in _LOCKED_IF_ON and is_on:
        return Visibility(locked=f"it is marked “{key}”")
    if (name in _LOCKED_IF_OFF and is_off) or (name in _STATES and word in _LOCKED_STATES):
        return Visibility(locked=f"it has “{key}: {word}”")
    if name in _UNLISTED_IF_ON and is_on:
        return Visibility(unlisted=f"it is marked “{key}”")
    if (name in _UNLISTED_IF_OFF and is_off) or (name in _STATES and word in _UNLISTED_STATES):
        return Visibility(unlisted=f"it has “{key}: {word}”")
    if name == "robots" and ("noindex" in word or word == "none"):
        return Visibility(unlisted=f"it has “{key}: noindex”")
    return PUBLIC


def _said_by_table(key: str, name: str, table: Mapping[str, object]) -> Visibility:
    if name in _THEME_TABLES:
        return visibility_of(table)
    if name in _LOCKED_IF_ON and table and str(table.get("enable")).lower() not in FALSE:
        return Visibility(locked=f"it is marked “{key}”")
    if name in _UNLISTING_SETTINGS:
        setting, unlisting = _UNLISTING_SETTINGS[name]
        word = str(table.get(setting)).lower()
        if word in unlisting:
            return Visibility(unlisted=f"it has “{key}.{setting}: {word}”")
    return PUBLIC
