"""Buttondown: a post becomes an email to the newsletter's subscribers."""

import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import count
from typing import Any, Generic

from msgspec import Struct

from webapp.errors import AuthError, Failure, PermanentError, TransientError
from webapp.platforms.base import Ability, Limit, MayBeThere, Platform, Refused, Shape
from webapp.platforms.buttondown_emails import KEY, STATUSES, Email, as_article, count_tag_openers, text_fields
from webapp.platforms.fields import Field
from webapp.platforms.mail import framed
from webapp.platforms.signs import Signs
from webapp.platforms.values import (
    DIGEST_KEY,
    AccountInfo,
    Article,
    Audience,
    Findings,
    Lookup,
    Original,
    RemotePost,
    RemoteState,
    Value,
    send_key,
    short_hash,
    title_key,
)
from webapp.wording import counted

API_VERSION = "2026-04-01"
MAX_SUBJECT = 2000
IDS_PER_CALL = 50
# The types of subscriber who get a public email.
MAILED = ("regular", "premium", "gifted", "trialed", "churning", "churned", "past_due", "paused", "upcoming")
PERMISSIONS = "It needs to write emails and sending, and to read subscribers and settings (administrivia)."


class ButtondownPage(Struct, Generic[Shape]):
    results: list[Shape]
    count: int
    next: str | None = None


class Newsletter(Struct):
    username: str
    api_key: str | None = None
    test_mode: bool = False


class Render(Struct):
    content: str


