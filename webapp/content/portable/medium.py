"""HTML for Medium, which has two sizes of heading, flat lists, and no tables."""

from html import escape
from itertools import groupby

from webapp.content.portable import plain
from webapp.content.portable.markup import HtmlWriter
from webapp.content.portable.tree import HEADINGS, LISTS, Conversion, Node, text


def write(conversion: Conversion) -> str:
    return _MediumWriter(conversion).blocks(conversion.blocks)


class _MediumWriter(HtmlWriter):
    def __init__(self, conversion: Conversion) -> None:
        super().__init__(conversion)
        self.largest = min((node.tag for node in conversion.blocks if node.tag in HEADINGS - {"h1"}), default="h2")

    def write(self, node: Node) -> str:
        if node.tag in HEADINGS:
            # These are Medium's own two. A heading that is a link can vanish there.
            words = [part for child in node.children for part in (child.children if child.tag == "a" else [child])]
            return super().write(Node("h3" if node.tag <= self.largest else "h4", words))
        match node.tag:
            case "table":
                self.conversion.warn("Medium has no tables, so each table is sent as a preformatted block.")
                return self.code(plain.table(node))
            case "ul" | "ol" if any(len(item.children) != 1 or item.children[0].tag != "p" for item in node.children):
                return self.flat_list(node)
            case "blockquote" if any(child.tag != "p" for child in node.children):
                runs = groupby(node.children, lambda child: child.tag == "p")
                return "\n".join(
                    self.blocks([Node("blockquote", list(run))] if quoted else list(run)) for quoted, run in runs
                )
            case "del":
                self.conversion.warn("Medium has no strikethrough, so struck text is sent between ~~ signs.")
                return "".join(map(self.write, [text("~~"), *node.children, text("~~")]))
            case "kbd":
                return self.write(Node("code", text=node.words()))
        return super().write(node)

    def code(self, code: str) -> str:
        self.conversion.warn("Medium's importer can flatten or drop code blocks. Check them before you publish there.")
        if code.startswith("\n"):
            code = "\n" + code  # A parser drops the first line end after <pre>.
        return f"<pre>{escape(code, quote=False)}</pre>"

    def flat_list(self, node: Node) -> str:
        """Write items as paragraphs with their own numbers, since Medium would restart the count after each block."""
        self.conversion.warn("Medium's lists hold only lines of text, so lists with more in them are flattened.")
        return self.blocks(_flatten(node, 0))


def _flatten(node: Node, depth: int) -> list[Node]:
    blocks = []
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        bullet = "◦" if depth else "•"
        line = [text("\u2003" * depth + (f"{bullet} " if node.tag == "ul" else f"{number}. "))]
        parts = list(item.children)
        if parts and parts[0].tag == "p":
            line += parts.pop(0).children
        blocks.append(Node("p", line))
        for part in parts:
            blocks += _flatten(part, depth + 1) if part.tag in LISTS else [part]
    return blocks
