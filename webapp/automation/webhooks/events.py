"""What each event says."""

from dataclasses import dataclass, field

from webapp.crossposting.public import canonical_url
from webapp.models import Blog, Crosspost, Post
from webapp.models.webhook import EventType
from webapp.wording import CONTROL

# These keep a body under the 20 KB that the standard advises, and leave a chat message room for its link.
MAX_TITLE, MAX_DESCRIPTION, MAX_TAGS, MAX_TAG = 250, 1000, 30, 80

LABELS = {
    EventType.PUBLISHED: "A post goes live",
    EventType.UPDATED: "A post's title or text is updated",
    EventType.CROSSPOSTED: "A post is cross-posted",
}


@dataclass(frozen=True)
class Event:
    type: EventType
    text: str  # One line, for people.
    link: str = ""
    data: dict[str, object] = field(default_factory=dict)
    blog: Blog | None = None
    post_id: int | None = None


def of_post(kind: EventType, post: Post) -> Event:
    opening = "New post" if kind is EventType.PUBLISHED else "Updated"
    return Event(kind, f"{opening}: {_line(post.title)}", canonical_url(post), _facts(post), post.blog, post.id)


def of_crosspost(crosspost: Crosspost, post: Post) -> Event:
    account = crosspost.account
    data = _facts(post) | {"crosspost": {"platform": account.platform, "url": crosspost.url or None}}
    text, link = f"Shared on {account.label}: {_line(post.title)}", crosspost.url or canonical_url(post)
    return Event(EventType.CROSSPOSTED, text, link, data, post.blog, post.id)


def test() -> Event:
    """Return an event with the fields of a real one, for building a workflow on."""
    post = {
        "id": 0,
        "title": "A test",
        "url": "https://example.com/a-test/",
        "path": "posts/a-test.md",
        "description": "",
        "date": None,
        "tags": [],
        "locale": "",
    }
    text = "This is a test from blog-manager. News of your posts will arrive here."
    return Event(EventType.TEST, text, data={"blog": "test", "post": post})


def _facts(post: Post) -> dict[str, object]:
    return {
        "blog": post.blog.name,
        "post": {
            "id": post.id,
            "title": _line(post.title),
            "url": canonical_url(post),
            "path": post.path,
            "description": _line(post.description, MAX_DESCRIPTION),
            "date": post.day and post.day.isoformat(),
            "tags": [_line(tag, MAX_TAG) for tag in post.tags[:MAX_TAGS]],
            "locale": post.locale,
        },
    }


def _line(text: str, limit: int = MAX_TITLE) -> str:
    line = " ".join(CONTROL.sub(" ", text).split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"
