"""Medium's closed API, and the feed of an author's latest stories."""

from datetime import UTC, datetime
from email.utils import format_datetime
from html import escape

from tests.standins.server import Reply, StandIn, route


def refuse(status, message, code=-1):
    return Reply(status, {"errors": [{"message": message, "code": code}]})


class Medium(StandIn):
    def __init__(self):
        super().__init__()
        self.token = "medium-token-55d0"
        self.stories = []
        self.role = "editor"
        self.feed_lags = True  # so that nothing can lean on it

    @property
    def settings(self):
        return {"token": self.token, "url": self.url, "profile": f"{self.url}/@potter"}

    @property
    def copies(self):
        return self.stories

    @property
    def delivered(self):
        return [story for story in self.stories if story["publishStatus"] == "public"]

    def revoke(self):
        self.token += "x"

    def add(self, title, content="", **fields):
        number = f"{len(self.stories) + 0xA1B2C3:x}"
        story = {"id": number, "url": f"{self.url}/@potter/story-{number}", "publishStatus": "public"}
        self.stories.append(story | {"title": title, "date": datetime.now(UTC), "content": content, **fields})
        return self.stories[-1]

    def admit(self, call):
        if call.path.startswith("/v1/") and call.headers.get("Authorization") != f"Bearer {self.token}":
            raise refuse(401, "Token was invalid.", 6003)

    @route("GET", "/v1/me")
    def me(self, call):
        return {"data": {"id": "a1", "username": "potter", "name": "Potter", "url": f"{self.url}/@potter"}}

    @route("GET", r"/v1/publications/(\w+)/contributors")
    def contributors(self, call, publication):
        return {"data": [{"publicationId": publication, "userId": "a1", "role": self.role}]}

    @route("POST", r"/v1/(users|publications)/(\w+)/posts")
    def create(self, call, kind, owner):
        fields = call.json
        if (kind == "users" and owner != "a1") or (kind == "publications" and self.role != "editor"):
            return refuse(403, "User does not have permission.")
        if not (fields.get("title") and fields.get("content") and fields.get("contentFormat") in ("html", "markdown")):
            return refuse(400, "A required field is missing.")
        story = self.add(**fields | {"tags": [tag for tag in fields.get("tags", [])[:3] if len(tag) <= 25]})
        return Reply(201, {"data": {name: value for name, value in story.items() if name not in ("content", "date")}})

    @route("GET", "/feed/@potter")
    def feed(self, call):
        items = "".join(
            f"<item><title><![CDATA[{story['title']}]]></title><link>{story['url']}?source=rss-a1</link>"
            f"<guid>https://medium.com/p/{story['id']}</guid><pubDate>{format_datetime(story['date'])}</pubDate>"
            f"<content:encoded>{escape(story['content'])}</content:encoded></item>"
            for story in ([] if self.feed_lags else self.delivered[::-1][:10])
        )
        return f'<rss xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel>{items}</channel></rss>'


STANDIN = Medium
