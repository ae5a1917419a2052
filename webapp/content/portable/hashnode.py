"""Print the tree as Markdown for Hashnode.

The renderer that Hashnode publishes is an early marked, which is not CommonMark. It has no footnotes and no link
titles, and adds embeds and maths. Only spellings that mean the same to it and to CommonMark are written.
"""

import re

from webapp.content.portable import plain
from webapp.content.portable.markdown_writer import EMBEDDABLE, MARKS, PUNCTUATION, MarkdownWriter, entities, quoted
from webapp.content.portable.tree import HEADINGS, Conversion, Node, excerpt, link, text

# As entities, because marked takes no backslash before some, and misses one inside a link or a mark.
SPECIAL = r"[\\`*\[\]<|~]|&(?=#?\w+;)|\$(?=\$)|^[#>+=:-]|[#!]$"
NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
# Inside a list or a quote, a link definition or two blank lines end it, even in a fence.
UNSAFE_IN_NESTED_FENCE = re.compile(r"^\s*\[[^\]]+\]:|\n\s*\n\s*\n|\A\s*\n\s*\n", re.M)
UNSAFE_IN_SPAN = re.compile(r"[`|\[\]]|^\s|\s$")


def write(conversion: Conversion) -> str:
    return _HashnodeWriter(conversion).blocks(conversion.blocks) + "\n"


class _HashnodeWriter(MarkdownWriter):
    def block(self, node: Node, depth: int) -> str:
        if node.tag in HEADINGS:
            return f"{'#' * int(node.tag[1])} {self.inlines(node.children, line_break=' ')}"
        match node.tag:
            case "pre":
                return _code_block(node.text, node.attrs["lang"], depth)
            case "formula":
                return _code_block(node.text, "latex", depth) if "$" in node.text else f"$$\n{_tex(node.text)}\n$$"
            case "hr":
                return "<hr>" if depth else "* * *"
            case "embed" if EMBEDDABLE.match(node.attrs["url"]):
                return f"%[{_url(node.attrs['url'])}]"
            case "embed":
                self.conversion.warn(f"The embedded page {excerpt(node.attrs['url'])} is sent as a link.")
                return self.inlines([link(node.attrs["url"], node.attrs["url"])])
            case "blockquote":
                return quoted(self.blocks(node.children, depth + 1))
            case "details":
                summary = Node("p", [Node("strong", [text(node.attrs["summary"] or "Details")])])
                return self.blocks([summary, *node.children], depth)
            case "ul" | "ol":
                return self.items(node, depth)
            case "notes":
                return f"* * *\n\n{self.items(node, depth)}"
            case "table" if depth:
                self.conversion.warn("A table inside a list or a quote is sent as a preformatted block.")
                return _code_block(plain.table(node), "", depth)
            case "table":
                return self.table(node)
        return NUMBERED.sub(lambda found: f"{found[1]}&#{ord(found[2])};", self.inlines(node.children))

    def inlines(self, nodes: list[Node], line_break: str = "<br>") -> str:
        parts = [""]
        for node, after in zip(nodes, [*nodes[1:], text(" ")], strict=False):
            inside = self.inlines(node.children, line_break) if node.children else ""
            if node.tag in MARKS and _stands_free(parts[-1][-1:], inside, after):
                parts.append(MARKS[node.tag] + inside + MARKS[node.tag])
            else:
                parts.append(line_break if node.tag == "br" else _inline(node, inside, parts[-1][-1:]))
        return "".join(parts)


def _stands_free(before: str, inside: str, after: Node) -> bool:
    """Return whether a mark is sure to be seen here. Elsewhere its HTML tag is written."""
    is_apart = before in ("", " ", "(") and not after.tag and after.text[:1] in " .,;:?)"
    return is_apart and inside == inside.strip() != "" and not re.search(r"[*~]", inside)


def _inline(node: Node, inside: str, before: str) -> str:
    match node.tag:
        case "":
            return _escape(node.text)
        case "a" if any(child.holds("a") for child in node.children):
            return inside  # Links do not nest.
        case "a":
            return f"[{inside}]({_url(node.attrs['href'])})"
        case "img":
            return f"![{entities(' '.join(node.attrs['alt'].split()), SPECIAL + '|_')}]({_url(node.attrs['src'])})"
        case "math" if "$" not in node.text:
            return rf"\\({_tex(node.text)}\\)"
        case "code" | "math" if before == "`" or UNSAFE_IN_SPAN.search(node.text):
            return f"<code>{entities(node.text, PUNCTUATION)}</code>"
        case "code" | "math":
            return f"`{node.text}`"
        case "noteref":
            return f"<sup>&#91;{node.attrs['number']}&#93;</sup>"
    tag = "s" if node.tag == "del" else node.tag  # Hashnode strips <del>.
    return f"<{tag}>{inside}</{tag}>"


def _code_block(code: str, language: str, depth: int) -> str:
    if depth and UNSAFE_IN_NESTED_FENCE.search(code):
        return f"<pre><code>{entities(code, PUNCTUATION)}</code></pre>"
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language or 'plaintext'}\n{code}\n{fence}"  # With no language, it is coloured as JavaScript.


def _escape(words: str) -> str:
    return entities(words, SPECIAL).replace("_", "\\_")


def _tex(tex: str) -> str:
    """Return TeX on one line, with nothing that would be taken for HTML or for the edge of a table's cell."""
    tex = " ".join(re.sub(r"(?<!\\)%.*", "", tex).split())
    return entities(tex, r"[<|]|&(?=#?\w+;)|^[#>+=*-]")


def _url(url: str) -> str:
    return re.sub(r"[\[\]()]", lambda found: f"%{ord(found[0]):X}", url)
