"""The escapes that keep a site from filling in template tags. It removes them from code too."""

import re

from webapp.content.portable.origin import Origin

_HUGO = re.compile(r"(?P<open>\{\{[<%])\s*+/\*(?P<inside>(?:(?!\{\{[<%]\s*+/\*).)*?)\*/\s*+(?P<close>[>%]\}\})", re.S)
_ZOLA = re.compile(r"(?P<open>\{[{%])/\*(?P<inside>(?:(?!\{[{%]/\*).)*?)\*/(?P<close>[}%]\})", re.S)
# A tag on a line of its own takes its line end with it.
_LIQUID = re.compile(
    r"(?:(?<![^\n])\{%-? *raw *-?%\}\n|\{%-? *raw *-?%\})(?P<inside>.*?)"
    r"(?:(?<=\n)\{%-?\s*endraw\s*-?%\}\n|\{%-?\s*endraw\s*-?%\}|(?P<unclosed>\Z))"
    r"""|\{\{ *(?P<quote>["'])(?P<literal>\{[{%][^\n]{0,200}?)(?P=quote) *\}\}""",
    re.S,
)
RAW = re.compile(r"\{%-? *raw *-?%\}")
# Hexo is not here, because it puts code aside before it reads any tag.
_BY_GENERATOR = {"hugo": _HUGO, "zola": _ZOLA, "jekyll": _LIQUID, "eleventy": _LIQUID}


def at(source: str, start: int, origin: Origin) -> tuple[str, int] | None:
    """Return what the site shows for the escape at `start`, and where it ends."""
    pattern = _pattern(origin)
    found = pattern.match(source, start) if pattern else None
    return (_shown(found), found.end()) if found else None


def remove(text: str, origin: Origin) -> str:
    pattern = _pattern(origin)
    return pattern.sub(_shown, text) if pattern else text


def _pattern(origin: Origin) -> re.Pattern[str] | None:
    return _BY_GENERATOR.get(origin.generator) if origin.runs_templates else None


def _shown(escape: re.Match[str]) -> str:
    if escape.groupdict().get("unclosed") is not None:
        return escape[0]
    return "".join(escape.groupdict().get(part) or "" for part in ("open", "inside", "close", "literal"))
