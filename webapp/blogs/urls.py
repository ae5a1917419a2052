"""The one place that stores what is learnt about a blog's URLs, and that gives the posts their URLs from it."""

import secrets
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import unquote, urlsplit

from msgspec.structs import replace
from sqlalchemy import ColumnElement, Row, false, func, or_, select

from webapp.blogs.rows import ParsedFile, storable
from webapp.content.permalinks import url_path
from webapp.content.site import Reading, Role, Site
from webapp.content.slugs import words
from webapp.content.urls import judge
from webapp.content.urls.judge import Seen
from webapp.content.urls.learnt import LearntUrls, UrlSource
from webapp.content.urls.links import own_links
from webapp.content.urls.matching import Named, Names, loose, without_date
from webapp.messaging.events import PostChanges, posts_changed
from webapp.models import Blog, Post, PostText, db
from webapp.models.bulk import in_chunks, update_rows

LINKING_POSTS = 600  # The newest ones, whose links say most about where posts are now.
FEW_POSTS = 50  # After a change to no more, the whole blog is looked at only if they give a reason.
FEW_LINKS = 10  # No more than these are looked for one by one.
MAX_URL = 2000

Readings = dict[int, Reading]  # By post id, and by the settings alone.


def learn(blog: Blog, seen: Mapping[int, str]) -> int:
    """Take in the URLs at which the published site has these posts. Return how many posts' URLs changed."""
    paths = {post_id: url_path(urlsplit(url).path) for post_id, url in seen.items() if len(url) <= MAX_URL}
    stored = select(Post.id, Post.url_path).where(Post.blog_id == blog.id, Post.url_source == UrlSource.SITE)
    confirmed = {post_id: unquote(path or "") for post_id, path in db.session.execute(stored)}
    if all(confirmed.get(post_id) == unquote(path) for post_id, path in paths.items()):
        return 0
    site = blog.site
    posts = _read(blog)
    evidence = [Seen(post, paths[post_id]) for post_id, post in posts.items() if post_id in paths]
    return _adopt(blog, judge.by_site(site, judge.under(site, blog.learnt_urls), evidence), posts)


def review(blog: Blog, changed: Collection[str], has_removed: bool) -> None:
    """Test the URLs against the blog's own links and against each other, after a sync has read these paths."""
    old = blog.learnt_urls
    learnt = judge.under(blog.site, old)
    is_in_doubt = old.crowded or any(each.source is UrlSource.LINKS and each.doubt for each in old.findings)
    if learnt != old or (is_in_doubt and (changed or has_removed)) or _give_reason(blog, changed):
        _adopt(blog, _reviewed(blog, learnt))


def without_news(edits: Mapping[int, ParsedFile]) -> set[str]:
    """Return the paths of the edits that keep a post's URL, names and links, as renaming a tag does.

    The posts' rows must still be the old ones.
    """
    if not edits:
        return set()
    facts = (Post.url_path, Post.title, Post.draft, Post.is_page)
    stored = select(Post.id, PostText.content, PostText.body_start, *facts).join(PostText)
    paths = set()
    for post_id, content, body_start, *old in db.session.execute(stored.where(Post.id.in_(edits))):
        post = edits[post_id].reading
        is_alike = post.url_path and old == [post.url_path, post.title, post.draft, post.verdict.role is Role.PAGE]
        if is_alike and content.decode()[body_start:] == post.text[post.body_start :]:
            paths.add(edits[post_id].path)
    return paths


def follow_moves(blog: Blog, moved: Mapping[str, int], removed: Collection[int]) -> None:
    """Have the URLs that are kept for single posts go where the posts go. Their rows still have the old paths."""
    if not (moved or removed) or not (kept := blog.learnt_urls.kept):
        return
    new_paths = {post_id: path for path, post_id in moved.items()}
    leaving = {
        path: new_paths.get(post_id)
        for ids in in_chunks([*new_paths, *removed])
        for post_id, path in db.session.execute(select(Post.id, Post.path).where(Post.id.in_(ids)))
    }
    staying = {path: url for path, url in kept.items() if path not in leaving and path not in moved}
    arriving = {new: kept[old] for old, new in leaving.items() if new and old in kept}
    blog.learnt_urls = replace(blog.learnt_urls, kept=staying | arriving)


def _give_reason(blog: Blog, paths: Collection[str]) -> bool:
    """Say whether these posts share a URL with another, or may link to a post by another URL than it has."""
    if not paths or len(paths) > FEW_POSTS:
        return bool(paths)
    site = blog.site
    posts = _texts(blog, Post.path.in_(paths))
    urls = {post.url_path for post in posts if post.url_path}
    sharing = db.session.scalar(select(func.count()).where(Post.blog_id == blog.id, Post.url_path.in_(urls))) or 0
    return sharing > len(urls) or _may_disagree(blog, {link for post in posts for link in own_links(site, _body(post))})


