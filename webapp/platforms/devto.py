"""Dev.to, or any other Forem site."""

import re
from collections.abc import Collection, Iterator
from datetime import UTC, datetime
from html import unescape
from itertools import count
from typing import Any

from webapp.errors import PermanentError, TransientError
from webapp.platforms.base import Ability, Limit, Platform, Refused
from webapp.platforms.fields import Field
from webapp.platforms.values import (
    SPELLED_OUT,
    AccountInfo,
    Article,
    Lookup,
    Original,
    RemotePost,
    RemoteState,
    letters,
)

MAX_TITLE, MAX_TAGS, MAX_TAG, MAX_BODY_BYTES = 128, 4, 30, 819_200
PAGE = 500
DISCLOSURES = {
    "not_disclosed": "Not disclosed",
    "no_ai": "No AI",
    "some_ai": "Some AI",
    "fully_autonomous": "Written by AI",
}


class DevTo(Platform):
    label = "Dev.to"
    summary = "Publishes the whole post with a canonical link, and keeps the copy current."
    fields = (
        Field("api_key", "API key", "secret", "Generate one on Dev.to under Settings, Extensions.", required=True),
        Field("url", "Site", "url", "Change this only for another Forem site.", default="https://dev.to"),
        Field("organization_id", "Organisation id", "id", "Publish under an organisation of yours.", scope="any"),
        Field("ai_disclosure_level", "AI disclosure", "choice", choices=DISCLOSURES, scope="any"),
        Field("series", "Series", scope="post"),
    )
    abilities = frozenset({Ability.DRAFT, Ability.READ, Ability.UPDATE, Ability.MIRROR})
    body_format = "markdown"
    limits = (Limit(3, 1.1, ("GET",)), Limit(30, 61, ("GET",)), Limit(1, 1.1, ("POST", "PUT")), Limit(9, 31, ("POST",)))

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_devto

        converted = for_devto(post.body, post.origin)
        tags, warnings = _fit_tags(post.tags)
        title = " ".join(post.title.split())
        if len(title) > MAX_TITLE:
            title = title[: MAX_TITLE - 1].rstrip() + "…"
            warnings.append(f"The title is cut to Dev.to's {MAX_TITLE} characters.")
        if len(converted.body.encode()) > MAX_BODY_BYTES:
            warnings.append("The post is over Dev.to's limit of 800 KB and will be refused.")
        extras = {each.name: value for each in self.fields_for("any", "post") if (value := self.settings[each.name])}
        warnings += converted.warnings
        return Article(title, converted.body, post.url, tags, post.description, post.cover, extras, warnings)

    def check(self) -> AccountInfo:
        return AccountInfo("@" + self._api("GET", "users/me")["username"])

    def find(self, lookup: Lookup) -> RemotePost | None:
        matches = [
            copy
            for copy in self.existing()
            if copy.id == lookup.remote_id or (copy.article and lookup.is_for(copy.article.canonical_url))
        ]
        return min(
            matches, key=lambda copy: (copy.state is RemoteState.DRAFT, copy.id != lookup.remote_id), default=None
        )

    def existing(self) -> Iterator[RemotePost]:
        # The only call that shows drafts and scheduled articles, and it brings the figures too.
        for page in count(1):
            found = self._api("GET", "articles/me/all", params={"page": page, "per_page": PAGE})
            yield from map(_copy, found)
            if len(found) < PAGE:
                return

    def read(self, ids: Collection[str]) -> list[RemotePost]:
        return [copy for copy in self.existing() if copy.id in ids]

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        saved = self._save(draft, _fields(article) | _optional(article))
        if problem := _render_error(saved):
            raise PermanentError(f"Dev.to cannot render this post, so it stays a draft there. {problem}")
        if "organization_id" in article.extras and "organization" not in saved:
            raise PermanentError("Dev.to ignored the organisation: this account is not a member. It stays a draft.")
        return _verified(_copy(saved), article)

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        copy = _copy(self._save(draft, {"published": True}))
        if copy.state is RemoteState.DRAFT:
            raise PermanentError("Dev.to kept the article as a draft. Remove “published: false” from its text there.")
        return copy

    def update(self, article: Article, copy: RemotePost, before: Article) -> RemotePost:
        # Dev.to does not show whether these were edited there, so they are sent only when they changed here.
        old, new = _optional(before), _optional(article)
        changed = {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
        if "ai_disclosure_level" in changed:
            changed["ai_disclosure_level"] = changed["ai_disclosure_level"] or "not_disclosed"
        fields = _fields(article) | changed
        if not article.tags and not before.tags and copy.article:
            fields["tags"] = copy.article.tags  # Dev.to chose them.
        saved = self._save(copy, fields)
        if problem := _render_error(saved):
            self._save(copy, _fields(copy.article or before))
            raise PermanentError(f"Dev.to cannot render the new text, so the old text was put back. {problem}")
        return _verified(_copy(saved), article)

    def reason(self, error: Any) -> str:
        return str(error["error"])

    def _save(self, copy: RemotePost | None, fields: dict[str, Any]) -> Any:
        method, path = ("PUT", f"articles/{copy.id}") if copy else ("POST", "articles")
        try:
            # Dev.to fetches every embed before it answers.
            return self._api(method, path, json={"article": fields}, patience=3)
        except Refused as refusal:
            if "last five minutes" in refusal.reason:
                # Either an earlier try arrived late, which the next try will find, or another post has this title.
                raise TransientError("Dev.to got this title less than five minutes ago.", 300) from None
            if "Canonical url has already been taken" in refusal.reason:
                raise PermanentError(
                    f"Another Dev.to account has published an article with this canonical URL. {refusal.reason}"
                ) from None
            raise

    def _api(self, method: str, path: str, **request: Any) -> Any:
        headers = {"api-key": self.settings["api_key"], "Accept": "application/vnd.forem.api-v1+json"}
        root = self.settings["url"].removesuffix("/api")
        return self.call_json(method, f"{root}/api/{path}", headers=headers, **request)


def _fit_tags(given: list[str]) -> tuple[list[str], list[str]]:
    spelled = {tag: SPELLED_OUT.get(tag.lower(), letters(tag.lower())) for tag in given}
    kept = [tag for tag in dict.fromkeys(spelled.values()) if 0 < len(tag) <= MAX_TAG][:MAX_TAGS]
    warnings = []
    if changed := [f"{old} as {new}" for old, new in spelled.items() if new in kept and new != old.lower()]:
        warnings.append(f"Dev.to tags are letters and digits only: sending {', '.join(changed)}.")
    if dropped := [old for old, new in spelled.items() if new not in kept]:
        warnings.append(f"Dev.to takes {MAX_TAGS} tags of up to {MAX_TAG} letters. Dropped: {', '.join(dropped)}.")
    return kept, warnings


def _fields(article: Article) -> dict[str, Any]:
    return {
        "title": article.title,
        "body_markdown": article.body,
        "tags": article.tags,
        "canonical_url": article.canonical_url,
        **({"description": article.description} if article.description else {}),
    }


def _optional(article: Article) -> dict[str, Any]:
    given = {"main_image": article.cover, "description": article.description, **article.extras}
    return {name: value for name, value in given.items() if value}


def _verified(saved: RemotePost, article: Article) -> RemotePost:
    # Tags are left out, since Dev.to swaps some for the spelling that it prefers.
    if not saved.holds_text_of(article):
        raise PermanentError("Dev.to answered that it had saved the article, but it does not hold the new text.")
    return saved


def _render_error(saved: Any) -> str:
    """Dev.to answers "saved" even when it has replaced the whole body with an error."""
    text = unescape(re.sub(r"<[^<>]*>", "", saved["body_html"][:1000])).strip()
    quoted = saved["body_markdown"].lstrip("#>*_` \n").startswith("Liquid syntax error")
    return text[:300] if text.startswith("Liquid syntax error") and not quoted else ""


def _copy(found: Any) -> RemotePost:
    stamp = found["published_timestamp"]
    published_at = datetime.fromisoformat(stamp) if stamp else None
    # A minute's grace, since the two clocks differ.
    scheduled = published_at and (published_at - datetime.now(UTC)).total_seconds() > 60
    tags = found["tags"] if "tags" in found else found["tag_list"]
    figures = {"views": "page_views_count", "reactions": "public_reactions_count", "comments": "comments_count"}
    return RemotePost(
        str(found["id"]),
        RemoteState.SENDING if scheduled else RemoteState.LIVE if published_at else RemoteState.DRAFT,
        url=found["url"],
        note="Scheduled on Dev.to." if scheduled else "",
        article=Article(
            found["title"], found["body_markdown"], found["canonical_url"], sorted(tags), found["description"] or ""
        ),
        published_at=published_at,
        results={name: found[key] for name, key in figures.items() if key in found},
    )


PLATFORM = DevTo
