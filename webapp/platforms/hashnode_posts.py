"""Hashnode's posts and drafts: how an article becomes one, and how one is read back."""

import re
import unicodedata
from datetime import datetime
from typing import Generic

from msgspec import Struct

from webapp.platforms.base import Shape
from webapp.platforms.values import SPELLED_OUT, Article, RemotePost, RemoteState

MAX_TAGS = 15
DRAFT_ID = "draft-"  # Put before a draft's id. Its post gets another id, which looks no different.

TEXT = "id title canonicalUrl content { markdown } tags { slug } seo { description }"
POST = f"{TEXT} url publishedAt views reactionCount responseCount replyCount"
DRAFT = f"{TEXT} scheduledDate"


class Content(Struct):
    markdown: str


class HashnodeTag(Struct):
    slug: str


class Seo(Struct):
    description: str | None = None


class Entry(Struct, rename="camel"):
    """A post or, without a `url`, a draft."""

    id: str
    title: str | None = None
    canonical_url: str | None = None
    content: Content | None = None
    tags: list[HashnodeTag] | None = None
    seo: Seo | None = None
    scheduled_date: datetime | None = None
    url: str = ""
    published_at: datetime | None = None
    views: int | None = None
    reaction_count: int = 0
    response_count: int = 0
    reply_count: int = 0

    def as_remote_post(self) -> RemotePost:
        article = Article(
            self.title or "",
            self.content.markdown if self.content else "",
            self.canonical_url or "",
            sorted(tag.slug for tag in self.tags or ()),
            (self.seo.description if self.seo else None) or "",
        )
        if self.url:
            results = {"reactions": self.reaction_count, "comments": self.response_count + self.reply_count}
            results |= {} if self.views is None else {"views": self.views}
            return RemotePost(self.id, RemoteState.LIVE, self.url, "", article, self.published_at, results)
        state, note = (
            (RemoteState.SENDING, "Scheduled on Hashnode.") if self.scheduled_date else (RemoteState.DRAFT, "")
        )
        url = f"https://hashnode.com/draft/{self.id}"
        return RemotePost(DRAFT_ID + self.id, state, url, note, article, self.scheduled_date)


class Edge(Struct, Generic[Shape]):
    node: Shape


class PageInfo(Struct, rename="camel"):
    has_next_page: bool = False
    end_cursor: str | None = None


class Connection(Struct, Generic[Shape], rename="camel"):
    edges: list[Edge[Shape]]
    page_info: PageInfo | None = None

    @property
    def next_cursor(self) -> str | None:
        return self.page_info.end_cursor if self.edges and self.page_info and self.page_info.has_next_page else None


def fit_tags(given: list[str]) -> tuple[list[str], list[str]]:
    """Return the slugs to send, and warnings."""
    slugs = {tag: _slug(tag) for tag in given}
    kept = list(dict.fromkeys(filter(None, slugs.values())))[:MAX_TAGS]
    dropped = ", ".join(tag for tag, slug in slugs.items() if slug not in kept)
    return kept, [f"Hashnode takes {MAX_TAGS} tags, in Latin letters. Dropped: {dropped}."] if dropped else []


def draft_input(article: Article) -> dict[str, object]:
    return _text_input(article) | {
        "metaTags": {"description": article.description or None},
        "coverImageOptions": {"coverImageURL": article.cover or None},
        "settings": {"activateNewsletter": False},  # A mail would need the owner's yes.
    }


def update_input(article: Article, before: Article) -> dict[str, object]:
    """Return what an update sends. The slug is not among it, so the post keeps its URL there."""
    fields = _text_input(article)
    if article.description or before.description:
        fields["metaDescription"] = article.description
    if article.cover != before.cover:  # Otherwise one that the owner has chosen there stays.
        fields["coverImage"] = article.cover or None
    return fields


def _text_input(article: Article) -> dict[str, object]:
    return {
        "title": article.title,
        "contentMarkdown": article.body,
        "originalArticleURL": article.canonical_url,
        "tags": [{"slug": slug} for slug in article.tags],
    }


def _slug(tag: str) -> str:
    name = unicodedata.normalize("NFKD", SPELLED_OUT.get(tag.lower(), tag).casefold())
    words = re.findall(r"[^\W_]+", "".join(each for each in name if not unicodedata.combining(each)).replace(".", ""))
    return "-".join(words) if all(map(str.isascii, words)) else ""
