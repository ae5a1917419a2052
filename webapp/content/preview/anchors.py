"""The places in one post that its links can lead to."""

from collections import Counter
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from webapp.content import slugs

# This keeps any id in a post from naming a part of the page around it.
ID_PREFIX = "post-body-"


class Anchors:
    def __init__(self, body: LexborNode) -> None:
        """Give each heading an id: the one that its author chose, or else one made as GitHub does."""
        self._ids = {node.attrs.get("id") or node.attrs.get("name") or "" for node in body.css("[id], a[name]")}
        self._repeats: Counter[str] = Counter()
        # Generators spell a heading's id in different ways, so a link finds it by its letters and digits alone.
        self._by_letters: dict[str, str] = {}
        for heading in body.css(":is(h1, h2, h3, h4, h5, h6):not([id])"):
            if chosen := heading.css_first("a[data-chosen][id]"):
                name = chosen.attrs["id"] or ""
                chosen.decompose()
            else:
                name = self._unique(slugs.github(heading.text().strip()) or "section")
            heading.attrs["id"] = name
            self._by_letters.setdefault(_letters(name), name)

    def link_to(self, fragment: str) -> str:
        name = unquote(fragment)
        if name in ("", "top") and (not name or name not in self._ids):
            return "#"
        return f"#{ID_PREFIX}{fragment if name in self._ids else self._by_letters.get(_letters(name), fragment)}"

    def _unique(self, name: str) -> str:
        unique = name
        while unique in self._ids:
            self._repeats[name] += 1
            unique = f"{name}-{self._repeats[name]}"
        self._ids.add(unique)
        return unique


def _letters(name: str) -> str:
    return slugs.zola(name).replace("-", "")
