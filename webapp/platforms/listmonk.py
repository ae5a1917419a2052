"""Listmonk: a post becomes a campaign."""

import json
import re
from collections.abc import Collection
from datetime import datetime
from html import escape, unescape
from typing import Any

from webapp.errors import AuthError, PermanentError
from webapp.platforms.base import Ability, Platform, Refused
from webapp.platforms.fields import Field
from webapp.platforms.values import AccountInfo, Article, Audience, Lookup, Original, RemotePost, RemoteState, Value

SUPER_ADMIN = 1
# People who unsubscribe during a send leave `sent` a little short.
ENOUGH = 0.98
UNREAD = (RemoteState.DRAFT, RemoteState.UNSENT)
CLOSING_LINK = re.compile(r'<a href="([^"]*)">Read this post on the web</a>')
LITERAL = re.compile(r'\{\{ (?:Safe )?("(?:[^"\\]|\\.)*") \}\}')


class Listmonk(Platform):
    label = "Listmonk"
    summary = "Mails the post to your lists, once, after you confirm."
    fields = (
        Field("url", "Address", "url", "Where Listmonk runs, such as https://news.example.com.", required=True),
        Field("user", "API user", help="A user of type API. A web login does not work.", required=True),
        Field("token", "Token", "secret", required=True),
        Field("list_ids", "Lists", "ids", "Leave blank to choose by name once connected.", scope="any"),
        Field("template_id", "Template", "id", "Blank means Listmonk's default.", scope="any"),
        Field("from_email", "From", help="Blank means Listmonk's default.", scope="any"),
    )
    abilities = frozenset({Ability.DRAFT, Ability.READ, Ability.MAIL})
    body_format = "html"

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_mail

        converted, url = for_mail(post.body, post.origin), post.url
        title = " ".join(post.title.split())
        cover = "" if escape(post.cover) in converted.body else post.cover
        body = "".join(
            [
                f"<h1>{escape(title)}</h1>\n",
                f'<p><img src="{escape(cover)}" alt="" style="max-width:100%;height:auto"></p>\n' if cover else "",
                converted.body,
                f'\n<p><a href="{escape(url)}">Read this post on the web</a></p>',
            ]
        )
        extras = {each.name: value for each in self.fields_for("any") if (value := self.settings[each.name])}
        extras["text"] = f"{title}\n\n{converted.text.strip()}\n\nRead this post on the web: {url}\n"
        return Article(title, body, url, cover=cover, extras=extras, warnings=list(converted.warnings))

    def check(self) -> AccountInfo:
        role = self._api("GET", "profile")["user_role"]
        held = {permission.removesuffix("_all") for permission in role["permissions"] or ()}
        missing = [name for name in ("campaigns:get", "campaigns:manage", "campaigns:send") if name not in held]
        if missing and role["id"] != SUPER_ADMIN:
            raise AuthError(f"The Listmonk user's role lacks {', '.join(missing)}.")
        lists = self._lists()
        if self.settings["list_ids"]:
            _chosen(lists, self.settings["list_ids"])
        may_list = role["id"] == SUPER_ADMIN or "templates:get" in held
        templates = self._api("GET", "templates", params={"no_body": "true"}) if may_list else []
        choices = {
            "list_ids": {str(each["id"]): each["name"] for each in lists},
            "template_id": {str(each["id"]): each["name"] for each in templates if each["type"] == "campaign"},
        }
        return AccountInfo(self.settings["user"], choices=choices)

    def count_audience(self, draft: RemotePost | None = None) -> Audience:
        list_ids = draft.audience.list_ids if draft and draft.audience else self.settings["list_ids"]
        lists = _chosen(self._lists(), list_ids)
        people = sum(map(_recipients, lists))
        names = ", ".join(each["name"] for each in lists)
        # Someone on two lists gets one mail, and blocklisted people none.
        description = f"up to {people:,} subscriber{'' if people == 1 else 's'} of {names}"
        return Audience(tuple(sorted(list_ids)), description)

    def find(self, lookup: Lookup) -> RemotePost | None:
        # Whatever its lists: the choice of them is lost with a blog or an account, and people are on several.
        found = [self._copy(self._whole(each)) for each in self._campaigns(tag=_tag(lookup))]
        if lookup.remote_id and all(copy.id != lookup.remote_id for copy in found):
            # Without our tag it may be someone else's, so it can stop a send but is never rewritten or removed.
            found += [copy for copy in self.read([lookup.remote_id]) if copy.state not in UNREAD]
        # Cloning a campaign copies its tags. One that reached readers counts first, then the oldest.
        return min(found, key=lambda copy: (copy.state in UNREAD, int(copy.id)), default=None)

    def read(self, ids: Collection[str]) -> list[RemotePost]:
        return [self._copy(self._whole(each)) for each in self._campaigns() if str(each["id"]) in ids]

    def draft(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        campaign: dict[str, Any] = _campaign(article) | {"tags": [_tag(lookup)], "send_at": None}
        method, path = ("PUT", f"campaigns/{draft.id}") if draft else ("POST", "campaigns")
        saved = self._api(method, path, json=campaign)
        if lost := set(campaign["lists"]) - _list_ids(saved):
            raise _no_such_list(min(lost))
        if campaign.get("template_id", saved["template_id"]) != saved["template_id"]:
            raise PermanentError(f"Listmonk has no template {campaign['template_id']}. Choose another.")
        # Saving only parses. A body that cannot render would "finish" without reaching anyone.
        self.call("GET", self._url(f"campaigns/{saved['id']}/preview"), headers=self._headers)
        return self._copy(saved)

    def send_test(self, article: Article, draft: RemotePost, address: str) -> None:
        try:
            self._api("POST", f"campaigns/{draft.id}/test", json=_campaign(article) | {"subscribers": [address]})
        except Refused as refusal:
            raise PermanentError(f"{refusal} A test goes only to an address that is a subscriber.") from None

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        assert draft
        path = f"campaigns/{draft.id}"
        try:
            return self._copy(self._api("PUT", f"{path}/status", json={"status": "running"}))
        except Refused:
            # A second start is refused too, in whatever language the server speaks.
            copy = self._copy(self._api("GET", path))
            if copy.state is RemoteState.DRAFT:
                raise
            return copy

    def withdraw(self, copy: RemotePost) -> bool:
        if unsent := copy.state in UNREAD:
            self._api("DELETE", f"campaigns/{copy.id}")
        return unsent

    def reason(self, error: Any) -> str:
        return str(error["message"])

    def classify(self, refusal: Refused) -> PermanentError:
        return self.bad_key(refusal) if refusal.status in (401, 403) else refusal

    def _lists(self) -> list[Any]:
        return list(self._api("GET", "lists", params={"per_page": "all"})["results"])

    def _campaigns(self, **filters: str) -> list[Any]:
        return list(self._api("GET", "campaigns", params={"no_body": "true", "per_page": "all", **filters})["results"])

    def _whole(self, listed: Any) -> Any:
        """Fetch the body of a campaign that can still be rewritten. Listings leave it out."""
        return self._api("GET", f"campaigns/{listed['id']}") if listed["status"] == "draft" else listed

    def _copy(self, campaign: Any) -> RemotePost:
        state, note = _judge(campaign["status"], campaign["sent"], campaign["to_send"])
        when = campaign["started_at"] or campaign["send_at"]
        names = ", ".join(each["name"] for each in campaign["lists"] or ())
        return RemotePost(
            str(campaign["id"]),
            state,
            url=f"{self._root}/admin/campaigns/{campaign['id']}",
            note=note,
            article=_held(campaign) if state is RemoteState.DRAFT else None,
            audience=Audience(tuple(sorted(_list_ids(campaign))), f"the subscribers of {names}"),
            published_at=datetime.fromisoformat(when) if when else None,
            results={name: campaign[name] for name in ("sent", "views", "clicks")},
        )

    def _api(self, method: str, path: str, **request: Any) -> Any:
        return self.call_json(method, self._url(path), headers=self._headers, **request)["data"]

    def _url(self, path: str) -> str:
        return f"{self._root}/api/{path}"

    @property
    def _root(self) -> str:
        return str(self.settings["url"]).removesuffix("/api").removesuffix("/admin")

    @property
    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"token {self.settings['user']}:{self.settings['token']}"}


