"""What a post says, as a row that either database can store. No post's content may fail a whole sync."""

import re
from typing import Any

from webapp.content.site import Reading

MAX_NAME = 600  # Longer ones would not fit in an index of PostgreSQL's.
UNSTORABLE = re.compile("[\\0\ud800-\udfff]")  # Escapes in a header can spell these.
TEXTS = ("title", "description", "locale", "family", "url", "url_path", "canonical", "hero", "problem")


def storable(post: Reading) -> Reading:
    names = "".join(post.tags + post.categories)
    if UNSTORABLE.search("".join([names, *filter(None, [getattr(post, field) for field in TEXTS])])):
        post.problem = "The header holds a null or an invalid character."
        for field in TEXTS:
            setattr(post, field, (text := getattr(post, field)) and UNSTORABLE.sub("\ufffd", text))
        post.tags, post.categories = (
            [n for n in each if not UNSTORABLE.search(n)] for each in (post.tags, post.categories)
        )
    if len(names) > MAX_NAME and any(len(name) > MAX_NAME for name in post.tags + post.categories):
        post.problem = f"A tag or category is longer than the limit of {MAX_NAME} characters, and is left out."
        post.tags, post.categories = ([n for n in each if len(n) <= MAX_NAME] for each in (post.tags, post.categories))
    return post


def row_of(post_id: int, blog_id: int, path: str, blob: str, post: Reading) -> dict[str, Any]:
    return {
        "id": post_id,
        "blog_id": blog_id,
        "path": path,
        "sha": blob,
        "title": post.title,
        "titled": post.titled,
        "description": post.description,
        "day": post.date and post.date.date(),
        "published_at": post.date,
        "tags": post.tags,
        "categories": post.categories,
        "draft": post.draft,
        "locale": post.locale[:40],
        "family": post.family[-MAX_NAME:],
        "url": post.url,
        "url_path": post.url_path,
        "canonical": post.canonical,
        "hero": post.hero,
        "problem": post.problem,
        "readable": post.readable,
        "sort_date": post.date.isoformat()[:19] if post.date else "",
        "sort_title": post.title[:100].casefold(),
        "has_tags": bool(post.tags),
        "has_hero": bool(post.hero),
    }
