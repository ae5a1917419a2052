"""Finding a post's other self: a copy of it in the blog, or its file before a commit."""

import re
from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Indel
from sqlalchemy import select

from webapp.blogs import identity, indexed
from webapp.content.paths import is_content
from webapp.content.site import MAX_POST_BYTES, Site
from webapp.git.mirror import Mirror
from webapp.git.names import decode_name
from webapp.models import Blog, Post, db, search
from webapp.models.deleted_post import Traits

PHRASES = 8
PHRASE_WORDS = 6
MAX_COMPARED = 20
MAX_COMMITS_AWAY = 300  # For which a post may have been out of the blog.
LOG_OPTIONS = ("--raw", "-z", "--no-renames", "--no-abbrev", "--no-show-signature", "--format=%x01%P")
DELETION = re.compile(r":100\d+ 0+ (\w+) 0+ D\0([^\0]+)")


class Deletion(NamedTuple):
    parent: str  # The last commit that had the file.
    path: str
    blob: str


def lookalike_of(post: Post) -> Post | None:
    """Return another post of the blog with mostly the same words, as when a file was copied and the original kept."""
    others = select(Post.id).where(Post.blog_id == post.blog_id, Post.id != post.id)
    same_title = db.session.scalars(others.where(Post.sort_title == post.sort_title).limit(MAX_COMPARED)).all()
    quoting = db.session.scalars(others.where(Post.id.in_(_quoting(post)))).all()
    if not same_title and not quoting:
        return None
    traits = indexed.traits_by_id({post.id, *same_title, *quoting})
    own = traits.pop(post.id)
    template = indexed.template_of(post.blog)
    return next((Post.get(key) for key, other in traits.items() if identity.has_same_words(other, own, template)), None)


def path_before(site: Site, mirror: Mirror, parent: str, commit: str, path: str) -> tuple[str, str] | None:
    """Return the path and blob that the post at `path` had before a commit, or None if that commit began it."""
    changes = {name: blobs for name, blobs in mirror.changes(parent, commit).items() if is_content(name)}
    old_blob, new_blob = changes.get(path, (None, None))
    if len(changes) <= 1 or not new_blob:
        return (path, old_blob) if old_blob else None

    def distance(name: str) -> tuple[bool, bool, bool, int]:
        before, after = changes[name]
        shares_blob = before == new_blob or (after is not None and after == old_blob)
        return name != path, not shares_blob, bool(before and after), Indel.distance(name, path)

    # The contents may have to be fetched, so of a large commit only the likeliest files are read.
    nearest = sorted(changes, key=distance)[:MAX_COMPARED]
    wanted = {blob for name in nearest for blob in changes[name] if blob}
    contents = dict(mirror.blob_starts(wanted, MAX_POST_BYTES + 1))
    before = [_traits(site, name, blob, contents[blob]) for name in nearest if (blob := changes[name][0])]
    after = [_traits(site, name, blob, contents[blob]) for name in nearest if (blob := changes[name][1])]
    position = identity.match(before, after).get(0)
    return None if position is None else (before[position].path, before[position].blob)


def deletion_before(blog: Blog, commit: str, path: str, blob: str) -> Deletion | None:
    """Return the latest deletion, up to `commit`, of a post that has come back as this file."""
    site, mirror = blog.site, blog.mirror
    log = decode_name(mirror.git("log", *LOG_OPTIONS, f"-n{MAX_COMMITS_AWAY}", commit))
    deleted = [
        Deletion(entry[: len(commit)], name, old_blob)
        for entry in log.split("\x01")
        for old_blob, name in DELETION.findall(entry)
        if site.is_post(name)
    ]
    if not deleted:
        return None
    nearest = sorted(deleted, key=lambda each: (each.blob != blob, Indel.distance(each.path, path)))[:MAX_COMPARED]
    contents = dict(mirror.blob_starts({blob, *(each.blob for each in nearest)}, MAX_POST_BYTES + 1))
    own, template = _traits(site, path, blob, contents[blob]), indexed.template_of(blog)
    for each in sorted(nearest, key=deleted.index):
        if identity.has_same_words(_traits(site, each.path, each.blob, contents[each.blob]), own, template):
            return each
    return None


def _traits(site: Site, path: str, blob: str, content: bytes) -> Traits:
    return identity.traits_of(path, blob, site.read(path, content), indexed.sketch_of(content))


def _quoting(post: Post) -> list[int]:
    """Return the ids of the posts that hold most of a few phrases from all over this one."""
    words = post.source.body.replace('"', " ").split()
    step = max(PHRASE_WORDS, len(words) // PHRASES)
    holders: Counter[int] = Counter()
    for start in range(0, len(words), step):
        in_heading, in_text = search.find(f'"{" ".join(words[start : start + PHRASE_WORDS])}"')
        holders.update(in_heading | in_text)
    return [post_id for post_id, _ in holders.most_common(MAX_COMPARED)]
