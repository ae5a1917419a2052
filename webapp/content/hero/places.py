"""Where a new hero's file goes and how the post refers to it, learnt from the blog's other posts."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from urllib.parse import quote, unquote

from webapp.content.front_matter import FrontMatter
from webapp.content.paths import below, folder_of, from_post, join, name_of, within
from webapp.content.site import Site
from webapp.errors import PermanentError

HERE = ":here"  # The post's own folder.


@dataclass(frozen=True)
class Example:
    """A post, with the reference to its hero if it has one."""

    path: str
    day: date | None
    reference: str = ""


@dataclass(frozen=True)
class Place:
    """A folder for images, and the URL prefix for them.

    Both may hold :name, :slug, :year, :month and :day, and the folder may start with :here.
    """

    folder: str
    prefix: str | None = None  # What stands before the file's name in the post; None for the path from the post.

    @property
    def is_posts_own(self) -> bool:
        return ":name" in self.folder or ":slug" in self.folder

    def folder_for(self, site: Site, post: Example) -> str:
        folder = join(_filled(self.folder, site, post).replace(HERE, folder_of(post.path)))
        if within(folder, ".."):
            raise PermanentError(f"The image folder {self.folder} is outside the repository.")
        return folder

    def reference(self, site: Site, post: Example, file: str) -> str:
        if self.prefix is not None:
            return _filled(self.prefix, site, post) + name_of(file)
        return from_post(post.path, file)


def place_for(site: Site, paths: Collection[str], post: Example, examples: Sequence[Example]) -> Place:
    """Return the owner's choice; else what most like posts do, bundle or flat; else the generator's way."""
    bundled = site.locate(post.path).bundled
    votes: Counter[Place] = Counter()
    others: Counter[Place] = Counter()
    names = tuple({name_of(unquote(re.split("[?#]", example.reference)[0])) for example in examples})
    namesakes = {path for path in paths if path.endswith(names)}
    for example in examples:
        if place := _place_of(site, namesakes, example):
            alike = site.locate(example.path).bundled == bundled
            (votes if alike else others)[place] += 1
    usual = Place(*site.rules.hero_place(site, bundled))
    if not votes and not (bundled and usual.folder == HERE):
        votes = Counter({place: count for place, count in others.items() if HERE not in place.folder})
    learnt = votes.most_common(1)[0][0] if votes else usual
    if not site.hero_folder:
        return Place(learnt.folder, site.hero_prefix or learnt.prefix)
    served = next((folder for folder in site.static_folders if within(site.hero_folder, folder)), None)
    derived = (
        None if served is None or HERE in site.hero_folder else quote(f"/{below(site.hero_folder, served)}/", "/:")
    )
    return Place(site.hero_folder, site.hero_prefix or (derived and derived.replace("//", "/")))


def media_place(site: Site, front_matter: FrontMatter) -> Place | None:
    """Return the folder that a post names for its images, if it does. The theme looks there for all of them."""
    folder = site.rules.media_folder(front_matter.data)
    if ":" in folder:
        raise PermanentError(f"This post keeps its images at {folder}, which is outside the repository.")
    return Place(join(site.static_folders[0], folder), "") if folder else None


def is_from_post(post_path: str, reference: str, file: str) -> bool:
    return file == join(folder_of(post_path), unquote(reference)) and not reference.startswith("/")


def _place_of(site: Site, paths: Collection[str], example: Example) -> Place | None:
    reference, here = example.reference, folder_of(example.path)
    candidates = site.file_candidates(example.path, reference)
    if not candidates:
        return None
    file = next((each for each in candidates if each in paths), None) or _only_file(paths, reference) or candidates[0]
    folder, prefix = folder_of(file), reference[: reference.rfind("/") + 1]
    if is_from_post(example.path, reference, file):
        if not within(folder, here):
            return Place(_templated(folder, site, example))
        return Place(_templated(join(HERE, below(folder, here)), site, example), _templated(prefix, site, example))
    return Place(HERE if folder == here else _templated(folder, site, example), _templated(prefix, site, example))


def _only_file(paths: Collection[str], reference: str) -> str | None:
    """Return the one file whose path ends in the reference. Some themes put a folder in front of it."""
    ending = "/" + unquote(reference).lstrip("./")
    found = [path for path in paths if path.endswith(ending)]
    return found[0] if len(found) == 1 else None


def _values(site: Site, post: Example) -> dict[str, str]:
    name, day = site.locate(post.path).name, post.day or date.today()
    slug = re.sub(r"^\d{4}-\d\d?-\d\d?[-_]", "", name)
    return {":slug": slug, ":name": name, ":year": f"{day:%Y}", ":month": f"{day:%m}", ":day": f"{day:%d}"}


def _templated(path: str, site: Site, post: Example) -> str:
    tokens = {value: token for token, value in _values(site, post).items() if token != ":day"}
    path = re.sub(r"(?<![^/])(?:19|20)\d\d(-?)[01]\d\1[0-3]\d(?![^/])", r":year\1:month\1:day", path)
    # A folder with a date of its own in front is another post's, however it is spelt.
    return "/".join(
        tokens.get(part) or (":name" if re.match(r"\d{4}-\d\d-\d\d-.", part) else part) for part in path.split("/")
    )


def _filled(template: str, site: Site, post: Example) -> str:
    values = _values(site, post)
    return re.sub("|".join(values), lambda token: values[token[0]], template)
