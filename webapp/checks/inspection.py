"""The checks themselves. What cannot be known is not reported, and neither is what a blog does by habit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from webapp.checks.elsewhere import on_the_site
from webapp.checks.posts import CheckedPost, posts_of, texts_of
from webapp.checks.references import Reference, references
from webapp.checks.targets import Targets
from webapp.content.front_matter import FrontMatter
from webapp.content.portable.origin import Origin, encoded
from webapp.content.site import Site
from webapp.content.urls.links import ALIAS_KEYS, aliases_in
from webapp.errors import PermanentError
from webapp.git.mirror import Mirror
from webapp.models import Blog
from webapp.models.checkup import CheckKind

HABIT = 10  # More problems of one sort than this are how the blog does things.
TITLE_FROM_HEADING = ("docusaurus", "mkdocs", "plain")
MAX_FOR_ONE_POST = 100


class Problem(NamedTuple):
    kind: CheckKind
    post: CheckedPost
    message: str
    line: int | None = None


def inspect(blog: Blog, commit: str) -> list[Problem]:
    """Return the problems of a blog's public posts and pages, the gravest kind first."""
    site = blog.site
    posts = posts_of(blog)
    public = [post for post in posts if not post.draft]
    readable = [post for post in public if post.readable]
    articles = [post for post in readable if not post.is_page]  # A home or section page needs no title or description.
    untitled = [post for post in articles if _lacks_title(site, post)]
    problems = [
        *(Problem(CheckKind.FRONT_MATTER, post, post.problem) for post in public if post.problem),
        *_shared_urls(readable),
        *_broken_references(blog, commit, posts, readable),
        *(Problem(CheckKind.TITLE, post, "The front matter has no title.") for post in untitled),
        *_without_description(articles),
    ]
    order = list(CheckKind)
    return sorted(problems, key=lambda problem: order.index(problem.kind))


def _shared_urls(posts: Sequence[CheckedPost]) -> Iterator[Problem]:
    sharing = defaultdict(list)
    for post in posts:
        if post.url_path:
            sharing[post.url_path.removesuffix("index.html").rstrip("/")].append(post)
    for group in sharing.values():
        if len(group) > 1:
            for post in group:
                other = group[1] if post is group[0] else group[0]
                yield Problem(CheckKind.URL, post, f"{other.path} has the same URL, {unquote(post.url_path or '')}.")


def _broken_references(
    blog: Blog, commit: str, posts: Sequence[CheckedPost], readable: Sequence[CheckedPost]
) -> Iterator[Problem]:
    site = blog.site
    wanted: list[tuple[CheckedPost, Reference]] = []
    aliases: list[str] = []
    origins: dict[CheckedPost, Origin] = {}
    for post, text, body_start in texts_of(readable):
        aliases += aliases_of(site, text, body_start)
        hero = [Reference("image", post.hero)] if post.hero else []
        origin = origins[post] = Origin.of(
            site, post.path, post.url or "", site.read(post.path, text[:body_start].encode())
        )
        wanted += [(post, reference) for reference in dict.fromkeys(hero + references(text[body_start:], origin))]

    targets = Targets(site, *files_of(blog.mirror, commit), posts, aliases)
    broken = _broken(targets, wanted)
    images = [(post, each) for post in broken for each, _ in broken[post] if each.kind == "image" and post.url]
    urls = {(post, each): encoded(origins[post].image(each.target).url) for post, each in images}
    served = on_the_site(blog, urls.values())
    for post, text, _ in texts_of(list(broken)):
        missing = [(each, reason) for each, reason in broken[post] if urls.get((post, each)) not in served]
        for reference, reason in missing[:MAX_FOR_ONE_POST]:
            kind = CheckKind.IMAGE if reference.kind == "image" else CheckKind.LINK
            yield Problem(kind, post, reason, _line(text, reference))


def _broken(
    targets: Targets, wanted: list[tuple[CheckedPost, Reference]]
) -> dict[CheckedPost, list[tuple[Reference, str]]]:
    """Return each post's references that lead nowhere, with the reason."""
    found = []
    for post, reference in wanted:
        if reason := targets.judge(post, reference):
            folder = targets.absent_folder(reference.target) if reference.kind == "image" else None
            found.append((post, reference, reason, folder))
    # Many images in a folder that the repository lacks altogether are served from somewhere else.
    in_absent_folder = Counter(folder for *_, folder in found if folder)
    broken = defaultdict(list)
    for post, reference, reason, folder in found:
        if not folder or in_absent_folder[folder] <= HABIT:
            broken[post].append((reference, reason))
    return broken


def _lacks_title(site: Site, post: CheckedPost) -> bool:
    from_heading = site.generator in TITLE_FROM_HEADING and post.title != site.locate(post.path).name
    return not post.titled and not from_heading


def _without_description(posts: Sequence[CheckedPost]) -> list[Problem]:
    without = [post for post in posts if not post.description.strip()]
    if len(without) > max(HABIT, len(posts) / 2):
        return []
    return [Problem(CheckKind.DESCRIPTION, post, "The front matter has no description.") for post in without]


def aliases_of(site: Site, text: str, body_start: int) -> list[str]:
    """Return the old URLs that a post's front matter redirects to it."""
    if not any(key in text[:body_start].lower() for key in ALIAS_KEYS):
        return []
    try:
        return aliases_in(FrontMatter.parse(text, site.dialect).data)
    except PermanentError:
        return []


def files_of(mirror: Mirror, commit: str) -> tuple[set[str], set[str]]:
    """Return the regular files; and the submodules and symbolic links."""
    mirror.require(commit)
    files = set(mirror.files(commit))
    paths = {entry.partition("\t")[2] for entry in mirror.listing(commit)}
    return files, paths - files


def _line(text: str, reference: Reference) -> int | None:
    # A theme may have put a folder before it, and a wikilink has no extension.
    name = unquote(reference.target).partition("#")[0].rpartition("/")[2]
    for spelling in filter(None, (reference.target, unquote(reference.target), name, "[[" + name.removesuffix(".md"))):
        if spelling in text:
            return text.count("\n", 0, text.index(spelling)) + 1
    return None
