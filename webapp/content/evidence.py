"""What a file's name and front matter show it to be, where its folder does not say."""

import re
from collections.abc import Mapping

from webapp.content.paths import name_of

_PAGE_NAME = re.compile(
    r"404|about(?:[-_]?(?:me|us))?|archives?|blogroll|colophon|contact(?:[-_]?(?:me|us))?|cookies?(?:[-_]policy)?|cv"
    r"|categories|datenschutz|disclaimer|faq|friends|home|imprint|impressum|index|legal|license|links|newsletter|now"
    r"|offline|portfolio|privacy(?:[-_]policy)?|projects|publications|resume|search|subscribe|tags|talks|terms|uses"
)
_DATED_PATH = re.compile(r"(?:^|/)(?:19|20)\d\d[-/][01]\d[-/][0-3]\d(?!\d)")
_DATE_KEY = re.compile(
    r"added|date(?:[-_]?published)?|(?:pub(?:lish(?:ed)?)?|post(?:ed)?|creat(?:ed?|ion))[-_]?(?:date(?:time)?|at|on)?",
    re.I,
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d")
_DATE_LINE = re.compile(rf"""^[ \t"]*+(?:{_DATE_KEY.pattern})[ "]*+[:=].{{0,30}}{_YEAR.pattern}""", re.I | re.M)
_KIND_KEYS = ("layout", "type", "template", "templateKey")
_POST_KINDS = frozenset({"post", "posts", "article", "blog", "blog-post", "blogpost"})
_PAGE_KINDS = frozenset({"page", "pages", "about", "home", "archives", "search"})


def is_dated(path: str, values: Mapping[str, object]) -> bool:
    """Return whether a file says when it was published, under any usual key or in its path or URL."""
    dates = (value for key, value in values.items() if _DATE_KEY.fullmatch(key))
    paths = [path, *(str(values.get(key)) for key in ("path", "url", "permalink", "slug"))] if values else []
    return any(_YEAR.search(str(value)) for value in dates) or any(map(_DATED_PATH.search, paths))


def looks_like_post(path: str, values: Mapping[str, object], *, dated: bool = False) -> bool:
    """Return whether a file is a post by its own account. `dated` says that its generator finds a date for it.

    A date alone is not enough for a file that is named like a page: many tools put one in every new file.
    """
    kinds = {_bare_name(kind) for key in _KIND_KEYS if isinstance(kind := values.get(key), str)}
    if name_of(str(values.get("template"))) == "page.html":  # Zola's name for the template of every post too.
        kinds.discard("page")
    if not kinds.isdisjoint(_PAGE_KINDS):
        return False
    has_signs = not kinds.isdisjoint(_POST_KINDS) or any(map(values.get, ("tags", "categories", "taxonomies")))
    if dated or is_dated(path, values):
        return has_signs or not is_named_like_page(path) or bool(_DATED_PATH.search(path))
    return has_signs and str(values.get("draft")).lower() == "true"  # It gets its date when it is published.


def has_date_line(text: str) -> bool:
    """Return whether front matter that cannot be parsed has a line with a date all the same."""
    return bool(_DATE_LINE.search(text, 0, 10_000))


def is_named_like_page(path: str) -> bool:
    name = _bare_name(path)
    if name in ("index", "page", "+page") and "/" in path:
        name = path.split("/")[-2].lower()
    return bool(_PAGE_NAME.fullmatch(name))


def _bare_name(path: str) -> str:
    return name_of(path).partition(".")[0].lower()
