"""What the owner of a blog knows without asking the app: which post is which, and what they have said yes to."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from itertools import filterfalse
from typing import NamedTuple

from tests.standins.medium import Medium
from tests.standins.site import Site
from tests.support.blogs import prose
from tests.support.repos import post
from webapp.models import now

MAIL = "listmonk"  # The one with lists.
MAILS = (MAIL, "buttondown")
UPDATED = ("devto", "hashnode")
DRAFT = "published: false"
LOCK = "password: hunter2"
SECRET = "notforreaders"  # In a post's text for as long as it is a draft or locked.
YES_LASTS = timedelta(hours=12, minutes=1)
NEVER = datetime.fromisoformat("9000-01-01T00:00Z")


@dataclass(eq=False)
class Writing:
    """One post, whatever it is called and wherever it is."""

    number: int
    title: str
    slug: str
    day: str
    edition: int = 0
    hidden_by: str = ""  # A line of front matter.
    is_deleted: bool = False
    is_finished: bool = False  # Though it may be hidden, its text is meant for readers as it is.
    hidden_from: datetime = NEVER  # When the app has to know that it is not for readers.
    links: tuple = ()  # Those that the app has written, which the owner's next edition keeps.

    @property
    def path(self):
        return f"_posts/{self.day}-{self.slug}.md"

    @property
    def is_public(self):
        return not (self.hidden_by or self.is_deleted)

    @property
    def text(self):
        secret = SECRET if self.hidden_by and not self.is_finished else ""
        body = f"{prose(self.number)}\n\nedition{self.edition}x {secret}"
        lines = (self.hidden_by, self.links and f"syndication: [{', '.join(self.links)}]")
        return post(self.title, "clay", body, "".join(f"{line}\n" for line in lines if line))


def title_numbered(number):
    """Return a title that shares no word with any other, and that `wording` can find in any text."""
    return f"Title{number}x {prose(f'title {number}', 2)}"


def wording(text):
    """Return what tells one version of a post from another: its title, its edition and any edit on the platform."""
    return frozenset(re.findall(r"(?:Title|edition|aside)\d+x", text))


class Sighting(NamedTuple):
    """Something on a platform."""

    id: str
    text: str
    is_out: bool  # Readers have it.
    url: str
    lists: frozenset = frozenset()

    def __repr__(self):
        return f"<{self.id}: {'out' if self.is_out else 'draft'} {sorted(wording(self.text) | self.lists)}>"


def is_digest(copy):
    return any("-digest-" in tag for tag in copy.get("tags") or ())


def sightings(platform, service):
    found = []
    for each in filterfalse(is_digest, service.copies):
        if platform == "devto":
            text, url = f"{each['title']} {each['body_markdown']}", f"{service.url}/potter/{each['slug']}"
            found.append(Sighting(str(each["id"]), text, each["published"], url))
        elif platform == "hashnode":
            text = f"{each['title']} {each['content']['markdown']}"
            found.append(Sighting(each["id"], text, "url" in each, each.get("url", "")))
        elif platform == "buttondown":
            text = f"{each['subject']} {each['body']}"
            found.append(Sighting(each["id"], text, each["status"] != "draft", each["absolute_url"]))
        elif platform == "mastodon":
            found.append(Sighting(each["id"], each["text"], True, each["url"]))
        elif platform == MAIL:
            text, url = f"{each['subject']} {each['body']}", f"{service.url}/admin/campaigns/{each['id']}"
            lists = frozenset(chosen["name"] for chosen in each["lists"])
            found.append(Sighting(str(each["id"]), text, each["status"] != "draft", url, lists))
        elif each["publishStatus"] == "public":
            found.append(Sighting(each["id"], f"{each['title']} {each['content']}", True, each["url"]))
    return found


class LaggingMedium(Medium):
    """Its feed shows a story some minutes after it is published."""

    def __init__(self):
        super().__init__()
        self.feed_lags = False

    @property
    def delivered(self):
        return [story for story in super().delivered if story["date"] < now() - timedelta(minutes=10)]


class DeployedSite(Site):
    """It has the blog's posts as soon as the app does, unless its deploys are held."""

    def __init__(self):
        super().__init__()
        self.held = None  # The pages of the last deploy, by path.
        self.first_shown = {}  # When it first gave anyone a post, by the mark in its title.

    def hold(self, paths):
        if self.held is None:
            self.held = {path: Site._post_at(self, path) for path in paths}

    def deploy(self):
        self.held = None

    def _post_at(self, path):
        found = super()._post_at(path) if self.held is None else self.held.get(path)
        for mark in wording(found or ""):
            self.first_shown.setdefault(mark, now())
        return found


class Change(Enum):
    """What a commit does to a post."""

    PUBLISH = auto()
    UNPUBLISH = auto()
    MOVE = auto()


@dataclass
class Order:
    """The owner's leave for one commit. An Undo's has no `change`, as it may make any."""

    number: int
    change: Change | None
    at: datetime
    yeses: list = field(default_factory=list)
    is_done: bool = False

    def covers(self, writing, change):
        return not self.is_done and self.number == writing.number and self.change in (None, change) and self.at <= now()


@dataclass(eq=False)
class Yes:
    """The owner's leave to send. A part that is None is left open, and only a mail has `lists`."""

    platform: str
    start: datetime
    end: datetime = NEVER
    number: int | None = None  # The post's. A rule's yes has none.
    text: frozenset | None = None
    lists: frozenset | None = None
    but_not: set = field(default_factory=set)  # The posts that a rule has no business with.
    delay: timedelta = timedelta(0)  # From when the post is live.

    def covers(self, platform, writing, sighting, live_from):
        return (
            platform == self.platform
            and max(self.start, live_from) + self.delay <= now() <= self.end
            and self.number in (None, writing.number)
            and writing.number not in self.but_not
            and self.text in (None, wording(sighting.text))
            and (platform not in MAILS or self.lists is not None)
            and (platform != MAIL or self.lists == sighting.lists)
        )
