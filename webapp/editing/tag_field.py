"""A post's tags as one line of text."""

import csv
import re

from webapp.editing.line_ends import on_one_line
from webapp.errors import PermanentError

_NEEDS_QUOTES = re.compile(r'^[\s"]|,|\s$')


def tags_as_text(tags: list[str]) -> str:
    return ", ".join('"' + tag.replace('"', '""') + '"' if _NEEDS_QUOTES.search(tag) else tag for tag in tags)


def tags_in(text: str, known: list[str]) -> list[str]:
    """Split the text at commas that are not within quotes. Spaces around a tag count only if it is `known` so."""
    if on_one_line(text) == on_one_line(tags_as_text(known)):
        return known
    try:
        cells = next(csv.reader([on_one_line(text)], skipinitialspace=True))
    except csv.Error:
        raise PermanentError("One of the tags is far too long.") from None
    return list(dict.fromkeys(cell if cell in known else cell.strip() for cell in cells if cell.strip()))