def _may_disagree(blog: Blog, links: Collection[str]) -> bool:
    """Say, without loading every post, whether a link may lead to one by another URL than it has."""
    if not links:
        return False
    spellings = [spelling for link in links for spelling in (link.rstrip("/"), link.rstrip("/") + "/")]
    same = select(Post.url_path).where(Post.blog_id == blog.id)
    found = (db.session.scalars(same.where(Post.url_path.in_(chunk))) for chunk in in_chunks(spellings))
    known = {loose(url or "") for chunk in found for url in chunk}
    ends = {without_date(link.rpartition("/")[2]) for link in set(map(loose, links)) - known}
    names = {words(end).lower().replace("-", "%") for end in ends if end}
    if not names or len(names) > FEW_LINKS:
        return bool(names)
    alike = [Post.path.ilike(f"%{name}%") | Post.sort_title.like(name) for name in names]
    return db.session.scalar(select(Post.id).where(Post.blog_id == blog.id, or_(*alike)).limit(1)) is not None


def _reviewed(blog: Blog, learnt: LearntUrls) -> LearntUrls:
    site = blog.site
    count = db.session.scalar(select(func.count()).where(Post.blog_id == blog.id, ~Post.is_page)) or 0
    learnt = judge.by_links(site, learnt, _linked(blog, site), count)
    stated = select(Post.url_path).where(Post.blog_id == blog.id, Post.url_path.is_not(None))
    shared = stated.group_by(Post.url_path).having(func.count() > 1)
    suspects: ColumnElement[bool] = Post.url_path.in_(shared) if db.session.scalar(shared.limit(1)) else false()
    if blog.learnt_urls.crowded or any(finding.refutes for finding in blog.learnt_urls.findings):
        suspects |= Post.url_path.is_(None)
    return judge.by_itself(learnt, _read(blog, suspects).values(), count)


def _linked(blog: Blog, site: Site) -> list[Seen]:
    """Return the posts that the newest posts link to, or nothing if the links have no news."""
    newest = select(Post.id).where(Post.blog_id == blog.id).order_by(Post.sort_date.desc(), Post.id.desc())
    ages = {post_id: age for age, post_id in enumerate(db.session.scalars(newest.limit(LINKING_POSTS)))}
    links: dict[str, int] = {}  # Each with the age of the newest post that has it.
    for post in sorted(_texts(blog, Post.id.in_(ages)), key=lambda post: -ages[post.id]):
        links |= dict.fromkeys(own_links(site, _body(post)), ages[post.id])
    if not (blog.learnt_urls.findings or _may_disagree(blog, links)):
        return []
    columns = select(Post.path, Post.title, Post.day, Post.url_path).where(Post.blog_id == blog.id)
    posts = {row.path: Named(*row) for row in db.session.execute(columns)}
    names = Names(posts.values())
    youngest = sorted(links, key=lambda link: (links[link], link))[:LINKING_POSTS]
    targets = {link: path for link in youngest if (path := names.find(link))}
    all_agree = all(loose(posts[path].url_path or "") == loose(link) for link, path in targets.items())
    if all_agree and not blog.learnt_urls.findings:
        return []
    readings = _read(blog, Post.path.in_(set(targets.values()))).values()
    by_path = {post.facts.path: post for post in readings if post.facts}
    return [Seen(by_path[path], link, links[link]) for link, path in targets.items() if path in by_path]


def _adopt(blog: Blog, learnt: LearntUrls, posts: Readings | None = None) -> int:
    """Store what was learnt, bring the posts' rows in line, and return how many URLs changed."""
    old = blog.learnt_urls
    blog.learnt_urls = learnt
    blog.url_questions = judge.questions(learnt)
    if posts is None and replace(old, premise=learnt.premise) == learnt:
        return 0
    site = blog.site
    posts = _read(blog) if posts is None else posts
    stored = select(Post.id, Post.url, Post.url_path, Post.url_source).where(Post.blog_id == blog.id, Post.readable)
    updates, moved = [], []
    for row in db.session.execute(stored):
        post = site.correct_url(posts[row.id])
        has_moved = (post.url, post.url_path) != (row.url, row.url_path)
        if has_moved:
            moved.append(row.id)
            storable(post)
        if has_moved or post.url_source != row.url_source:
            updates.append({"id": row.id, "url": post.url, "url_path": post.url_path, "url_source": post.url_source})
    update_rows(Post, updates)
    if updates:
        blog.revision = secrets.token_hex(8)
    db.session.flush()
    db.session.expire_all()  # Rows were written past the session.
    if moved:
        posts_changed.send(blog, changes=PostChanges(changed=moved))
    return len(moved)


def _read(blog: Blog, *which: ColumnElement[bool]) -> Readings:
    site = blog.site
    posts = {}
    for row in _each_text(blog, *which):
        posts[row.id] = post = site.read_by_settings(row.path, row.content)
        post.text = ""  # A whole blog's would fill the memory.
    return posts


TextRow = Row[int, str, str | None, bytes, int]


def _texts(blog: Blog, which: ColumnElement[bool]) -> list[TextRow]:
    return list(_each_text(blog, which))


def _each_text(blog: Blog, *which: ColumnElement[bool]) -> Iterator[TextRow]:
    columns = select(Post.id, Post.path, Post.url_path, PostText.content, PostText.body_start)
    query = columns.join(PostText).where(Post.blog_id == blog.id, Post.readable, *which)
    yield from db.session.execute(query.execution_options(yield_per=1000))


def _body(post: TextRow) -> str:
    return str(post.content.decode()[post.body_start :])
