"""From a post in the index to what a platform gets."""

import json
import re
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote

from sqlalchemy import select

from webapp.content.portable import Origin
from webapp.crossposting.clients import settings_for
from webapp.errors import PermanentError
from webapp.models import Account, Crosspost, Post, db, now
from webapp.platforms import platform
from webapp.platforms.fields import Field
from webapp.platforms.values import Article, Original, Settings

OVERRIDES = (
    Field("title", "Title"),
    Field("description", "Description"),
    Field("tags", "Tags", help="Separated by commas."),
)


def preview(post: Post, platform_name: str) -> Article:
    """What the platform would get, whether or not it has an account."""
    account = next((each for each in Account.for_blog(post.blog) if each.platform == platform_name), None)
    crosspost = account and Crosspost.find(post, account)
    settings = settings_for(account, post.blog_id, crosspost.overrides if crosspost else None) if account else {}
    article = _previewed(post.id, post.blog.revision, platform_name, json.dumps(settings))
    reason = refusal(post)
    return replace(article, warnings=[reason, *article.warnings]) if reason else article


def article_for(crosspost: Crosspost) -> Article:
    account = crosspost.account
    settings = settings_for(account, crosspost.blog_id, crosspost.overrides)
    return _compose(post_of(crosspost), account.platform, settings)


def post_of(crosspost: Crosspost) -> Post:
    if crosspost.post is None:
        raise PermanentError("The post has been deleted from the blog.")
    return crosspost.post


def require_sendable(post: Post, at: datetime | None = None) -> None:
    if reason := refusal(post, at):
        raise PermanentError(reason)


def refusal(post: Post, at: datetime | None = None) -> str | None:
    """Why the post cannot be sent at that time, or now."""
    if not post.readable:
        return f"The post cannot be read, so it is not sent. {post.problem}"
    if post.draft:
        return "The post is a draft, so it is not sent."
    reading, at = post.blog.site.read(post.path, post.source.content), at or now()
    if (live_from := reading.live_from or post.published_at) and live_from > at:
        return f"The post is dated in the future ({live_from:%Y-%m-%d %H:%M}), so it is not sent before then."
    if reading.live_until and reading.live_until <= at:
        return "The post has expired, so it is not sent."
    if not canonical_url(post):
        return "The post's address is not known, so it is not sent. Set the blog's site URL and permalink in Settings."
    return None


def canonical_url(post: Post) -> str:
    return _encoded(post.canonical or post.url or "")


def override_fields(account: Account) -> list[Field]:
    return [*OVERRIDES, *account.platform_class.fields_for("any", "post")]


def own_values(post: Post) -> dict[str, str]:
    """What OVERRIDES replace."""
    return {"title": post.title, "description": post.description, "tags": ", ".join(post.tags)}


@lru_cache(maxsize=32)
def _previewed(post_id: int, revision: str, platform_name: str, settings: str) -> Article:
    """An open post page asks again at every change of status."""
    return _compose(Post.get(post_id), platform_name, json.loads(settings))


def _compose(post: Post, platform_name: str, settings: Settings) -> Article:
    declared = platform(platform_name)
    blog, site = post.blog, post.blog.site
    key = blog.id, blog.revision
    url = _encoded(post.url or "") or canonical_url(post)
    origin = Origin(url, site.site_url or "", post.path, site.generator, lambda path: _post_urls(*key).get(path))
    tags = [tag.strip() for tag in settings["tags"].split(",") if tag.strip()] if "tags" in settings else post.tags
    cover = _encoded(origin.absolute(post.hero)) if post.hero else ""
    original = Original(
        title=settings.get("title", post.title),
        body=post.source.body,
        origin=origin,
        tags=tags,
        description=settings.get("description", post.description),
        cover=cover if cover.startswith(("http://", "https://")) else "",
        locale=post.locale,
        canonical=canonical_url(post),
    )
    return declared(settings).compose(original)


@lru_cache(maxsize=8)
def _post_urls(blog_id: int, revision: str) -> dict[str, str]:
    """Each post's URL by every tail of its path, with and without the extension. The shortest path wins a tie."""
    rows = db.session.execute(select(Post.path, Post.url).where(Post.blog_id == blog_id, Post.url.is_not(None)))
    urls: dict[str, str] = {}
    for path, url in sorted(rows, key=lambda row: (len(row[0]), row[0]), reverse=True):
        for start in (0, *(slash.end() for slash in re.finditer("/", path))):
            urls[path[start:]] = urls[path[start:].rpartition(".")[0]] = url or ""
    return urls


def _encoded(url: str) -> str:
    """A space or a letter outside ASCII in the path would end the link in an announcement."""
    found = re.match(r"(\w+://[^/]*)(.*)", url, re.S)
    return found[1] + quote(found[2], safe="%/:?#[]@!$&'()*+,;=~") if found else url
