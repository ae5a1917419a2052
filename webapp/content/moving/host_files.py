"""The files in which hosts take redirects: `_redirects`, `netlify.toml` and `vercel.json`."""

import json
import re
import tomllib
from collections.abc import Collection, Mapping

from webapp.content.configs import Config
from webapp.content.front_matter.json_syntax import JsonSyntax
from webapp.content.front_matter.layout import BOM
from webapp.content.front_matter.spans import Span, Splice, add_members, cut_members, indent_at, spliced
from webapp.content.front_matter.values import Fault
from webapp.content.moving.rule_lists import Rule, RuleList, newline_of
from webapp.errors import PermanentError

MAX_LINE = 1_000  # Cloudflare's limit.

# Comments that stand directly above a rule belong to it.
_LINE = re.compile(
    r"^\ufeff?(?:[ \t]*+#.*+\n)*+(?P<rule>[ \t]*+(?P<source>/\S*+)[ \t]++(?P<target>\S++)(?P<rest>.*+)\n?)"
    r"|^(?:[ \t]*+#.*+\n)++",
    re.M,
)
_MOVED = re.compile(r"\s*+(?:30[1278]!?\s*+)?(?:#.*+)?")
_TABLE = re.compile(
    r"^(?:[ \t]*+#.*+\n)*+(?P<rule>(?:(?<=\n)\r?\n)?[ \t]*+\[\[redirects\]\].*+(?:\n|\Z)"
    r"(?:(?:[ \t]*+(?:#.*+)?\r?\n)*+[ \t]*+[^\s\[#].*+(?:\n|\Z))*+)|^(?:[ \t]*+#.*+\n)++",
    re.M,
)
_TO = re.compile(r"""^(?P<indent>[ \t]*+)to[ \t]*+=[ \t]*+(?P<quote>["'])(?P<target>[^\n]*?)(?P=quote)""", re.M)
_NOT_OURS = Rule("", "")  # A rewrite, or a rule with conditions. It only takes up a place.


class RedirectsFile(RuleList):
    """`_redirects`, as Netlify, Cloudflare and GitLab read it."""

    def __init__(self, path: str, text: str, *, limit: int, max_bytes: int, is_exact: bool) -> None:
        self._text = text
        self._lines = [line for line in _LINE.finditer(text) if line["rule"]]
        self._room = max_bytes - len(text.encode())
        self._is_exact = is_exact
        self.limit = limit
        rules = [Rule(line["source"], line["target"]) for line in self._lines]
        lines = zip(rules, self._lines, strict=True)
        super().__init__(
            path, [r if r.is_pattern or _MOVED.fullmatch(line["rest"]) else _NOT_OURS for r, line in lines]
        )

    def _spellings(self, url: str) -> list[str]:
        return _with_bare(url) if self._is_exact else [url]

    def _admit(self, rules: list[Rule]) -> str:
        sizes = [len(_line(rule)) + 2 for rule in rules]
        if max(sizes) > MAX_LINE or sum(sizes) > self._room:
            return f"{self.path} would be longer than its host allows"
        self._room -= sum(sizes)
        return ""

    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        splices = [Splice(*self._lines[index].span("rule")) for index in dropped]
        splices += [Splice(*self._lines[index].span("target"), target) for index, target in retargeted.items()]
        splices += _insertion(self._text, self._lines, self.rules, [_line(rule) + "\n" for rule in added])
        return {self.path: spliced(self._text, splices).encode()}


class NetlifyToml(RuleList):
    limit = 10_000

    def __init__(self, path: str, text: str) -> None:
        self._text = text
        self._tables = [table for table in _TABLE.finditer(text) if table["rule"]]
        try:
            entries = list(Config(tomllib.loads(text.removeprefix(BOM) + "\n[[redirects]]"))["redirects"])[:-1]
        except tomllib.TOMLDecodeError:
            raise PermanentError(f"{path} is not valid TOML, or has its redirects in one list") from None
        if len(entries) != len(self._tables):
            raise PermanentError(f"the redirects in {path} are laid out in a way that cannot be edited")
        self._targets = [_TO.search(text, *table.span("rule")) for table in self._tables]
        super().__init__(path, [self._rule(*each) for each in zip(entries, self._targets, strict=True)])

    @staticmethod
    def _rule(entry: Config, target: re.Match[str] | None) -> Rule:
        rule = Rule(entry["from"].text, entry["to"].text)
        is_plain = dict(entry.items()).keys() <= {"from", "to", "status", "force"}
        return (
            rule if rule.is_pattern or (is_plain and target and _MOVED.fullmatch(entry["status"].text)) else _NOT_OURS
        )

    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        text = self._text
        splices = []
        for index in dropped:
            start, end = self._tables[index].span("rule")
            gap = re.search(r"(?<=\n)\r?\n\Z", text[max(0, start - 3) : start])
            splices.append(Splice(start - len(gap[0] if gap else ""), end))
        for index, target in retargeted.items():
            if found := self._targets[index]:
                splices.append(Splice(*found.span("target"), target.replace("'", "%27")))
        indent = next((found["indent"] for found in self._targets if found), "  ")
        tables = [
            f'[[redirects]]\n{indent}from = "{source}"\n{indent}to = "{target}"\n{indent}status = 301\n'
            for source, target in added
        ]
        is_last = not any(rule.is_pattern for rule in self.rules)
        spaced = ["\n" + table if is_last else table + "\n" for table in tables]
        edited = spliced(text, splices + _insertion(text, self._tables, self.rules, spaced))
        return {self.path: (edited if text else edited.lstrip()).encode()}


