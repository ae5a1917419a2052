"""Checking one post that is about to be published. Its text need not be committed, and no site is asked."""

import re
from collections.abc import Collection, Iterator
from html import unescape

from webapp.checks.anchors import Anchors
from webapp.checks.known import current_targets
from webapp.checks.posts import CheckedPost
from webapp.checks.references import Reference, references_in, seen_html
from webapp.content.paths import name_of
from webapp.content.portable import Origin
from webapp.errors import Failure
from webapp.models import Post

MAX_NAMED = 5
IMAGE_TAG = re.compile(r"<img\s[^<>]*>", re.I)
HAS_ALT = re.compile(r"""\salt=(?:"\s*[^"\s]|'\s*[^'\s]|[^"'\s>])""", re.I)
SOURCE = re.compile(r"""\ssrc=["']?([^"'\s>]+)""", re.I)
TAG = re.compile(r"<[^<>]*>")
PLACEHOLDER = re.compile(r"(?<![\w/.-])(?:TK)+(?![\w/-])")  # An editor's mark for "to come".
AROUND = 30


def check_post(post: Post, pending_images: Collection[str] = ()) -> list[str]:
    """Return a sentence for each thing that readers would trip over. `pending_images` are committed with the post."""
    site = post.blog.site
    origin = Origin.of(site, post.path, post.url or "", site.read(post.path, post.source.content))
    html = seen_html(post.source.body, origin)
    hero = [Reference("image", post.hero)] if post.hero else []
    found = dict.fromkeys(hero + references_in(html, origin))
    wanted = [each for each in found if each.target not in pending_images and _may_be_own(each, post)]
    findings = [
        *_few(list(_placeholders(f"{post.title}\n{post.description}\n{unescape(TAG.sub('', html))}"))),
        *_few(_broken(post, wanted, Anchors(post.source.body, origin))),
        *_few(list(_without_alt(html))),
    ]
    if not post.description.strip() and not post.is_page:
        findings.append("It has no description, which search results and link cards show.")
    return findings


def _placeholders(text: str) -> Iterator[str]:
    for line in text.splitlines():
        for found in PLACEHOLDER.finditer(line):
            start, end = max(found.start() - AROUND, 0), found.end() + AROUND
            yield f"A TK is left in “{'…' if start else ''}{line[start:end].strip()}{'…' if line[end:] else ''}”."


def _without_alt(html: str) -> Iterator[str]:
    for tag in IMAGE_TAG.findall(html):
        if not HAS_ALT.search(tag):
            source = SOURCE.search(tag)
            which = f"The image {name_of(unescape(source[1]))[:80]}" if source else "An image"
            yield f"{which} has no alt text."


def _may_be_own(reference: Reference, post: Post) -> bool:
    """Say whether a reference may lead into the blog. Only then do all its posts have to be read."""
    host = (post.blog.site.site_url or "").partition("//")[2].partition("/")[0].removeprefix("www.")
    is_whole = re.match(r"\w+:|//", reference.target)
    return not is_whole or bool(host and host.lower() in reference.target.lower())


def _broken(post: Post, wanted: list[Reference], anchors: Anchors) -> list[str]:
    if not wanted:
        return []
    try:
        targets = current_targets(post.blog)
    except Failure:
        return ["Its links could not be checked, as the repository is not at hand yet."]
    checked = CheckedPost(*(getattr(post, name) for name in CheckedPost._fields))
    own = (post.url, post.url_path)  # The index may have it at another URL.
    # Images in a folder that the repository lacks altogether may be served from somewhere else.
    sure = [each for each in wanted if each.kind != "image" or not targets.absent_folder(each.target)]
    verdicts = (targets.judge(checked, each, anchors) for each in sure if each.target.partition("#")[0] not in own)
    return [verdict.reason for verdict in verdicts if verdict.reason]


def _few(sentences: list[str]) -> list[str]:
    more = len(sentences) - MAX_NAMED
    return sentences if more <= 0 else [*sentences[:MAX_NAMED], f"And {more:,} more like that."]
