"""Search texts for words or a regular expression, within a limit of time."""

import re
import time
from bisect import bisect_left
from math import prod
from typing import NamedTuple

import regex

from webapp.errors import Stopped

MAX_LENGTH = 2000  # Of what is sought, and of what replaces it.
MAX_REPEATS = 20_000  # Compiling writes each counted repeat out, and no time limit covers that.
MAX_MATCHES = 100_000
MAX_NEW_CHARACTERS = 50_000_000
FILE_SECONDS = 1.0
SPARE_SECONDS = 2.0  # For all files together, besides what their length earns.
SECONDS_PER_CHARACTER = 2e-7

RUNAWAY = "The expression takes too long, and was stopped. A repeat inside a repeat, as in (a+)+, is the usual cause."
_COUNT = re.compile(r"(\))?\s*\{\s*(\d+)")
_LINE_END = re.compile(r"\r\n|[\r\n]")
_ALTERS_ALL = re.compile(r"\||\(\?[\w#-]")  # An alternative, a flag or a comment.
_LITERAL_START = re.compile(r"(?:\^|\\b)*+((?:(?:[^\\.^$*+?{}\[\]()]|\\[^\w\s])(?![*?{]))*)")
_CARRIAGE_RETURN = re.compile(r"\r|\\(?:r|x0[dD])")


class Match(NamedTuple):
    start: int
    end: int
    new: str


class Search:
    """One search through any number of texts. Its limits count for all of them together.

    A line end is `\\n` whatever a text has, unless a carriage return is sought. New lines get the text's own.
    """

    def __init__(
        self, old: str, new: str, *, is_regex: bool = False, ignores_case: bool = False, whole_word: bool = False
    ) -> None:
        if not old:
            raise Stopped("Type what to find.")
        if max(len(old), len(new)) > MAX_LENGTH:
            raise Stopped(f"What is found and what replaces it can each have at most {MAX_LENGTH:,} characters.")
        _require_text(old + new)
        self._new = new
        self._expands = is_regex and "\\" in new
        self._is_raw = bool(_CARRIAGE_RETURN.search(old)) if is_regex else "\r" in old
        self._pattern = _compiled(old if is_regex else regex.escape(old), ignores_case, whole_word)
        if self._expands:
            _check_groups(self._pattern, new)
        words = max((_literal_start(old) if is_regex else old).split("\n"), key=len)
        self._ignores_case = ignores_case
        # Bytes have no case but ASCII's.
        self._needle = (max(re.split(r"[^ -~]", words), key=len).lower() if ignores_case else words).encode()
        self._seconds = SPARE_SECONDS
        self._matches = self._new_characters = 0

    def may_be_in(self, content: bytes) -> bool:
        """Say whether a file has the words that every match has. That is far quicker than to decode and search it."""
        return self._needle in (content.lower() if self._ignores_case and self._needle else content)

    def is_in(self, text: str) -> bool:
        return bool(self._run(self._as_searched(text), first_only=True))

    def matches(self, text: str, start: int, end: int) -> list[Match]:
        """Return the matches in `text[start:end]` that would change it."""
        part = text[start:end]
        searched = self._as_searched(part)
        found = self._run(searched)
        matches = [Match(each.start(), each.end(), new) for each in found if (new := self._new_for(each)) != each[0]]
        if "\r" in text and not self._is_raw:
            return _in_own_line_ends(text, start, end, matches)
        return [Match(start + each.start, start + each.end, each.new) for each in matches]

    def _as_searched(self, text: str) -> str:
        return text if self._is_raw or "\r" not in text else text.replace("\r\n", "\n").replace("\r", "\n")

    def _run(self, text: str, *, first_only: bool = False) -> list[regex.Match[str]]:
        earned = len(text) * SECONDS_PER_CHARACTER
        started = time.thread_time()
        found = []
        try:
            for each in self._pattern.finditer(text, timeout=FILE_SECONDS + earned):
                found.append(each)
                if first_only or self._matches + len(found) > MAX_MATCHES:
                    break
        except (TimeoutError, MemoryError):
            raise Stopped(RUNAWAY) from None
        self._seconds += earned - (time.thread_time() - started)
        self._matches += 0 if first_only else len(found)
        if self._matches > MAX_MATCHES:
            raise Stopped(
                f"That has more than {MAX_MATCHES:,} hits. Search for more of the text, or choose fewer posts."
            )
        if self._seconds < 0:
            raise Stopped(RUNAWAY)
        return found

    def _new_for(self, found: regex.Match[str]) -> str:
        new = found.expand(self._new) if self._expands else self._new
        self._new_characters += len(new)
        if self._new_characters > MAX_NEW_CHARACTERS:
            raise Stopped("That would write too much text. Choose fewer posts.")
        return new


