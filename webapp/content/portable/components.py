"""How Obsidian, Svelte, Vue and Pandoc spell their additions to Markdown."""

import re

from webapp.content.comments import LOCKING_NAME
from webapp.content.markup import Markup
from webapp.content.portable.origin import Origin

_SCRIPT_OPENER = r"<(?=(?:script|style|svelte:head)[\s>])|</?(?=[A-Z]|(?:enhanced:)?img\s)"
_SPAN_OPENER = r"\[(?=[^\[\]\n]{0,300}+\]\{)|(?<=[)`])\{"
_VITEPRESS_OPENER = r"^\[\[(?=toc\]\])|^<<<|<!--(?= ?@include:)|<(?=a\s)"
_NUXT_OPENER = r"(?<!\S)::++|(?<![^\s(*]):(?=[a-z][\w-]*+[\[{])|^#(?=[a-z][\w-]*+$)"

SCRIPT = re.compile(r"<(script|style|svelte:head)(?![^>]*\ssrc=)[\s>](?s:.*?)(?:</\1>|\Z)")
IMPORT = re.compile(r"""import (\w+) from ["']([^"'\n]+)["']""")
SPAN = re.compile(r"\[(?P<words>[^\[\]\n]{0,300}+)\]\{[^{}\n]*+\}")
ATTRIBUTES = re.compile(r"(?<=[)`])\{ *+(?:[.#][\w-]|[\w-]++=)[^{}\n]*+\}")
INCLUDE = re.compile(r"<<< [^\n]++|<!-- ?@include:[^\n]*?-->")
INLINE_COMPONENT = re.compile(r":(?P<name>[a-z][\w-]*+)(?:\[(?P<words>[^\[\]\n]*+)\])?(?:\{(?P<props>[^{}\n]*+)\})?")
LAYOUT_ONLY = re.compile(r"\[\[toc\]\]|#[a-z][\w-]*+$", re.M)  # A table of contents, or a slot's name.
_HIDING = re.compile(rf"\A:(?:{LOCKING_NAME})\[|\]\{{[^{{}}]*\.(?:{LOCKING_NAME})\b")


def is_hidden(span: re.Match[str]) -> bool:
    """Return whether a span's class, or an inline component's name, keeps its words from readers."""
    return bool(_HIDING.search(span[0]))


def openers(origin: Origin) -> list[str]:
    """Return patterns for where this body's own additions may start."""
    found = [r"!?\[\["] if origin.is_vault else []
    if origin.has_components and not origin.is_mdx:
        found.append(_SCRIPT_OPENER)
    if origin.markup is Markup.MDSVEX:
        found.append(r"\{")
    if origin.is_pandoc or origin.is_vue:
        found.append(_SPAN_OPENER)
    if origin.generator == "vitepress":
        found.append(_VITEPRESS_OPENER)
    if origin.generator == "nuxt":
        found.append(_NUXT_OPENER)
    return found
