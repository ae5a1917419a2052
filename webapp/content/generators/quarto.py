"""Quarto: a website project, in which each document becomes a page at its own path."""

import re
from datetime import datetime, tzinfo
from glob import escape

from webapp.content.configs import Config
from webapp.content.dates import parse_date
from webapp.content.exclusions import glob, literal, signed, tree
from webapp.content.front_matter import FrontMatter, Key
from webapp.content.generators.base import Generator, Terms, set_flag
from webapp.content.generators.conventions import (
    everything_in,
    exclude,
    include_only,
    inherit,
    set_site_url,
    usual_folders,
)
from webapp.content.paths import folder_of, join, name_of, stem_of
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import Inherited, SiteSettings

_MONTH_FIRST = re.compile(r"(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)")
_GLOB = re.compile(r"[*?\[{]")
_TOOLS_FOLDERS = "**/{env,venv,renv,packrat,rsconnect}/**"
_PAGE_FORMATS = ("html", "revealjs", "dashboard")


def _formats(value: Config) -> list[str]:
    return [name for name, _ in value.items()] or value.texts


def _output(post: PostFacts) -> str | None:
    """Return the path of the document's page. None if it is rendered to another format, such as PDF."""
    formats = Config(post.front_matter.get("format"))
    page = next((name for name in _formats(formats) or ["html"] if name.endswith(_PAGE_FORMATS)), None)
    if page is None:
        return None
    name = formats[page]["output-file"].text or post.get("output-file") or stem_of(name_of(post.inner))
    return join(folder_of(post.inner), name.removesuffix(".html") + ".html")


class Quarto(Generator):
    name = "quarto"
    label = "Quarto"
    marker = r"_quarto\.ya?ml"
    settings = r"(?:.*/)?_metadata\.ya?ml|CNAME"
    static = [""]
    extensions = ("qmd", "md", "rmd", "markdown", "ipynb")
    reads_sources = True
    guesses_locales = True
    date_keys = ("date",)
    date_words = ("today", "now", "last-modified")
    description_keys = ("description", "subtitle", "abstract")
    # What Quarto calls categories are a blog's tags: a flat list, and the only one that it has.
    terms = {
        "tags": [Terms(("categories",)), Terms(("tags",), spare=True)],
        "categories": [Terms(("category",), single=True)],
    }
    cumulative = ("tags",)
    basis = Basis.RULE
    tokens = {"output": _output}

    def recognises(self, repository: Repository, root: str) -> bool:
        return _config(repository, root)["project"]["type"].text not in ("hugo", "docusaurus")

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = _config(repository, site.root)
        website = config["website"] or config["book"]
        domain = repository.text(join(site.root, "CNAME")).strip()
        set_site_url(site, website["site-url"].text or domain, website["site-path"].text)
        site.content_folders = site.mixed_folders = [site.root]
        output = join(site.root, config["project"]["output-dir"].text or "_site")
        found = [
            folder for folder in usual_folders(repository, site.root) if not folder.startswith((output + "/", "_"))
        ]
        site.post_folders = site.post_folders or found or [join(site.root, "posts")]
        site.permalink = "/:output"
        site.page_permalinks = {site.root: site.permalink}
        # Unless its drafts are "gone", Quarto builds them in full.
        site.ignores_drafts = website["draft-mode"].text in ("visible", "unlinked")

        if output != site.root:
            exclude(site, "", [literal(output) + "/.*"], "it is a part of the built site")
        exclude(site, site.root, [tree(_TOOLS_FOLDERS)], "Quarto takes its folder for a Python or R environment")
        exclude(site, site.root, [glob("**/README.{md,qmd,rmd,Rmd}")], "Quarto renders no README")
        _read_render_list(site, config["project"]["render"].texts)

        inherit(site, everything_in(site.root), config, keys=("categories", "draft"))
        for path in sorted(self.files(repository, site.root), key=len):
            if name_of(path).startswith("_metadata."):
                metadata = repository.config(path)
                values = Config({"format": _formats(metadata["format"])}) | metadata
                for files in _reach(repository, folder_of(path), site.root):
                    inherit(site, files, values, keys=("categories", "draft", "format"))
        for name in website["drafts"].texts:
            site.inherited.append(Inherited(join(escape(site.root), name), {"website.drafts": "true"}))

    def first_names(self, site: SiteSettings, slug: str, date: datetime) -> list[str]:
        return [f"{slug}/index.qmd"]

    def parse_date(self, text: str, zone: tzinfo, front_matter: FrontMatter, key: Key) -> datetime:
        if found := _MONTH_FIRST.fullmatch(text):
            month, day, year = found.groups()
            if int(month) <= 12:
                text = f"{year if len(year) == 4 else '20' + year}-{month}-{day}"
        return parse_date(text, zone)

    def is_draft(self, post: PostFacts) -> bool:
        return "true" in (post.get("draft").lower(), post.get("website.drafts"))

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        return set_flag(front_matter, "draft", draft, default=False)


def _config(repository: Repository, root: str) -> Config:
    return repository.config(repository.first(root, "_quarto.yml", "_quarto.yaml"))


def _reach(repository: Repository, folder: str, root: str) -> list[str]:
    """Return the globs of what a folder's `_metadata.yml` holds for. The project's own holds in no folder below."""
    if folder != root:
        return [everything_in(folder)]
    return [escape(path) for path in repository.prose(root) if folder_of(path) == root]


def _read_render_list(site: SiteSettings, entries: list[str]) -> None:
    wanted, unwanted = signed(entries)
    patterns = [_anywhere(each) if _GLOB.search(each) else tree(each) for each in wanted]
    include_only(site, site.root, patterns, "the project's render list does not have it")
    # Quarto opens a folder that the list names only after it has applied the entries with a "!".
    whole = [glob(each) + "/.*" for each in wanted if not _GLOB.search(each)]
    exclude(site, site.root, map(_anywhere, unwanted), "the project's render list leaves it out", unless=whole)


def _anywhere(entry: str) -> str:
    """Return the pattern for an entry of `render` that holds in every folder, unless it starts at the top."""
    return tree(entry if entry.startswith(("/", "./")) else "**/" + entry)
