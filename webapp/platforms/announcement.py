"""A short text that points at a post, fitted to a platform's limit."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

import regex

from webapp.platforms.fields import Field
from webapp.platforms.values import SPELLED_OUT, Article, Original, Value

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
    url = as_link(post.url)
    template = template.replace(post.url, url) if post.url else template
    if "{url}" not in template and url not in template:
        template += "\n\n{url}"
    parts = {"title": inert(post.title), "description": inert(post.description), "url": url}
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
            parts[name] = shorten(parts[name], partial(fits_as, name))
            warnings.append(f"The {name} is shortened to fit.")
    body = text()
    if not fits(body):
        body = shorten(body.replace(url, "").strip(), lambda short: fits(f"{short}\n\n{url}")) + f"\n\n{url}"
        warnings.append("The announcement is cut short to fit.")
    language = regex.match(r"[a-z]{2}(?![a-z])", post.locale.lower())
    extras: dict[str, Value] = {"language": language[0]} if language else {}
    return Article(post.title, body, post.url, tags, extras=extras, warnings=warnings)


def in_full(post: Original, template: str) -> str:
    """Return the announcement as it would be without a limit."""
    return announce(post, template, lambda text: True).body


def as_uri(url: str) -> str:
    """Escape the characters that no URL may hold, such as a space."""
    return regex.sub(r'[\s<>"]', lambda found: quote(found[0]), url.strip())


def as_link(url: str) -> str:
    """Spell a URL so that all of it is taken for the link when it stands in a text."""
    link = as_uri(url)
    if not LINK.fullmatch(link):
        link = regex.sub(r"[()]|[.,;:!?'…]$", lambda found: "%2E" if found[0] == "." else quote(found[0]), link)
    return link


def graphemes(text: str) -> list[str]:
    return regex.findall(r"\X", text)


def shorten(text: str, fits: Callable[[str], bool]) -> str:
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


def inert(text: str) -> str:
    """Put a word joiner after each @, so that a title such as "Using @media" notifies no one."""
    return regex.sub(r"(?<![\w/])@(?=\w)", "@\u2060", " ".join(text.split()))
