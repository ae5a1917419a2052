"""Judging which images are used. One is unused only if nothing names it and nothing could find it."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.content.lfs import POINTER
from webapp.content.media.alt_text import gaps_in
from webapp.content.media.clues import Clues
from webapp.content.media.doubts import Doubts, family_of
from webapp.content.media.mentions import Finder, tails_of
from webapp.content.media.text import Text
from webapp.content.paths import folder_of, is_content, join, name_of, parents
from webapp.content.site import Site

_CONFIG = re.compile(r"(?:_?config|hugo|mkdocs|pelicanconf|module|_quarto)\b.*\.(?:ya?ml|toml|json|py)$")
_THEME = re.compile(r"""^[ \t]*["']?(?:remote_)?theme["']?[ \t]*[:=][ \t]*([^\n#]+)""", re.M | re.I)
_MODULE = re.compile(r"^\W*(?:module\.)?imports\b", re.M)
_THEMED = ("docusaurus", "vitepress", "mkdocs", "quarto")  # These always have a theme from a package.


@dataclass
class Usage:
    used_by: list[str] = field(default_factory=list)
    doubt: str = ""  # How else it may be found, whether or not a file names it.
    lacks_alt: int = 0  # In how many places.

    @property
    def is_unused(self) -> bool:
        return not self.used_by and not self.doubt


class Repository(NamedTuple):
    paths: Collection[str]
    images: Collection[str]
    bundles: Mapping[str, str] = {}  # See `Finder`.
    submodules: Collection[str] = ()
    symlinks: Mapping[str, str] = {}  # What each holds.


def judge(site: Site, repository: Repository, texts: Iterable[Text]) -> dict[str, Usage]:
    """Return the usage of every image. `texts` are all the files that can name one."""
    court = _Court(site, repository)
    for text in texts:
        court.hear(text)
    return court.verdicts()


class _Court:
    def __init__(self, site: Site, repository: Repository) -> None:
        self.site = site
        self.repository = repository
        self.finder = Finder(site, repository.images, repository.bundles)
        self.usages = {path: Usage() for path in repository.images}
        self.clues = Clues()
        self.by_tail: dict[str, str] = {}  # Doubts about all the images whose paths end so.
        self.by_family: dict[str, str] = {}  # Doubts about the images from which a build may make one that is named.
        self.shown: set[str] = set()
        self.theme = next((f"The submodule {path}" for path in repository.submodules), "")
        self.theme = self.theme or ("The theme" if site.generator in _THEMED else "")
        self.blind = next((f"The posts in the submodule {path} cannot be read." for path in site.submodules), "")

    def hear(self, each: Text) -> None:
        path, text = each.path, each.text
        if not each.is_whole or (text.startswith(POINTER.decode()) and not path.lower().endswith(".svg")):
            self.blind = self.blind or f"{path} is too large to read, or is in Git LFS."
        if path not in self.usages:  # An SVG may show another image, but builds no path.
            self.clues.read(path, text)
        if _CONFIG.match(name_of(path)):
            self._note_theme(text)
        mentions = list(self.finder.mentions(path, text))
        user = f"{path}, in {each.waits_in}," if each.waits_in else path
        for mention in mentions:
            if not mention.path:
                self.by_tail.setdefault(mention.tail, f"{user} has {mention.tail}, which may be this image.")
            for other in mention.others:
                self._doubt(other, f"{user} has {mention.tail}, which may be this image.")
        for name in self.finder.strays(path, text, mentions):
            self.by_family.setdefault(family_of(name), f"{user} has {name}, which the build may make from this image.")
        for image in {mention.path for mention in mentions} - {"", path}:
            if each.waits_in:
                self._doubt(image, f"{user} uses it.")
            else:
                self.usages[image].used_by.append(path)
        if mentions and not each.waits_in and is_content(path) and self.site.may_list(path):
            self.shown.update(mention.path for mention in mentions if mention.path)
            for gap in gaps_in(self.site, path, text, mentions):
                self.usages[gap.image].lacks_alt += 1

    def verdicts(self) -> dict[str, Usage]:
        doubts = Doubts(self.site, self.repository.paths, self.clues, self.theme, self.shown)
        links = {join(folder_of(link), target): link for link, target in self.repository.symlinks.items()}
        for path, usage in self.usages.items():
            usage.used_by.sort()
            link = next((links[each] for each in (path, *parents(path)) if each in links), None)
            named = next((self.by_tail[tail] for tail in tails_of(path) if tail in self.by_tail), "")
            usage.doubt = usage.doubt or (f"The symlink {link} leads to it." if link else named) or doubts.about(path)
        families = {family_of(path): path for path, usage in self.usages.items() if not usage.is_unused}
        for path, usage in self.usages.items():
            if usage.is_unused:
                relative = families.get(family_of(path))
                source = self.by_family.get(family_of(name_of(path)), self.blind)
                usage.doubt = f"It looks like another size or format of {relative}." if relative else source
        return self.usages

    def _doubt(self, image: str, sentence: str) -> None:
        self.usages[image].doubt = self.usages[image].doubt or sentence

    def _note_theme(self, config: str) -> None:
        names = [name for value in _THEME.findall(config) for name in re.findall(r"[\w./@-]+", value)]
        for name in set(names) - {"null", "false"}:
            folder = join(self.site.root, "themes", name) + "/"
            if not any(path.startswith(folder) for path in self.repository.paths):
                self.theme = self.theme or f"The theme {name}"
        if self.site.generator == "hugo" and _MODULE.search(config):
            self.theme = self.theme or "A Hugo module"
