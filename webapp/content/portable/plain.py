"""Print the tree as plain text."""

from textwrap import indent
from unicodedata import combining, east_asian_width

from webapp.content.portable.tree import HEADINGS, LISTS, Conversion, Node

# Padding every row out to one very long cell would only make a table harder to read.
MAX_PADDING = 60


def write(conversion: Conversion) -> str:
    return _blocks(conversion.blocks) + "\n"


def table(node: Node) -> str:
    rows = [[_inlines(cell.children).replace("\n", " ") for cell in row.children] for row in node.children]
    widths = [min(MAX_PADDING, max(map(_width, column))) for column in zip(*rows, strict=True)]
    lines = [
        " | ".join(cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]
    return "\n".join([lines[0], "-+-".join("-" * width for width in widths), *lines[1:]])


def _blocks(nodes: list[Node], gap: str = "\n\n") -> str:
    return gap.join(map(_block, nodes))


def _block(node: Node) -> str:
    if node.tag in HEADINGS:
        words = _inlines(node.children)
        underline = "=" if node.tag in ("h1", "h2") else "-"
        return f"{words}\n{underline * min(_width(words), MAX_PADDING)}"
    match node.tag:
        case "pre" | "formula":
            return indent(node.text, "    ")
        case "hr":
            return "* * *"
        case "embed":
            return node.attrs["url"]
        case "blockquote":
            return "\n".join(f"> {line}" if line else ">" for line in _blocks(node.children).split("\n"))
        case "details":
            return f"{node.attrs['summary']}\n\n{_blocks(node.children)}"
        case "ul" | "ol" | "notes":
            return _list(node)
        case "table":
            return table(node)
    return _inlines(node.children)


def _list(node: Node) -> str:
    gap = "\n" if all(part.tag in LISTS for item in node.children for part in item.children[1:]) else "\n\n"
    items = []
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        marker = {"ul": "- ", "ol": f"{number}. ", "notes": f"[{number}] "}[node.tag]
        items.append(marker + indent(_blocks(item.children, gap), " " * len(marker))[len(marker) :])
    return gap.join(items)


def _inlines(nodes: list[Node]) -> str:
    return "".join(map(_inline, nodes))


def _inline(node: Node) -> str:
    inside = node.text + _inlines(node.children)
    match node.tag:
        case "a":
            url = node.attrs["href"]
            return inside if inside in (url, url.removeprefix("mailto:")) else f"{inside} ({url})"
        case "img":
            return f"[{node.attrs['alt'] or 'Image'}: {node.attrs['src']}]"
        case "br":
            return "\n"
        case "noteref":
            return f"[{node.attrs['number']}]"
        case "del":
            return f"~~{inside}~~"
    return inside


def _width(words: str) -> int:
    if words.isascii():
        return len(words)
    return sum(2 if east_asian_width(letter) in ("W", "F") else 1 for letter in words if not combining(letter))
