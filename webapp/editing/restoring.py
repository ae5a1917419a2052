"""Bringing an earlier version of a post into the editor."""

from contextlib import suppress
from dataclasses import replace

from webapp.blogs.cached import mirror_of
from webapp.content.front_matter import FrontMatterError
from webapp.content.post_merge import merge_front_matter
from webapp.content.reading import MAX_POST_BYTES, decode
from webapp.content.urls.links import ALIAS_KEYS
from webapp.editing.edit import Edit
from webapp.editing.merging import Keep, Merge
from webapp.editing.post_file import PostFile
from webapp.editing.raw_view import without
from webapp.errors import PermanentError, RecordGone
from webapp.models import Blog, PostFields

_URL_KEYS = ("slug", *ALIAS_KEYS)


def restore(blog: Blog, path: str, blob: str) -> Edit:
    """Put a version in the editor, with whatever the author had typed there. Nothing is committed.

    The post keeps its URLs, and stays a draft or public as it is now.
    """
    content = dict(mirror_of(blog).blob_starts([blob], MAX_POST_BYTES + 1)).get(blob)
    if content is None or len(content) > MAX_POST_BYTES:
        raise PermanentError("That version cannot be read, or is too large to edit here.")
    try:
        edit = Edit.open(blog, path)
    except RecordGone:
        if not blog.site.may_list(path):
            raise
        edit = Edit(blog, path, None, None, blob, content)  # The post has been deleted since.
    if edit.is_behind and not edit.merged().conflicts:
        edit.settle([])

    old = PostFile(edit.site, edit.path, decode(content))
    old.fields = _in_place_of(edit.base, old)
    conflicts = Merge(edit.base.fields, edit.fields, old).conflicts
    merged = Merge(edit.base.fields, edit.fields, old, [Keep.BOTH] * len(conflicts)).fields
    edit.fields = replace(
        edit.fields,
        title=merged.title,
        description=merged.description,
        date=merged.date,
        tags=merged.tags,
        front_matter=merged.front_matter,
        body=merged.body,
    )
    edit.save_anew()
    return edit


def _in_place_of(base: PostFile, old: PostFile) -> PostFields:
    """Return the old version's fields, as far as the file can hold them now."""
    if not old.front_matter or (not base.front_matter and base.layout.format is not old.layout.format):
        return replace(base.fields, body=old.fields.body)
    if not base.front_matter:  # It is broken now, and all its lines are in one field.
        return replace(base.fields, front_matter=old.front_matter.source, body=old.fields.body)
    raw = base.fields.front_matter
    if base.layout.format is old.layout.format:
        with suppress(FrontMatterError):
            raw = _with_present_urls(base, old.fields.front_matter)
    was_dated_since = old.fields.draft and not base.fields.draft  # Publishing gave it the date that readers know.
    return replace(old.fields, front_matter=raw, date=base.fields.date if was_dated_since else old.fields.date)


def _with_present_urls(base: PostFile, raw: str) -> str:
    keys = [(name,) for name in (base.site.rules.url_key, *_URL_KEYS) if name]
    present, old = base.parse_raw(base.fields.front_matter), base.parse_raw(raw)
    merged = merge_front_matter(without(present, keys), without(old, keys), present, lambda conflict: conflict.ours)
    return merged.source if merged else raw
