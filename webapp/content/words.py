"""Words as a search sees them."""

import re
import unicodedata

# Chinese and Japanese have no spaces, so each character counts as a word and a search looks for a run of them.
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003134f]+")
LATIN_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
# Unicode counts these strokes as part of the letter.
STROKED = dict(zip("łøđħŁØĐĦ", "lodhLODH", strict=True))


def space_out(text: str) -> str:
    if text.isascii():
        return text
    return UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", _unstroked(unicodedata.normalize("NFC", text)))


def fold(text: str) -> str:
    """Return the text without case or Latin accents. In other scripts a mark makes another letter."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", _unstroked(text.lower()))))


def _unstroked(text: str) -> str:
    for stroked, plain in STROKED.items():
        text = text.replace(stroked, plain)
    return text
