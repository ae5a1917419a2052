"""Making, approving and reading digests as the owner of `pots` would."""

import html
import re
from datetime import timedelta

from tests.support.jobs import run_jobs
from webapp.digests.rules import make_when_due
from webapp.messaging import transaction
from webapp.models import Crosspost, DigestRule
from webapp.platforms import NAMES, platform

MAILERS = [name for name in NAMES if "mail" in platform(name).abilities]
MONTHLY = {"period": "month", "day_of_month": "1", "at": "09:00", "subject": "Pots, {date}"}


def digests():
    transaction.commit()
    return Crosspost.where(Crosspost.digest_key.is_not(None))


def page_of(digest):
    return f"/blogs/pots/digests/{digest.id}"


def pick(client, desk, *slugs):
    """Choose posts in the list, and make a digest of them."""
    form = {"platform": desk.account.platform, "post": [desk.post(slug).id for slug in slugs]}
    reply = client.submit("/blogs/pots/digests", form)
    assert reply.status_code == 303, reply.text
    run_jobs()
    return Crosspost.get(int(reply.location.rpartition("/")[2]))


def approval_form(page):
    """What the first button of the page that asks about a mail would send."""
    fields = re.findall(r'name="(text|lists|edit|at)" value="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in fields}


def approve(client, digest, *, then_run=True):
    url = f"/digests/{digest.id}/mail"
    reply = client.submit(url, approval_form(client.get(f"{url}?question=1").text))
    assert reply.status_code == 303, reply.text
    if then_run:
        run_jobs()


def turn_on(client, desk, **changes):
    lists = " ".join(map(str, desk.service.settings.get("list_ids", ())))
    return client.submit(f"/blogs/pots/digests/rules/{desk.account.platform}", MONTHLY | {"lists": lists} | changes)


def bring_due():
    """Have the rules find that their time has come."""
    transaction.commit()
    for rule in DigestRule.all():
        rule.due_after -= timedelta(days=32)
    transaction.commit()


def next_month():
    bring_due()
    make_when_due()
    transaction.commit()
    run_jobs()


def bodies(service):
    return [each.get("html") or each["body"] for each in service.delivered]


def mailed(service):
    """The slugs that each mail has, in its order."""
    return [re.findall(r'/([\w-]+)/">Read the post', body) for body in bodies(service)]
