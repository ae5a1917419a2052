"""White space in a paragraph, settled as a browser would show it."""

import re

from webapp.content.portable.tree import STYLES, Node, text

CJK = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]"
# Chinese and Japanese put no space between words, so none belongs where a line was wrapped.
WRAPPED_CJK = re.compile(f"(?<={CJK})\n(?={CJK})")
SPACE = re.compile(r"[ \t\n\r\f]+")


def tidy(inlines: list[Node]) -> list[Node]:
    """Join wrapped lines, move spaces out of the edges of links and marks, and trim both ends."""
    return _trim(_settle(inlines))[1]


def _settle(inlines: list[Node]) -> list[Node]:
    parts: list[Node] = []
    for node in inlines:
        if node.tag == "a" or node.tag in STYLES:
            before, node.children, after = _trim(_settle(node.children))
            parts += [*before, node, *after] if node.children else [*before, *after]
        else:
            parts.append(node)
    settled: list[Node] = []
    words: list[str] = []
    for node in [*parts, Node("end")]:
        if not node.tag:
            words.append(node.text)
            continue
        run = SPACE.sub(" ", WRAPPED_CJK.sub("", "".join(words)))
        run = run.rstrip(" ") if node.tag == "br" else run
        run = run.lstrip(" ") if settled and settled[-1].tag == "br" else run
        settled += [text(run), node] if run else [node]
        words = []
    return settled[:-1]


def _trim(inlines: list[Node]) -> tuple[list[Node], list[Node], list[Node]]:
    """Return the spaces and breaks at the start, what lies between, and those at the end."""
    solid = [index for index, node in enumerate(inlines) if node.tag != "br" and (node.tag or node.text.strip())]
    if not solid:
        return inlines, [], []
    before, middle, after = inlines[: solid[0]], inlines[solid[0] : solid[-1] + 1], inlines[solid[-1] + 1 :]
    if not middle[0].tag and middle[0].text[0].isspace():
        before.append(text(" "))
        middle[0] = text(middle[0].text.lstrip())
    if not middle[-1].tag and middle[-1].text[-1].isspace():
        after.insert(0, text(" "))
        middle[-1] = text(middle[-1].text.rstrip())
    return before, middle, after
