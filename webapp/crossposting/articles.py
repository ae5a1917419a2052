"""From a post in the index to what a platform gets, and whether it may get it at all."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from webapp.blogs.origins import origin_of
from webapp.content.markup import Markup, markup_of
from webapp.content.portable import Origin
from webapp.content.portable.refusals import why_not_converted
from webapp.crossposting import digest_mail
from webapp.crossposting.clients import settings_for, settings_of
from webapp.crossposting.composition import Composition
from webapp.crossposting.lifecycle import PENDING
from webapp.crossposting.public import (
    canonical_url,
    cover_url,
    hero_of,
    page_url,
    placements_of,
    placer_for,
    reading_of,
    refusal,
)
from webapp.errors import Failure, PermanentError, Remedy
from webapp.models import Account, Crosspost, Post
from webapp.models.post_image import Placement
from webapp.platforms import platform
from webapp.platforms.fields import Field, differences
from webapp.platforms.values import Article, Length, Original, Settings, Value

POST_DELETED = "The post has been deleted from the blog, or left out."
OVERRIDES = (
    Field("title", "Title"),
    Field("description", "Description"),
    Field("tags", "Tags", help="Separated by commas."),
)


class PostDeleted(PermanentError):
    remedy = Remedy.RESTORE_POST


def preview(post: Post, platform_name: str) -> Article:
    """Return what the platform would get, whether or not it has an account."""
    account = next((each for each in Account.for_blog(post.blog) if each.platform == platform_name), None)
    if account:
        return preview_for(Crosspost.find_or_blank(post, account))
    return _with_warning(_preview(post, platform_name, {}).article, refusal(post))


def preview_for(crosspost: Crosspost) -> Article:
    """Return what the cross-post's account would get. Why it cannot be sent now is among the warnings."""
    article = digest_mail.article_for(crosspost, is_preview=True) if crosspost.digest else previewed(crosspost).article
    return _with_warning(article, refusal_for(crosspost))


def previewed(crosspost: Crosspost) -> Composition:
    return _preview(post_of(crosspost), crosspost.account.platform, settings_of(crosspost))


def composition_for(crosspost: Crosspost) -> Composition:
    post = post_of(crosspost)
    return _compose(post, crosspost.account.platform, settings_of(crosspost), placements_of(post))


def fresh_preview(crosspost: Crosspost) -> Composition:
    """Compose a preview of a post that need not be in the index, such as the text that is about to be published."""
    post = post_of(crosspost)
    return _compose(post, crosspost.account.platform, settings_of(crosspost), placements_of(post), is_preview=True)


def length_of(crosspost: Crosspost) -> Length:
    """Measure the announcement or the title against the platform's limit, without converting the body."""
    post, settings = post_of(crosspost), settings_of(crosspost)
    original = _original(post, settings, origin_of(post, page_url(post), reading_of(post)))
    return crosspost.account.platform_class(settings).measure(original)


def composition_on(post: Post, platform_name: str) -> Composition:
    return _compose(post, platform_name, {}, placements_of(post))


def article_for(crosspost: Crosspost) -> Article:
    """Return the article to compare with what was sent. What is to be sent comes from `images.article_to_send`."""
    article = digest_mail.article_for(crosspost) if crosspost.digest else composition_for(crosspost).article
    return replace(article, warnings=[])


def current_article(crosspost: Crosspost) -> Article | None:
    """Return that article, or None if the post is gone, locked or cannot be converted. Its preview says which."""
    try:
        return article_for(crosspost)
    except Failure:
        return None


def post_of(crosspost: Crosspost) -> Post:
    if crosspost.post is None:
        raise PostDeleted(POST_DELETED)
    return crosspost.post


def links_of(crosspost: Crosspost) -> dict[str, Post]:
    """Return the posts that readers are sent to, by their URLs."""
    if crosspost.digest:
        return {page_url(post): post for post in digest_mail.posts_in(crosspost.digest)}
    return {canonical_url(post_of(crosspost)): post_of(crosspost)}


