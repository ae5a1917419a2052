"""The tree that every writer prints.

Blocks: p, h1 to h6 (inlines); pre (text; lang); formula (TeX); hr; embed (url); blockquote, details (blocks; summary);
ul, ol (start), notes, each of li (blocks); table, of tr, of th and td (inlines; align).
Inlines: text; a (href); img (src, alt); br; code, math (text); noteref (number); and the marks in STYLES.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from webapp.content.portable.origin import Origin

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
LISTS = {"ul", "ol", "notes"}
BLOCKS = {"p", "pre", "formula", "hr", "embed", "blockquote", "details", "table"} | HEADINGS | LISTS
STYLES = {"em", "strong", "del", "sub", "sup", "kbd", "mark", "u"}
MAX_WARNINGS = 50


@dataclass(slots=True)
class Node:
    """An element or, with no tag, a run of text."""

    tag: str
    children: list["Node"] = field(default_factory=list)
    attrs: dict[str, str] = field(default_factory=dict)
    text: str = ""

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))

    def words(self) -> str:
        return "".join("\n" if node.tag == "br" else node.text for node in self.walk())

    def holds(self, *tags: str) -> bool:
        return any(node.tag in tags for node in self.walk())


def text(words: str) -> Node:
    return Node("", text=words)


def link(words: str, url: str) -> Node:
    return Node("a", [text(words)], {"href": url})


@dataclass
class Conversion:
    """One post on its way to a platform: its tree, and what the owner should know about it."""

    origin: Origin
    blocks: list[Node] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def warn(self, message: str) -> None:
        if len(self.warnings) < MAX_WARNINGS and message not in self.warnings:
            self.warnings.append(message)

    def left_out(self, what: str) -> Node:
        """Return the link that stands in for something that cannot be carried over."""
        self.warn(f"{what} cannot be carried over, so a link to the original stands in its place.")
        return Node("em", [link("See this part in the original post", self.origin.url)])


def excerpt(source: str) -> str:
    """Return enough of `source`, in quotes, to find it in the post."""
    short = re.sub(r"\s+", " ", source[:200]).strip()
    return f"“{short}”" if len(short) <= 60 else f"“{short[:59]}…”"
