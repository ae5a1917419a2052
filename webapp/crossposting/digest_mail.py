"""What a digest's mail holds. It is worked out from the index each time, so a post that is withdrawn drops out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape, unescape
from textwrap import shorten

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from webapp.content.portable import Origin, for_mail
from webapp.content.portable.origin import encoded
from webapp.crossposting.clients import settings_of
from webapp.crossposting.composition import Composition
from webapp.crossposting.public import cover_url, hero_of, page_url, placements_of, placer_for, reading_of, refusal
from webapp.errors import PermanentError
from webapp.models import Blog, Crosspost, Post, db
from webapp.models.digest import Digest, DigestEntry
from webapp.platforms import platform
from webapp.platforms.values import Article, Original, Settings, url_key
from webapp.wording import counted

NOTHING_LEFT = "None of the digest's posts can be mailed, so it is not sent."
WAS_MAILED = "It was in an earlier digest."
LONGEST_SUMMARY = 300
CLIPPED_AT = 100_000  # Bytes. Gmail hides the rest of a longer mail behind a link.
# A mailed digest is read back by this link, in HTML or Markdown. Other words would hide the earlier ones.
READ = "Read the post"
READ_LINK = re.compile(rf'href="([^"]+)"[^<>]*>{READ}<|\[{READ}\]\(<?([^\s<>)]+)')


@dataclass(frozen=True)
class Item:
    """One entry as it stands now."""

    entry: DigestEntry
    post: Post | None
    left_out: str | None  # Why the mail does not have it.

    @property
    def title(self) -> str:
        return self.post.title if self.post else self.entry.title


def items_of(digest: Digest) -> list[Item]:
    query = select(Post).where(Post.id.in_(digest.post_ids)).options(selectinload(Post.source))
    posts = {post.id: post for post in db.session.scalars(query)}
    return [Item(each, post := posts.get(each.post_id), _why_left_out(each, post)) for each in digest.entries]


def posts_in(digest: Digest) -> list[Post]:
    """Return the posts that the mail would have."""
    return [item.post for item in items_of(digest) if item.post and not item.left_out]


def why_unfit(post: Post) -> str | None:
    """Return why no digest may have the post now. Unlike a single send, a digest takes no unlisted post."""
    if post.is_page:
        return "It is a page."
    if reason := refusal(post, unlisted_allowed=True):
        return reason
    unlisted = reading_of(post).unlisted
    return f"The post is unlisted, because {unlisted}." if unlisted else None


def words_of(digest: Digest) -> list[object]:
    """Return all that the mail's body is made from, for an approval."""
    return [digest.intro, *([each.title, _summary(each), each.hero, page_url(each)] for each in posts_in(digest))]


def article_for(crosspost: Crosspost, *, is_preview: bool = False) -> Article:
    assert crosspost.digest
    blog, name, settings = crosspost.blog, crosspost.account.platform, settings_of(crosspost)
    return compose(blog, crosspost.title, crosspost.digest, name, settings, is_preview=is_preview)


def compose(
    blog: Blog, subject: str, digest: Digest, platform_name: str, settings: Settings, *, is_preview: bool = False
) -> Article:
    """Write the digest as plain HTML, which each platform then converts as it would a post."""
    site_url = blog.site.site_url or ""
    intro = for_mail(digest.intro, Origin(f"{site_url.rstrip('/')}/", site_url, "intro.md", generator=""))
    parts, warnings = [intro.body], list(intro.warnings)
    for post in posts_in(digest):
        hero, warning = _hero(post, is_preview)
        parts.append(_section(post, hero))
        warnings += [warning] if warning else []
    # As entities, these signs cannot be taken for a template's tags or for maths.
    html = re.sub(r"[{$\\]", lambda sign: f"&#{ord(sign[0])};", "\n<hr>\n".join(filter(None, parts)))
    original = Original(subject, html, Origin("", site_url, "digest.html", generator=""))
    article = platform(platform_name)(settings).compose(original)
    if len(article.body.encode()) > CLIPPED_AT:
        warnings.append(f"With {counted(len(parts) - 1, 'post')} the mail is so long that Gmail will cut it short.")
    return replace(article, warnings=list(dict.fromkeys([*warnings, *article.warnings])))


def hero_composition(post: Post) -> Composition:
    """Return the post as far as looking up its hero needs it."""
    placer = placer_for(post, placements_of(post))
    hero = hero_of(post, placer)
    return placer.finish(Article(post.title, "", page_url(post), cover=cover_url(hero, placer)), hero)


def urls_in(mails: Sequence[Article | None]) -> set[str]:
    """Return the URLs, as keys, of the posts that these digests have."""
    links = (link for mail in mails if mail for link in READ_LINK.findall(mail.body))
    return {url_key(unescape(in_html or in_markdown)) for in_html, in_markdown in links}


def _why_left_out(entry: DigestEntry, post: Post | None) -> str | None:
    if post is None:
        return "It has been deleted from the blog."
    if entry.was_mailed:
        return WAS_MAILED
    return why_unfit(post) or (None if entry.is_ticked else "You left it out.")


def _section(post: Post, hero: str) -> str:
    url, summary = escape(encoded(page_url(post))), _summary(post)
    return "\n".join(
        [
            # The title comes first and the hero has no alt text, so that nothing is missed with images off.
            f'<h2><a href="{url}">{escape(post.title)}</a></h2>',
            f'<p><img src="{escape(hero)}" alt=""></p>' if hero else "",
            f"<p>{escape(summary)}</p>" if summary else "",
            f'<p><a href="{url}">{READ}</a></p>',
        ]
    )


def _hero(post: Post, is_preview: bool) -> tuple[str, str]:
    """Return the hero's URL and a warning. One that is not found is left out, rather than hold up the other posts."""
    composition = hero_composition(post)
    if not composition.unsettled:
        return composition.article.cover, ""
    if problem := composition.unsettled[0].problem:
        return "", f"“{post.title}” goes without its hero. {problem}"
    if composition.cover and composition.cover.has_rule:
        return composition.article.cover if is_preview else "", ""
    return "", f"Your site renames the hero of “{post.title}”. Its URL is taken from the post's page when it is sent."


def _summary(post: Post) -> str:
    return _shortened(post.description or _opening(post.id, post.sha, post.blog.revision))


def _shortened(text: str) -> str:
    short = shorten(text, LONGEST_SUMMARY, placeholder="…")
    return f"{text[:LONGEST_SUMMARY]}…" if short == "…" else short  # Some scripts have no spaces to cut at.


@lru_cache(maxsize=512)
def _opening(post_id: int, sha: str, revision: str) -> str:
    """Return the post's first paragraph as its readers see it, so without comments or a template's tags."""
    from webapp.content.portable import reading

    post = Post.get(post_id)
    try:
        blocks = reading.read(post.source.body, placer_for(post, ()).origin).blocks
    except PermanentError:  # It is in a markup that is not converted.
        return ""
    # A paragraph of nothing but links, images or italics is a caption or a badge.
    prose = (each for each in blocks if each.tag == "p" and any(not n.tag and n.text.strip() for n in each.children))
    return next((paragraph.words() for paragraph in prose), "")
