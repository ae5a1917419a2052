"""Scheduling the posts of the blog `pots` from the page."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from webapp.models import Post, db, now

BERLIN = ZoneInfo("Europe/Berlin")
YEAR = now().year + 1
FOREVER = timedelta(days=3000)


def last_sunday(month):
    """When Berlin's clocks change, in March and October."""
    last = datetime(YEAR, month, 31)
    return last - timedelta(days=(last.weekday() + 1) % 7)


def plan(client, account, **changes):
    """Show the dates for all posts. Returns the page, and a function that confirms them."""
    ids = " ".join(map(str, db.session.scalars(select(Post.id))))
    form = {"posts": ids, "account": account.id, "start": f"{YEAR}-07-01T09:00", "zone": "Europe/Berlin", **changes}
    page = client.submit("/blogs/pots/schedule", form).text
    shown = re.search(r'name="confirm" value="(\w+)"', page)
    return page, lambda **more: client.submit("/blogs/pots/schedule", {**form, "confirm": shown[1], **more})
