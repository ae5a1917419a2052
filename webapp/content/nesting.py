"""HTML parsers take quadratic time over deep nesting, so depth is measured before they run."""

import re
from collections import Counter

MAX_DEPTH = 100
TAG = re.compile(r"<(/?)([a-zA-Z][^\s/<>]*)")
# These have no end tag, or are ended by the next of their kind.
NEVER_NESTED = {"br", "hr", "img", "input", "meta", "link", "source", "col", "wbr", "param", "embed", "area", "track"}
NEVER_NESTED |= {"path", "circle", "rect", "line", "polygon", "polyline", "ellipse", "stop", "use", "option"}
ENDED_BY_SIBLING = {"p", "li", "dd", "dt", "td", "th", "tr"}


def too_deep(html: str) -> bool:
    stack: list[str] = []
    unclosed: Counter[str] = Counter()
    for match in TAG.finditer(html):
        closing = match[1]
        name = match[2].lower()
        if closing and unclosed[name]:
            while (popped := stack.pop()) != name:
                unclosed[popped] -= 1
            unclosed[name] -= 1
        elif not closing and name not in NEVER_NESTED:
            if name in ENDED_BY_SIBLING and stack and stack[-1] in ENDED_BY_SIBLING:
                unclosed[stack.pop()] -= 1
            stack.append(name)
            unclosed[name] += 1
            if len(stack) > MAX_DEPTH:
                return True
    return False
