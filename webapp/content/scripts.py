"""The literal settings of JavaScript and TypeScript config files, found without running them."""

import re
from collections.abc import Iterator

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

KeyPath = tuple[str, ...]


class Script:
    """Each `key: value` and `name = value` of some scripts, under the keys and names that enclose it."""

    def __init__(self, *texts: str) -> None:
        self.text = "\n;".join(texts)
        self._tokens = [found["token"] for found in _TOKEN.finditer(self.text) if found["token"]] + [""] * 3
        self._starts: dict[str, list[tuple[KeyPath, int]]] = {}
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
        found = [(path, Config(self._value(start, hops=4)).text) for path, start in self._matches(keys)]
        return [(path, text) for path, text in found if text]

    def _matches(self, keys: KeyPath) -> list[tuple[KeyPath, int]]:
        return [(path, start) for path, start in self._starts.get(keys[-1], []) if path[-len(keys) :] == keys]

    def _lookup(self, keys: KeyPath, hops: int) -> str | list[str] | None:
        found = self._matches(keys)
        return self._value(min(found, key=lambda match: len(match[0]))[1], hops) if found and hops else None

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
        for at, token in enumerate(tokens[:-3]):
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
