"""Find the parts of a post's source that its site does not show to everyone, so that they are never sent."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from itertools import chain, pairwise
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
# A line that ends in a mark closes the comment, and so shows that a fence before it was left open.
_FENCE_OR_ASIDE_MARK = re.compile(
    r"^[ \t>]*+(```|~~~)(?:[`~ ]*+mermaid.*?|(?:(?!%%[ \t]*+$).)*?)^[ \t>]*+\1|(?P<mark>%%)", re.M | re.S
)
_MARGIN = re.compile(r"(?:[ \t>]|[-*+] |\d{1,9}[.)] )*+")  # Of a line in quotes and lists.
_OUTSIDE_MARGIN = re.compile(r"\n[^\s>]")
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
        if self._origin.is_vault and self._source.startswith("%%", start):
            return self._aside_in_vault(start)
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

    def _marks(self, start: int) -> Iterator[int]:
        """Yield where each `%%` starts. Code, such as a Mermaid diagram, has marks of its own."""
        return (found.start() for found in _FENCE_OR_ASIDE_MARK.finditer(self._source, start) if found["mark"])

    def _line_before(self, start: int) -> str:
        return self._source[max(0, start - 40) : start].rpartition("\n")[2]

    def _aside_in_vault(self, start: int) -> HiddenPart | None:
        """Return the `%% comment %%` that opens here.

        Quartz 4 pairs each mark with the next, but Quartz 5 takes some for text, as Obsidian does. After one of those
        they disagree on what is inside, so the part goes on until neither is within a comment.
        """
        end = 0
        is_paired = is_open = False  # Whether Quartz 4 is within a comment, and whether Quartz 5 is.
        marks = pairwise(chain([start], self._marks(start + 2), [len(self._source)]))
        for count, (mark, following) in enumerate(marks, 1):
            if is_paired or is_open:
                end = mark + 2
            is_paired, is_open = not is_paired, not is_open and self._opens_aside(mark, following)
            if not is_paired and not is_open:
                return HiddenPart(Why.COMMENT if count == 2 else Why.LIKELY_COMMENT, end)
        if is_open:
            end = len(self._source)
        end = end or self.after("%%", start + 2) or 0
        return HiddenPart(Why.LIKELY_COMMENT, end) if end else None

    def _opens_aside(self, mark: int, following: int) -> bool:
        """Say whether Obsidian hides all from this mark to the following one, or to the end if there is none."""
        before = self._line_before(mark)
        if (len(before) - len(before.rstrip("\\"))) % 2:
            return False
        is_last = following == len(self._source)
        if not is_last and self._source.find("\n", mark, following) < 0:
            return True
        # One that starts in a list or a quote ends with it.
        is_cut_off = before.strip() and not is_last and _OUTSIDE_MARGIN.search(self._source, mark, following + 1)
        return bool(_MARGIN.fullmatch(before)) and not is_cut_off

    def _aside(self, start: int) -> HiddenPart | None:
        """Return what looks like Obsidian's comment, where nothing shows that the post is an Obsidian note."""
        closer = next(self._marks(start + 2), None)
        starts_line = not self._line_before(start).strip(" \t>")
        if closer and _ASIDE_OPENER.match(self._source, start) and _ASIDE_CLOSER.match(self._source, closer):
            is_one_passage = starts_line or not _BLANK_LINE.search(self._source, start, closer)
            return HiddenPart(Why.LIKELY_COMMENT, closer + 2) if is_one_passage else None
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
