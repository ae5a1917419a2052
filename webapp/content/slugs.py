"""How each generator turns words into a part of a URL."""

import re
import unicodedata
from collections.abc import Callable

from anyascii import anyascii


class _Filter(dict[int, str]):
    """A `str.translate` table that keeps letters, digits, marks and `kept`. `re` has no class for marks."""

    def __init__(self, kept: str, others: str = "", spaces: str = " ") -> None:
        self.kept = kept
        self.others = others
        self.spaces = spaces

    def __missing__(self, code: int) -> str:
        char = chr(code)
        kind = unicodedata.category(char)
        if kind[0] in "LM" or kind == "Nd" or char in self.kept:
            self[code] = char
        else:
            self[code] = self.spaces if char.isspace() else self.others
        return self[code]


def _hyphenating(table: _Filter) -> Callable[[str], str]:
    return lambda text: "-".join(text.translate(table).split())


words = _hyphenating(_Filter("", others=" "))
jekyll_pretty = _hyphenating(_Filter("._~!$&'()+,;=@", others=" "))

_HUGO = _Filter("./\\_#+~-@")
_GITHUB = _Filter("-_", spaces="-")
_HEXO_SEPARATORS = re.compile(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'<>,.?/]+""")
_HAN = re.compile("[㐀-鿿]")  # Each is a word of its own.
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")


def hugo(text: str) -> str:
    slug = text.translate(_HUGO)
    # Spaces beside a hyphen add no second one.
    return re.sub(" ?- ?| ", "-", " ".join(slug.split())) if " " in slug else slug


def github(text: str) -> str:
    return text.lower().translate(_GITHUB)


def hexo(text: str) -> str:
    return _HEXO_SEPARATORS.sub("-", _ACCENTED.sub(lambda letter: anyascii(letter[0]), text)).strip("-")


def zola(text: str) -> str:
    return words(_transliterate(text)).lower()


def pelican(text: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _transliterate(text)).strip()).lower()


def without_accents(text: str) -> str:
    bare = "".join(char for char in unicodedata.normalize("NFD", text) if unicodedata.category(char) != "Mn")
    return unicodedata.normalize("NFC", bare)


def _transliterate(text: str) -> str:
    return text if text.isascii() else str(anyascii(_HAN.sub(r"\g<0> ", text)))
