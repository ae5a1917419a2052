"""Finding a post's other self: a copy of it in the blog, or its file before a commit."""

from collections import Counter

from rapidfuzz.distance import Indel
from sqlalchemy import select

from webapp.blogs import identity, indexed
from webapp.content.paths import is_content
from webapp.content.site import MAX_POST_BYTES, Site
from webapp.git.mirror import Mirror
from webapp.models import Post, db, search
from webapp.models.deleted_post import Traits

PHRASES = 8
PHRASE_WORDS = 6
MAX_COMPARED = 20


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

    def traits(name: str, blob: str) -> Traits:
        return identity.traits_of(name, blob, site.read(name, contents[blob]), indexed.sketch_of(contents[blob]))

    before = [traits(name, blob) for name in nearest if (blob := changes[name][0])]
    after = [traits(name, blob) for name in nearest if (blob := changes[name][1])]
    position = identity.match(before, after).get(0)
    return None if position is None else (before[position].path, before[position].blob)


def _quoting(post: Post) -> list[int]:
    """Return the ids of the posts that hold most of a few phrases from all over this one."""
    words = post.source.body.replace('"', " ").split()
    step = max(PHRASE_WORDS, len(words) // PHRASES)
    holders: Counter[int] = Counter()
    for start in range(0, len(words), step):
        in_heading, in_text = search.find(f'"{" ".join(words[start : start + PHRASE_WORDS])}"')
        holders.update(in_heading | in_text)
    return [post_id for post_id, _ in holders.most_common(MAX_COMPARED)]
