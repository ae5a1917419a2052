from datetime import UTC, datetime

from webapp.content.portable import Origin
from webapp.platforms.values import Lookup, Original

URL = "https://kiln.example/posts/firing/"
LOOKUP = Lookup("0a1b2c", datetime(2025, 5, 4, tzinfo=UTC), "Firing day", (URL,))


def post(title="Firing day", body="Clay dries slowly.", url=URL, site="https://kiln.example", **more):
    return Original(title, body, Origin(url, site, "content/posts/firing.md", "hugo"), **more)


def send(client, original):
    article = client.compose(original)
    draft = client.draft(article, LOOKUP, None) if "draft" in client.abilities else None
    return client.publish(article, LOOKUP, draft)
