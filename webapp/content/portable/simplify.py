"""Reduce any HTML to the few kinds of node that writers know. Whatever is not named here keeps only its text."""

import re
from itertools import groupby

from webapp.content.portable import links
from webapp.content.portable.spacing import tidy
from webapp.content.portable.tree import BLOCKS, HEADINGS, STYLES, Conversion, Node, excerpt, text

SYNONYMS = {"i": "em", "cite": "em", "var": "em", "b": "strong", "s": "del", "strike": "del", "ins": "u"}
SYNONYMS |= {"tt": "code", "samp": "code", "aside": "blockquote"}
CONTAINERS = {"p", "div", "section", "article", "figure", "center", "header", "footer", "dl", "dd", "li", "address"}
CONTAINERS |= {"thead", "tbody", "tfoot", "tr", "td", "th"}
LABELS = {"figcaption": "em", "caption": "em", "dt": "strong", "summary": "strong"}
PLAYERS = {"iframe", "video", "audio", "embed", "object", "script"}
UNPORTABLE = {"svg", "canvas", "form", "math", "select", "textarea"}
KNOWN_TAGS = {"a", "img", "br", "hr", "pre", "code", "q", "blockquote", "details", "ul", "ol", "table", "source"}
KNOWN_TAGS |= (
    {"x-math", "x-ref", "x-missing", *SYNONYMS, *LABELS} | CONTAINERS | PLAYERS | UNPORTABLE | HEADINGS | STYLES
)

ALERT = re.compile(r"\s*\[!([\w-]++)(?:\|[^\]\n]*+)?\][+-]?[ \t]*")
BLOCK_ID = re.compile(r"(?<!\S)\^[A-Za-z0-9-]++\s*+\Z")  # What Obsidian's links to a paragraph lead to.
TASK = re.compile(r"\[([ xX])\] ")
TEMPLATE_TEXT = re.compile(r"\{[{%].{0,60}", re.S)
LANGUAGE = re.compile(r"(?:language-|lang-|brush: ?)\{?\.?([\w+#-]+)")
LINE_MARK = re.compile(r" ?(?://|#) \[!code [^\]\n]*\]")  # VitePress highlights the line, and hides this.
MAX_COLUMNS = 100


def simplify(root: Node, conversion: Conversion) -> list[Node]:
    return _Simplifier(conversion).blocks(root)


