"""Eleventy's JavaScript front matter: one object or `const` declarations, of literal values. It is never run."""

import re
from collections.abc import Collection
from typing import Any

from webapp.content.front_matter.spans import Span, Splice, cut_lines, indent_at, space_after, spliced
from webapp.content.front_matter.syntax import Syntax, double_quoted
from webapp.content.front_matter.values import MAX_DEPTH, TOO_DEEP, Fault, Key, Value, literal, nested

_CODE = "is JavaScript with more than literal values, and is never run here"
_SKIPPED = re.compile(r"(?:\s++|//.*+|/\*(?:[^*]++|\*(?!/))*+\*/)*+")
_COMMENT = re.compile(r"(//).*+|/\*(?:[^*]++|\*(?!/))*+\*/")
_STRING = re.compile(
    r""""(?:[^"\\\r\n]++|\\\r\n|\\[\s\S])*+"|'(?:[^'\\\r\n]++|\\\r\n|\\[\s\S])*+'"""
    r"|`(?:[^`\\$]++|\\[\s\S]|\$(?!\{))*+`"
)
_WORD = re.compile(r"(?:true|false|null|-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?)(?![\w$.])")
_NAME = re.compile(r"(?![0-9])[\w$]++")
_KEYWORD = re.compile(r"(?:const|let|var)\s")
_STATEMENT_END = re.compile(r"[ \t]*+;")
_ESCAPE = re.compile(r"\\(?:x(\w{2})|u(\w{4})|u\{(\w{1,6})\}|(\r\n|[\s\S]))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": "", "\r\n": ""}
_RESERVED = re.compile(
    "await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|export|extends|false|finally|for|"
    "function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|"
    "super|switch|this|throw|true|try|typeof|var|void|while|with|yield"
)


class JsSyntax(Syntax):
    def __init__(self, text: str, newline: str, fold_case: bool, tabs_indent: bool) -> None:
        super().__init__(text, newline, fold_case, tabs_indent)
        self._source = text

    def read(self) -> dict[str, Any]:
        data: dict[str, Any] = self.root.value
        return data

    def parse(self) -> Span:
        parser = _Parser(self._source, self.fold_case)
        root = parser.root()
        # The shared cuts and insertions know a comment by its "#". They go by this copy, and apply to the source.
        self.text = spliced(self._source, [Splice(at, at + 1, "#") for at in parser.comments])
        return root

    def written(self, splices: Collection[Splice]) -> str:
        return spliced(self._source, splices)

    def scalar(self, value: Value, like: Span | None, in_list: bool) -> str:
        text = "null" if value is None else literal(value)
        if not isinstance(value, str) and _WORD.fullmatch(text):
            return text
        quoted = double_quoted(text)
        if like and like.quote == "'" and "'" not in text and '"' not in text:
            return f"'{quoted[1:-1]}'"
        return quoted

    def entry(self, name: str, value: Value, like: Span | None) -> str:
        is_bare = _NAME.fullmatch(name) and not (like and self.text[like.lead] in "'\"")
        return f"{name if is_bare else double_quoted(name)}: {self.inline(value, like)}"

    def rename(self, key: Key, name: str) -> list[Splice]:
        if self.trail(key[:-1])[-1].style == "{":
            return super().rename(key, name)
        return [Splice(node.key_end - len(node.key), node.key_end, name) for node in self.named(self.root, key[0])]

    def insert(self, parent: Span, path: Key, rest: Key, value: Value) -> list[Splice]:
        if parent.style == "{":
            return super().insert(parent, path, rest, value)
        if not _NAME.fullmatch(rest[0]) or _RESERVED.fullmatch(rest[0]):
            raise Fault(f"is JavaScript, in which “{rest[0]}” cannot be a name")
        last = parent.children[-1] if parent.children else None
        indent = indent_at(self.text, last.lead) if last else ""
        end = "" if last and not _STATEMENT_END.match(self.text, last.end) else ";"
        line = f"{indent}const {rest[0]} = {self.inline(nested(rest[1:], value), last)}{end}{self.newline}"
        return [Splice(len(self.text), len(self.text), line)]

    def cut(self, parent: Span, gone: Collection[Span]) -> list[Splice]:
        if parent.style != ":":
            return super().cut(parent, gone)
        return [self._cut_declaration(node) for node in gone]

    def _cut_declaration(self, node: Span) -> Splice:
        semicolon = _STATEMENT_END.match(self.text, node.end)
        end = semicolon.end() if semicolon else node.end
        after = space_after(self.text, end)
        starts_line = not self.text[self.text.rfind("\n", 0, node.lead) + 1 : node.lead].strip()
        if starts_line and self.text[after : after + 1] in "#\r\n":
            return cut_lines(self.text, node.lead, end)
        return Splice(node.lead, after)


