"""Bodies that cannot be converted."""

import re

from webapp.content.markup import Markup
from webapp.content.portable.origin import Origin
from webapp.content.portable.prose import outside_code

# Diagrams and raw blocks have braces too, but nothing is computed for them. Doubled braces show a chunk as code.
_CHUNK = re.compile(
    r"[ \t>]*+`{3,}+ *+\{(?!mermaid|dot\b)(?P<language>[a-zA-Z]\w*+)(?P<options>[^\n]*+)(?P<rest>(?s:.*))"
)
_INLINE = re.compile(r"`(?:(?P<r>r)|\{(?P<language>\w+)\}) ")
_NOT_RUN = re.compile(r"\beval *+[=:] *+(?:false|FALSE|F)\b")
_CHUNK_OPTIONS = re.compile(r"(?:\n[ \t>]*+(?:#|//|--)\|[^\n]*+)*+")
_CODE = outside_code("(?!)")


def why_not_converted(body: str, origin: Origin) -> str | None:
    """Return why this body cannot be converted for a platform, as a sentence, or None if it can."""
    if not origin.markup.is_markdown and origin.markup is not Markup.HTML:
        reason = f"The post is written in {origin.markup}, which cannot be converted."
    elif origin.is_pandoc and (language := _language_run(body)):
        reason = f"The post runs {language} code, whose output is only on the site, so it cannot be converted."
    else:
        return None
    return f"{reason} It can still be announced."


def _language_run(body: str) -> str | None:
    for code in _CODE.finditer(body):
        if inline := _INLINE.match(code[0]):
            return (inline["r"] or inline["language"]).capitalize()
        if chunk := _CHUNK.match(code[0]):
            options = _CHUNK_OPTIONS.match(chunk["rest"])
            if not _NOT_RUN.search(chunk["options"] + (options[0] if options else "")):
                return chunk["language"].capitalize()
    return None
