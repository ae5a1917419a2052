"""Hashnode. A post is always made from a draft, since publishing uses the draft up and so cannot happen twice."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct

from webapp.errors import AuthError, Failure, PermanentError, TransientError
from webapp.platforms.base import Ability, Limit, Platform, Refused, Shape
from webapp.platforms.fields import Field
from webapp.platforms.hashnode_posts import (
    DRAFT,
    DRAFT_ID,
    POST,
    Connection,
    Entry,
    draft_input,
    fit_tags,
    update_input,
)
from webapp.platforms.signs import Signs
from webapp.platforms.values import AccountInfo, Article, Findings, Lookup, Original, RemotePost, RemoteState, Value

MAX_REQUEST = 100 * 1024
ROOM_FOR_QUERY = 512
TOO_LONG = "The post is over Hashnode's limit of 100 KB"
NEEDS_PRO = (
    "Hashnode lets apps use only publications that are on its paid Pro plan, and this one is not. "
    "Upgrade it in Hashnode's dashboard, then try again."
)
# Its errors come with HTTP 200. These are the statuses that they stand for.
STATUSES = {"UNAUTHENTICATED": 401, "FORBIDDEN": 403, "NOT_FOUND": 404, "BAD_USER_INPUT": 400}
STALE_FOR = 30  # Hashnode answers queries from a cache of about 25 seconds.
LISTINGS = {"drafts": DRAFT, "scheduledDrafts": DRAFT, "posts": POST}


class Answer(Struct):
    data: dict[str, Any] | None = None
    errors: list[dict[str, Any]] = []


class Publication(Struct, rename="camel"):
    id: str
    url: str | None = None
    followers_count: int | None = None

    @property
    def host(self) -> str:
        return urlsplit(self.url or "").netloc or self.id


class HashnodeUser(Struct):
    publications: Connection[Publication]


class Hashnode(Platform):
    label = "Hashnode"
    summary = "Publishes the whole post with a canonical link, and keeps it up to date. Needs Hashnode's paid Pro plan."
    fields = (
        Field(
            "token", "Access token", "secret", "Generate one in Hashnode's settings, under Developer.", required=True
        ),
        Field("publication", "Publication", help="Such as you.hashnode.dev. Leave blank if you have only one."),
        Field("url", "API URL", "url", "Leave this as it is.", default="https://gql-beta.hashnode.com"),
    )
    abilities = frozenset({Ability.DRAFT, Ability.READ, Ability.UPDATE, Ability.MIRROR})
    body_format = "markdown"
    # Only mutations count towards this, and only queries wait for it.
    limits = (Limit(1, STALE_FOR, ("mutation",), "Hashnode takes half a minute to show a change."),)
    signs = Signs(
        r"hash ?node",
        r"[\w-]+\.hashnode\.dev",
        r"{host}/(?!series/|tag/)[\w%-]+",
        r"[0-9a-f]{24}|c[0-9a-z]{24}",
        "cuid",
    )

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_hashnode

        converted = for_hashnode(post.body, post.origin)
        tags, warnings = fit_tags(post.tags)
        article = Article(" ".join(post.title.split()), converted.body, post.url, tags, post.description, post.cover)
        if len(msgspec.json.encode(draft_input(article))) + ROOM_FOR_QUERY > MAX_REQUEST:
            warnings.append(f"{TOO_LONG} and will be refused.")
        return replace(article, warnings=warnings + converted.warnings)

    def check(self) -> AccountInfo:
        me = self._query(HashnodeUser, "{ me { publications(first: 100) { edges { node { id url } } } } }")
        host = self._chosen_host([edge.node for edge in me.publications.edges] if me else [])
        # Only this needs the paid plan. Anyone may read a publication, but only its members its drafts.
        asked = "publication(host: $host) { id url followersCount drafts(first: 1) { totalDocuments } }"
        publication = self._query(Publication, f"query ($host: String) {{ {asked} }}", host=host)
        if publication is None:
            raise PermanentError(f"Hashnode has no publication at {host}.")
        facts: dict[str, Value] = {"publication_id": publication.id, "home": publication.url or ""}
        return AccountInfo(publication.host, facts | _readers(publication))

    @property
    def home(self) -> str:
        return self.text("home")

    def count_readers(self) -> dict[str, Value]:
        return _readers(self._of_publication(Publication, "id followersCount"))

    def search(self, lookup: Lookup) -> Findings:
        # There is no way to ask for a post by its canonical URL.
        findings = self.search_listing(self.existing(), lookup)
        match, known_id = findings.match, lookup.remote_id or ""
        if match and match.state is RemoteState.LIVE and known_id.startswith(DRAFT_ID):
            is_used_up = all(each.id != known_id for each in findings.others)
            return replace(findings, match=replace(match, draft_id=known_id if is_used_up else None))
        return findings

    def existing(self) -> Iterator[RemotePost]:
        self.memory.wait_for(self.limits)
        cursors: dict[str, str | None] = dict.fromkeys(LISTINGS)
        while cursors:
            asked = " ".join(_page_of(name, after) for name, after in cursors.items())
            pages = self._of_publication(dict[str, Connection[Entry]], asked)
            yield from (edge.node.as_remote_post() for page in pages.values() for edge in page.edges)
            cursors = {name: page.next_cursor for name, page in pages.items() if page.next_cursor}

    def read(self, ids: Collection[str]) -> list[RemotePost]:
        return [remote for remote in self.existing() if remote.id in ids]

    def follow(self, remote_id: str, url: str) -> RemotePost | None:
        # A post that is hidden from feeds may be missing from the listing too.
        if remote_id.startswith(DRAFT_ID):
            return None
        found = self._query(Entry, f"query ($id: ID!) {{ post(id: $id) {{ {POST} }} }}", id=remote_id)
        return found.as_remote_post() if found else None

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        if draft:
            saved = self._mutate("updateDraft", {"draftId": draft.id.removeprefix(DRAFT_ID), **draft_input(article)})
        else:
            saved = self._mutate("createDraft", {"publicationId": self._publication_id, **draft_input(article)})
        return self.verified(saved, article)

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        assert draft
        try:
            return self._mutate("publishDraft", {"draftId": draft.id.removeprefix(DRAFT_ID)})
        except Refused as refusal:
            if refusal.status == 404:  # It may have been published by an earlier try, which the next search shows.
                raise TransientError("Hashnode no longer has the draft.", STALE_FOR) from None
            raise

    def update(self, article: Article, remote: RemotePost, before: Article) -> RemotePost:
        return self.verified(self._mutate("updatePost", {"id": remote.id, **update_input(article, before)}), article)

    def relink(self, remote: RemotePost, url: str) -> RemotePost:
        return self._mutate("updatePost", {"id": remote.id, "originalArticleURL": url})

    def reason(self, error: Any) -> str:
        return " ".join(str(each["message"]) for each in error["errors"])

    def classify(self, refusal: Refused) -> Failure:
        if refusal.status == 403 and "Pro plan" in refusal.reason:
            return AuthError(NEEDS_PRO)
        if refusal.status == 413:
            return PermanentError(f"{TOO_LONG}.")
        if refusal.status == 500:
            return TransientError(f"Hashnode is having trouble ({refusal.reason.rstrip('.')}).")
        return super().classify(refusal)

    def _chosen_host(self, own: list[Publication]) -> str:
        if typed := self.text("publication"):
            return typed.split("://")[-1].partition("/")[0].lower()
        if len(own) == 1:
            return own[0].host
        if not own:
            raise PermanentError("This Hashnode account has no publication. Make one there, or name your team's.")
        raise PermanentError(f"Say which publication to use: {', '.join(each.host for each in own)}.")

    def _of_publication(self, shape: type[Shape], asked: str) -> Shape:
        query = f"query ($id: ObjectId) {{ publication(id: $id) {{ {asked} }} }}"
        found = self._query(shape, query, id=self._publication_id)
        if found is None:
            raise AuthError("Hashnode no longer has this publication. Choose another in Settings.")
        return found

    def _query(self, shape: type[Shape], query: str, **variables: object) -> Shape | None:
        """Return the one field that a query asks for, or None if there is no such thing."""
        try:
            return self._ask(shape, msgspec.json.encode({"query": query, "variables": variables}))
        except Refused as refusal:
            if refusal.status == 404 and refusal.reason:
                return None
            raise

    def _mutate(self, name: str, given: Mapping[str, object]) -> RemotePost:
        kind = f"{name[0].upper()}{name[1:]}Input"
        saved = f"draft {{ {DRAFT} }}" if name in ("createDraft", "updateDraft") else f"post {{ {POST} }}"
        query = f"mutation ($input: {kind}!) {{ {name}(input: $input) {{ saved: {saved} }} }}"
        request = msgspec.json.encode({"query": query, "variables": {"input": given}})
        if len(request) > MAX_REQUEST:
            raise PermanentError(f"{TOO_LONG}.")
        self.memory.count(self.limits)  # Before it too, in case this process does not live to see the reply.
        try:
            payload = self._ask(dict[str, Entry], request)
        finally:
            self.memory.count(self.limits)
        if not payload:
            raise TransientError("Hashnode did not say whether it had saved the post.")
        return payload["saved"].as_remote_post()

    def _ask(self, shape: type[Shape], request: bytes) -> Shape | None:
        headers = {"Authorization": f"Bearer {self.text('token')}", "Content-Type": "application/json"}
        answer = self.fetch(Answer, "POST", self.text("url"), headers=headers, content=request, patience=2)
        if answer.errors:
            status = STATUSES.get((answer.errors[0].get("extensions") or {}).get("code", ""), 500)
            raise self.classify(Refused(self.label, status, self.quotable(self.reason({"errors": answer.errors}))))
        try:
            [found] = (answer.data or {}).values()
            return None if found is None else msgspec.convert(found, shape)
        except (ValueError, msgspec.ValidationError):
            raise TransientError("The answer was not as Hashnode gives it. Is that its URL?") from None

    @property
    def _publication_id(self) -> str:
        return self.text("publication_id")


def _page_of(listing: str, after: str | None) -> str:
    page = f"edges {{ node {{ {LISTINGS[listing]} }} }} pageInfo {{ hasNextPage endCursor }}"
    return f"{listing}(first: 50, after: {json.dumps(after)}) {{ {page} }}"


def _readers(publication: Publication) -> dict[str, Value]:
    return {} if publication.followers_count is None else {"followers": publication.followers_count}


PLATFORM = Hashnode
