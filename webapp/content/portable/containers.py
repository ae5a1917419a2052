"""Blocks between lines of colons: admonitions, VitePress's containers, Pandoc's divs and Nuxt's components."""

import re

from webapp.content.portable import shortcodes
from webapp.content.portable.obsidian import ASIDE
from webapp.content.portable.origin import Origin
from webapp.content.portable.shortcodes import Call

ADMONITION = re.compile(r":::+ ?\{?(?P<kind>[\w-]*)\}?(?:\[(?P<label>.*)\]|\{.*\}|(?P<title>.*))[ \t]*$", re.M)
DIV = re.compile(r":::++[ \t]*+(?P<attributes>\{[^\n]*\}|[\w-]*+)[ \t:]*+$", re.M)
COMPONENT = re.compile(
    r"::++(?:(?P<name>[a-zA-Z][\w-]*+)(?:\[[^\]\n]*+\])?(?P<props>\{[^\n]*\})?[ \t]*+"
    r"(?:\n[ \t]*+---\n(?P<yaml>(?:(?![ \t]*+(?:---|::))[^\n]*+\n){0,100}+)[ \t]*+---)?)?[ \t]*+$",
    re.M,
)
YAML_PROP = re.compile(r"""^[ \t]*+([\w-]++): *+["']?([^\n]*?)["']?$""", re.M)
CALLOUT = re.compile(r"callout-(\w+)")

# The HTML that opens a container, and the HTML that will close it.
Ends = tuple[str, str]


def read(source: str, start: int, origin: Origin) -> tuple[re.Match[str], Ends | None] | None:
    """Return the line of colons at `start`, with the ends of the container that it opens. One that closes has none."""
    if origin.is_pandoc:
        found = DIV.match(source, start)
        return found and (found, _div(found["attributes"]) if found["attributes"] else None)
    if origin.generator == "nuxt":
        found = COMPONENT.match(source, start)
        return found and (found, _component(found, origin) if found["name"] else None)
    found = ADMONITION.match(source, start)
    if found and found["kind"]:
        title = found["label"] or found["title"] or ""
        return found, shortcodes.box(found["kind"], (ASIDE.sub("", title) if origin.is_vault else title).strip())
    return found and (found, None)


def _div(attributes: str) -> Ends:
    call = Call.parse(f"div {attributes.strip('{}')}", attributes)
    if callout := CALLOUT.search(" ".join(call.positional)):
        title = call.get("title") or callout[1].capitalize()
        return shortcodes.box("details" if call.get("collapse") == "true" else callout[1], title)
    return "", ""  # Any other only places or styles what it holds.


def _component(found: re.Match[str], origin: Origin) -> Ends:
    call = Call.parse(f"{found['name']} {(found['props'] or '').strip('{}')}", f"::{found['name']}")
    call.named |= {key.lower(): value for key, value in YAML_PROP.findall(found["yaml"] or "")}
    return shortcodes.enclosing(call, origin)
