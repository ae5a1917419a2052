"""The literal settings of JavaScript and TypeScript config files, found without running them."""

import re
from collections.abc import Iterator
from copy import copy

from webapp.content.configs import MAX_DEPTH, Config

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?(?:\*/|\Z)
    |(?P<token>"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?
    |\\.|[\w$]+(?:\??\.[\w$]+)*+|\|\||\?\?|=>|[=!]==?|\S)""",
    re.VERBOSE | re.DOTALL,
)
_ENDS = {",", ";", ")", "]", "}", "as", "satisfies", "const", "let", "var", "export", "import", "module.exports", ""}
_NAME = re.compile(r"[A-Za-z_$][\w$.]*")
_DRAFT = re.compile(r"""(?:[\w$?]+\.)*(?:draft|isDraft)|["']drafts?["']""")
_PAST_THE_END = 8  # Empty tokens, so that looking ahead needs no check.

KeyPath = tuple[str, ...]


class Script:
    """Each `key: value` and `name = value` of some scripts, under the keys and names that enclose it."""

    def __init__(self, *texts: str) -> None:
        self.text = "\n;".join(texts)
        self._tokens = [found["token"] for found in _TOKEN.finditer(self.text) if found["token"]] + [""] * _PAST_THE_END
        self._starts: dict[str, list[tuple[KeyPath, int]]] = {}
        self._outermost: dict[KeyPath, int | None] = {}
        for path, start in self._assignments():
            self._starts.setdefault(path[-1], []).append((path, start))

    def get(self, *keys: str) -> Config:
        """Return the outermost value whose path ends in `keys`. It is empty if code computes it."""
        return Config(self._lookup(keys, hops=4))

    def has(self, *keys: str) -> bool:
        return bool(self._matches(keys))

    def mentions_drafts(self) -> bool:
        """Return whether the code, apart from its comments and prose, looks at drafts."""
        return any(map(_DRAFT.fullmatch, self._tokens))

    def all(self, *keys: str) -> list[tuple[KeyPath, str]]:
        """Return the path and text of every literal whose path ends in `keys`."""
        return [(path, value.text) for path, value in self.each(*keys) if value.text]

    def each(self, *keys: str) -> list[tuple[KeyPath, Config]]:
        """Return every value whose path ends in `keys`, with that path. It is empty if code computes it."""
        return [(path, Config(self._value(start, hops=4))) for path, start in self._matches(keys)]

    def computes(self, *keys: str) -> bool:
        """Return whether the setting is there, but is no literal."""
        return self.has(*keys) and self.get(*keys).value is None

    def table(self, key: str) -> dict[str, str] | None:
        """Return the texts of a literal object, in their order. None if there is none, or if code has a part in it."""
        tokens = self._tokens
        at = next((start for _, start in self._matches((key,))), -1)
        if tokens[at] != "{":
            return None
        table = {}
        while tokens[at] != "}" and tokens[at + 1] != "}":
            value = _string(tokens[at + 3])
            if tokens[at + 2] != ":" or value is None or tokens[at + 4] not in (",", "}"):
                return None
            table[_string(tokens[at + 1]) or tokens[at + 1]] = value
            at += 4
        return table

    def outside(self, *keys: str) -> "Script":
        """Return the script without the values that any of these keys enclose."""
        rest = copy(self)
        rest._outermost = {}
        rest._starts = {
            name: [(path, start) for path, start in found if set(keys).isdisjoint(path[:-1])]
            for name, found in self._starts.items()
        }
        return rest

    def calls(self, name: str, *, always: bool = False) -> list[list[str]]:
        """Return the literals that each call of a function starts with. `name` is the end of the function's name.

        With `always`, calls that depend on a condition are left out.
        """
        tokens = self._tokens
        conditional = self._conditional() if always else set()
        calls = []
        for at, token in enumerate(tokens):
            if token.endswith(name) and tokens[at + 1] == "(" and at not in conditional:
                arguments: list[str] = []
                while tokens[at + 1] != ")" and isinstance(value := self._value(at + 2, hops=4), str):
                    arguments.append(value)
                    at += 2
                calls.append(arguments)
        return calls

    def _conditional(self) -> set[int]:
        """Return the places of the tokens that are in a branch of some condition."""
        found = set()
        enclosing: list[tuple[str, bool]] = []  # What stands before each open bracket, and whether it is in a branch.
        starts_branch = False
        for at, token in enumerate(self._tokens):
            if starts_branch or (enclosing and enclosing[-1][1]):
                found.add(at)
            starts_branch = token in ("else", "&", "?", "||")
            if token in ("{", "("):
                enclosing.append((self._tokens[at - 1], at in found))
            elif token in ("}", ")") and enclosing:
                starts_branch = enclosing.pop()[0] in ("if", "switch")
        return found

    def _matches(self, keys: KeyPath) -> list[tuple[KeyPath, int]]:
        return [(path, start) for path, start in self._starts.get(keys[-1], []) if path[-len(keys) :] == keys]

    def _lookup(self, keys: KeyPath, hops: int) -> str | list[str] | None:
        if keys not in self._outermost:
            self._outermost[keys] = min(self._matches(keys), key=lambda match: len(match[0]), default=((), None))[1]
        start = self._outermost[keys]
        return self._value(start, hops) if start is not None and hops else None

    def _value(self, at: int, hops: int) -> str | list[str] | None:
        tokens = self._tokens
        if tokens[at + 1] in ("||", "??") and ".env." in tokens[at]:
            at += 2
        token = tokens[at]
        if token == "[":
            items = []
            while (item := _string(tokens[at + 1])) is not None and tokens[at + 2] in (",", "]"):
                items.append(item)
                at += 2
            return items
        if tokens[at + 1] not in _ENDS and not _NAME.fullmatch(tokens[at + 1]):
            return None
        if token in ("true", "false"):
            return token
        return self._lookup(tuple(token.split(".")), hops - 1) if _NAME.fullmatch(token) else _string(token)

    def _assignments(self) -> Iterator[tuple[KeyPath, int]]:
        tokens = self._tokens
        enclosing: list[KeyPath] = []
        outer: KeyPath = ()
        path = outer
        for at, token in enumerate(tokens[:-_PAST_THE_END]):
            before = tokens[at - 1]
            after = tokens[at + 1]
            if token in ("{", "[", "("):
                enclosing.append(outer)
                outer = path = path[-MAX_DEPTH:]
            elif token in ("}", "]", ")"):
                outer = path = enclosing.pop() if enclosing else ()
            elif token in (",", ";", "export"):
                path = outer
            elif before in ("const", "let", "var"):
                path = (*outer, token)
                ahead = tokens[at : at + 8]  # A type may stand in between.
                if "=" in ahead:
                    yield path, at + ahead.index("=") + 1
            elif before in ("{", ",") and after == ":":
                path = (*outer, _string(token) or token)
                yield path, at + 2


def _string(token: str) -> str | None:
    if len(token) > 1 and token[0] in "\"'`" and token[-1] == token[0] and "${" not in token:
        return token[1:-1]
    return None