def _judge(status: str, sent: int, to_send: int) -> tuple[RemoteState, str]:
    """Listmonk says "finished" even when every mail failed, so the counts decide."""
    tally = f"{sent:,} of {to_send:,}"
    if status == "draft":
        return RemoteState.DRAFT, ""
    if status == "scheduled":
        return RemoteState.SENDING, "Scheduled in Listmonk."
    if status == "running":
        return RemoteState.SENDING, f"Sent to {tally} so far." if to_send else "Waiting for Listmonk to start sending."
    if status == "paused":
        return (
            RemoteState.STOPPED,
            f"The campaign is paused in Listmonk after {tally} mails. Resume it there, then retry.",
        )
    if status == "cancelled":
        return (
            RemoteState.STOPPED if sent else RemoteState.UNSENT,
            f"The campaign was cancelled in Listmonk after {tally} mails.",
        )
    if not sent and not to_send:
        return RemoteState.UNSENT, "Listmonk finished with 0 sent: the lists have no one who can be mailed."
    if not sent:
        return RemoteState.UNSENT, f"Listmonk finished but sent {tally} mails. Check its SMTP settings and its log."
    if sent < min(to_send * ENOUGH, to_send - 1) or sent * 2 <= to_send:
        return (
            RemoteState.STOPPED,
            f"Listmonk finished but sent only {tally} mails. It is not sent again; see Listmonk's log.",
        )
    return RemoteState.LIVE, f"Sent to {tally}."


