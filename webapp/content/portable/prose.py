"""Finding a pattern outside code without parsing the Markdown."""

import re

_CODE = (
    r"^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?s:.*?)(?:^[ \t>]*+(?P=fence)|\Z)"
    r"|(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
    r"|<pre[\s>](?s:.*?)(?:</pre>|\Z)"
)


def outside_code(pattern: str, starts_with: str = "") -> re.Pattern[str]:
    """Return a pattern that also matches each piece of code, as the group `code`, and so never matches within one.

    Naming the characters that a match `starts_with` makes the search quicker.
    """
    guard = f"(?=[`<{re.escape(starts_with)}]|^)" if starts_with else ""
    return re.compile(f"{guard}(?:(?P<code>{_CODE})|{pattern})", re.M)
