"""Dev.to, or any other Forem site."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime
from html import unescape
from itertools import count
from typing import Any

from msgspec import Struct

from webapp.errors import PermanentError, TransientError
from webapp.platforms.base import Ability, Limit, MayBeThere, Platform, Refused, Shape
from webapp.platforms.fields import Field
from webapp.platforms.signs import Signs
from webapp.platforms.values import (
    SPELLED_OUT,
    AccountInfo,
    Article,
    Findings,
    Lookup,
    Original,
    RemotePost,
    RemoteState,
    Value,
    letters,
    title_key,
    url_key,
)

MAX_TITLE, MAX_TAGS, MAX_TAG, MAX_BODY_BYTES = 128, 4, 30, 819_200
PAGE = 500
HEADERS = {"Accept": "application/vnd.forem.api-v1+json"}
DISCLOSURES = {
    "not_disclosed": "Not disclosed",
    "no_ai": "No AI",
    "some_ai": "Some AI",
    "fully_autonomous": "Written by AI",
}


class ForemUser(Struct):
    username: str


class ForemOrganization(Struct):
    slug: str = ""


class ForemArticle(Struct):
    id: int
    title: str
    body_markdown: str
    url: str
    canonical_url: str
    published_timestamp: str | None
    description: str | None = None
    body_html: str = ""  # Not in listings.
    tags: list[str] = []  # Not in listings, where `tag_list` is a list instead of text.
    tag_list: list[str] | str = ""
    organization: ForemOrganization | None = None
    page_views_count: int | None = None
    public_reactions_count: int | None = None
    comments_count: int | None = None


class DevTo(Platform):
    label = "Dev.to"
    summary = "Publishes the whole post with a canonical link, and keeps it up to date."
    fields = (
        Field("api_key", "API key", "secret", "Generate one on Dev.to under Settings, Extensions.", required=True),
        Field("url", "Site", "url", "Change this only for another Forem site.", default="https://dev.to"),
        Field("organization_id", "Organisation id", "id", "Publish under an organisation of yours.", scope="any"),
        Field("ai_disclosure_level", "AI disclosure", "choice", choices=DISCLOSURES, scope="any"),
        Field("series", "Series", scope="post"),
    )
    abilities = frozenset({Ability.DRAFT, Ability.READ, Ability.UPDATE, Ability.MIRROR})
    body_format = "markdown"
    longest_title = MAX_TITLE
    signs = Signs(r"dev ?to|dev|forem", r"dev\.to", r"{host}/(?!t/)[\w-]+/[\w%-]+", r"\d+", shared_key="id")
    limits = (Limit(3, 1.1, ("GET",)), Limit(30, 61, ("GET",)), Limit(1, 1.1, ("POST", "PUT")), Limit(9, 31, ("POST",)))

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_devto

        converted = for_devto(post.body, post.origin)
        tags, warnings = _fit_tags(post.tags)
        title, cut = self.fit_title(post.title)
        warnings += cut
        if len(converted.body.encode()) > MAX_BODY_BYTES:
            warnings.append("The post is over Dev.to's limit of 800 KB and will be refused.")
        extras = self.chosen("any", "post")
        warnings += converted.warnings
        return Article(title, converted.body, post.url, tags, post.description, post.cover, extras, warnings)

    def check(self) -> AccountInfo:
        return AccountInfo("@" + self._api(ForemUser, "GET", "users/me").username)

    def search(self, lookup: Lookup) -> Findings:
        return self.search_listing(self.existing(), lookup)

    def existing(self) -> Iterator[RemotePost]:
        # The only call that shows drafts and scheduled articles, and it brings the figures too.
        for page in count(1):
            found = self._api(list[ForemArticle], "GET", "articles/me/all", params={"page": page, "per_page": PAGE})
            yield from map(_remote_post, found)
            if len(found) < PAGE:
                return

    def read(self, ids: Collection[str]) -> list[RemotePost]:
        return [remote for remote in self.existing() if remote.id in ids]

    def follow(self, remote_id: str, url: str) -> RemotePost | None:
        # Forem moves articles between its communities. Each lists only its own, but the old page leads to the new.
        try:
            page = self.call("GET", url, public_only=True, typed_url=self._root)
            there = str(page.url.join(f"/api/articles/{remote_id}"))
            found = self.fetch(ForemArticle, "GET", there, headers=HEADERS, public_only=True, typed_url=self._root)
        except Refused as refusal:
            if refusal.status in (404, 410):
                return None
            raise
        return _remote_post(found)

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        saved = self._save(draft, _fields(article) | _optional(article))
        if problem := _render_error(saved):
            raise PermanentError(f"Dev.to cannot render this post, so it stays a draft there. {problem}")
        if "organization_id" in article.extras and not saved.organization:
            raise PermanentError("Dev.to ignored the organisation: this account is not a member. It stays a draft.")
        return self.verified(_remote_post(saved), article)

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        # Older Forems take the tags off an article that is saved without them.
        tags = draft.article.tags if draft and draft.article else article.tags
        if sorted(tags) == sorted(article.tags):
            tags = article.tags  # In the post's order.
        remote = _remote_post(self._save(draft, {"published": True, "tags": tags}))
        if remote.state is RemoteState.DRAFT:
            raise PermanentError("Dev.to kept the article as a draft. Remove “published: false” from its text there.")
        return remote

    def update(self, article: Article, remote: RemotePost, before: Article) -> RemotePost:
        # Dev.to does not show whether these were edited there, so they are sent only when they changed here.
        old, new = _optional(before), _optional(article)
        changed = {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
        if "ai_disclosure_level" in changed:
            changed["ai_disclosure_level"] = changed["ai_disclosure_level"] or "not_disclosed"
        fields = {**_fields(article), **changed}
        if not article.tags and not before.tags and remote.article:
            fields["tags"] = remote.article.tags  # Dev.to chose them.
        saved = self._save(remote, fields)
        if problem := _render_error(saved):
            self._save(remote, _fields(remote.article or before))
            raise PermanentError(f"Dev.to cannot render the new text, so the old text was put back. {problem}")
        updated = self.verified(_remote_post(saved), article)
        if "organization_id" in changed:
            return replace(updated, note=_organization_note(saved, article))
        return updated

    def relink(self, remote: RemotePost, url: str) -> RemotePost:
        assert remote.article
        # Older Forems take the tags off an article that is saved without them.
        saved = self._save(remote, {"canonical_url": url, "tags": remote.article.tags})
        if url_key(saved.canonical_url) != url_key(url):
            raise PermanentError("Dev.to kept the old canonical URL. Change “canonical_url” in its text there.")
        return _remote_post(saved)

    def reason(self, error: Any) -> str:
        return str(error["error"])

    def _save(self, remote: RemotePost | None, fields: Mapping[str, object]) -> ForemArticle:
        method, path = ("PUT", f"articles/{remote.id}") if remote else ("POST", "articles")
        try:
            # Dev.to fetches every embed before it answers.
            return self._api(ForemArticle, method, path, json={"article": fields}, patience=3)
        except Refused as refusal:
            if "last five minutes" in refusal.reason:
                raise self._repeated_title(str(fields["title"])) from None
            if "Canonical url has already been taken" in refusal.reason:
                raise PermanentError(
                    "Another Dev.to account, or another of its communities, has an article with this canonical URL. "
                    + refusal.reason
                ) from None
            raise

    def _repeated_title(self, title: str) -> TransientError | MayBeThere:
        if any(each.article and title_key(each.article.title) == title_key(title) for each in self.existing()):
            # An earlier try arrived late, or another post has this title. The next try's search tells which.
            return TransientError("Dev.to got this title less than five minutes ago.", 300)
        return MayBeThere("Dev.to got this title from you less than five minutes ago, but does not list that article.")

    def _api(self, shape: type[Shape], method: str, path: str, **request: Any) -> Shape:
        headers = {"api-key": self.text("api_key"), **HEADERS}
        return self.fetch(shape, method, f"{self._root}/api/{path}", headers=headers, **request)

    @property
    def _root(self) -> str:
        return self.text("url").removesuffix("/api")


def _fit_tags(given: list[str]) -> tuple[list[str], list[str]]:
    spelled = {tag: SPELLED_OUT.get(tag.lower(), letters(tag.lower())) for tag in given}
    kept = [tag for tag in dict.fromkeys(spelled.values()) if 0 < len(tag) <= MAX_TAG][:MAX_TAGS]
    warnings = []
    if changed := [f"{old} as {new}" for old, new in spelled.items() if new in kept and new != old.lower()]:
        warnings.append(f"Dev.to tags are letters and digits only: sending {', '.join(changed)}.")
    if dropped := [old for old, new in spelled.items() if new not in kept]:
        warnings.append(f"Dev.to takes {MAX_TAGS} tags of up to {MAX_TAG} letters. Dropped: {', '.join(dropped)}.")
    return kept, warnings


def _fields(article: Article) -> dict[str, object]:
    return {
        "title": article.title,
        "body_markdown": article.body,
        "tags": article.tags,
        "canonical_url": article.canonical_url,
        **({"description": article.description} if article.description else {}),
    }


def _optional(article: Article) -> dict[str, Value]:
    given: dict[str, Value] = {"main_image": article.cover, "description": article.description, **article.extras}
    return {name: value for name, value in given.items() if value}


def _organization_note(saved: ForemArticle, article: Article) -> str:
    is_wanted = "organization_id" in article.extras
    if saved.organization and not is_wanted:
        return f"It is still under {saved.organization.slug}. Only Dev.to's editor can take it out of an organisation."
    if is_wanted and not saved.organization:
        return "Dev.to ignored the organisation: this account is not a member."
    return ""


def _render_error(saved: ForemArticle) -> str:
    """Return the error that Dev.to has put in place of the body, if any. It answers "saved" even then."""
    text = unescape(re.sub(r"<[^<>]*>", "", saved.body_html[:1000])).strip()
    quoted = saved.body_markdown.lstrip("#>*_` \n").startswith("Liquid syntax error")
    return text[:300] if text.startswith("Liquid syntax error") and not quoted else ""


def _remote_post(found: ForemArticle) -> RemotePost:
    published_at = datetime.fromisoformat(found.published_timestamp) if found.published_timestamp else None
    if published_at is None:
        state = RemoteState.DRAFT
    elif (published_at - datetime.now(UTC)).total_seconds() > 60:  # A minute's grace, since the two clocks differ.
        state = RemoteState.SENDING
    else:
        state = RemoteState.LIVE
    tags = found.tag_list if isinstance(found.tag_list, list) else found.tags
    results = {
        "views": found.page_views_count,
        "reactions": found.public_reactions_count,
        "comments": found.comments_count,
    }
    return RemotePost(
        str(found.id),
        state,
        url=found.url,
        note="Scheduled on Dev.to." if state is RemoteState.SENDING else "",
        article=Article(found.title, found.body_markdown, found.canonical_url, sorted(tags), found.description or ""),
        published_at=published_at,
        results={name: number for name, number in results.items() if number is not None},
    )


PLATFORM = DevTo
