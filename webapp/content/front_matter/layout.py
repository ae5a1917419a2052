"""Find where a file's front matter ends and its body begins.

python-frontmatter's own splitting strips the body and knows neither `...` nor a byte order mark, so it cannot say
where things are.
"""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from webapp.content.front_matter.values import MAX_LENGTH, TOO_DEEP, Fault

BOM = "\ufeff"


class Format(StrEnum):
    YAML = "yaml"
    TOML = "toml"
    JSON = "json"
    JS = "js"
    PELICAN = "pelican"


@dataclass(frozen=True)
class Dialect:
    """Where a generator departs from the usual rules."""

    fold_case: bool = False  # `Tags` is `tags`
    pelican: bool = False  # `Key: value` lines, which are not YAML
    bare_yaml: bool = False  # Hexo: the opening fence is optional, and tabs may indent
    bare_json: bool = False  # Hugo: a JSON object with no fences
    titled_lines: bool = False  # Hexo's and Pelican's forms with no opening fence, where a title shows what they are
    new_format: Format = Format.YAML  # for a file that has no front matter yet


class Layout(NamedTuple):
    """The front matter is `text[start:end]` and the body is `text[body:]`."""

    format: Format | None
    start: int
    end: int
    body: int


_OPENER = re.compile(
    r"\ufeff?(?:[ \t\r]*+\n)*+ *+(-{3,}+|\+\+\+|;;;)[ \t]*+(yaml|toml|json|js|javascript)?[ \t]*+(\r?\n|\r)"
)
_LINE_END = r"[ \t]*+(?:\r?\n|\r?\Z)"
_CLOSERS = {
    "-": re.compile(r"\n(?:-{3,}+|\.\.\.)" + _LINE_END),
    "+": re.compile(r"\n\+\+\+" + _LINE_END),
    ";": re.compile(r"\n;;;" + _LINE_END),
}
_FORMATS = {"-": Format.YAML, "+": Format.TOML, ";": Format.JSON}
_BARE_OPENER = re.compile(r'(?:[ \t\r]*+\n|#.*+\n)*+(?:[\w-]++[ \t]*+:\s|[ \t]*+("))')
_JSON_OPENER = re.compile(r'\s*+(\{)\s*+["}]')
_BLANK = re.compile(_LINE_END)
_PELICAN_LINES = re.compile(r"(?: {0,3}[A-Za-z0-9_-]++:.*+\n?(?:(?: {4}|\t)[ \t]*+\S.*+\n?)*+)++")
_PARAGRAPH = re.compile(r"[\w-]++:.*+\n?(?:[ \t]*+\S.*+\n?)*+")
_TITLE_LINE = re.compile(r"^title:", re.MULTILINE | re.IGNORECASE)
_YAML_LIST = re.compile(r"^(?: *+- |[\w-]++: *+\[.*\][ \r]*$)", re.MULTILINE)


def locate(text: str, dialect: Dialect) -> Layout:
    """Find the front matter, even if it is not valid. Raise `FrontMatterError` if its end cannot be told."""
    start = len(BOM) if text.startswith(BOM) else 0
    text = with_line_feeds(text)
    try:
        return (
            _fenced(text, dialect)
            or (dialect.bare_yaml and _closed_only(text, start))
            or (dialect.bare_json and _json_object(text, start))
            or (dialect.pelican and _pelican(text, start))
            or (dialect.titled_lines and _titled_lines(text, start))
            or Layout(None, start, start, start)
        )
    except Fault as fault:
        raise fault.in_file(1) from None


def with_line_feeds(text: str) -> str:
    """Return the text with line feeds, if all its lines end in a carriage return alone. Offsets stay the same."""
    return text if "\n" in text else text.replace("\r", "\n")


def empty_front_matter(format: Format, newline: str) -> str:
    fences = {Format.YAML: "---\n---\n", Format.TOML: "+++\n+++\n", Format.JSON: "{\n}\n"}
    return fences[format].replace("\n", newline)


def _fenced(text: str, dialect: Dialect) -> Layout | None:
    opener = _OPENER.match(text)
    if not opener or (len(opener[1]) > 3 and not dialect.bare_yaml):
        return None
    mark = opener[1][0]
    start = opener.end()
    if opener[3] == "\r":
        raise Fault("has some lines that end in a carriage return alone; save the file with LF or CRLF line ends")
    closer = _CLOSERS[mark].search(text, start - 1)
    if not closer:
        raise Fault(f"has no closing {opener[1]} line", text.count("\n", 0, start) - 1)
    format = Format(opener[2].replace("javascript", "js")) if opener[2] else _FORMATS[mark]
    end = closer.start() + 1
    # Pelican ignores fences around its own kind of front matter. A list shows that a YAML plugin is in use.
    if dialect.pelican and _PELICAN_LINES.fullmatch(text, start, end) and not _YAML_LIST.search(text, start, end):
        format = Format.PELICAN
    return Layout(format, start, end, closer.end())


def _closed_only(text: str, start: int) -> Layout | None:
    opener = _BARE_OPENER.match(text, start)
    if not opener:
        return None
    mark = ";" if opener[1] else "-"
    closer = _CLOSERS[mark].search(text, start)
    return Layout(_FORMATS[mark], start, closer.start() + 1, closer.end()) if closer else None


def _json_object(text: str, start: int) -> Layout | None:
    opener = _JSON_OPENER.match(text, start)
    if not opener:
        return None
    start = opener.start(1)
    try:
        _, end = json.JSONDecoder(parse_int=str).raw_decode(text[: start + MAX_LENGTH], start)
    except json.JSONDecodeError as error:
        raise Fault(f"is not valid JSON: {error.msg.lower()}", error.lineno - 1) from None
    except RecursionError:
        raise Fault(TOO_DEEP) from None
    return Layout(Format.JSON, start, end, _after_blank(text, end))


def _pelican(text: str, start: int) -> Layout | None:
    lines = _PELICAN_LINES.match(text, start)
    return Layout(Format.PELICAN, start, lines.end(), _after_blank(text, lines.end())) if lines else None


def _titled_lines(text: str, start: int) -> Layout | None:
    """Find a first paragraph of keys, one of which is the title. It is YAML if it ends in a fence."""
    paragraph = _PARAGRAPH.match(text, start)
    if not paragraph or not _TITLE_LINE.search(paragraph[0]):
        return None
    if _CLOSERS["-"].search(paragraph[0]):
        return _closed_only(text, start)
    return _pelican(text, start) if _PELICAN_LINES.fullmatch(paragraph[0]) else None


def _after_blank(text: str, position: int) -> int:
    blank = _BLANK.match(text, position)
    return blank.end() if blank else position