def awaited_url(crosspost: Crosspost) -> str:
    """Return the URL that must answer before a send. A digest has several, with spaces between."""
    return " ".join(links_of(crosspost))


def require_sendable(crosspost: Crosspost, at: datetime | None = None) -> None:
    if crosspost.is_orphan:
        raise PostDeleted(POST_DELETED)
    if reason := refusal_for(crosspost, at):
        raise PermanentError(reason)


def refusal_for(crosspost: Crosspost, at: datetime | None = None) -> str | None:
    """Return why the cross-post's post cannot be sent at that time, or now."""
    if crosspost.digest:
        return None if digest_mail.posts_in(crosspost.digest) else digest_mail.NOTHING_LEFT
    if crosspost.post is None:
        return POST_DELETED
    if crosspost.status in PENDING and crosspost.post.is_page and not crosspost.asked_as_page:
        return "The post has become a page, so it is not sent unless you ask again."
    reason = refusal(crosspost.post, at, unlisted_allowed=crosspost.unlisted_allowed)
    return reason or why_not_for(crosspost.post, crosspost.account.platform)


def why_not_for(post: Post, platform_name: str) -> str | None:
    """Return why the post's body cannot be converted for the platform. An announcement needs none."""
    is_plain = markup_of(post.path) is Markup.MARKDOWN and post.blog.site.generator != "quarto"
    if is_plain or platform(platform_name).body_format == "text":
        return None
    return why_not_converted(post.source.body, origin_of(post, "", reading_of(post)))


def needs_yes_as_unlisted(crosspost: Crosspost) -> bool:
    post = crosspost.post
    if post is None or not post.readable or crosspost.unlisted_allowed:
        return False
    reading = reading_of(post)
    return bool(reading.unlisted) and not reading.locked and not post.draft


def override_fields(account: Account) -> list[Field]:
    declared = account.platform_class
    return [*(each for each in OVERRIDES if each.name in declared.uses), *declared.fields_for("any", "post")]


def overrides_from(crosspost: Crosspost, given: Mapping[str, object]) -> dict[str, Value]:
    """Return those of the given values that differ from what the account and the blog say."""
    account = crosspost.account
    fields = account.platform_class.fields_for("any") if crosspost.digest else override_fields(account)
    return differences(fields, given, settings_for(account, crosspost.blog_id))


def own_values(post: Post) -> dict[str, str]:
    """Return what OVERRIDES replace."""
    return {"title": post.title, "description": post.description, "tags": ", ".join(post.tags)}


def _with_warning(article: Article, warning: str | None) -> Article:
    return replace(article, warnings=[warning, *article.warnings]) if warning else article


def _preview(post: Post, platform_name: str, settings: Settings) -> Composition:
    return _previewed(post.id, post.blog.revision, platform_name, json.dumps(settings), placements_of(post))


@lru_cache(maxsize=32)
def _previewed(
    post_id: int, revision: str, platform_name: str, settings: str, placements: tuple[Placement, ...]
) -> Composition:
    """Compose once for each revision, since an open page asks again at every change of status."""
    return _compose(Post.get(post_id), platform_name, json.loads(settings), placements, is_preview=True)


def _compose(
    post: Post, platform_name: str, settings: Settings, placements: tuple[Placement, ...], *, is_preview: bool = False
) -> Composition:
    placer, declared = placer_for(post, placements, is_preview=is_preview), platform(platform_name)
    hero = hero_of(post, placer) if declared.shows_cover else None
    original = _original(post, settings, placer.origin, cover_url(hero, placer))
    return placer.finish(declared(settings).compose(original), hero)


def _original(post: Post, settings: Settings, origin: Origin, cover: str = "") -> Original:
    tags = [tag.strip() for tag in str(settings["tags"]).split(",") if tag.strip()] if "tags" in settings else post.tags
    return Original(
        title=str(settings.get("title", post.title)),
        body=post.source.body,
        origin=origin,
        tags=tags,
        description=str(settings.get("description", post.description)),
        cover=cover,
        locale=post.locale,
        canonical=canonical_url(post),
        typed_site_url=post.blog.overrides.site_url,
    )
