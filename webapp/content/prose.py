"""A text's words without its markup, so that Markdown can be compared with the HTML that was made from it."""

import re
from html import unescape

# A tag, the target of a Markdown link, or a bare URL.
MARKUP = re.compile(r"<[^<>]*>|\]\([^()\[\]]*\)|https?://[^\s<>]*")


def prose_of(text: str) -> str:
    return unescape(MARKUP.sub(" ", text))
