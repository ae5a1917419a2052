"""The checks themselves. What cannot be known is not reported, and neither is what a blog does by habit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from sqlalchemy import select

from webapp.checks.references import Reference, references
from webapp.checks.targets import Targets
from webapp.content.front_matter import FrontMatter
from webapp.content.site import Site
from webapp.errors import PermanentError
from webapp.models import Blog, Post, PostText, db
from webapp.models.bulk import in_chunks

HABIT = 10
ALIAS_KEYS = ("aliases", "alias", "redirect_from")
TITLE_FROM_HEADING = ("docusaurus", "mkdocs", "plain")
POSTS_AT_ONCE = 200
MAX_FOR_ONE_POST = 100

Found = dict[str, Any]


def inspect(blog: Blog, commit: str) -> list[Found]:
    site = blog.site
    columns = (Post.id, Post.path, Post.title, Post.titled, Post.description, Post.draft, Post.url_path, Post.hero)
    query = select(*columns, Post.problem, Post.readable).where(Post.blog_id == blog.id)
    posts = db.session.execute(query.order_by(Post.sort_date.desc(), Post.path)).all()
    public = [post for post in posts if not post.draft]
    readable = [post for post in public if post.readable]
    return [
        *(_found("header", post, post.problem) for post in public if post.problem),
        *_shared_addresses(readable),
        *_broken_references(blog, commit, posts, readable),
        *(_found("title", post, "The header has no title.") for post in readable if _lacks_title(site, post)),
        *_without_description(readable),
    ]


def _shared_addresses(posts: Sequence[Any]) -> Iterator[Found]:
    sharing = defaultdict(list)
    for post in posts:
        if post.url_path:
            sharing[post.url_path.removesuffix("index.html").rstrip("/")].append(post)
    for group in (group for group in sharing.values() if len(group) > 1):
        for post in group:
            other = group[post is group[0]]
            yield _found("url", post, f"{other.path} has the same address, {unquote(post.url_path)}.")


def _broken_references(blog: Blog, commit: str, posts: Sequence[Any], readable: Sequence[Any]) -> Iterator[Found]:
    site = blog.site
    wanted: list[tuple[Any, Reference]] = []
    aliases: list[str] = []
    for post, text, body_start in _texts(readable):
        aliases += _aliases(site, text, body_start)
        own = [Reference("image", post.hero)] if post.hero else []
        wanted += [(post, each) for each in dict.fromkeys(own + references(text[body_start:]))]
    targets = Targets(site, *_files(blog, commit), posts, aliases)
    judges = {"link": targets.link, "name": targets.name, "image": targets.image}
    broken = [(post, each, why) for post, each in wanted if (why := judges[each.kind](post, each.target))]
    # Many images in a folder that the repository lacks altogether are served from somewhere else.
    absent = Counter(targets.absent_folder(each.target) for _, each, _ in broken if each.kind == "image")
    by_post = defaultdict(list)
    for post, each, why in broken:
        if each.kind != "image" or not (folder := targets.absent_folder(each.target)) or absent[folder] <= HABIT:
            by_post[post].append((each, why))
    for post, text, _ in _texts(list(by_post)):
        for each, why in by_post[post][:MAX_FOR_ONE_POST]:
            yield _found("image" if each.kind == "image" else "link", post, why, _line(text, each))


def _lacks_title(site: Site, post: Any) -> bool:
    from_heading = site.generator in TITLE_FROM_HEADING and post.title != site.locate(post.path).name
    return not post.titled and not from_heading


def _without_description(posts: Sequence[Any]) -> list[Found]:
    without = [post for post in posts if not post.description.strip()]
    by_habit = len(without) > max(HABIT, len(posts) / 2)
    return [] if by_habit else [_found("description", post, "The header has no description.") for post in without]


def _texts(posts: Sequence[Any]) -> Iterator[tuple[Any, str, int]]:
    for chunk in in_chunks(posts, POSTS_AT_ONCE):
        query = select(PostText.post_id, PostText.content, PostText.body_start)
        rows = {
            row.post_id: row for row in db.session.execute(query.where(PostText.post_id.in_([p.id for p in chunk])))
        }
        yield from ((post, row.content.decode(), row.body_start) for post in chunk if (row := rows.get(post.id)))


def _aliases(site: Site, text: str, body_start: int) -> list[str]:
    if any(key in text[:body_start].lower() for key in ALIAS_KEYS):
        with suppress(PermanentError):
            values = [
                value for key, value in FrontMatter.parse(text, site.dialect).data.items() if key.lower() in ALIAS_KEYS
            ]
            return [str(alias) for value in values for alias in (value if isinstance(value, list) else [value])]
    return []


def _files(blog: Blog, commit: str) -> tuple[set[str], set[str]]:
    """The regular files; and the submodules and symbolic links."""
    mirror = blog.mirror
    mirror.require(commit)
    files = set(mirror.files(commit))
    entries = mirror.git("ls-tree", "-r", "-z", "--name-only", commit).decode(errors="replace").split("\0")
    return files, set(entries) - files - {""}


def _line(text: str, reference: Reference) -> int | None:
    spellings = (reference.target, unquote(reference.target))
    return next((text.count("\n", 0, at) + 1 for each in spellings if (at := text.find(each)) >= 0), None)


def _found(kind: str, post: Any, message: str, line: int | None = None) -> Found:
    return {
        "kind": kind,
        "path": post.path,
        "title": post.title,
        "line": line,
        "message": message.replace("\0", "")[:500],
    }
