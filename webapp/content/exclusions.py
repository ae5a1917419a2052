"""The files that a site's config keeps out of its build.

Every generator's globs become regular expressions for RE2, which takes linear time whatever a repository asks of it.
A pattern is matched against the whole path from the exclusion's folder, with a slash in front.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import re2

from webapp.content.paths import below, within
from webapp.content.site_settings import Exclusion

EVERYTHING = ".*"
MAX_PATTERN = 100_000  # Characters, of all that one setting lists.
MAX_LINES = 1000  # Of a list in which each pattern may undo the others.

_INSIDE = "(?:/.*)?"
_PIECE = re.compile(r"\\.|(?<![^/{,(|])\*\*+/|/\*\*+$|[@?*+]\(|\*+|\[[!^]?\]?[^\[\]]{0,200}\]|.", re.DOTALL)
_NEGATION = re.compile(r"!\([^()]*\)")
_OPTIONS = re2.Options()
_OPTIONS.dot_nl = True
_OPTIONS.log_errors = False
_OPTIONS.never_capture = True


def reason_for(exclusions: Iterable[Exclusion], path: str) -> str | None:
    """Return why the site does not build this file, if it does not."""
    for each in exclusions:
        if within(path, each.folder):
            inner = f"/{below(path, each.folder)}".encode(errors="replace")
            if _matcher(each.pattern)(inner) and not (each.unless and _matcher(each.unless)(inner)):
                return each.reason
    return None


def is_usable(pattern: str) -> bool:
    """Return whether RE2 can match this: it has no lookaround or back reference, and is not too large."""
    try:
        return len(pattern) <= MAX_PATTERN and bool(_matcher(pattern))
    except re2.error:
        return False


def any_of(patterns: Iterable[str]) -> str:
    return "|".join(patterns)


def literal(path: str) -> str:
    """Return the pattern for exactly this path."""
    return str(re2.escape("/" + path)) if path else ""


def glob(text: str, *, crosses_folders: bool = False) -> str:
    """Return the pattern for a glob with `**`, braces and groups such as `@(a|b)`.

    With `crosses_folders`, one star stands for slashes too, as it does in Jekyll and Zola.
    """
    one = "." if crosses_folders else "[^/]"
    pattern = "/"
    closers: list[tuple[str, str]] = []  # What ends each open group, and what that becomes.
    for piece in _PIECE.findall(text.removeprefix("./").strip("/")):
        if piece in ("{", "(") or (len(piece) == 2 and piece[0] in "@?*+" and piece[1] == "("):
            closers.append(("}" if piece == "{" else ")", ")" + piece[:-1].strip("@")))
            pattern += "(?:"
        elif closers and piece == closers[-1][0]:
            pattern += closers.pop()[1]
        elif closers and piece == ("," if closers[-1][0] == "}" else "|"):
            pattern += "|"
        else:
            pattern += _piece(piece, one)
    return pattern + ")" * len(closers)


def tree(text: str, *, crosses_folders: bool = False) -> str:
    """Return the pattern for what a glob matches, and for all that is in a folder which it matches."""
    return glob(text, crosses_folders=crosses_folders) + _INSIDE


def ignored_by_globby(text: str) -> tuple[str, str]:
    """Return the pattern for a glob in globby's `ignore`, and the pattern of what its `!(a|b)` groups spare.

    A folder's files go with it only if the glob ends in the folder's plain name.
    """
    translate = glob if re.search(r"[*?\[(]", text.rstrip("/").rpartition("/")[2]) else tree
    negations = list(_NEGATION.finditer(text))[:4]
    spared = (_NEGATION.sub("@(*)", f"{text[: each.start()]}@{text[each.start() + 1 :]}") for each in negations)
    return translate(_NEGATION.sub("@(*)", text)), any_of(map(translate, spared))


def anywhere(expression: str) -> str:
    """Return the pattern for the paths in which a regular expression finds something, be it only in a folder's."""
    return ".*(?:{}).*".format(re.sub(r"(?<!\\)\$(?=$|[|)])", "(?:/|$)", expression))


def signed(globs: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the globs without a leading `!`, and the others without that sign."""
    return [each for each in globs if each[0] != "!"], [each[1:].strip() for each in globs if each[0] == "!"]


def ignore_lines(text: str) -> list[str]:
    """Return the patterns in a file such as `.gitignore`."""
    lines = (line.partition(" #")[0].strip() for line in text.splitlines())
    return [line for line in lines if line.strip("!/") and line[0] != "#"]


def gitignore(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Return each run of these lines as a pattern, with the pattern of the later `!` lines that undo it."""
    runs: list[tuple[list[str], list[str]]] = []
    kept: list[str] = []
    for line in reversed(lines[:MAX_LINES]):
        name = line.removeprefix("!")
        pattern = glob(name if "/" in name.rstrip("/") else "**/" + name) + ("/.*" if name[-1] == "/" else _INSIDE)
        if line[0] == "!":
            kept = [*kept, pattern]
        elif runs and runs[-1][1] is kept:
            runs[-1][0].append(pattern)
        else:
            runs.append(([pattern], kept))
    return [(any_of(patterns), any_of(unless)) for patterns, unless in runs]


def _piece(piece: str, one: str) -> str:
    if piece.startswith("**"):
        return "(?:.*/)?" if piece.endswith("/") else ".*"
    if piece.startswith("/**"):
        return "/.*"
    if piece in ("*", "?"):
        return one + piece.strip("?")
    if piece[0] == "[" and len(piece) > 2:
        return f"[^/{piece[2:]}" if piece[1] in "!^" else piece
    return str(re2.escape(piece[-1] if piece[0] == "\\" else piece))


@lru_cache(maxsize=512)
def _matcher(pattern: str) -> Callable[[bytes], object]:
    match: Callable[[bytes], object] = re2.compile(pattern.encode(errors="replace"), _OPTIONS).fullmatch
    return match
