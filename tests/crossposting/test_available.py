"""What the owner may do in each status. No worker runs here."""

from datetime import timedelta

import pytest

from tests.support.repos import post
from webapp.crossposting import actions
from webapp.crossposting.available import available
from webapp.crossposting.params import Send, assign
from webapp.errors import Remedy
from webapp.messaging import transaction
from webapp.models import Crosspost, db, now

TOMORROW = now() + timedelta(days=1)
JOB = {"has_job": True}
TABLE = {
    "devto": [
        ("unsent", {}, "publish draft schedule mark"),
        ("scheduled", JOB | {"send_at": TOMORROW}, "publish move cancel"),
        ("scheduled", {"send_at": TOMORROW, "paused": True}, "publish move cancel resume"),
        ("queued", JOB, "cancel"),
        ("waiting", JOB, "cancel anyway"),
        ("sending", JOB, "cancel"),
        ("confirming", JOB, ""),
        ("draft", {}, "publish draft schedule"),
        ("draft", {"edited": True}, "publish draft schedule overwrite"),
        ("published", {}, ""),
        ("published", {"outdated": True}, "update current dismiss"),
        ("published", {"outdated": True, "edited": True}, "overwrite current dismiss"),
        (
            "published",
            {"outdated": True, "adopted": True, "unmatched_status": "unsent"},
            "overwrite current unmatch dismiss",
        ),
        ("published", {"outdated": True, "error": "No."}, "update retry current dismiss"),
        ("failed", {}, "publish draft schedule retry mark dismiss"),
        ("failed", {"remedy": Remedy.SEND_ANYWAY}, "publish draft schedule retry anyway mark dismiss"),
        (
            "failed",
            {"remedy": Remedy.OVERWRITE, "edited": True},
            "publish draft schedule overwrite current mark dismiss",
        ),
        ("failed", {"released": True}, "publish retry mark dismiss"),
        ("unconfirmed", {"released": True}, "retry again mark dismiss"),
        ("removed", {"released": True}, "again dismiss"),
    ],
    "listmonk": [
        ("unsent", {}, "publish draft schedule test mark"),
        ("scheduled", JOB | {"send_at": TOMORROW}, "publish move cancel approve"),
        ("approval", {}, "publish draft schedule test cancel dismiss"),
        ("published", {}, ""),
    ],
    "medium": [
        ("unsent", {}, "publish schedule mark"),
        ("handoff", {}, "mark cancel dismiss"),
        ("published", {"outdated": True}, "current dismiss"),
    ],
}
WHILE_LOCKED = [
    ("unsent", {}, "mark"),
    ("scheduled", JOB | {"send_at": TOMORROW}, "move cancel"),
    ("published", {"outdated": True, "edited": True}, "dismiss"),
    ("failed", {}, "mark dismiss"),
    ("unconfirmed", {"released": True}, "retry mark dismiss"),
    ("removed", {"released": True}, "dismiss"),
]


def make(desk, status, facts):
    db.session.rollback()
    crosspost = Crosspost.of(desk.post(), desk.account)
    for name, value in (facts | {"status": status}).items():
        setattr(crosspost, name, value)
    if facts.get("has_job"):
        assign(crosspost, Send(crosspost.id, 0), "Send {} to {}", facts.get("send_at"))
    db.session.flush()
    db.session.expire_all()
    return crosspost


def check(desk, rows):
    transaction.commit()
    for status, facts, expected in rows:
        crosspost = make(desk, status, facts)
        assert (status, facts, set(available(crosspost))) == (status, facts, set(expected.split()))
        for action, press in actions.BUTTONS.items():
            if action in expected.split():
                press(make(desk, status, facts))
                crosspost = make(desk, status, facts)
            else:
                with pytest.raises(actions.NotAvailable):
                    press(crosspost)
    db.session.rollback()


@pytest.mark.parametrize("name", TABLE)
def test_each_status_offers_these_actions_and_refuses_the_others(desk, name):
    desk.connect(name)
    check(desk, TABLE[name])


def test_a_locked_post_leaves_only_what_sends_nothing(desk):
    desk.connect("devto")
    desk.write(kiln=post("Kiln", extra="password: mud\n"))
    check(desk, WHILE_LOCKED)
