"""What a preview makes of embeds, admonitions, code, maths and the tags that only the site can fill in."""

import re
from html import escape

from selectolax.lexbor import LexborNode

from webapp.content.portable import links
from webapp.content.portable.html_reader import is_hidden_by
from webapp.content.portable.simplify import LANGUAGE, LINE_MARK
from webapp.content.preview import colours, maths
from webapp.content.preview.reading import LINE

MAX_COLOURED = 200_000  # Characters of code in one post.
TONES = {
    "post-good": {"tip", "success", "hint", "check", "done"},
    "post-warn": {"warning", "caution", "important", "attention", "question"},
    "post-bad": {"danger", "error", "failure", "bug"},
}
CLASSES = {"post-callout", "post-embed", "post-part", "post-tag", "post-formula", "post-notes", *TONES}
SITES = {"youtube.com": "YouTube", "youtu.be": "YouTube", "vimeo.com": "Vimeo", "gist.github.com": "GitHub Gist"}
SITES |= {"twitter.com": "Post on X", "x.com": "Post on X", "codepen.io": "CodePen", "instagram.com": "Instagram"}

_ALERT = re.compile(
    r"<blockquote([^<>]*+)>\s*+(<p[^<>]*+>)\[!([\w-]++)\][+-]?[ \t]*+((?:(?!</p>|<br).)*+)(?:<br[^<>]*+>)?"
)
_PART = re.compile(r"<(/?)x-part\b")
_FILE_NAME = re.compile(r"""\b(?:title|filename)=(?:"([^"]+)"|'([^']+)'|(\S+))""")
_NAME = re.compile(r"[\w$.:/#-]+")
_PARAGRAPH = re.compile(r"<p[ >](?:(?!</?p[ >]).)*+</p>", re.S)


def with_plain_tags(html: str) -> str:
    """Return the HTML with the changes that decide how it is parsed."""

    def callout(alert: re.Match[str]) -> str:
        attributes, paragraph, kind, title = alert.groups()
        heading = f"<p><strong>{title.strip() or kind.capitalize()}</strong></p>"
        return f'<blockquote{attributes} data-kind="{kind}">{heading}{paragraph}'

    def within_text(paragraph: re.Match[str]) -> str:
        is_whole = paragraph[0].count("<x-part") == paragraph[0].count("</x-part")
        return _PART.sub(r"<\1span", paragraph[0]) if is_whole else paragraph[0]

    html = _ALERT.sub(callout, html)
    if "<x-part" in html:
        html = _PARAGRAPH.sub(within_text, html).replace("<x-part", '<div class="post-part"')
    return html.replace("</x-part>", "</div>")


def dress(body: LexborNode) -> None:
    """Rewrite those elements as plain ones with the stylesheet's classes. Inner ones go first, as each may be cut."""
    for node in reversed(body.css("[hidden], [style*=none], [style*=hidden], .hidden, .d-none, .is-hidden")):
        if "hidden" in node.attrs or is_hidden_by(node.attrs.get("class") or "", node.attrs.get("style") or ""):
            node.decompose()
    for node in reversed(body.css("x-missing, svg, canvas, form")):
        _replace(node, _placeholder(node))
    for node in reversed(body.css("x-math, script[type^='math/tex'], pre:has(> code.language-math)")):
        _replace(node, _formula(node))
    for node in reversed(body.css("iframe, video, audio, embed, object, script[src]")):
        _replace(node, _card(node))
    for node in body.css("blockquote[data-kind]"):
        kind = (node.attrs["data-kind"] or "").lower()
        node.attrs["class"] = " ".join(["post-callout", *(tone for tone, kinds in TONES.items() if kind in kinds)])
    for node in body.css("section.footnotes"):
        node.attrs["class"] = "post-notes"
    _colour(body.css("pre > code:only-child"))
    for node in body.css("p > strong:empty, figcaption:empty"):
        node.decompose()
    for node in body.css("p:empty:not([id])"):
        node.decompose()


def _replace(node: LexborNode, html: str) -> None:
    """Put one element, or nothing, in a node's place and on its line."""
    if html:
        holder = node.parser.create_node("div")
        holder.inner_html = html
        if element := holder.first_child:
            if line := node.attrs.get(LINE) or node.attrs.get("data-sourcepos"):
                element.attrs[LINE] = line
            node.insert_before(element)
    node.decompose()


def _placeholder(node: LexborNode) -> str:
    """Return a label with the name of a tag, or the first word of an expression."""
    word = _NAME.search(node.attrs.get("title") or "") if node.tag == "x-missing" else None
    name = node.attrs.get("data-name") or (word[0] if word else "expression" if node.tag == "x-missing" else node.tag)
    return f'<span class="post-tag" title="Only the site can show this.">{escape(str(name)[:80])}</span>'


def _formula(node: LexborNode) -> str:
    is_display = node.tag == "pre" or "display" in f"{node.attrs.get('class')} {node.attrs.get('type')}"
    mathml = maths.typeset(node.text().strip(), is_display)
    return f'<span class="post-formula">{mathml}</span>' if is_display else mathml


def _card(node: LexborNode) -> str:
    """Return a link to what a player shows. Nothing is loaded from its host."""
    source = node.css_first("[src]")
    reference = ((source.attrs["src"] if source else node.attrs.get("data")) or "").strip()
    page = links.page_of(reference)
    if node.tag == "script" and not page:
        return ""
    if not reference or links.is_unknown(reference):
        return _placeholder(node)
    url = page or reference
    address = re.sub(r"^(?:https?:)?//(?:www\.)?", "", url)
    kind = {"video": "Video", "audio": "Audio"}.get(node.tag or "", "Embedded page")
    label = " · ".join(filter(None, [SITES.get(address.partition("/")[0], kind), node.attrs.get("title")]))
    inside = f"<strong>{escape(label)}</strong> <span>{escape(address[:200])}</span>"
    return f'<a class="post-embed" href="{escape(url)}">{inside}</a>'


def _colour(blocks: list[LexborNode]) -> None:
    budget = MAX_COLOURED
    for block in reversed(blocks):
        frame = block.parent or block
        classes = f"{block.attrs.get('class')} {frame.attrs.get('class')}"
        if named := _FILE_NAME.search(block.attrs.get("data-meta") or ""):
            frame.attrs["title"] = named[named.lastindex or 0]
        if language := LANGUAGE.search(classes):
            code = LINE_MARK.sub("", block.text())
            budget -= len(code)
            if budget >= 0 and not block.css_first("br, a") and (html := colours.coloured(code, language[1])):
                block.inner_html = html
