"""The part of a post that shows its author's habits."""

import re

_FENCED = r"^[ \t>]*+(?P<fence>```++|~~~++).*?(?:^[ \t>]*+(?P=fence)|\Z)"
_QUOTED = re.compile(
    rf"{_FENCED}|`[^`\n]++`|<!--.*?(?:-->|\Z)|\{{%-? *+(?P<tag>raw|comment)\b.*?(?:end(?P=tag)|\Z)", re.M | re.S
)


def without_code(text: str) -> str:
    """Return the text without code and comments, where a tag is only talked about."""
    return _QUOTED.sub("", text.replace("\r\n", "\n"))