class VercelJson(RuleList):
    limit = 2_048

    def __init__(self, path: str, text: str) -> None:
        self._text = text or "{\n}\n"
        try:
            config = Config(json.loads(self._text))
            root = JsonSyntax(self._text, newline_of(text), False, False).root
        except (ValueError, RecursionError, Fault):
            raise PermanentError(f"{path} is not valid JSON") from None
        if root.style != "{" or not isinstance(config.value.get("redirects", []), list):
            raise PermanentError(f"the redirects in {path} are not a list")
        if config["routes"]:
            raise PermanentError(f"{path} has routes, which rule out redirects")
        super().__init__(path, [self._rule(entry) for entry in config.value.get("redirects", [])])

    @staticmethod
    def _rule(value: object) -> Rule:
        entry = Config(value)
        rule = Rule(entry["source"].text.replace("\\", ""), entry["destination"].text)
        return rule if rule.is_pattern or not (entry["has"] or entry["missing"]) else _NOT_OURS

    def _spellings(self, url: str) -> list[str]:
        return _with_bare(url)

    def _written(
        self, dropped: Collection[int], retargeted: Mapping[int, str], added: list[Rule]
    ) -> dict[str, bytes | None]:
        text, newline = self._text, newline_of(self._text)
        root, entries = self._spans(text)
        if entries:
            splices = cut_members(text, entries.children, {entries.children[index] for index in dropped})
            for index, target in retargeted.items():
                spans = (each for each in entries.children[index].children if each.key == "destination")
                splices += [Splice(span.start, span.end, json.dumps(target)) for span in spans]
        else:
            indent = indent_at(text, root.children[-1].lead) if root.children else "  "
            empty = f"[{newline}{indent}]" if indent else "[]"
            splices = add_members(text, root, [f'"redirects": {empty}'], newline)
        text = spliced(text, splices)
        return {self.path: spliced(text, self._additions(text, dropped, added) if added else []).encode()}

    def _additions(self, text: str, dropped: Collection[int], added: list[Rule]) -> list[Splice]:
        newline = newline_of(text)
        _, entries = self._spans(text)
        assert entries
        like = entries.children[-1] if entries.children else None
        inner = outer = " "
        if like and like.children and "\n" in text[like.start : like.end]:
            inner, outer = (newline + indent_at(text, at) for at in (like.children[0].lead, like.lead))
        members = []
        for source, target in added:
            values = {"source": re.sub(r"[():+?{}]", r"\\\g<0>", source), "destination": target, "permanent": True}
            pairs = (f'"{name}": {json.dumps(value)}' for name, value in values.items())
            members.append("{" + inner + f",{inner}".join(pairs) + outer + "}")
        rules = [rule for index, rule in enumerate(self.rules) if index not in dropped]
        pattern = next((span for span, rule in zip(entries.children, rules, strict=True) if rule.is_pattern), None)
        if not pattern:
            return add_members(text, entries, members, newline)
        indent = indent_at(text, pattern.lead)
        gap = newline + indent if text.endswith("\n" + indent, 0, pattern.lead) else " "
        return [Splice(pattern.lead, pattern.lead, "".join(f"{member},{gap}" for member in members))]

    @staticmethod
    def _spans(text: str) -> tuple[Span, Span | None]:
        trail = JsonSyntax(text, newline_of(text), False, False).trail(("redirects",))
        return trail[0], trail[1] if len(trail) > 1 else None


def _line(rule: Rule) -> str:
    return f"{rule.source} {rule.target} 301"


def _with_bare(url: str) -> list[str]:
    """Return a URL with its other spelling, which led to the page only for as long as the page was there."""
    other = url.removesuffix("/") if url.endswith("/") else url.removesuffix(".html")
    return list(filter(None, [url, other if other != url else url + "/"]))


def _insertion(text: str, places: list[re.Match[str]], rules: list[Rule], lines: list[str]) -> list[Splice]:
    """Put lines before the first pattern, since the first rule that matches wins, or else at the end."""
    at = next((place.start() for place, rule in zip(places, rules, strict=True) if rule.is_pattern), len(text))
    at = max(at, int(text.startswith(BOM)))
    lead = "\n" if text[:at].removeprefix(BOM) and text[at - 1] != "\n" else ""
    return [Splice(at, at, (lead + "".join(lines)).replace("\n", newline_of(text)))] if lines else []
