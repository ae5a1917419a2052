"""HTML for mail. Styles are inline, as mail programs drop style sheets; fonts and colours stay the template's."""

import re

from webapp.content.portable.markup import HtmlWriter
from webapp.content.portable.tree import Conversion, Node, excerpt

# Greys are translucent, so that they suit a dark background as well as a light one.
LINE = "1px solid #bbb"
SHADE = "background:rgba(127,127,127,.12);border-radius:4px;font-family:Menlo,Consolas,monospace"
CELL = f"border:{LINE};padding:6px 10px;vertical-align:top"


def write(conversion: Conversion) -> str:
    return _MailWriter(conversion).blocks(conversion.blocks)


class _MailWriter(HtmlWriter):
    styles = {
        "h1": "font-size:1.6em;line-height:1.25;margin:1.4em 0 .5em",
        "h2": "font-size:1.35em;line-height:1.25;margin:1.4em 0 .5em",
        "h3": "font-size:1.15em;line-height:1.25;margin:1.3em 0 .5em",
        "li": "margin:.3em 0",
        "img": "max-width:100%;height:auto",
        "blockquote": "margin:1em 0;padding:0 1em;border-left:3px solid #bbb",
        "pre": f"{SHADE};font-size:13px;line-height:1.45;padding:12px;white-space:pre-wrap;overflow-wrap:anywhere",
        "code": f"{SHADE};font-size:.9em;padding:1px 4px;overflow-wrap:anywhere",
        "table": "border-collapse:collapse;margin:1em 0",
        "th": CELL,
        "td": CELL,
        "hr": f"border:0;border-top:{LINE};margin:2em 0",
    }

    def write(self, node: Node) -> str:
        if node.tag == "img" and re.search(r"\.svg(?:[?#]|$)", node.attrs["src"], re.I):
            self.conversion.warn(
                f"Many mail programs do not show SVG, such as {excerpt(node.attrs['src'].rpartition('/')[2])}."
            )
        return super().write(node)
