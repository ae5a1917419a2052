"""The images that a published page shows, however its HTML spells them."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from selectolax.lexbor import LexborNode

from webapp.published.page import Page, resolve

MAX_IMAGES = 2000
WIDEST = 2000  # In pixels. No platform shows more.
LAZY = ("data-src", "data-lazy-src", "data-original", "data-lazy", "data-echo")
SRCSETS = ("data-srcset", "data-lazy-srcset", "srcset")
CANDIDATE = re.compile(r"(\S*[^\s,])(?:\s+(\d{1,5}(?:\.\d+)?)([wx]))?\s*(?:,|$)")
OPTIMISER = re.compile(r"/(?:_next/image|_vercel/image|\.netlify/images|_image)/?$")
SOCIAL = 'meta:is([property="og:image"], [name="og:image"], [name="twitter:image"], [property="twitter:image"])'
FURNITURE = {"nav", "aside", "footer"}


@dataclass(frozen=True, eq=False)
class ShownImage:
    urls: tuple[str, ...]  # The best first. None at all, if the page holds the image's bytes itself.
    alt: str = ""
    is_furniture: bool = False  # It is around the post, as a logo or an avatar is.
    links_away: bool = False  # As another post's thumbnail does.


def shown_images(page: Page) -> list[ShownImage]:
    """Return each image once, in the page's order."""
    found: dict[object, ShownImage] = {}
    has_main = page.tree.css_first("main, article") is not None
    for node in page.tree.css('img:not([aria-hidden="true"])')[:MAX_IMAGES]:
        around = _ancestors(node)
        tags = {each.tag for each in around}
        urls = _absolute(page, _references(node, around))
        link = next((each.attributes.get("href") for each in around if each.tag == "a"), None) or ""
        is_inside = not tags.isdisjoint(("main", "article"))
        image = ShownImage(
            urls,
            " ".join((node.attributes.get("alt") or "").split()),
            is_furniture=not tags.isdisjoint(FURNITURE) or (not is_inside and (has_main or "header" in tags)),
            links_away=bool(link) and not re.search(r"^#|\.(?:png|jpe?g|gif|webp|avif|svg)\b", link, re.I),
        )
        # A lazy image is often repeated in <noscript>, and the post's own may be a thumbnail elsewhere too.
        key = urls[0] if urls else node.attributes.get("src")
        if key and (key not in found or (found[key].is_furniture and not image.is_furniture)):
            found.pop(key, None)
            found[key] = image
    return list(found.values())


def social_images(page: Page) -> list[ShownImage]:
    """Return the images that the page offers for cards."""
    references = dict.fromkeys(node.attributes.get("content") or "" for node in page.tree.css(SOCIAL))
    return [ShownImage(urls) for each in references if (urls := _absolute(page, [each]))]


def _ancestors(node: LexborNode) -> list[LexborNode]:
    around = []
    while node.parent:
        node = node.parent
        around.append(node)
    return around


def _references(node: LexborNode, around: list[LexborNode]) -> list[str]:
    """Return the image's sources. Those of the <img> come first, as their format is read everywhere."""
    lazy = [value for name in LAZY if (value := node.attributes.get(name))]
    src, sizes = node.attributes.get("src") or "", _by_size(node)
    if lazy or node.attributes.get("data-srcset"):
        src = ""  # It is a placeholder.
    own = lazy + (sizes if src in sizes else [src, *sizes])
    sources = around[0].css("source") if around and around[0].tag == "picture" else []
    return own + [reference for source in sources for reference in _by_size(source)[:1]]


def _by_size(node: LexborNode) -> list[str]:
    """Return what a srcset lists, the largest useful one first."""
    srcset = next(filter(None, map(node.attributes.get, SRCSETS)), "")[:20_000]
    sizes = {url: float(size or 1) for url, size, _ in CANDIDATE.findall("" if "data:" in srcset[:10] else srcset)}
    return sorted(sizes, key=lambda url: (sizes[url] > WIDEST, abs(WIDEST - sizes[url])))


def _absolute(page: Page, references: list[str]) -> tuple[str, ...]:
    """Return the URLs. Before one that is made on request comes the file that it is made from."""
    urls = []
    for url in page.absolute([each for each in references if each.strip()]):
        parts = urlsplit(url)
        query = parse_qs(parts.query) if OPTIMISER.search(parts.path) else {}
        urls += [resolve(url, source) for source in query.get("url") or query.get("href") or []]
        urls.append(url)
    return tuple(dict.fromkeys(filter(None, urls)))