def _campaign(article: Article) -> dict[str, Any]:
    """Listmonk runs the subject and both bodies as Go templates, so the post's own braces are disarmed."""
    return {
        "name": article.title[:400],
        "subject": _literal(article.title),
        "lists": _required(article.extras.get("list_ids")),
        "content_type": "html",
        "messenger": "email",
        "body": _tracked(article.body.replace("{", "&#123;").replace("@TrackLink", "&#64;TrackLink"), article),
        "altbody": _literal(str(article.extras["text"]), "Safe "),
        **{name: article.extras[name] for name in ("template_id", "from_email") if name in article.extras},
    }


def _tracked(body: str, article: Article) -> str:
    """Count clicks on the link to the original, when its address is plain enough to sit inside a template."""
    url = article.canonical_url
    if not url.isascii() or set(url) & set("\"'&<>{}\\@` "):
        return body
    # Only the closing link, which has a line to itself: older servers match from the first address on the line.
    before, _, closing = body.rpartition("\n")
    return before + "\n" + closing.replace(f'"{url}"', f'"{url}@TrackLink"')


def _literal(text: str, function: str = "") -> str:
    if "{{" not in text and "@TrackLink" not in text:
        return text
    quoted = json.dumps(text, ensure_ascii=False).replace("{", r"\x7b").replace("@", r"\x40")
    return f"{{{{ {function}{quoted} }}}}"


def _tag(lookup: Lookup) -> str:
    return f"blog-manager-{lookup.key}"


def _chosen(lists: list[Any], list_ids: Any) -> list[Any]:
    by_id = {each["id"]: each for each in lists}
    if lost := set(_required(list_ids)) - by_id.keys():
        raise _no_such_list(min(lost))
    return [by_id[list_id] for list_id in list_ids]


def _held(campaign: Any) -> Article:
    """Turn a campaign back into the article that it would be made from."""
    body = campaign["body"].replace('@TrackLink"', '"').replace("&#64;TrackLink", "@TrackLink").replace("&#123;", "{")
    links = CLOSING_LINK.findall(body)
    extras: dict[str, Value] = {"list_ids": sorted(_list_ids(campaign)), "text": _plain(campaign["altbody"] or "")}
    extras |= {name: campaign[name] for name in ("template_id", "from_email") if campaign.get(name)}
    return Article(_plain(campaign["subject"]), body, unescape(links[-1]) if links else "", extras=extras)


def _plain(template: str) -> str:
    found = LITERAL.fullmatch(template)
    if not found:
        return template
    return str(json.loads(re.sub(r"\\x(7b|40)|\\.", lambda m: chr(int(m[1], 16)) if m[1] else m[0], found[1])))


def _list_ids(campaign: Any) -> set[int]:
    return {each["id"] for each in campaign["lists"] or ()}


def _recipients(mailing_list: Any) -> int:
    counts = mailing_list["subscriber_statuses"] or {}
    return int(counts.get("confirmed", 0) + (counts.get("unconfirmed", 0) if mailing_list["optin"] == "single" else 0))


def _required(list_ids: Any) -> Any:
    if not list_ids:
        raise PermanentError("No Listmonk list is chosen. Choose one in the account's settings.")
    return list_ids


def _no_such_list(list_id: int) -> PermanentError:
    return PermanentError(f"Listmonk has no list {list_id} that this user may send to.")


PLATFORM = Listmonk
