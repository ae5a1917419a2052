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


class _Spellings(dict[int, str]):
    """A `str.translate` table that spells each character in ASCII, and asks anyascii only once about it."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        self[code] = anyascii(char) + (" " if _HAN.match(char) else "")
        return self[code]


def _hyphenating(table: _Filter) -> Callable[[str], str]:
    return lambda text: "-".join(text.translate(table).split())


words = _hyphenating(_Filter("", others=" "))
jekyll_pretty = _hyphenating(_Filter("._~!$&'()+,;=@", others=" "))

_IN_ASCII = _Spellings()
_HUGO = _Filter("./\\_#+~-@")
_GITHUB = _Filter("-_", spaces="-")
_HEXO_SEPARATORS = re.compile(r"""[\s~`!@#$%^&*()\-_+=\[\]{}|\\;:"'<>,.?/]+""")
_HEXO_LETTERS = {"ß": "s", "Æ": "AE", "Œ": "OE", **{kept: kept for kept in "Ð×Þð÷þĲĳŊŋƏ"}}
_HAN = re.compile("[㐀-鿿]")  # Each is a word of its own.
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue"})
_ELEVENTY_WORDS = str.maketrans({"&": " and ", "♥": " love ", "🦄": " unicorn ", "€": "e", "^": "", "`": "", "·": ""})
_SIGNS = {"$": "dollar", "%": "percent", "&": "and", "<": "less", ">": "greater", "|": "or", "£": "pound", "€": "euro"}
_SIGNS |= {"-": " ", "–": " ", "‘": "'", "’": "'", "“": '"', "”": '"', "„": '"', "…": "...", "đ": "dj", "Đ": "DJ"}
_SIMPLE_SIGNS = str.maketrans(_SIGNS | {"©": "(c)", "®": "(r)", "™": "tm", "♥": "love", "œ": "oe", "Œ": "OE"})
# Both libraries below spell these alike, and drop CJK, emoji and most punctuation. Each has its own way with the rest.
_LATIN = re.compile("[À-ÖØ-öø-ýþÿĀ-ćČ-ēĘ-ěĞğĢģĪīĮįİıĶķĻļĽľŁ-ňŌōŐőŘ-śŞ-ťŪūŮ-ųŹ-žƠơƯưȘ-țẠ-ỹ]")
_UNSURE = re.compile(
    "[\u00a2-\u00aa\u00ac-\u00af\u00b1-\u00ba\u00bc-\u00be\u00c0-\u1fff\u2020-\u2022\u203d\u20a0-\u24ff\uff00-\uffef]"
)
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")


def hugo(text: str) -> str:
    slug = text.translate(_HUGO)
    # Spaces beside a hyphen add no second one.
    return re.sub(" ?- ?| ", "-", " ".join(slug.split())) if " " in slug else slug


def github(text: str) -> str:
    return text.lower().translate(_GITHUB)


def hexo(text: str) -> str:
    plain = _ACCENTED.sub(lambda letter: _HEXO_LETTERS.get(letter[0]) or anyascii(letter[0]), text)
    return _HEXO_SEPARATORS.sub("-", plain).strip("-")


def zola(text: str) -> str:
    return words(_transliterate(text)).lower()


def pelican(text: str) -> str:
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", _transliterate(text)).strip()).lower()


def eleventy(text: str) -> str | None:
    """Return what Eleventy's `slugify` filter gives. None for letters whose spelling there is not known."""
    spelt = _in_latin(unicodedata.normalize("NFC", text).translate(_UMLAUTS).translate(_ELEVENTY_WORDS))
    if spelt is None:
        return None
    return re.sub("[^a-z0-9]+", "-", re.sub(r"(?<=[a-z0-9])'(?=[ts](?:\s|$))", "", spelt.lower())).strip("-")


def npm_slugify(text: str) -> str | None:
    """Return what the `slugify` package gives, in the text's case. None for letters whose spelling is not known."""
    spelt = _in_latin(unicodedata.normalize("NFC", text).translate(_SIMPLE_SIGNS))
    return spelt and "-".join(re.sub(r"""[^A-Za-z0-9\s$*_+~.()'"!:@]""", "", spelt).split())


def without_accents(text: str) -> str:
    bare = "".join(char for char in unicodedata.normalize("NFD", text) if unicodedata.category(char) != "Mn")
    return unicodedata.normalize("NFC", bare)


def _in_latin(text: str) -> str | None:
    if text.isascii():
        return text
    text = _LATIN.sub(lambda letter: anyascii(letter[0]), text)
    return None if _UNSURE.search(text) else text


def _transliterate(text: str) -> str:
    return text if text.isascii() else text.translate(_IN_ASCII)
