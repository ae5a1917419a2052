"""Code with a class on each word that has a colour. The stylesheet has the colours for either theme."""

from functools import cache, lru_cache
from html import escape
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_all_lexers, get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Literal, Name, Operator, String, _TokenType

MAX_BLOCK = 20_000
MAX_LINE = 1000  # Some lexers take quadratic time over a line.
_KINDS = {
    "keyword": (Keyword, Operator.Word, Comment.Preproc),
    "comment": (Comment, Generic.Prompt),
    "string": (String,),
    "value": (Literal, Keyword.Constant, Name.Constant, Name.Builtin, Name.Attribute, Name.Variable),
    "name": (Name.Function, Name.Class, Name.Decorator, Name.Exception, Generic.Heading, Generic.Subheading),
    "tag": (Name.Tag,),
    "added": (Generic.Inserted,),
    "removed": (Generic.Deleted,),
    "": (Literal.Scalar,),  # YAML's plain words.
}
_CLASS_OF = {token: kind and f"code-{kind}" for kind, tokens in _KINDS.items() for token in tokens}
CLASSES = set(_CLASS_OF.values()) - {""}
_SYNONYMS = {"yml": "yaml", "jsonc": "json", "mjs": "js", "cjs": "js", "mdx": "md", "svelte": "html", "astro": "html"}


def coloured(code: str, language: str) -> str | None:
    """Return the code as HTML, or None if its language is not known or it is too long."""
    language = _SYNONYMS.get(language.lower(), language.lower())
    is_short = len(code) <= MAX_BLOCK and max(map(len, code.split("\n"))) <= MAX_LINE
    return _coloured(code, language) if is_short and language in _languages() else None


@lru_cache(maxsize=2048)
def _coloured(code: str, language: str) -> str:
    pieces = []
    for name, tokens in groupby(_lexer(language).get_tokens(code), lambda token: _class_of(token[0])):
        words = escape("".join(words for _, words in tokens), quote=False)
        pieces.append(f'<span class="{name}">{words}</span>' if name else words)
    return "".join(pieces)


@cache
def _languages() -> set[str]:
    return {alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases} - {"raw"}


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False, startinline=True)


@cache
def _class_of(token: _TokenType) -> str:
    return next((_CLASS_OF[kind] for kind in reversed(token.split()) if kind in _CLASS_OF), "")
