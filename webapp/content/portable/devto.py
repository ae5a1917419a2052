"""Print the tree as Markdown for Forem.

Forem finds code with a regular expression, renders with Redcarpet (which is not CommonMark), runs Liquid over the
result and renders that again. So only spellings that mean the same at every step are written.
Entities are decoded before Liquid runs, so an empty element is what keeps two characters apart to the end.
"""

import re
from itertools import groupby

from webapp.content.portable.markdown_writer import (
    EMBEDDABLE,
    GAP,
    MARKS,
    PUNCTUATION,
    MarkdownWriter,
    entities,
    quoted,
)
from webapp.content.portable.tree import HEADINGS, Conversion, Node, excerpt

# Forem's search for code and its fix-ups, or Redcarpet's search for link definitions, would act on these.
UNSAFE_IN_FENCE = re.compile(
    r"```|~~~|\{%-?\s*(?:end)?raw|^tags:.*#|^</?code>$|!\[Image Description\]|^ {0,3}\[[^\]\n]+\]:", re.M | re.I
)
UNSAFE_IN_SPAN = re.compile(r"`|~~~|\||\{%-?\s*(?:end)?raw|^\s|\s$|\\$|!\[Image Description\]", re.I)
SPECIAL = re.compile(
    r"(?P<url>https?://[a-z0-9./?=%#+&:_-]*[a-z0-9/])|(?P<parted>\{(?=[{%]|$)|(?<=\]):)|(?P<mention>(?<!\w)@(?=\w))"
    r"|(?P<backslash>\\(?!$)|[*\[\]]|(?<![a-zA-Z0-9])_|_(?![a-zA-Z0-9]))"
    r"|(?P<entity>[`<|]|~(?=~)|(?<=~)~|&(?=#?\w+;)|(?<=src)=|(?<=data):(?=text/html)|\\$)",
    re.I,
)
LINE_START = re.compile(r"^(?:[#>+=-]|tags(?=:)|\d+(?=\.(?: |$)))", re.M)


def write(conversion: Conversion) -> str:
    return _ForemWriter(conversion).blocks(conversion.blocks) + "\n"


class _ForemWriter(MarkdownWriter):
    def hang(self, marker: str, written: str) -> str:
        """Indent by four, whatever the marker. That is what keeps lines in an item for Redcarpet."""
        return marker + re.sub(r"\n(?=.)", "\n    ", written)

    def block(self, node: Node, depth: int) -> str:
        if node.tag in HEADINGS:
            words = self.inlines(node.children, line_break=" ")
            return f"{'#' * int(node.tag[1])} {re.sub('#$', '&#35;', words)}"
        match node.tag:
            case "pre":
                return _code_block(node, depth)
            case "formula":
                return f"{{% katex %}}\n{_tex(node.text)}\n{{% endkatex %}}"
            case "hr":
                return "<hr>" if depth else "* * *"  # a body that opens with --- is taken for front matter
            case "embed":
                return self.embed(node.attrs["url"])
            case "blockquote":
                return self.quote(node, depth)
            case "details":
                return self.details(node, depth)
            case "ul" | "ol":
                return self.items(node, depth)
            case "notes":
                notes = enumerate(node.children, 1)
                return "\n\n".join(self.hang(f"[^{n}]: ", self.blocks(note.children, depth + 1)) for n, note in notes)
            case "table":
                return self.table(node)
        words = LINE_START.sub(_escape_line_start, self.inlines(node.children))
        return GAP + words if words.startswith("<del>") else words  # or it would open a block of HTML

    def embed(self, url: str) -> str:
        if EMBEDDABLE.match(url):
            return f"{{% embed {url} %}}"
        self.conversion.warn(f"The embedded page {excerpt(url)} is sent as a link.")
        return f"[{_escape(url, in_link=True)}]({url})"

    def quote(self, node: Node, depth: int) -> str:
        """Write a quote that pauses around code, since Forem breaks a fence that is inside a quote."""
        parts = []
        for has_code, run in groupby(node.children, lambda child: child.holds("pre")):
            written = self.blocks(list(run), depth)
            parts.append(written if has_code else quoted(written))
        return "\n\n".join(parts)

    def details(self, node: Node, depth: int) -> str:
        summary = node.attrs["summary"] or "Details"
        inside = self.blocks(node.children, depth)
        if depth or not re.fullmatch(r"[^{}%`~*_<>\[\]\\]+", summary):
            return f"**{_escape(summary)}**\n\n{inside}"
        return f"{{% details {summary} %}}\n\n{inside}\n\n{{% enddetails %}}"

    def inlines(self, nodes: list[Node], line_break: str = "  \n", in_link: bool = False) -> str:
        parts = [""]
        for node, after in zip(nodes, [*nodes[1:], Node("", text=" ")], strict=False):
            inside = self.inlines(node.children, "<br>", in_link or node.tag == "a") if node.children else ""
            if not node.tag:
                parts.append(_escape(node.text, in_link))
            elif node.tag == "br":
                parts.append("<br>" if after.tag == "br" or parts[-1] == "<br>" else line_break)
            elif node.tag in MARKS and _stands_free(parts[-1][-1:], inside, after):
                parts.append(MARKS[node.tag] + inside + MARKS[node.tag])
            else:
                if node.tag in ("a", "noteref") and parts[-1].endswith("!"):
                    parts[-1] = parts[-1][:-1] + "&#33;"
                parts.append(_element(node, inside, parts[-1][-1:], after, in_link))
        return "".join(parts)