class _Parser:
    def __init__(self, text: str, fold_case: bool) -> None:
        self.text = text
        self.fold_case = fold_case
        self.position = 0
        self.comments: list[int] = []  # Where each that runs to the end of its line starts.

    def root(self) -> Span:
        if self._peek() == "{":
            root = self._value(0)
            self._accept(";")
        else:
            root = Span(":", 0, len(self.text))
            while self._peek():
                root.children.append(self._declaration())
            root.value = self._mapping(root)
        if self._peek():
            raise self._fault()
        return root

    def _declaration(self) -> Span:
        lead = self.position
        self._take(_KEYWORD)
        self._peek()
        node = self._member(lead, self._take(_NAME), "=", 0)
        if not self._accept(";") and self._peek() and "\n" not in self.text[node.end : self.position]:
            raise self._fault()
        return node

    def _member(self, lead: int, name: str, sign: str, depth: int) -> Span:
        key_end = self.position
        if not self._accept(sign):
            raise self._fault()
        node = self._value(depth + 1)
        node.key = name
        node.lead = lead
        node.key_end = key_end
        return node

    def _value(self, depth: int) -> Span:
        if depth > MAX_DEPTH:
            raise Fault(TOO_DEEP)
        opener = self._peek()
        node = Span(opener, self.position, self.position, lead=self.position)
        if opener in ("[", "{"):
            self._fill(node, depth)
        elif opener in ("'", '"', "`"):
            node.value = self._string()
        else:
            word = self._take(_WORD)
            node.style = ""
            node.value = None if word == "null" else word
        node.end = self.position
        return node

    def _fill(self, node: Span, depth: int) -> None:
        closer = "]" if node.style == "[" else "}"
        self.position += 1
        while not self._accept(closer):
            if node.style == "[":
                node.children.append(self._value(depth + 1))
            else:
                lead = self.position
                name = self._string() if self._peek() in ("'", '"') else self._take(_NAME)
                node.children.append(self._member(lead, name, ":", depth))
            if not self._accept(",") and self._peek() != closer:
                raise self._fault()
        node.value = [child.value for child in node.children] if node.style == "[" else self._mapping(node)

    def _mapping(self, node: Span) -> dict[str, Any]:
        return {child.key.lower() if self.fold_case else child.key: child.value for child in node.children}

    def _string(self) -> str:
        written = self._take(_STRING)[1:-1].replace("\r\n", "\n")
        try:
            # An escape may be half of a character, as in UTF-16.
            return _ESCAPE.sub(_unescaped, written).encode("utf-16", "surrogatepass").decode("utf-16")
        except ValueError:
            raise self._fault("has an escape that is no character") from None

    def _peek(self) -> str:
        """Return the next character that is no space or comment."""
        start = self.position
        self._take(_SKIPPED)
        self.comments += [found.start() for found in _COMMENT.finditer(self.text, start, self.position) if found[1]]
        return self.text[self.position : self.position + 1]

    def _accept(self, sign: str) -> bool:
        is_next = self._peek() == sign
        self.position += is_next
        return is_next

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.position)
        if not found:
            raise self._fault()
        self.position = found.end()
        return found[0]

    def _fault(self, predicate: str = _CODE) -> Fault:
        return Fault(predicate, self.text.count("\n", 0, self.position))


def _unescaped(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2] or escape[3]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[4], escape[4])