class Buttondown(Platform):
    label = "Buttondown"
    summary = "Mails the post to your subscribers, once, after you confirm."
    fields = (
        Field("api_key", "API key", "secret", "Find it in Buttondown under API, Keys.", required=True),
        Field("url", "API URL", "url", "Leave this as it is.", default="https://api.buttondown.com"),
    )
    abilities = frozenset({Ability.DRAFT, Ability.READ, Ability.MAIL})
    body_format = "html"
    signs = Signs("buttondown", r"buttondown\.(?:com|email)", r"{host}/(?:[\w-]+/)?archive/[^/?#]+", r"[\w-]{20,}")
    longest_title = MAX_SUBJECT
    uses = ("title", "description")
    limits = (Limit(500, 61, ("GET", "POST", "PATCH", "DELETE")),)

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_mail

        # No heading, as Buttondown's template puts the subject above the text.
        converted = for_mail(post.body, post.origin)
        title, warnings = self.fit_title(post.title)
        body, warnings = framed(post, converted.body), warnings + converted.warnings
        return Article(title, body, post.url, description=post.description, cover=post.cover, warnings=warnings)

    def check(self) -> AccountInfo:
        name = self._newsletter().username
        self._api(ButtondownPage[object], "GET", "emails", params={"status": "draft", "excluded_fields": "body"})
        return AccountInfo(name, self.count_readers())

    def count_readers(self) -> dict[str, Value]:
        return {"followers": self._count_subscribers()}

    def count_audience(self, draft: RemotePost | None = None) -> Audience:
        people = f"up to {counted(self._count_subscribers(), 'subscriber')} of {self._newsletter().username}"
        is_filtered = draft and draft.article and "filters" in draft.article.extras
        return Audience((), f"{people}, as filtered in Buttondown" if is_filtered else people)

    def search(self, lookup: Lookup) -> Findings:
        # Buttondown can filter neither by metadata nor by canonical URL.
        keys = (lookup.key, *map(send_key, lookup.urls))
        ours, theirs = [], []
        for email in self._emails(excluded_fields="body"):
            is_draft = email.state is RemoteState.DRAFT
            if email.id in lookup.rejected:
                continue
            if email.key in keys or (email.id == lookup.remote_id and not is_draft):
                ours.append(email)
            elif not is_draft:
                # Written by hand or from a feed. It can stop a send, but is never rewritten or removed.
                theirs.append(email)
        # A duplicated email has the same metadata. One that reached readers counts first, then the oldest.
        match = min(ours, key=lambda each: each.state is RemoteState.DRAFT, default=None)
        if match and match.state is not RemoteState.DRAFT:
            return Findings(_remote_post(match))
        titles = {title_key(title) for title in (lookup.title, *lookup.former_titles)}
        others = [
            self._with_text(each)
            for each in theirs
            if title_key(each.subject) in titles or (each.canonical_url and lookup.is_for(each.canonical_url))
        ]
        return Findings(_remote_post(self._get(match.id)) if match else None, others)

    def read(self, ids: Collection[str]) -> Iterator[RemotePost]:
        wanted = sorted(filter(None, ids))
        for start in range(0, len(wanted), IDS_PER_CALL):
            yield from map(_remote_post, self._emails(ids=wanted[start : start + IDS_PER_CALL]))

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        fields = text_fields(article)
        if draft:
            # With no status, this can neither send the email nor make a draft of one that has just been sent.
            return self._rendered(self._api(Email, "PATCH", f"emails/{draft.id}", json=fields), article)
        fields = {name: value for name, value in fields.items() if value}
        fields |= {"status": "draft", "metadata": {KEY: lookup.key}}  # Without a status, Buttondown sends it at once.
        try:
            return self._rendered(self._create(fields, once=[fields, str(lookup.started), lookup.rejected]), article)
        except Refused as refusal:
            if refusal.status != 404:
                raise
        # Buttondown repeated an earlier answer, about a draft that has been deleted since.
        return self._rendered(self._create(fields, once=None), article)

    def send_test(self, article: Article, draft: RemotePost, address: str) -> None:
        path = f"emails/{draft.id}/send-draft"
        self.call("POST", self._url(path), headers=self._headers(), json={"recipients": [address]})

    def mailed_digests(self, since: datetime) -> list[RemotePost]:
        mailed = [each for each in self._emails(excluded_fields="body") if each.state is not RemoteState.DRAFT]
        digests = [each for each in mailed if each.key.startswith(DIGEST_KEY)]
        return [self._with_text(each) for each in digests if (each.publish_date or since) >= since]

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        assert draft
        if self._newsletter().test_mode:
            raise PermanentError(
                "Test mode is on in Buttondown, so no subscriber would get this. Turn it off in its settings."
            )
        # Buttondown does not say what publishing does to an email that is no longer a draft.
        current = _remote_post(self._get(draft.id))
        if current.state is not RemoteState.DRAFT:
            return current
        if current.fingerprint != draft.fingerprint:
            raise PermanentError("The mail was edited in Buttondown a moment ago, so it was not sent.")
        path, once = f"emails/{draft.id}/publish", [draft.id, draft.fingerprint]
        try:
            return _remote_post(self._api(Email, "POST", path, once=once, json={}))
        except Refused:
            current = _remote_post(self._get(draft.id))  # An earlier try may have arrived late.
            if current.state is RemoteState.DRAFT:
                raise
            return current

    def withdraw(self, remote: RemotePost) -> bool:
        if remote.state is not RemoteState.DRAFT:
            return False
        self.call("DELETE", self._url(f"emails/{remote.id}"), headers=self._headers())
        return True

    def reason(self, error: Any) -> str:
        detail = error["detail"]
        if isinstance(detail, list):
            return "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in detail)
        return f"{detail} ({error['code']})" if error.get("code") else str(detail)

    def classify(self, refusal: Refused) -> Failure:
        if refusal.status == 403:
            return AuthError(f"Buttondown does not let this key do that. {PERMISSIONS} It said: {refusal.reason}")
        if refusal.status == 409:
            return TransientError("Buttondown is still busy with an earlier request.")
        return super().classify(refusal)

    def _create(self, fields: dict[str, object], once: object) -> Email:
        try:
            return self._api(Email, "POST", "emails", once=once, json=fields)
        except Refused as refusal:
            if "(email_duplicate)" in refusal.reason:
                raise MayBeThere("Buttondown says that it has such an email already.") from None
            raise

    def _rendered(self, saved: Email, article: Article) -> RemotePost:
        """Return a saved draft, once Buttondown has shown that it renders, and that none of it ran as a template."""
        html = self._api(Render, "GET", f"emails/{saved.id}/renders", params={"target": "email"}).content
        if count_tag_openers(html) < count_tag_openers(article.body):
            raise PermanentError("Buttondown took part of the post for a template and left it out, so it was not sent.")
        return _remote_post(saved)

    def _newsletter(self) -> Newsletter:
        listed = list(self._pages(Newsletter, "newsletters"))
        own = [each for each in listed if each.api_key == self.text("api_key")] or listed
        if len(own) != 1:
            raise AuthError("It is not clear which Buttondown newsletter this key is for. Use its primary key.")
        return own[0]

    def _count_subscribers(self) -> int:
        return self._api(ButtondownPage[object], "GET", "subscribers", params={"type": MAILED}).count

    def _emails(self, **filters: object) -> Iterator[Email]:
        return self._pages(Email, "emails", status=list(STATUSES), ordering="creation_date", **filters)

    def _get(self, email_id: str) -> Email:
        return self._api(Email, "GET", f"emails/{email_id}")

    def _with_text(self, listed: Email) -> RemotePost:
        return replace(_remote_post(listed), article=as_article(self._get(listed.id)))

    def _pages(self, shape: type[Shape], path: str, **params: object) -> Iterator[Shape]:
        for number in count(1):
            page = self._api(ButtondownPage[shape], "GET", path, params={**params, "page": number})  # type: ignore[valid-type]
            yield from page.results
            if not page.next or not page.results:
                return

    def _api(self, shape: type[Shape], method: str, path: str, once: object = None, **request: Any) -> Shape:
        return self.fetch(shape, method, self._url(path), headers=self._headers(once), **request)

    def _url(self, path: str) -> str:
        return f"{self.text('url').removesuffix('/v1')}/v1/{path}"

    def _headers(self, once: object = None) -> dict[str, str]:
        """Return a call's headers. Of the calls with an equal `once`, Buttondown carries out only the first."""
        headers = {"Authorization": f"Token {self.text('api_key')}", "X-API-Version": API_VERSION}
        if once:
            # A key may never expire, and a refusal must not be repeated for ever. After an hour, `search` is enough.
            headers["X-Idempotency-Key"] = short_hash([once, time.time() // 3600])
        return headers


def _remote_post(email: Email) -> RemotePost:
    is_draft, figures = email.state is RemoteState.DRAFT, email.analytics
    return RemotePost(
        email.id,
        email.state,
        url=email.absolute_url if email.state is RemoteState.LIVE else f"https://buttondown.com/emails/{email.id}",
        note=email.note,
        article=as_article(email) if is_draft else None,
        published_at=None if is_draft else email.publish_date,
        results={"sent": figures.deliveries, "views": figures.opens, "clicks": figures.clicks} if figures else {},
    )


PLATFORM = Buttondown
