"""Listmonk: a post becomes a campaign."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from html import escape
from typing import Any, Generic

from msgspec import Struct

from webapp.errors import AuthError, PermanentError
from webapp.platforms.base import Ability, Platform, Refused, Shape
from webapp.platforms.fields import Field
from webapp.platforms.listmonk_campaigns import Campaign, as_article, judge, text_fields
from webapp.platforms.mail import CLOSING_WORDS, cover_above, framed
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
    title_key,
)

SUPER_ADMIN = 1
SEND_PERMISSION_SINCE = (6, 1)  # Before this version, whoever may manage campaigns may send them.
UNREAD = (RemoteState.DRAFT, RemoteState.UNSENT)


class ListmonkReply(Struct, Generic[Shape]):
    data: Shape


class ListmonkPage(Struct, Generic[Shape]):
    results: list[Shape] | None


class Role(Struct):
    id: int
    permissions: list[str] | None = None


class ListmonkUser(Struct):
    user_role: Role


class ListmonkConfig(Struct):
    version: str = ""


class MailTemplate(Struct):
    id: int
    name: str
    type: str


class MailingList(Struct):
    id: int
    name: str
    optin: str
    subscriber_statuses: dict[str, int] | None = None

    @property
    def recipients(self) -> int:
        mailed = ("confirmed", "unconfirmed") if self.optin == "single" else ("confirmed",)
        return sum((self.subscriber_statuses or {}).get(status, 0) for status in mailed)


class Listmonk(Platform):
    label = "Listmonk"
    summary = "Mails the post to your lists, once, after you confirm."
    fields = (
        Field("url", "URL", "url", "Where Listmonk runs, such as https://news.example.com.", required=True),
        Field("user", "API user", help="A user of type API. A web login does not work.", required=True),
        Field("token", "Token", "secret", required=True),
        Field("list_ids", "Lists", "ids", "Leave blank to choose by name once connected.", scope="any"),
        Field("template_id", "Template", "id", "Blank means Listmonk's default.", scope="any"),
        Field("from_email", "From", help="Blank means Listmonk's default.", scope="any"),
    )
    abilities = frozenset({Ability.DRAFT, Ability.READ, Ability.MAIL})
    body_format = "html"
    tests_need_subscriber = True
    uses = ("title",)
    users_share_posts = True

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_mail

        converted, url = for_mail(post.body, post.origin), post.url
        title = " ".join(post.title.split())
        body, cover = f"<h1>{escape(title)}</h1>\n{framed(post, converted.body)}", cover_above(post, converted.body)
        extras = self.chosen("any")
        extras["text"] = f"{title}\n\n{converted.text.strip()}\n" + (f"\n{CLOSING_WORDS}: {url}\n" if url else "")
        return Article(title, body, url, cover=cover, extras=extras, warnings=list(converted.warnings))

    def check(self) -> AccountInfo:
        role = self._api(ListmonkReply[ListmonkUser], "GET", "profile").data.user_role
        held = {permission.removesuffix("_all") for permission in role.permissions or ()}
        is_admin = role.id == SUPER_ADMIN
        missing = [name for name in ("campaigns:get", "campaigns:manage", "campaigns:send") if name not in held]
        if "campaigns:send" in missing and not self._has_send_permission():
            missing.remove("campaigns:send")
        if missing and not is_admin:
            raise AuthError(f"The Listmonk user's role lacks {', '.join(missing)}.")
        lists = self._lists()
        if self.settings["list_ids"]:
            _pick(lists, _list_ids(self.settings["list_ids"]))
        templates = []
        if is_admin or "templates:get" in held:
            templates = self._api(ListmonkReply[list[MailTemplate]], "GET", "templates", params={"no_body": True}).data
        choices = {
            "list_ids": {str(each.id): each.name for each in lists},
            "template_id": {str(each.id): each.name for each in templates if each.type == "campaign"},
        }
        return AccountInfo(self.text("user"), _sizes(lists), choices)

    def count_readers(self) -> dict[str, Value]:
        return _sizes(self._lists())

    @property
    def known_readers(self) -> int | None:
        list_ids = self.settings["list_ids"]
        if not isinstance(list_ids, list):
            return None
        sizes = [size for each in list_ids if isinstance(size := self.settings.get(f"subscribers_{each}"), int)]
        return sum(sizes) if len(sizes) == len(list_ids) else None

    def count_audience(self, draft: RemotePost | None = None) -> Audience:
        list_ids = _list_ids(list(draft.audience.list_ids) if draft and draft.audience else self.settings["list_ids"])
        lists = _pick(self._lists(), list_ids)
        people = sum(each.recipients for each in lists)
        names = ", ".join(each.name for each in lists)
        # Someone on two lists gets one mail, and blocklisted people none.
        description = f"up to {people:,} subscriber{'' if people == 1 else 's'} of {names}"
        return Audience(tuple(sorted(list_ids)), description)

    def search(self, lookup: Lookup) -> Findings:
        # Whatever its lists: the choice of them is lost with a blog or an account, and people are on several.
        tags = {_tag(key) for key in (lookup.key, *map(send_key, lookup.urls))}
        ours, theirs = [], []
        for campaign in self._campaigns():
            if str(campaign.id) in lookup.rejected:
                continue
            if tags & set(campaign.tags or ()):
                ours.append(campaign)
            elif not _is_unread(campaign):
                # Without our tag it may be someone else's, so it can stop a send but is never rewritten or removed.
                theirs.append(campaign)
        ours += [each for each in theirs if str(each.id) == lookup.remote_id]
        # Cloning a campaign copies its tags. One that reached readers counts first, then the oldest.
        ours.sort(key=lambda each: (_is_unread(each), each.id))
        match = self._remote_post(self._whole(ours[0])) if ours else None
        if ours and not _is_unread(ours[0]):
            return Findings(match)
        titles = {title_key(title) for title in (lookup.title, *lookup.former_titles)}
        namesakes = [self._get(each.id) for each in theirs if title_key(as_article(each).title) in titles]
        return Findings(match, [replace(self._remote_post(each), article=as_article(each)) for each in namesakes])

    def read(self, ids: Collection[str]) -> list[RemotePost]:
        return [self._remote_post(self._whole(each)) for each in self._campaigns() if str(each.id) in ids]

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        list_ids = _list_ids(article.extras.get("list_ids"))
        options = {name: article.extras[name] for name in ("template_id", "from_email") if name in article.extras}
        fields = text_fields(article) | options
        fields |= {"lists": list_ids, "messenger": "email", "tags": [_tag(lookup.key)], "send_at": None}
        method, path = ("PUT", f"campaigns/{draft.id}") if draft else ("POST", "campaigns")
        saved = self._api(ListmonkReply[Campaign], method, path, json=fields).data
        if lost := set(list_ids) - set(saved.list_ids):
            raise _no_such_list(min(lost))
        if options.get("template_id", saved.template_id) != saved.template_id:
            raise PermanentError(f"Listmonk has no template {options['template_id']}. Choose another.")
        # Saving only parses. A body that cannot render would "finish" without reaching anyone.
        self.call("GET", f"{self._root}/api/campaigns/{saved.id}/preview", headers=self._headers)
        return self._remote_post(saved)

    def send_test(self, article: Article, draft: RemotePost, address: str) -> None:
        # Listmonk mails what the call holds. It is taken from the campaign, to include what was edited there.
        campaign = self._get(draft.id)
        copied = ("name", "subject", "body", "altbody", "content_type", "messenger", "from_email", "template_id")
        test = {name: getattr(campaign, name) for name in copied}
        test |= {"lists": campaign.list_ids, "subscribers": [address]}
        try:
            self._api(object, "POST", f"campaigns/{draft.id}/test", json=test)
        except Refused as refusal:
            raise PermanentError(f"{refusal} A test goes only to an address that is a subscriber.") from None

    def mailed_digests(self, since: datetime) -> list[RemotePost]:
        mailed = [each for each in self._campaigns() if not _is_unread(each) and (each.started_at or since) >= since]
        digests = [each for each in mailed if any(tag.startswith(_tag(DIGEST_KEY)) for tag in each.tags or ())]
        return [replace(self._remote_post(each), article=as_article(self._get(each.id))) for each in digests]

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        assert draft
        try:
            path = f"campaigns/{draft.id}/status"
            return self._remote_post(self._api(ListmonkReply[Campaign], "PUT", path, json={"status": "running"}).data)
        except Refused:
            # A second start is refused too, in whatever language the server speaks.
            remote = self._remote_post(self._get(draft.id))
            if remote.state is RemoteState.DRAFT:
                raise
            return remote

    def withdraw(self, remote: RemotePost) -> bool:
        if remote.state not in UNREAD:
            return False
        self._api(object, "DELETE", f"campaigns/{remote.id}")
        return True

    def reason(self, error: Any) -> str:
        return str(error["message"])

    def classify(self, refusal: Refused) -> PermanentError:
        return self.bad_key(refusal) if refusal.status in (401, 403) else refusal

    def _has_send_permission(self) -> bool:
        """Return whether the server is new enough to have `campaigns:send`. A nightly build has no number."""
        number = re.match(r"v?(\d+)\.(\d+)", self._api(ListmonkReply[ListmonkConfig], "GET", "config").data.version)
        return not number or (int(number[1]), int(number[2])) >= SEND_PERMISSION_SINCE

    def _lists(self) -> list[MailingList]:
        reply = self._api(ListmonkReply[ListmonkPage[MailingList]], "GET", "lists", params={"per_page": "all"})
        return reply.data.results or []

    def _campaigns(self) -> list[Campaign]:
        params = {"no_body": True, "per_page": "all"}
        return self._api(ListmonkReply[ListmonkPage[Campaign]], "GET", "campaigns", params=params).data.results or []

    def _get(self, campaign_id: int | str) -> Campaign:
        return self._api(ListmonkReply[Campaign], "GET", f"campaigns/{campaign_id}").data

    def _whole(self, listed: Campaign) -> Campaign:
        """Fetch the body of a campaign that can still be rewritten. Listings leave it out."""
        return self._get(listed.id) if listed.status == "draft" else listed

    def _remote_post(self, campaign: Campaign) -> RemotePost:
        state, note = judge(campaign.status, campaign.sent, campaign.to_send)
        names = ", ".join(each.name for each in campaign.lists or ())
        return RemotePost(
            str(campaign.id),
            state,
            url=f"{self._root}/admin/campaigns/{campaign.id}",
            note=note,
            article=as_article(campaign) if state is RemoteState.DRAFT else None,
            published_at=campaign.started_at or campaign.send_at,
            results={"sent": campaign.sent, "views": campaign.views, "clicks": campaign.clicks},
            audience=Audience(tuple(campaign.list_ids), f"the subscribers of {names}"),
        )

    def _api(self, shape: type[Shape], method: str, path: str, **request: Any) -> Shape:
        return self.fetch(shape, method, f"{self._root}/api/{path}", headers=self._headers, **request)

    @property
    def _root(self) -> str:
        return self.text("url").removesuffix("/api").removesuffix("/admin")

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"token {self.text('user')}:{self.text('token')}"}


def _tag(key: str) -> str:
    return f"blog-manager-{key}"


def _is_unread(campaign: Campaign) -> bool:
    return judge(campaign.status, campaign.sent, campaign.to_send)[0] in UNREAD


def _list_ids(setting: Value | None) -> list[int]:
    if not setting or not isinstance(setting, list):
        raise PermanentError("No Listmonk list is chosen. Choose one in the account's settings.")
    return setting


def _sizes(lists: list[MailingList]) -> dict[str, Value]:
    return {f"subscribers_{each.id}": each.recipients for each in lists}


def _pick(lists: list[MailingList], list_ids: list[int]) -> list[MailingList]:
    by_id = {each.id: each for each in lists}
    if lost := set(list_ids) - by_id.keys():
        raise _no_such_list(min(lost))
    return [by_id[list_id] for list_id in list_ids]


def _no_such_list(list_id: int) -> PermanentError:
    return PermanentError(f"Listmonk has no list {list_id} that this user may send to.")


PLATFORM = Listmonk
