"""Print the tree as Markdown. Dev.to and Hashnode each say how they need text and code to be spelt."""

import re
from abc import ABC, abstractmethod

from webapp.content.portable.tree import LISTS, Conversion, Node, text

GAP = "<span></span>"  # Keeps two things apart, and shows nothing.
MARKS = {"em": "*", "strong": "**", "del": "~~"}
RULES = {"": "---", "left": ":---", "center": ":---:", "right": "---:"}
# A platform may refuse or drop an embed that it cannot fetch, so only the sites that they all know are embedded.
EMBEDDABLE = re.compile(
    r"https://(?:www\.youtube\.com/watch\?v=|youtu\.be/|vimeo\.com/\d|(?:twitter|x)\.com/\w+/status/"
    r"|gist\.github\.com/[\w-]+/\w|codepen\.io/[\w-]+/pen/)"
)
PUNCTUATION = r"[^\w ]|_"


class MarkdownWriter(ABC):
    def __init__(self, conversion: Conversion) -> None:
        self.conversion = conversion

    @abstractmethod
    def block(self, node: Node, depth: int) -> str:
        """Write a block that lies within `depth` lists."""

    @abstractmethod
    def inlines(self, nodes: list[Node], line_break: str = "<br>") -> str: ...

    def hang(self, marker: str, written: str) -> str:
        """Return a list item, with its later lines indented so that they stay in it."""
        return marker + re.sub(r"\n(?=.)", "\n" + " " * len(marker), written)

    def blocks(self, nodes: list[Node], depth: int = 0) -> str:
        parts = []
        for previous, node in zip([Node(""), *nodes], nodes, strict=False):
            if previous.tag == node.tag == "blockquote" or (previous.tag in LISTS and node.tag in ("ul", "ol")):
                parts.append("\n\n" + GAP)  # or the two would be run together
            # After a blank line, a nested list of the other kind would end the list around it.
            parts += ["\n" if depth and node.tag in LISTS else "\n\n", self.block(node, depth)]
        return "".join(parts[1:])

    def items(self, node: Node, depth: int) -> str:
        tight = all(part.tag in LISTS for item in node.children for part in item.children[1:])
        written = []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            opens_with_text = item.children and item.children[0].tag == "p"
            opening = [] if opens_with_text else [Node("p", [text("\u200b")])]
            inside = self.blocks(opening + item.children, depth + 1)
            written.append(self.hang("- " if node.tag == "ul" else f"{number}. ", inside))
        return ("\n" if tight else "\n\n").join(written)

    def table(self, node: Node) -> str:
        rows = [[self.inlines(cell.children, line_break="<br>") for cell in row.children] for row in node.children]
        rule = "|".join(RULES[cell.attrs.get("align", "")] for cell in node.children[0].children)
        if self.conversion.origin.is_kramdown and not node.children[0].holds("th"):  # Others need a header row.
            rows.insert(0, [""] * len(rows[0]))
        lines = [f"| {' | '.join(row)} |" for row in rows]
        return "\n".join([lines[0], f"|{rule}|", *lines[1:]])


def quoted(written: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in written.split("\n"))


def entities(words: str, which: str) -> str:
    return re.sub(which, lambda match: f"&#{ord(match[0])};", words)
