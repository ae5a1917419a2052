"""A short text that points at a post, fitted to a platform's limit."""

from collections.abc import Callable
from functools import partial

import regex

from webapp.platforms.fields import Field
from webapp.platforms.values import SPELLED_OUT, Article, Original

TEXT = Field(
    "text",
    "Announcement",
    "lines",
    "{title}, {description}, {url} and {hashtags} are filled in.",
    default="{title}\n\n{url}\n\n{hashtags}",
    scope="any",
)
MAX_HASHTAGS, MAX_HASHTAG = 8, 64
# A link ends before closing punctuation, unless that closes a bracket of its own.
LINK = regex.compile(r"https?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,;:!?'\"…])")


def announce(post: Original, template: str, fits: Callable[[str], bool]) -> Article:
    """Fill in `template`, giving up hashtags first, then the description, then the title. The link always stays."""
    url = post.url
    if "{url}" not in template and url not in template:
        template += "\n\n{url}"
    parts = {"title": _inert(post.title), "description": _inert(post.description), "url": url}
    every = list(dict.fromkeys(filter(None, map(_hashtag, post.tags)))) if "{hashtags}" in template else []
    tags = every[:MAX_HASHTAGS]

    def text(**changes: str) -> str:
        values = parts | {"hashtags": " ".join(f"#{tag}" for tag in tags)} | changes
        filled = regex.sub(r"\{(title|description|url|hashtags)\}", lambda found: values[found[1]], template)
        return regex.sub(r"\n{3,}", "\n\n", filled).strip()

    def fits_as(name: str, value: str) -> bool:
        return fits(text(**{name: value}))

    while tags and not fits(text()):
        tags.pop()
    warnings = [f"No room for #{', #'.join(every[len(tags) :])}."] if tags != every else []
    for name in ("description", "title"):
        if parts[name] and f"{{{name}}}" in template and not fits(text()):
            parts[name] = _shorten(parts[name], partial(fits_as, name))
            warnings.append(f"The {name} is shortened to fit.")
    body = text()
    if not fits(body):
        body = _shorten(body.replace(url, "").strip(), lambda short: fits(f"{short}\n\n{url}")) + f"\n\n{url}"
        warnings.append("The announcement is cut short to fit.")
    language = regex.match(r"[a-z]{2}(?![a-z])", post.locale.lower())
    return Article(post.title, body, url, tags, extras={"language": language[0]} if language else {}, warnings=warnings)


def graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)


def _shorten(text: str, fits: Callable[[str], bool]) -> str:
    units = graphemes(text)
    low, high = 0, len(units)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits("".join(units[:middle]).rstrip() + "…") else (low, middle - 1)
    return "".join(units[:low]).rstrip() + "…" if low else ""


def _hashtag(tag: str) -> str:
    words = regex.findall(r"[\p{L}\p{M}\p{N}_]+", SPELLED_OUT.get(tag.lower(), tag))
    joined = "".join(word[0].upper() + word[1:] for word in words) if len(words) > 1 else "".join(words)
    return joined if regex.search(r"\p{L}", joined) and len(joined) <= MAX_HASHTAG else ""


def _inert(text: str) -> str:
    """A word joiner keeps a title such as "Using @media" from notifying whoever has that name."""
    return regex.sub(r"(?<![\w/])@(?=\w)", "@\u2060", " ".join(text.split()))
