"""A walk over every page of a busy installation, in which every text is also markup and template syntax."""

import html
import json
import os
import re
from datetime import timedelta
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from tests.standins.server import Reply
from tests.support.client import walk
from tests.support.digests import MONTHLY, page_of
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.automation import rules
from webapp.automation.webhooks import events
from webapp.automation.webhooks.delivering import deliver_later
from webapp.messaging import live, transaction
from webapp.models import Account, Webhook, db, now
from webapp.models.base import Live, Record
from webapp.models.publication import Share
from webapp.models.webhook import EventType
from webapp.publishing import actions

TRICK = '<kiln a="\'">{{ 6*7 }}{% if %}&amp;'
QUOTED = json.dumps(TRICK)
DRAFT = "/blogs/pots/edit?path=_drafts/soon.md"
# What no link leads to: its page, the control that opens it, and what is then seen.
OPENED = [
    (DRAFT, "#go-live", "#publish-dialog #publish-confirm"),
    (DRAFT, "#panel > summary", "#panel aside"),
    (DRAFT, "#flip", "#preview .prose"),
    (DRAFT, ".ready [data-command=image]", "#image-chooser img"),
    ("/", "[data-opens-palette]", "#palette [role=option]"),
]


@pytest.fixture
def busy(desk, client):
    extra = f"description: {QUOTED}\ncategories: [{QUOTED}]\nslug: tricky\nimage: /pot.jpg\n"
    desk.push(
        {
            "pot.jpg": picture(),
            desk.path(TRICK): post(
                QUOTED, f"{QUOTED}, Clay", f"`{TRICK}` [gone]({{% post_url 2001-01-01-gone %}})", extra
            ),
            "_drafts/soon.md": post(json.dumps(f"Soon {TRICK}")),
            desk.path("broken"): post(f"a: {TRICK}", "clay", "Unreadable."),
            f"images/{TRICK}.png": "Not an image.",
            desk.path("later"): post(json.dumps(f"Postponed {TRICK}"), "clay"),
        }
    )
    for name in ("medium", "listmonk", "mastodon", "bluesky"):
        desk.connect(name)
        desk.send(TRICK)
    desk.account = Account.serving(desk.blog, "listmonk")
    digest = desk.digest(TRICK)
    client.submit(page_of(digest), {"subject": TRICK, "intro": TRICK, "post": digest.digest.post_ids})
    client.submit("/blogs/pots/digests/rules/listmonk", MONTHLY | {"subject": TRICK, "intro": TRICK, "tags": TRICK})
    devto = desk.connect("devto")
    desk.send()
    devto.fail(Reply(422, {"error": TRICK, "status": 422}), on="POST")
    desk.send(TRICK)
    desk.ask("later", at=now() + timedelta(hours=2))
    actions.ask(desk.blog, "_drafts/soon.md", at=now() + timedelta(days=2), shares=[Share(desk.account.id)])
    transaction.commit(rules.turn_on(desk.blog, desk.account, rules.RuleOptions([TRICK], "", 0, False)))
    client.submit("/blogs/pots/tags/rename", {"from": "clay", "to": f"{TRICK} 2"})
    client.submit("/blogs/pots/tags/rename", {"from": "Clay", "to": f"{TRICK} 3", "step": "gather"})
    client.submit("/settings/webhooks", {"url": f"{desk.site.url}/nowhere", "event": "post.published"})
    deliver_later(Webhook.all()[0], events.of_post(EventType.PUBLISHED, desk.post(TRICK)))
    client.get("/blogs/pots/checks")
    client.get("/blogs/pots/media")
    run_jobs()
    return desk


def test_markup_and_template_syntax_stay_text_on_every_page(busy, client):
    pages = walk(client)
    for step in ("rename", "delete"):
        pages[step] = client.submit(f"/blogs/pots/tags/{step}", {"from": TRICK, "to": "x", "step": "preview"}).text
    for address, page in pages.items():
        assert "<kiln" not in page, address
        assert "&gt;42" not in page, address
    showing = {urlsplit(address).path for address, page in pages.items() if TRICK in html.unescape(page)}
    blog_pages = ("posts", "post", "tags", "edit", "hero", "copy", "copies", "rules", "checks", "history", "media")
    assert showing >= {
        "/",
        "/activity",
        "/settings/webhooks",
        "rename",
        *(f"/blogs/pots/{name}" for name in blog_pages),
    }
    assert f"{TRICK}" in client.read("/blogs/pots/copy", path=busy.path(TRICK), to="devto")


def test_every_live_record_renders_its_own_partial(busy, app):
    models = [mapper.class_ for mapper in Record.registry.mappers if issubclass(mapper.class_, Live)]
    for model in models:
        records = db.session.scalars(select(model)).all()
        assert records, model
        for record in records:
            with app.test_request_context():
                message = live.fragment(f"{model.__name__} {record.id}")
            assert f'data-topics="{" ".join(record.topics)}"' in message
            if model.partial:  # The others need a view's data, so pages reload them by their topics.
                assert f'hx-target="#{record.dom_id}"' in message
                assert f' id="{record.dom_id}"' in message
            assert "<kiln" not in message


@pytest.mark.sqlite
@pytest.mark.parametrize(("scheme", "width"), [("light", 1400), ("dark", 380)])
@pytest.mark.slow
def test_every_kind_of_page_is_accessible_fits_and_logs_nothing(busy, client, request, scheme, width):
    axe = Path(
        os.environ.get("BLOG_MANAGER_TEST_AXE") or pytest.skip("BLOG_MANAGER_TEST_AXE names no file.")
    ).read_text()
    kinds = {}
    for address, text in walk(client).items():
        parts = urlsplit(address)
        query = parse_qs(parts.query)
        if "<main" in text:
            kinds[re.sub(r"\d+", "", parts.path), *sorted(query), *query.get("to", ())] = address
    page, faults = request.getfixturevalue("page"), []
    page.on("console", lambda line: line.type in ("error", "warning") and faults.append((page.url, line.text)))
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 900})

    def check(what):
        page.evaluate(axe)
        found = page.evaluate("axe.run({iframes: false, preload: false, resultTypes: ['violations']})")
        for fault in found["violations"]:
            if fault["impact"] in ("serious", "critical"):
                faults.append((what, fault["id"], fault["nodes"][0]["html"]))
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((what, "is wider than the window"))

    for address in kinds.values():
        page.goto(address)
        check(address)
    for address, control, opened in OPENED:
        page.goto(address)
        page.locator(control).filter(visible=True).click()
        expect(page.locator(opened).first).to_be_visible()
        check(opened)
    blog_pages = ("posts", "post", "edit", "history", "publish", "delete-post", "tags", "checks", "rules", "settings")
    assert {kind[0] for kind in kinds} >= {"/", "/calendar", *(f"/blogs/pots/{name}" for name in blog_pages)}
    assert faults == []
