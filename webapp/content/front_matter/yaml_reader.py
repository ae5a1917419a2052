"""Read any YAML with libyaml: every scalar as it was written, and where it is."""

import re
from bisect import bisect_left
from typing import Any

import yaml

from webapp.content.front_matter.spans import Span, space_before
from webapp.content.front_matter.values import MAX_ALIASED, MAX_DEPTH, NOT_KEYS, TOO_DEEP, Fault

_NULLS = ("", "~", "null", "Null", "NULL")
_LEADING_TABS = re.compile(r"^\t+", re.MULTILINE)
_TAB_AFTER_DASH = re.compile(r"^( *+-)\t|^[ \t]++(?=\r?$)", re.MULTILINE)
_NO_BREAK_SPACE = re.compile(r"^ *+[\w-]++:\xa0", re.MULTILINE)
_DASH = re.compile(r"^[ \t]*+-", re.MULTILINE)
# libyaml alone takes these three for line ends, so it is shown stand-ins.
_HIDE = str.maketrans("\x85\u2028\u2029", "\ufdd0\ufdd1\ufdd2")
_SHOW = str.maketrans("\ufdd0\ufdd1\ufdd2", "\x85\u2028\u2029")


class YamlReader:
    """Builds nodes from libyaml's events. They come one at a time, so a limit is noticed as soon as it is passed."""

    def __init__(self, text: str, tabs_indent: bool) -> None:
        self.text = text
        self.anchors: dict[str, tuple[Span, int]] = {}
        self.size = self.aliased = 0
        self.added: list[int] = []  # where the parser's text has a character more than ours
        shown = text if text.isascii() else text.translate(_HIDE)
        if "\t" in text:
            shown = _TAB_AFTER_DASH.sub(lambda found: found[0].replace("\t", " "), shown)
            shown = _LEADING_TABS.sub(self._widen, shown) if tabs_indent else shown
        self.shown = shown
        self.next = yaml.CBaseLoader(shown).get_event

    def root(self) -> Span:
        try:
            self.next()
            if isinstance(self.next(), yaml.StreamEndEvent):
                return Span(":", 0, 0, {})
            root = self._node(self.next(), 0)
            self.next()
            extra = self.next()
            if not isinstance(extra, yaml.StreamEndEvent):
                raise Fault("holds a second YAML document", self._line(extra))
        except yaml.MarkedYAMLError as error:
            raise _explained(error, self.shown) from None
        except yaml.reader.ReaderError as error:
            line = self.shown.encode().count(b"\n", 0, error.position)
            raise Fault("contains a control character, which YAML does not allow", line) from None
        if not isinstance(root.value, dict):
            raise Fault(NOT_KEYS, self.text.count("\n", 0, root.start))
        return root

    def _node(self, event: Any, depth: int) -> Span:
        start = self._at(event.start_mark)
        end = self._at(event.end_mark)
        size_before = self.size
        if isinstance(event, yaml.AliasEvent):
            return Span("*", start, end, self._aliased(event), lead=start)
        if isinstance(event, yaml.ScalarEvent):
            node = Span(event.style or "", start, end, self._scalar(event), lead=start)
            if event.style in ("|", ">"):
                node.end = space_before(self.text, end, " \t\r\n")
        elif depth > MAX_DEPTH:
            raise Fault(TOO_DEEP, self._line(event))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = self._list(Span("[" if event.flow_style else "-", start, end, [], lead=start), depth)
        else:
            node = self._mapping(Span("{" if event.flow_style else ":", start, end, {}, lead=start), depth)
        self.size += 1
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size_before
        return node

    def _scalar(self, event: Any) -> str | None:
        value: str = event.value
        self.size += len(value)
        if not event.style and not event.tag and value in _NULLS:
            return None
        return value if value.isascii() else value.translate(_SHOW)

    def _aliased(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise Fault(f"is not valid YAML: *{event.anchor} names no anchor, so it needs quotes", self._line(event))
        node, size = self.anchors[event.anchor]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise Fault(f"has aliases that repeat more than the limit of {MAX_ALIASED:,} characters", self._line(event))
        return node.value

    def _list(self, node: Span, depth: int) -> Span:
        position = space_before(self.text, node.start)
        while not isinstance(event := self.next(), yaml.SequenceEndEvent):
            item = self._node(event, depth + 1)
            if node.style == "-" and (dash := _DASH.search(self.text, position, item.start)):
                item.lead = dash.end() - 1
            position = item.end
            node.children.append(item)
            node.value.append(item.value)
        return self._closed(node, event)

    def _mapping(self, node: Span, depth: int) -> Span:
        inherited: dict[str, Any] = {}
        while not isinstance(event := self.next(), yaml.MappingEndEvent):
            key = self._node(event, depth + 1)
            item = self._node(self.next(), depth + 1)
            # `{{ title }}`, left over from a template, has a mapping for a key.
            item.key = key.value if isinstance(key.value, str) else self.text[key.start : key.end]
            item.lead = key.start
            item.key_end = key.end
            node.children.append(item)
            sources = item.value if isinstance(item.value, list) else [item.value]
            if item.key == "<<" and not key.style and all(isinstance(source, dict) for source in sources):
                for source in reversed(sources):
                    inherited.update(source)
            else:
                node.value[item.key] = item.value
        node.value = inherited | node.value
        return self._closed(node, event)

    def _closed(self, node: Span, event: Any) -> Span:
        # libyaml ends a block after the comments that follow it.
        node.end = node.children[-1].end if node.style in ("-", ":") else self._at(event.end_mark)
        return node

    def _widen(self, tabs: re.Match[str]) -> str:
        start = tabs.start() + len(self.added)
        self.added += range(start, start + 2 * len(tabs[0]), 2)
        return "  " * len(tabs[0])

    def _at(self, mark: Any) -> int:
        index: int = mark.index
        return index - bisect_left(self.added, index)

    def _line(self, event: Any) -> int:
        return self.text.count("\n", 0, self._at(event.start_mark))


def _explained(error: yaml.MarkedYAMLError, text: str) -> Fault:
    problem = error.problem or ""
    # A quote or bracket that was left open is noticed far below the line that needs mending.
    left_open = any(word in (error.context or "") for word in ("quoted scalar", "flow", "simple key"))
    mark = error.context_mark if left_open else error.problem_mark
    line = text.count("\n", 0, mark.index) if mark else 0
    if "nesting depth" in problem:
        return Fault(TOO_DEEP, line)
    # The line above counts too: without its colon it runs on into the next.
    if pasted := _NO_BREAK_SPACE.search("\n".join(text.split("\n")[max(0, line - 1) : line + 1])):
        problem = "the colon is followed by a no-break space; type an ordinary one"
        line = text.count("\n", 0, text.index(pasted[0]))
    elif "mapping values" in problem:
        problem = "a value that contains a colon and a space needs quotes"
    elif "end of stream" in problem:
        problem = "a quote is never closed"
    elif mark and text[mark.index : mark.index + 1] == "\t":
        problem = "a tab cannot indent a line"
    return Fault(f"is not valid YAML: {problem}", line)
