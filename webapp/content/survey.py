"""What a repository's files show about where its content is, beyond what the generator's config says."""

import re
from collections import defaultdict

from webapp.content.evidence import is_named_like_page, looks_like_post
from webapp.content.generators import GENERATORS
from webapp.content.generators.base import DATE_PREFIX
from webapp.content.generators.conventions import BLOG_NAMES, OTHER_NAMES
from webapp.content.judge import Judge
from webapp.content.markup import Markup, markup_of
from webapp.content.paths import LOCALE, below, folder_of, join, name_of, stem_of, within
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

SAMPLE = 12  # Files that speak for one folder.
MAX_FOLDERS = 50  # That are sampled.

_SUBMODULE = re.compile(r'^[ \t]*+path[ \t]*+=[ \t]*+"?([^"\r\n]++)', re.MULTILINE)
_CONTENT_NAMES = BLOG_NAMES | {"content", "contents", "notes"}
_NOT_CONTENT_NAMES = frozenset({"theme", "themes", "static", "assets", "public", "vendor", "lib", "plugins"})
SOURCES = (Markup.R_MARKDOWN, Markup.QUARTO, Markup.NOTEBOOK)


def folders_of_posts(site: SiteSettings, repository: Repository) -> list[str]:
    """Return the folders in which most files look like posts, for a site whose config and names gave none away."""
    judge = Judge(site, GENERATORS[site.generator])
    folders = defaultdict(list)
    for path in repository.prose(site.root):
        verdict = judge.by_path(path)
        if verdict and not verdict.final:
            folders[_home(path, site.root)].append(path)
    largest = sorted(folders, key=lambda folder: -len(folders[folder]))[:MAX_FOLDERS]
    found = _mostly_posts(site, repository, {folder: folders[folder] for folder in largest if folder != site.root})
    return [folder for folder in found if not any(within(folder_of(folder), other) for other in found)]


def shared_with_pages(site: SiteSettings, repository: Repository) -> list[str]:
    """Return the post folders that are all of a site's content, and in which a date tells a post from a page.

    Where few files have dates, as in a vault of notes, it tells nothing.
    """
    if site.page_folders or site.post_folders_are_owners:
        return []
    files = {
        folder: [path for path in repository.prose(folder) if not name_of(path).startswith("_index.")]
        for folder in site.post_folders
        if folder == site.root or name_of(folder) in ("content", "src", "public") or _is_language(folder)
    }
    return _mostly_posts(site, repository, files)


def may_speak_for_folder(site: SiteSettings, page: str) -> bool:
    """Return whether a page's front matter may decide what its folder holds, or what the files there inherit."""
    folder = below(folder_of(page), site.root)
    is_settled = folder in ("", "content") or not OTHER_NAMES.isdisjoint(folder.split("/"))
    return name_of(page).startswith("_index.") or not is_settled


def content_submodules(site: SiteSettings, repository: Repository) -> list[str]:
    """Return the submodules that hold content, by where they lie or by their names. Themes are not among them."""
    folders = {*site.post_folders, *site.content_folders, *site.mixed_folders} - {site.root}

    def holds_content(path: str) -> bool:
        names = below(path, site.root).lower().split("/")
        if any(within(folder, path) for folder in folders):
            return True
        is_placed = any(within(path, folder) for folder in folders) or names[-1] in _CONTENT_NAMES
        return is_placed and _NOT_CONTENT_NAMES.isdisjoint(names)

    paths = {join(path.strip()) for path in _SUBMODULE.findall(repository.text(".gitmodules"))}
    # The list often outlives a submodule whose files were copied in.
    return sorted(
        path for path in paths if within(path, site.root) and not repository.under(path) and holds_content(path)
    )


def rendered_sources(site: SiteSettings, repository: Repository) -> dict[str, str]:
    """Return each notebook or R Markdown file, with the file that was made from it for the generator.

    That is "" for one that has none, and so is the post itself.
    """
    if GENERATORS[site.generator].reads_sources:
        return {}
    sources = [path for path in repository.content(site.root) if markup_of(path) in SOURCES]
    # A name with a date in it is the same post's in whatever folder.
    posts = [path for folder in site.post_folders for path in repository.markdown(folder)] if sources else []
    dated = {name_of(path): path for path in posts if DATE_PREFIX.match(name_of(path))}
    twins = {
        path: repository.first("", *(f"{stem_of(path)}.{kind}" for kind in ("md", "markdown", "html")))
        or dated.get(f"{name_of(stem_of(path))}.md", "")
        for path in sources
    }
    # HTML without front matter is a finished page, which no generator reads.
    starts = repository.starts([twin for twin in twins.values() if twin.endswith(".html")], 3)
    return {path: twin if starts.get(twin, b"---") in (b"---", b"+++") else "" for path, twin in twins.items()}


def _mostly_posts(site: SiteSettings, repository: Repository, files: dict[str, list[str]]) -> list[str]:
    samples = {folder: paths[:: len(paths) // SAMPLE + 1] for folder, paths in files.items()}
    sampled = [path for paths in samples.values() for path in paths]
    front_matters = repository.front_matters(sampled, GENERATORS[site.generator].dialect)
    posts = {path for path, values in front_matters.items() if looks_like_post(path, values.value)}
    return [
        folder
        for folder, paths in samples.items()
        if (count := len(posts.intersection(paths)))
        and count * 2 >= sum(not is_named_like_page(path) for path in paths)
    ]


def _home(path: str, root: str) -> str:
    """Return the folder that a post would count as being in: above its own folder, and above those for dates."""
    folder = folder_of(path)
    if folder != root and name_of(path).partition(".")[0] in ("index", "page", "+page", name_of(folder)):
        folder = folder_of(folder)
    while folder != root and name_of(folder).isdecimal():
        folder = folder_of(folder)
    return folder


def _is_language(folder: str) -> bool:
    return name_of(folder_of(folder)) == "content" and bool(LOCALE.fullmatch(name_of(folder)))
