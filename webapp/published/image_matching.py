"""Which image on a published page is which image of the post. Where two could be, neither is."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from webapp.content.portable import WrittenImage
from webapp.published.page_images import ShownImage

_HASH = r"(?=[\w-]*(?:\d|[a-z][A-Z]|[A-Z][a-z]*[A-Z]))[A-Za-z0-9_-]"
# What builds add to a file's name: Hugo's mark, a hash after a dot or a hyphen, or a size.
BUILD_SUFFIX = re.compile(
    rf"(?:_hu[_0-9a-f].*|\.[\w-]{{6,}}(?:\.[\w-]+)*|[-_][0-9a-f]{{8,}}|-{_HASH}{{8}}|[-_](?:\d+w|\d+x\d+)|-\d{{3,4}}-\w{{6,}})?"
)
LOST_NAME = re.compile(rf"{_HASH}{{6,}}")
MAX_NAME = 255


class Match(NamedTuple):
    shown: ShownImage
    by_name: bool  # Else only alt text and order speak for it.


def match(
    written: Sequence[WrittenImage], shown: Sequence[ShownImage], spoken_for: Collection[str] = ()
) -> dict[str, Match]:
    """Return the page's image for each reference that surely has one.

    `spoken_for` are the URLs of images that the post once had. A page that still shows one is not deployed yet.
    """
    return _Matcher(written, [each for each in shown if not any(url in spoken_for for url in each.urls)]).run()


def is_at(shown: ShownImage, url: str) -> bool:
    return any(_place(each) == _place(url) for each in shown.urls)


def has_name_of(shown: ShownImage, image: WrittenImage) -> bool:
    """Say whether a build may have made this file from that one, going by their names."""
    words = re.findall(r"[^\W_]+", _stem(image.reference))
    name = re.compile(r"[\W_]*+" + r"[\W_]*+".join(map(re.escape, words)) + r"[)\]]?", re.I)
    stems = map(_stem, shown.urls) if words else ()
    return any((found := name.match(stem)) and BUILD_SUFFIX.fullmatch(stem, found.end()) for stem in stems)


def has_lost_name(shown: ShownImage) -> bool:
    return not shown.urls or bool(LOST_NAME.fullmatch(_stem(shown.urls[0])))


class _Matcher:
    def __init__(self, written: Sequence[WrittenImage], shown: Sequence[ShownImage]) -> None:
        self.written = list({image.reference: image for image in written}.values())
        self.shown = shown
        self.found: dict[str, Match] = {}

    def run(self) -> dict[str, Match]:
        by_place = {_place(url): each for each in self.shown for url in each.urls}
        for image in self.written:
            if each := by_place.get(_place(image.url)):
                self.found[image.reference] = Match(each, by_name=True)
        self._by_name()
        self._pair(lambda alt, before: alt or None)
        self._pair(lambda alt, before: (alt, before))
        return self.found

    def _free(self) -> list[ShownImage]:
        taken = {each.shown for each in self.found.values()}
        return [each for each in self.shown if each not in taken]

    def _by_name(self) -> None:
        namesakes = defaultdict(list)
        for image in self.written:
            if image.reference not in self.found:
                namesakes[_stem(image.reference).lower()].append(image)
        for stem in sorted(namesakes, key=len, reverse=True):  # "pot.glazed" is not "pot" with a hash.
            images = namesakes[stem]
            alts = {image.alt for image in images}
            named = [each for each in self._free() if has_name_of(each, images[0])]
            named = [each for each in named if not each.is_furniture or (each.alt and each.alt in alts)]
            for fitting in (
                named,
                [each for each in named if each.alt in alts],
                [e for e in named if not e.links_away],
            ):
                if len(fitting) == len(images):
                    self.found |= {i.reference: Match(s, by_name=True) for i, s in zip(images, fitting, strict=True)}
                    break

    def _pair(self, key_of: Callable[[str, ShownImage | None], Hashable]) -> None:
        """Pair, in order, the images with an equal key. It is made of the alt text and the matched image before."""
        ours, theirs = defaultdict(list), defaultdict(list)
        before = None
        for image in self.written:
            if image.reference in self.found:
                before = self.found[image.reference].shown
            else:
                ours[key_of(image.alt, before)].append(image)
        before, free = None, set(self._free())
        for each in self.shown:
            if each not in free:
                before = each
            elif not each.is_furniture and (each.alt or has_lost_name(each)):
                theirs[key_of(each.alt, before)].append(each)
        for key, images in ours.items():
            if key is not None and len(images) == len(theirs[key]):
                self.found |= {i.reference: Match(s, by_name=False) for i, s in zip(images, theirs[key], strict=True)}


def _place(url: str) -> str:
    return unquote(re.split("[?#]", url.partition("//")[2])[0]).removeprefix("www.")


def _stem(url: str) -> str:
    path = urlsplit(url).path if url.startswith("http") and "[" not in url else re.split("[?#]", url)[0]
    name = unquote(path).rpartition("/")[2][:MAX_NAME]
    return re.sub(r"(?:\.(?:png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic))+$", "", name, flags=re.I)
