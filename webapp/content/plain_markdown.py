"""A body as the plain Markdown that checks read: quickly, with its links and images as they are written."""

import re
from html import escape

from webapp.content.markup import Markup
from webapp.content.portable import components, containers, kramdown, obsidian
from webapp.content.portable.origin import Origin
from webapp.content.portable.prose import outside_code

_TEMPLATE_IMAGE = outside_code(
    r"""(?x:(?<=[("'])\{\{\ *+(?:
        site\.(?:base)?url\ *+\}\}(?:\{\{\ *+site\.baseurl\ *+\}\})?
        |["'](?P<filtered>[^"'\s{}]++)["']\ *+\|\ *+(?:(?:relative_|absolute_)?url|prepend:\ *+site\.baseurl)\ *+\}\})
    |\{:[^{}\n]*+\}  # Kramdown's attributes, such as an image's width.
    |\{\{<\ *+figure\ [^{}]{0,500}?\bsrc="(?P<figure>[^"<>\n]++)"[^{}]{0,1000}+\}\}
    |\{%\ *+asset_img\ ++(?P<asset>[^\s"'<>{}]++)[^{}\n]*+\}
    |\{%\ *+(?:image|figure)\ [^{}]{0,500}?\bsrc="(?P<markdoc>[^"<>\n]++)"[^{}]{0,1000}+\})"""
)
_ASIDE = outside_code(r"%%(?s:.*?)%%")
_WIKILINK = outside_code(obsidian.WIKILINK.pattern)
_MODULE = outside_code(r"""^import [^\n]*["'];?[ \t]*+$|\{/\*(?s:.*?)(?:\*/\}|\Z)""")
_IMAGE_TAG = outside_code(r"<(?:Image|Img|Picture|NuxtImg|NuxtPicture|enhanced:img|img)(?P<inside>\s[^<>]{0,2000}+)>")
_SOURCE = re.compile(r"""\ssrc=(?:\{\s*+(?:require\()?)?(?:["'`](?P<literal>[^"'`\n]++)|(?P<name>\w++))""")
_ALT = re.compile(r"""\salt=["']([^"'\n]*+)""")
_BLOCK_TAGS = outside_code(
    r"^(?=[ \t]*+<)"
    r"(?P<tags>(?:\s{0,200}+<(?:div|figure|center|section|details|p|[A-Z][\w.]*+)(?:\s[^<>]{0,1000}+)?>)++)"
    r"(?:\s*+(?!```|~~~))?"
)
_COLON_LINE = re.compile(r"^[ \t]*+::", re.M)
_COLONS = outside_code(r"^[ \t]*+(?P<colons>::)")
_SPAN = outside_code(f"{components.SPAN.pattern}|{components.ATTRIBUTES.pattern}")


def as_markdown(body: str, origin: Origin) -> str:
    """Return the body with its generator's additions written as Markdown and HTML. Code stays as it is."""
    body = body.replace("\r\n", "\n")
    if origin.is_vault:
        body = _WIKILINK.sub(_link, _ASIDE.sub(_only_code, body))
    if origin.has_components:
        body = _with_plain_tags(body, origin)
    if "::" in body and _COLON_LINE.search(body):
        body = _with_containers(body, origin)
    if origin.is_pandoc or origin.is_vue:
        body = _SPAN.sub(lambda found: found["code"] or found["words"] or "", body)
    if origin.runs_templates and any(opener in body for opener in ("{{", "{%", "{:")):
        body = with_plain_images(body)
    return kramdown.with_headers(body) if origin.is_kramdown else body


def with_plain_images(body: str) -> str:
    """Return the body with the commonest template tags for images as Markdown."""

    def plain(found: re.Match[str]) -> str:
        image = found["figure"] or found["asset"] or found["markdoc"]
        return f"![](<{image}>)" if image else found["code"] or found["filtered"] or ""

    return _TEMPLATE_IMAGE.sub(plain, body)


def _only_code(found: re.Match[str]) -> str:
    return found["code"] or ""


def _link(found: re.Match[str]) -> str:
    if found["code"]:
        return found[0]
    link = obsidian.Wikilink.of(found)
    return link.markdown(link.target)


def _with_plain_tags(body: str, origin: Origin) -> str:
    if "<" not in body and "import " not in body and "{/*" not in body:
        return body
    imported = dict(components.IMPORT.findall(body))

    def image(found: re.Match[str]) -> str:
        source = _SOURCE.search(found["inside"] or "")
        reference = source and (source["literal"] or imported.get(source["name"]))
        if not reference:
            return found[0]
        alt = _ALT.search(found["inside"])
        return f'<img src="{escape(reference)}" alt="{escape(alt[1]) if alt else ""}">'

    body = _IMAGE_TAG.sub(image, body)
    if origin.markup is not Markup.MDX:
        return body
    # MDX reads the Markdown inside a tag. Other parsers do so only after a blank line.
    body = _MODULE.sub(_only_code, body)
    return _BLOCK_TAGS.sub(lambda found: found["code"] or " ".join(found["tags"].split()) + "\n\n", body)


def _with_containers(body: str, origin: Origin) -> str:
    pieces, closings, position = [], [], 0
    for found in _COLONS.finditer(body):
        start = found.start("colons")
        if start < position or not (read := containers.read(body, start, origin)):
            continue
        line, ends = read
        if ends:
            closings.append(ends[1])
        html = ends[0] if ends else closings.pop() if closings else ""
        pieces += [body[position:start], f"{html}\n"]
        position = line.end()
    return "".join(pieces) + body[position:]
