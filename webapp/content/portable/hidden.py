"""Find the parts of a post's source that its site does not show to everyone, so that they are never sent."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from webapp.content.comments import ASIDE_CLOSER, ASIDE_OPENER, LOCKING_NAME
from webapp.content.markup import Markup
from webapp.content.portable.edits import Edit
from webapp.content.portable.origin import Origin

_UNSHOWN = {"comment", "capture", "set", "macro"}
# Some themes hide these, and some show them in a box.
_PERHAPS_UNSHOWN = {"comment", "todo", "draft", "ignore"}
_LOGIC = {"if", "unless", "for", "case", "each", "await", "snippet"}
_LOCKING = re.compile(LOCKING_NAME)
# Without an end tag, these lock all that follows them.
_DIVIDERS = {"encrypt", "paywall", "members-only", "membersonly", "premium"}

# Each finds the start and end tags of one syntax, with the groups `closing` and `name`.
_STATEMENT = re.compile(
    r"\{%-?\s*+(?P<closing>(?:end|/)(?=[\w-]*+\s*+-?%\}))?(?P<name>[\w-]*+)(?P<call>\()?(?(closing)\s*+-?%\})", re.I
)
_SHORTCODE = re.compile(r"\{\{[<%]\s*+(?P<closing>/)?\s*+(?P<name>[\w./-]++)(?(closing)\s*+[>%]\}\})")
_COMPONENT = re.compile(r"<(?P<closing>/)?(?P<name>[A-Z][\w.]*+)(?(closing)\s*+>)")
_DIRECTIVE = re.compile(r"(?<!:):::++(?:(?P<closing>[ \t]*+$)| ?\{?\.?(?P<name>[\w-]*+))", re.M)
_MDC = re.compile(r"(?<!\S)::++(?:(?P<closing>[ \t]*+$)|(?P<name>[\w-]++))", re.M)
_SVELTE = re.compile(r"\{(?:\#|(?P<closing>/))(?P<name>if|each|await|snippet)\b(?(closing)\s*+\})")
# What Quarto shows only in other formats, or only in some builds.
_CONDITIONAL_DIV = re.compile(
    r""":::++[ \t]*+\{[^{}\n]*?\.(?:content-hidden(?![^{}\n]*when-format="?(?!html)\w)|hidden\b"""
    r"""|content-visible(?![^{}\n]*(?:when-format="?html|unless-format="?(?!html)\w)))"""
)

_LIQUID_BLOCK = re.compile(r"\{%-?\s*+(?P<name>(?:end)?(?:raw|comment))\s*+-?%\}")
_ASIDE_OPENER = re.compile(ASIDE_OPENER)
_ASIDE_CLOSER = re.compile(ASIDE_CLOSER)
_FENCE_OR_ASIDE_MARK = re.compile(r"^[ \t>]*+(```|~~~).*?^[ \t>]*+\1|(?P<mark>%%)", re.M | re.S)
_BLANK_LINE = re.compile(r"\n[ \t]*+\n")
_LINK_DEFINITION_COMMENT = re.compile(r"""\[(?://|comment)\]: *+(?:#|<>) *+[("].*[)"][ \t]*$""", re.M)
_MDX_COMMENT_END = re.compile(r"\s*+\}")


class Why(Enum):
    COMMENT = auto()  # No reader sees it.
    HTML_COMMENT = auto()
    UNSHOWN_TAG = auto()  # Such as `capture`.
    LIKELY_COMMENT = auto()  # It is spelt like one, but the repository does not show that the site hides it.
    LOCKED = auto()  # Only some readers see it.
    LOGIC = auto()  # Which branch a reader sees depends on the site.


class HiddenPart(NamedTuple):
    why: Why
    end: int
    name: str = ""  # Of its tag. The arguments may hold a password.


def liquid_comments(source: str) -> Iterator[Edit]:
    """Yield the edits that remove comments as Jekyll does: from code too, but not between `raw` tags."""
    position = depth = 0
    is_raw = False
    for tag in _LIQUID_BLOCK.finditer(source):
        if not depth and tag["name"] in ("raw", "endraw"):
            is_raw = tag["name"] == "raw"
        elif tag["name"] == "comment" and not is_raw:
            if not depth:
                position = tag.start()
            depth += 1
        elif tag["name"] == "endcomment" and depth:
            depth -= 1
            yield Edit(position, tag.end(), "")
            position = tag.end()


class HiddenParts:
    """No limit on a tag's length applies here: a comment that is too long to read must not become text."""

    def __init__(self, source: str, origin: Origin) -> None:
        self._source = source
        self._origin = origin
        self._ends: dict[re.Pattern[str], dict[int, int]] = {}
        self._never_closed: set[str] = set()

    def at(self, start: int) -> HiddenPart | None:
        """Return the hidden part that opens at `start`, a place outside code."""
        if self._source[start - 1 : start] == "\\":
            return None
        if self._source.startswith("%%", start):
            return self._aside(start)
        if self._source.startswith("<!--", start):
            end = self.after(r"-->", start + 2)
            return HiddenPart(Why.HTML_COMMENT, end) if end else None
        if end := self._comment_end(start):
            return HiddenPart(Why.COMMENT, end)
        return self._paired_tag(start)

    def _comment_end(self, start: int) -> int | None:
        if line := _LINK_DEFINITION_COMMENT.match(self._source, start):
            return line.end()
        for opening, closing in self._comment_marks:
            if opened := opening.match(self._source, start):
                return self.after(closing, opened.end())
        if self._origin.is_mdx and re.match(r"\{\s*/\*", self._source[start : start + 100]):
            end = self.after(r"\*/", start)
            closed = _MDX_COMMENT_END.match(self._source, end) if end else None
            return closed.end() if closed else None
        return None

    @cached_property
    def _comment_marks(self) -> list[tuple[re.Pattern[str], str]]:
        """The opening and closing pattern of each kind of comment that this site's posts can have."""
        marks = [(r"\{::comment\s*\}", r"\{:/(?:comment)?\}")]
        if self._origin.has_statements:
            # {#name} is a heading's id.
            marks += [(r"\{%-?\s*#", r"%\}"), (r"\{#(?=\s|(?![^{}\n]*+(?<!#)\}))", r"#\}")]
        return [(re.compile(opening), closing) for opening, closing in marks]

    def after(self, closing: str, start: int) -> int | None:
        """Return where the next match of a closing pattern ends."""
        found = None if closing in self._never_closed else re.compile(closing).search(self._source, start)
        if not found:
            self._never_closed.add(closing)
        return found.end() if found else None

    def _aside(self, start: int) -> HiddenPart | None:
        """Return Obsidian's `%% comment %%`, if one opens here. A Mermaid diagram within it has marks of its own."""
        marks = (found for found in _FENCE_OR_ASIDE_MARK.finditer(self._source, start + 2) if found["mark"])
        closer = next(marks, None)
        starts_line = not self._source[max(0, start - 40) : start].rpartition("\n")[2].strip(" \t>")
        if self._origin.is_vault:
            end = closer.end() if closer else self.after("%%", start + 2)
            if end is None and starts_line:  # Obsidian hides the rest of the note, but Quartz does not.
                return HiddenPart(Why.LIKELY_COMMENT, len(self._source))
            return HiddenPart(Why.COMMENT, end) if end else None
        if closer and _ASIDE_OPENER.match(self._source, start) and _ASIDE_CLOSER.match(self._source, closer.start()):
            is_one_passage = starts_line or not _BLANK_LINE.search(self._source, start, closer.start())
            return HiddenPart(Why.LIKELY_COMMENT, closer.end()) if is_one_passage else None
        return None

    def _paired_tag(self, start: int) -> HiddenPart | None:
        syntaxes = [_MDC if self._origin.generator == "nuxt" else _DIRECTIVE]
        if self._origin.runs_templates:
            syntaxes.append(_SHORTCODE)
        if self._origin.markup is Markup.MDSVEX:
            syntaxes.append(_SVELTE)
        if self._origin.has_components:
            syntaxes.append(_COMPONENT)
        if self._origin.is_mdx or self._origin.has_statements:
            syntaxes.append(_STATEMENT)
        tag = next(filter(None, (syntax.match(self._source, start) for syntax in syntaxes)), None)
        if not tag or tag["closing"] is not None:
            return None
        name = tag["name"][:100].lower()
        if self._origin.is_pandoc and _CONDITIONAL_DIV.match(self._source, start):
            why = Why.UNSHOWN_TAG
        elif self._origin.is_pandoc and name == "content-hidden":  # Only from other formats.
            return None
        elif _LOCKING.fullmatch(name):
            why = Why.LOCKED
        elif name in _UNSHOWN and tag.re in (_STATEMENT, _SHORTCODE):
            why = Why.UNSHOWN_TAG
        elif name in _PERHAPS_UNSHOWN:
            why = Why.LIKELY_COMMENT
        elif name in _LOGIC:
            why = Why.LOGIC
        else:
            return None
        if tag.re not in self._ends:
            self._ends[tag.re] = self._pair(tag.re)
        end = self._ends[tag.re].get(start)
        if end is None and (name in _DIVIDERS or tag.re in (_DIRECTIVE, _MDC)):
            end = len(self._source)
        return HiddenPart(why, end, tag["name"][:100]) if end else None

    def _pair(self, syntax: re.Pattern[str]) -> dict[int, int]:
        """Return where each start tag's part ends, by where it starts. Tags of one name may be nested."""
        ends: dict[int, int] = {}
        unclosed: defaultdict[str, list[int]] = defaultdict(list)
        last_ends: dict[str, int] = {}
        for tag in syntax.finditer(self._source):
            # A directive ends in bare colons, and one of Zola's shortcodes in a bare `end`.
            is_zolas = syntax is _STATEMENT and tag["call"] and self._origin.generator == "zola"
            name = "" if syntax in (_DIRECTIVE, _MDC) or is_zolas else tag["name"].lower()
            if tag["closing"] is None:
                unclosed[name].append(tag.start())
            elif unclosed[name]:
                ends[unclosed[name].pop()] = last_ends[name] = tag.end()
        # A start tag that is only quoted within a part takes that part's end tag. The part still ends there.
        # Only `set` also has a form that stands alone.
        for name, end in last_ends.items():
            ends |= {start: end for start in unclosed[name] if start < end and name != "set"}
        return ends
