"""Lists of redirects that are kept apart from the posts, and what is common to editing them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Container, Mapping
from typing import NamedTuple

from webapp.content.moving.records import Way
from webapp.content.urls.matching import loose

_UNWRITABLE = re.compile(r'[\s"\\\x00-\x1f\x7f]')


class Rule(NamedTuple):
    source: str
    target: str

    @property
    def is_pattern(self) -> bool:
        return "*" in self.source or "/:" in self.source or "/(" in self.source


class RuleList(ABC):
    """One place for redirects. A kind reads its rules, and raises `PermanentError` if it cannot."""

    way = Way.HOST
    limit = 2_000  # Of rules.

    def __init__(self, path: str, rules: list[Rule]) -> None:
        self.path = path
        self.rules = rules
        self._added: dict[str, list[Rule]] = {}  # By loose source.
        self._count = len(rules)

    def add(self, old: str, new: str) -> str:
        """Add a redirect, or return why there can be none. The reason follows "because"."""
        if loose(old) == loose(new):
            return "hosts take the two URLs for one, so a redirect would never end"
        if _UNWRITABLE.search(old + new):
            return "a URL with a space, a quote or a backslash cannot be put in a rule"
        if Rule(old, new).is_pattern:
            return f"{self.path} would take the old URL for a pattern"
        rules = [Rule(source, new) for source in self._spellings(old)]
        if self._count + len(rules) > self.limit:
            return f"{self.path} is at its limit of {self.limit:,} redirects"
        if reason := self._admit(rules):
            return reason
        self._added[loose(old)] = rules
        self._count += len(rules)
        return ""

    def has_added(self, old: str) -> bool:
        return loose(old) in self._added

    def edits(self, moved: Mapping[str, str], occupied: Container[str]) -> dict[str, bytes | None]:
        """Return the files with the added rules, and with no rule that leads to a moved page or hides a page.

        `moved` has each new URL by the loose old one. `occupied` holds the loose URLs that pages have moved to.
        """
        dropped, retargeted = set(), {}
        for index, rule in enumerate(self.rules):
            if rule.is_pattern:
                continue
            page, mark, fragment = rule.target.partition("#")
            if loose(rule.source) in occupied or loose(rule.source) in self._added:
                dropped.add(index)
            elif new := moved.get(loose(page)):
                retargeted[index] = new + mark + fragment
        added = [rule for rules in self._added.values() for rule in rules]
        return self._written(dropped, retargeted, added) if dropped or retargeted or added else {}

    def _spellings(self, url: str) -> list[str]:
        """Return the sources that it takes to redirect a URL."""
        return [url]

    def _admit(self, rules: list[Rule]) -> str:
        """Count new rules against any other limit, and return why they cannot be added, if so."""
        return ""

    @abstractmethod
    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        """Return the files that change. Rules are named by their places in `rules`."""


def newline_of(text: str) -> str:
    return "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
