"""What a post has been called, where it has been and what it has said, going by the blog's history."""

import os
import re
from dataclasses import dataclass
from datetime import UTC, datetime

from webapp.blogs.lookalikes import deletion_before, path_before
from webapp.content.front_matter import FrontMatter, FrontMatterError
from webapp.content.likeness import mostly_same
from webapp.content.site import MAX_POST_BYTES, Site
from webapp.git.names import encode_name
from webapp.models import Blog, Post
from webapp.platforms.values import DATE_SLACK

MAX_VERSIONS = 200
ALIAS_KEYS = ("aliases", "alias", "redirect_from")
LOG_OPTIONS = ("--raw", "--root", "--no-renames", "--no-abbrev", "--no-show-signature", "--format=%x01%H %at %P")
LOG_ENTRY = re.compile(r"\x01(\w+) (\d+) ?(\w*)[\w ]*\s+:\d+ \d+ (\w+) (\w+)")


@dataclass(frozen=True)
class Past:
    """Each list starts with what the post has now."""

    urls: list[str]
    titles: list[str]
    bodies: list[str]
    began: datetime  # It cannot have been cross-posted before this.


@dataclass(frozen=True)
class Version:
    path: str
    content: bytes
    committed_at: datetime


def past_of(post: Post) -> Past:
    """Read the post's history. The first call for a remote blog fetches its list of commits."""
    site, mirror = post.blog.site, post.blog.mirror
    commit = post.blog.indexed_commit or mirror.fetch()
    mirror.require(commit)
    mirror.deepen()
    versions = _versions(post.blog, commit, post.path)
    readings = [site.read(post.path, post.source.content), *(site.read(each.path, each.content) for each in versions)]
    readings = [each for each in readings if each.readable]

    urls = [url for each in readings for url in (each.canonical, each.url) if url]
    if post.url and (former := site.read_by_settings(post.path, post.source.content)).url:
        # It may have been sent before its URL was learnt. A URL that many posts were given tells none of them apart.
        urls += [] if former.url in post.blog.learnt_urls.crowded else [former.url]
    committed_at = min((each.committed_at for each in versions), default=datetime.fromtimestamp(0, UTC))
    dates = [each.date.replace(tzinfo=each.date.tzinfo or UTC) for each in readings if each.date]
    # A post that is dated well before its first commit was moved here from somewhere else.
    began = min([committed_at, *(date for date in dates if committed_at - date > DATE_SLACK)])
    return Past(
        urls=list(dict.fromkeys(urls + _aliases(site, post))),
        titles=list(dict.fromkeys(each.title for each in readings)),
        bodies=list(dict.fromkeys(each.text[each.body_start :] for each in readings)),
        began=began,
    )


def _versions(blog: Blog, commit: str, path: str, limit: int = MAX_VERSIONS) -> list[Version]:
    """Return the post's versions, newest first, following it through moves and times when it was deleted."""
    site, mirror = blog.site, blog.mirror
    log = mirror.git("log", *LOG_OPTIONS, f"-n{limit}", commit, "--", os.fsdecode(encode_name(path)))
    entries = LOG_ENTRY.findall(log.decode(errors="replace"))
    blobs = {blob for entry in entries for blob in entry[3:] if blob.strip("0")}
    contents = dict(mirror.blob_starts(blobs, MAX_POST_BYTES + 1))
    versions = []
    for sha, time, parent, before, after in entries:
        if after not in contents:
            break
        versions.append(Version(path, contents[after], datetime.fromtimestamp(int(time), UTC)))
        if not parent or len(versions) == limit:
            break
        if before in contents and mostly_same(*(contents[blob].decode(errors="replace") for blob in (before, after))):
            continue
        # It is new at this path, or may have taken the path over from another post.
        origin = path_before(site, mirror, parent, sha, path)
        if origin is None:
            deletion = deletion_before(blog, parent, path, after)
            if deletion is None:
                break
            return versions + _versions(blog, deletion.parent, deletion.path, limit - len(versions))
        if origin[0] != path:
            return versions + _versions(blog, parent, origin[0], limit - len(versions))
    return versions


def _aliases(site: Site, post: Post) -> list[str]:
    """Return the URLs that the post's front matter has redirected to it."""
    try:
        data = FrontMatter.parse(post.source.text, site.dialect).data
    except FrontMatterError:
        return []
    values = [value for key, value in data.items() if str(key).lower() in ALIAS_KEYS]
    aliases = [str(alias) for value in values for alias in (value if isinstance(value, list) else [value]) if alias]
    if not site.site_url:
        return []
    root = site.site_url.rstrip("/")
    return [alias if "://" in alias else f"{root}/{alias.lstrip('/')}" for alias in aliases]
