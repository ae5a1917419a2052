"""JSON front matter: a whole object, or Hexo's members without the outer braces."""

import json
import re
from collections.abc import Collection
from typing import Any

from frontmatter.default_handlers import JSONHandler

from webapp.content.front_matter.spans import Span, Splice
from webapp.content.front_matter.syntax import Syntax, double_quoted
from webapp.content.front_matter.tokens import Tokens
from webapp.content.front_matter.values import TOO_DEEP, Fault, Value, as_text, literal

_LITERAL = re.compile(r"true|false|-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_OPENER = "{\n"


class JsonSyntax(Syntax):
    def __init__(self, text: str, newline: str, fold_case: bool, tabs_indent: bool) -> None:
        # Missing braces are supplied here, and left out again by `written`.
        self.braced = text.lstrip().startswith("{")
        super().__init__(text if self.braced else _OPENER + text + "}", newline, fold_case, tabs_indent)

    def read(self) -> dict[str, Any]:
        try:
            loaded = JSONHandler().load(self.text, parse_int=str, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            raise Fault(f"is not valid JSON: {error.msg.lower()}", self.line_at(error.pos)) from None
        except RecursionError:
            raise Fault(TOO_DEEP) from None
        data: dict[str, Any] = as_text(loaded, self.fold_case)
        try:
            json.dumps(data, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise Fault("has a \\u escape that is only half a character") from None
        return data

    def parse(self) -> Span:
        return Tokens(self.text, json.loads).value()

    def line_at(self, position: int) -> int:
        line = super().line_at(position)
        return line if self.braced else line - 1

    def written(self, splices: Collection[Splice]) -> str:
        text = super().written(splices)
        return text if self.braced else text[len(_OPENER) : -1]

    def scalar(self, value: Value, like: Span | None, in_list: bool) -> str:
        if value is None:
            return "null"
        text = literal(value)
        return text if not isinstance(value, str) and _LITERAL.fullmatch(text) else double_quoted(text)

    def entry(self, name: str, value: Value, like: Span | None) -> str:
        colon = self.text[like.key_end : like.start] if like else ": "
        return double_quoted(name) + colon + self.inline(value, None)
