"""Small pieces of the sentences that the owner reads."""

import re
from collections.abc import Sequence

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def counted(number: int, noun: str) -> str:
    """Return the number with its noun, such as "1 post" or "1,200 posts"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sized(size: int) -> str:
    """Return a number of bytes as in "640 B", "35 KB" or "1.2 MB"."""
    if size < 1000:
        return f"{size} B"
    return f"{size / 1000:.0f} KB" if size < 999_500 else f"{size / 10**6:,.1f} MB"


def listed(parts: Sequence[str]) -> str:
    """Return the parts as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def posts_and_pages(posts: int, pages: int) -> str:
    """Return both numbers, such as "3 posts and 1 page". Pages are named only if there are any."""
    if not pages:
        return counted(posts, "post")
    return f"{counted(posts, 'post')} and {counted(pages, 'page')}" if posts else counted(pages, "page")


def with_controls_spelt(text: str, keep: str = "") -> str:
    r"""Return the text with its control characters, but for those to `keep`, spelt out as in `\n` and `\x1b`."""
    return CONTROL.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)