def _stands_free(before: str, inside: str, after: Node) -> bool:
    """Return whether Redcarpet will see a mark here. It sees none inside a word, or next to or around its own sign."""
    spaced = before in ("", " ", "\n", "(") and not after.tag and not after.text[0].isalnum()
    return spaced and not re.search(r"[*~]|\\$|\\[\[\]]", inside)


def _element(node: Node, inside: str, before: str, after: Node, in_link: bool) -> str:
    title = f' "{_label(node.attrs["title"])}"' if node.attrs.get("title") else ""
    match node.tag:
        case "a":
            return f"[{inside}]({_url(node.attrs['href'])}{title})"
        case "img":
            return f"![{_label(node.attrs['alt'])}]({_url(node.attrs['src'])}{title})"
        case "code" if before != "`" and _fits_backticks(node.text, in_link):
            return f"`{node.text}`"
        case "code":
            return f"<code>{_no_liquid(entities(node.text, PUNCTUATION))}</code>"
        case "math":
            return f"{{% katex inline %}}{_tex(node.text)}{{% endkatex %}}"
        case "noteref":
            mark = f"[^{node.attrs['number']}]"
            return mark + "&#8203;" if after.text.startswith((":", "(")) else mark
    return f"<{node.tag}>{inside}</{node.tag}>"


def _fits_backticks(code: str, in_link: bool) -> bool:
    return not UNSAFE_IN_SPAN.search(code) and not (in_link and ("[" in code or "]" in code))


def _code_block(node: Node, depth: int) -> str:
    if not UNSAFE_IN_FENCE.search(node.text) and depth < 2:
        return f"```{node.attrs['lang']}\n{node.text}\n```"
    # Inside a list the block is kept on one line, as Redcarpet would read its lines as Markdown.
    code = entities(node.text, PUNCTUATION if depth else r"[&<>`~\[]|(?<=tags):|(?<=src)=|(?<=data):")
    if depth:
        return f"<pre><code>{_no_liquid(code)}</code></pre>"
    code = re.sub(r"\{(?=%-?\s*endraw)", "{" + GAP, code)
    code = re.sub(r"(?m)^(?= {0,3}&#91;)", GAP, code)
    return f"{{% raw %}}\n\n<pre><code>{code}</code></pre>\n\n{{% endraw %}}"


def _escape(words: str, in_link: bool = False) -> str:
    def replace(match: re.Match[str]) -> str:
        match match.lastgroup:
            case "url" if not in_link:
                return f"<{match[0]}>"  # left bare, it would take in any escape that follows
            case "parted":
                return f"{{{GAP}" if match[0] == "{" else f"{GAP}:"  # a Liquid opener, or a link definition
            case "mention" if not in_link:
                return "<span>@</span>"  # or whoever has that name on Dev.to is notified
            case "backslash":
                return "\\" + match[0]
            case "entity":
                return {"<": "&lt;", "&": "&amp;"}.get(match[0], f"&#{ord(match[0])};")
        return match[0]

    return SPECIAL.sub(replace, words)


def _escape_line_start(match: re.Match[str]) -> str:
    return match[0] + "\\" if match[0].isdecimal() else f"&#{ord(match[0][0])};{match[0][1:]}"


def _no_liquid(html: str) -> str:
    return re.sub("&#123;(?=&#123;|&#37;)", "&#123;" + GAP, html)


def _tex(tex: str) -> str:
    """Escape TeX, which is read as Markdown and as Liquid before KaTeX gets it."""
    tex = re.sub(r"\{(?=[{%]|$)", "{ ", " ".join(re.sub(r"(?<!\\)%.*", "", tex).split()))
    return entities(tex, r"[*`~<>&\[\]|@]|(?<![a-zA-Z0-9])_|\\(?![a-zA-Z])|^[#+=-]|(?<=\d)\.(?= )")


def _label(words: str) -> str:
    """Return alt text or a title, where Redcarpet takes no escapes."""
    words = re.sub(r"\{(?=[{%])|~(?=~)|(?<=src)(?==)|data(?=:)", r"\g<0> ", words, flags=re.I)
    return words.translate(str.maketrans('[]"`|', "()”'/", "\\"))


def _url(url: str) -> str:
    return re.sub(r"~(?=~)|[\[\]]|(?<=data):", lambda match: f"%{ord(match[0]):X}", url, flags=re.I)
