"""Medium: by hand, or through its closed API for those who hold an old token or run a bridge."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cached_property
from html import escape, unescape
from typing import Any, Generic
from urllib.parse import urlsplit
from xml.etree import ElementTree

from msgspec import Struct

from webapp.errors import AuthError, Failure, PermanentError, TransientError
from webapp.platforms.base import Ability, HandOff, Platform, Shape
from webapp.platforms.fields import Field, checked_url
from webapp.platforms.signs import Signs
from webapp.platforms.values import (
    AccountInfo,
    Article,
    Findings,
    Lookup,
    Original,
    RemotePost,
    RemoteState,
    Value,
    title_key,
)

API = "https://api.medium.com"
MAX_TITLE, MAX_TAGS, MAX_TAG = 100, 3, 25
FEED_LENGTH = 10
CLOCK_SLACK = timedelta(minutes=1)
# Medium's importer ends a story with these words, and so do we. Any other link may be to a different post.
CREDIT = re.compile(r'Originally published at\s*(?:</?em>\s*)*<a href="([^"]+)"')


class MediumReply(Struct, Generic[Shape]):
    data: Shape


class MediumUser(Struct):
    id: str
    username: str
    url: str = ""


class Contributor(Struct):
    userId: str
    role: str


class Story(Struct):
    id: str
    url: str
    publishStatus: str = "public"


class Medium(Platform):
    label = "Medium"
    summary = (
        "Medium issues no new API tokens, so you import each post with guidance. An old token still posts for you."
    )
    fields = (
        Field("profile", "Profile", help="@name, or your profile's URL. Its feed confirms your stories."),
        Field("token", "Integration token", "secret", "Only if you already hold one, or your bridge asks for it."),
        Field("url", "Bridge URL", "url", "Only for a service of your own that speaks Medium's API."),
        Field("publication_id", "Publication id", help="With a token: post to this publication.", scope="any"),
    )
    abilities = frozenset({Ability.MIRROR})
    body_format = "html"
    longest_title = MAX_TITLE
    uses = ("title", "tags")
    # A publication may have a domain of its own, where only the id at the end tells.
    signs = Signs(
        "medium",
        r"(?:[\w-]+\.)?medium\.com",
        r"(?:{host}/[^?#]*[-/]|[^/]+/[^/?#]*-(?=[\da-f]{12})(?=\d*[a-f]))(?P<id>[\da-f]{8,12})|link\.medium\.com/\w+",
        r"[\da-f]{8,12}",
    )

    @property
    def hand_off(self) -> HandOff | None:
        if self.text("token") or self.text("url"):
            return None
        why = "Medium issues no new API tokens, so this step is yours."
        return HandOff(why, "https://medium.com/p/import", "https://medium.com/new-story")

    def compose(self, post: Original) -> Article:
        from webapp.content.portable import for_medium

        converted, url = for_medium(post.body, post.origin), post.url
        warnings = list(converted.warnings)
        tags = [tag for tag in post.tags if len(tag) <= MAX_TAG][:MAX_TAGS]
        if dropped := [tag for tag in post.tags if tag not in tags]:
            warnings.append(
                f"Medium takes {MAX_TAGS} tags of up to {MAX_TAG} characters. Dropped: {', '.join(dropped)}."
            )
        if len(post.title) > MAX_TITLE:
            warnings.append(f"Medium lists a title of over {MAX_TITLE} characters under one of its own making.")
        cover = "" if escape(post.cover) in converted.body else post.cover
        body = "".join(
            [
                f"<h1>{escape(post.title)}</h1>\n",  # the title field is used for listings only
                f'<figure><img src="{escape(cover)}" alt=""></figure>\n' if cover else "",
                converted.body,
                "\n<p><em>Originally published at ",
                f'<a href="{escape(url)}">{escape(urlsplit(url).netloc)}</a>.</em></p>',
            ]
        )
        return Article(post.title, body, url, tags, cover=cover, warnings=warnings)

    def check(self) -> AccountInfo:
        if self.text("profile"):
            self.existing()
        if self.hand_off:
            return AccountInfo(self.text("profile").rstrip("/").rpartition("/")[2] or "yourself")
        me = self._api(MediumReply[MediumUser], "GET", "me").data
        if publication := self.text("publication_id"):
            people = self._api(MediumReply[list[Contributor]], "GET", f"publications/{publication}/contributors").data
            if not any(each.userId == me.id and each.role == "editor" for each in people):
                raise AuthError("Only an editor of a Medium publication can publish to it by API.")
        facts: dict[str, Value] = {"author_id": me.id, "author_url": me.url}
        return AccountInfo("@" + me.username, facts)

    def search(self, lookup: Lookup) -> Findings:
        try:
            latest = self.latest()
        except Failure:
            return Findings(unseen_before=datetime.now(UTC))
        matches = (story for story in latest.others if story.id not in lookup.rejected and _is_for(story, lookup))
        return replace(latest, match=next(matches, None))

    def latest(self) -> Findings:
        stories = self._stories
        if stories is None:
            return Findings(unseen_before=datetime.now(UTC))
        dates = [story.published_at or datetime.now(UTC) for story in stories]
        return Findings(others=stories, unseen_before=min(dates) if len(stories) >= FEED_LENGTH else None)

    def existing(self) -> list[RemotePost]:
        return self._stories or []

    @cached_property
    def _stories(self) -> list[RemotePost] | None:
        """Read the feed, or return None if it is not known where that is."""
        profile = self.text("profile") or self.text("author_url")
        if not profile:
            return None
        typed_url = _feed_url(profile) if self.text("profile") else self.text("url")
        reply = self.call("GET", _feed_url(profile), public_only=True, typed_url=typed_url)
        try:
            feed = ElementTree.fromstring(reply.content)
        except ElementTree.ParseError:
            feed = None
        if feed is None or feed.tag != "rss":
            raise TransientError("Medium's answer for that profile is not a feed.")
        return [_remote_post(item) for item in feed.iter("item")]

    def publish(self, article: Article, lookup: Lookup, draft: RemotePost | None) -> RemotePost:
        publication = self.text("publication_id")
        owner = f"publications/{publication}" if publication else f"users/{self.text('author_id')}"
        story = {
            "title": article.title,
            "contentFormat": "html",
            "content": article.body,
            "tags": article.tags,
            "canonicalUrl": article.canonical_url,
            "publishStatus": "public",
        }
        # Medium copies every image before it answers.
        made = self._api(MediumReply[Story], "POST", f"{owner}/posts", json=story, patience=3).data
        if made.publishStatus == "draft":
            note = "Medium kept the story as a draft. Publish it there."
            return RemotePost(made.id, RemoteState.STOPPED, made.url, note)
        return RemotePost(made.id, RemoteState.LIVE, made.url)

    def reason(self, error: Any) -> str:
        return " ".join(each["message"] for each in error["errors"])

    def _api(self, shape: type[Shape], method: str, path: str, **request: Any) -> Shape:
        headers = {"Accept": "application/json", "Accept-Charset": "utf-8"}
        if self.text("token"):
            headers["Authorization"] = f"Bearer {self.text('token')}"
        root = (self.text("url") or API).removesuffix("/v1")
        return self.fetch(shape, method, f"{root}/v1/{path}", headers=headers, **request)


def _remote_post(item: ElementTree.Element) -> RemotePost:
    body = item.findtext("{http://purl.org/rss/1.0/modules/content/}encoded", "")  # Members-only stories have none.
    credit = CREDIT.search(body)
    date = item.findtext("pubDate")
    return RemotePost(
        item.findtext("guid", "").rpartition("/")[2],
        RemoteState.LIVE,
        url=item.findtext("link", "").partition("?")[0],
        article=Article(item.findtext("title", ""), body, unescape(credit[1]) if credit else ""),
        published_at=parsedate_to_datetime(date).astimezone(UTC) if date else None,
    )


def _is_for(story: RemotePost, lookup: Lookup) -> bool:
    assert story.article
    if story.id == lookup.remote_id:
        return True
    if story.article.canonical_url:
        return lookup.is_for(story.article.canonical_url)
    # A title alone is enough only for a story that has appeared since the send began.
    is_new = story.published_at is not None and story.published_at >= lookup.started - CLOCK_SLACK
    return is_new and title_key(story.article.title) == title_key(lookup.title)


def _feed_url(profile: str) -> str:
    if "/" not in profile and (profile.startswith("@") or not profile.endswith(".medium.com")):
        if len(profile.split()) > 1:
            raise PermanentError("Profile must be your Medium @name, which has no spaces, or your profile's URL.")
        return f"https://medium.com/feed/@{profile.removeprefix('@')}"
    parts = urlsplit(checked_url(profile, "Profile"))
    name = (parts.path + "/").removeprefix("/feed/").strip("/")
    return f"{parts.scheme}://{parts.netloc}/feed/{name}".rstrip("/")


PLATFORM = Medium