def _literal_start(expression: str) -> str:
    """Return the plain text with which every match of an expression starts, as far as that is easy to tell."""
    found = None if _ALTERS_ALL.search(expression) else _LITERAL_START.match(expression)
    return re.sub(r"\\(.)", r"\1", found[1]) if found else ""


def _compiled(expression: str, ignores_case: bool, whole_word: bool) -> regex.Pattern[str]:
    counts = [(bool(closed), int(number[:9])) for closed, number in _COUNT.findall(expression)]
    nested = prod(number or 1 for closed, number in counts if closed)
    if nested * max((number or 1 for closed, number in counts if not closed), default=1) > MAX_REPEATS:
        raise Stopped(f"The expression's counted repeats come to more than {MAX_REPEATS:,}.")
    flags = regex.MULTILINE | (regex.IGNORECASE if ignores_case else 0)
    try:
        pattern = regex.compile(expression, flags, cache_pattern=False)
        if whole_word:
            # Unlike \b, this also suits a word that starts or ends with a sign, such as C++.
            pattern = regex.compile(rf"(?<!\w)(?:{expression})(?!\w)", pattern.flags, cache_pattern=False)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        raise Stopped(f"That is not a regular expression: {error}.") from None
    if pattern.flags & regex.REVERSE:
        raise Stopped("An expression cannot search backwards.")
    return pattern


def _check_groups(pattern: regex.Pattern[str], new: str) -> None:
    """Try the replacement on an empty match that has the same groups, so that a slip shows before any hit."""
    names = {number: name for name, number in pattern.groupindex.items()}
    groups = "".join(f"(?P<{names[each]}>)" if each in names else "()" for each in range(1, pattern.groups + 1))
    try:
        _require_text(regex.sub(groups, lambda found: found.expand(new), ""))
    except (regex.error, IndexError, ValueError) as error:
        raise Stopped(f"The replacement cannot be used: {error}. A group is \\1, and a backslash is \\\\.") from None


def _require_text(text: str) -> None:
    if re.search(r"[\0\ud800-\udfff]", text):
        raise Stopped("Only text can be found and replaced: UTF-8, without NUL characters.")


def _in_own_line_ends(text: str, start: int, end: int, matches: list[Match]) -> list[Match]:
    """Return matches that were found with `\\n` for every line end, as they stand in the text itself."""
    pairs = [found.start() - number for number, found in enumerate(re.finditer("\r\n", text[start:end]))]
    placed = []
    for match in matches:
        first, last = (start + at + bisect_left(pairs, at) for at in (match.start, match.end))
        new = match.new
        if "\n" in new:
            own = _LINE_END.findall(text, first, last) or _LINE_END.findall(text, last, last + 10_000)[:1]
            own = own or _LINE_END.findall(text)[-1:]
            lines = new.replace("\r\n", "\n").split("\n")
            new = "".join(line + own[min(number, len(own) - 1)] for number, line in enumerate(lines[:-1])) + lines[-1]
        placed.append(Match(first, last, new))
    return placed
