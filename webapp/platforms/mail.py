"""What every mailed post has around its text."""

import re
from html import escape, unescape

from webapp.platforms.values import Original

CLOSING_WORDS = "Read this post on the web"
CLOSING_LINK = re.compile(rf'<a href="([^"]*)">{CLOSING_WORDS}</a>')


def cover_above(post: Original, html: str) -> str:
    """Return the hero image's URL, unless the text shows that image itself."""
    return "" if escape(post.cover) in html else post.cover


def framed(post: Original, html: str) -> str:
    """Return a post's HTML between its hero image and a link to the original. A digest has no original."""
    cover = cover_above(post, html)
    image = f'<p><img src="{escape(cover)}" alt="" style="max-width:100%;height:auto"></p>\n' if cover else ""
    closing = f'\n<p><a href="{escape(post.url)}">{CLOSING_WORDS}</a></p>' if post.url else ""
    return image + html + closing


def original_of(html: str) -> str:
    """Return the URL that a mail's closing link leads to, if it has one."""
    links = CLOSING_LINK.findall(html)
    return unescape(links[-1]) if links else ""