class _Simplifier:
    def __init__(self, conversion: Conversion) -> None:
        self.conversion = conversion

    def blocks(self, node: Node) -> list[Node]:
        return _paragraphs(self.flow(node))

    def flow(self, node: Node) -> list[Node]:
        """Return what is inside `node`, as blocks and inlines mixed."""
        return [part for child in node.children for part in self.convert(child)]

    def convert(self, node: Node) -> list[Node]:
        tag = SYNONYMS.get(node.tag, node.tag)
        if not tag:
            if self.conversion.origin.runs_templates and (found := TEMPLATE_TEXT.search(node.text)):
                self.conversion.warn(f"{excerpt(found[0])} looks like template syntax, and is sent as plain text.")
            return [node]
        if tag in ("p", "li") and node.children and self.conversion.origin.is_vault:
            node.children[-1].text = BLOCK_ID.sub("", node.children[-1].text)
        if tag == "a" or tag in STYLES or (tag == "code" and node.holds("pre", "p")):
            return self.styled(tag, node)
        if tag in HEADINGS:
            return [Node(tag, part.children) if part.tag == "p" else part for part in self.blocks(node)]
        if tag in LABELS or "admonition-title" in node.attrs.get("class", ""):
            return _paragraphs(self.styled(LABELS.get(tag, "strong"), node))
        if tag == "x-math" or (tag == "script" and "math/tex" in node.attrs.get("type", "")):
            display = "display" in node.attrs.get("class", "") + node.attrs.get("type", "")
            tex = node.words().strip()
            if not tex:
                return []
            return [Node("formula", text=tex) if display else Node("math", text=" ".join(tex.split()))]
        if tag in PLAYERS:
            return links.player(node, self.conversion)
        if tag == "x-missing":
            return [self.conversion.left_out(node.attrs.get("title", "A tag"))]
        if tag in UNPORTABLE:
            return [self.conversion.left_out(f"The <{tag}> element")]
        if tag == "blockquote" or "admonition" in node.attrs.get("class", "").split():
            return self.quote(node)
        return self.blocks(node) if tag in CONTAINERS else self.other(tag, node)

    def other(self, tag: str, node: Node) -> list[Node]:
        match tag:
            case "br" | "hr":
                return [Node(tag)]
            case "img":
                return links.image(node, self.conversion)
            case "code":
                return [Node("code", text=node.words().replace("\n", " "))] if node.words().strip("\n") else []
            case "pre":
                language = LANGUAGE.search(" ".join(part.attrs.get("class", "") for part in node.walk()))
                code = node.words().removesuffix("\n")
                code = LINE_MARK.sub("", code) if self.conversion.origin.is_vue else code
                return [Node("pre", attrs={"lang": language[1] if language else ""}, text=code)] if code.strip() else []
            case "x-ref":
                return [Node("noteref", attrs={"number": node.words()})] if node.words().isdecimal() else []
            case "q":
                return [text("“"), *self.flow(node), text("”")]
            case "ul" | "ol":
                return self.items(node)
            case "table":
                return self.table(node)
            case "details":
                summary = next((child for child in node.children if child.tag == "summary"), text("Details"))
                inside = self.blocks(Node("div", [child for child in node.children if child is not summary]))
                return [Node("details", inside, {"summary": " ".join(summary.words().split())})] if inside else []
        return self.flow(node)

    def styled(self, tag: str, node: Node) -> list[Node]:
        """Convert a link or mark. Around blocks, which HTML allows, it goes inside each paragraph."""

        def wrap(children: list[Node]) -> list[Node]:
            children = [part for child in children for part in (child.children if child.tag == tag else [child])]
            if tag == "code":
                return self.other("code", Node("code", children))
            return links.anchor(node, children, self.conversion) if tag == "a" else [Node(tag, children)]

        inside = self.flow(node)
        if not inside and node.holds("img"):  # The link around an image that was left out.
            return []
        if not any(part.tag in BLOCKS for part in inside):
            return wrap(inside)
        return [Node("p", wrap(part.children)) if part.tag == "p" else part for part in _paragraphs(inside)]

    def quote(self, node: Node) -> list[Node]:
        first = next((child for child in node.children if child.tag), node)
        title = []
        if first.tag == "p" and first.children and (alert := ALERT.match(first.children[0].text)):
            first.children[0].text = first.children[0].text[alert.end() :]
            line = _take_first_line(first)
            is_titled = any(part.tag or part.text.strip() for part in line)
            words = line if is_titled else [text(alert[1].capitalize().replace("-", " "))]
            title = _paragraphs(self.styled("strong", Node("strong", words)))
        inside = title + self.blocks(node)
        return [Node("blockquote", inside)] if inside else []

    def items(self, node: Node) -> list[Node]:
        items: list[Node] = []
        for child in node.children:
            inside = _paragraphs(self.convert(child))
            if child.tag == "li" or (inside and not items):
                items.append(Node("li", inside))
            elif inside:
                items[-1].children += inside
            first = inside[0].children[0] if inside and inside[0].tag == "p" else Node("")
            if not first.tag and (task := TASK.match(first.text)):
                first.text = ("☐ " if task[1] == " " else "☑ ") + first.text[task.end() :]
        if node.attrs.get("class") == "x-notes":
            return [Node("notes", items)]
        start = node.attrs.get("start", "")
        items = [item for item in items if item.children]
        return [Node(node.tag, items, {"start": start if re.fullmatch("[0-9]{1,9}", start) else "1"})] if items else []

    def table(self, node: Node) -> list[Node]:
        if any(child.holds("pre", "table") for child in node.children):  # a table used for layout
            return self.blocks(node)
        caption = [part for child in node.children if child.tag == "caption" for part in self.convert(child)]
        rows = [self.row(row) for row in node.walk() if row.tag == "tr"]
        rows = [row for row in rows if row.children]
        width = max((len(row.children) for row in rows), default=0)
        if width > MAX_COLUMNS:
            return [self.conversion.left_out(f"A table of more than {MAX_COLUMNS} columns")]
        for row in rows:
            row.children += [Node("td") for _ in range(width - len(row.children))]
        return [*caption, Node("table", rows)] if rows else caption

    def row(self, node: Node) -> Node:
        cells = []
        for cell in node.children:
            if cell.tag in ("td", "th"):
                align = cell.attrs.get("align", "").lower()
                span = cell.attrs.get("colspan", "")
                attrs = {"align": align} if align in ("left", "center", "right") else {}
                cells.append(Node(cell.tag, tidy(_on_one_line(self.blocks(cell))), attrs))
                cells += [Node(cell.tag) for _ in range(int(span) - 1 if re.fullmatch("[0-9]{1,2}", span) else 0)]
        return Node("tr", cells)


def _paragraphs(parts: list[Node]) -> list[Node]:
    blocks: list[Node] = []
    for is_block, run in groupby(parts, lambda part: part.tag in BLOCKS):
        if is_block:
            blocks += run
        elif inlines := tidy(list(run)):
            blocks.append(Node("p", inlines))
    return blocks


def _take_first_line(paragraph: Node) -> list[Node]:
    parts = paragraph.children
    end = next((at for at, part in enumerate(parts) if part.tag == "br" or "\n" in part.text), len(parts))
    last, _, rest = "".join(part.text for part in parts[end : end + 1]).partition("\n")
    paragraph.children = [text(rest), *parts[end + 1 :]]
    return [*parts[:end], text(last)]


def _on_one_line(blocks: list[Node]) -> list[Node]:
    inlines: list[Node] = []
    for node in Node("div", blocks).walk():
        if node.tag == "p" or node.tag in HEADINGS:
            inlines += [*node.children, Node("br")]
        elif node.tag == "formula":
            inlines.append(Node("math", text=" ".join(node.text.split())))
        elif node.tag == "embed":
            inlines.append(Node("a", [text(node.attrs["url"])], {"href": node.attrs["url"]}))
    return inlines
