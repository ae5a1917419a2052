"""Every form that takes an entry is given a bad one, in Chromium, with and without JavaScript."""

import html
import re
from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.client import walk
from tests.support.images import picture
from tests.support.processes import PASSWORD
from tests.support.repos import post
from webapp.media.survey import survey_later
from webapp.models import now
from webapp.syndication import by_hand

KILN = "path=_posts/2024-05-04-kiln.md"
PAST = "2001-01-01T09:00"
NOT_AN_IMAGE = {"name": "pot.png", "mimeType": "image/png", "buffer": b"Not an image."}


@dataclass
class Case:
    page: str
    entries: dict  # By the field's name: text, an option's value, True to tick, or a file. The first finds the form.
    reason: str  # A pattern.
    button: str = "button:not([type=button], [formaction])"
    within: str = ""
    opener: str = ""  # What to press first. Several are joined by " then ".
    after_ticking: str = ""  # What to press to reach the other fields.


TAGGING = ".bulk-bar summary then .bulk-bar .menu-items [popovertarget=bulk-terms]"
CASES = [
    Case("/blogs/pots/posts", {"post": True, "of": "categories", "to": " "}, "empty", after_ticking=TAGGING),
    Case("/blogs/pots/posts", {"post": True, "to": " "}, r"\w", "button[formaction$=remove]", after_ticking=TAGGING),
    Case("/blogs/pots/tags", {"to": " ", "from": True}, "empty", within="#bulk"),
    Case("/blogs/pots/tags?edit=clay", {"to": " "}, "empty", within="#renaming form"),
    Case("/blogs/pots/replace", {"old": "(kiln", "regex": True}, "not a regular expression"),
    Case("/blogs/pots/keys/form", {"key": "a b", "value": "x", "among": "all"}, "made of letters"),
    Case(
        "/blogs/plain/post?path=posts/a.md",
        {"locale": "French"},
        "code",
        opener="summary[aria-label=More] then [popovertarget=translate]",
    ),
    Case(
        f"/blogs/pots/edit?{KILN}",
        {"new_path": "a.txt", "description": "New"},
        "a.txt",
        "#commit",
        opener="#panel > summary",
    ),
    Case(f"/blogs/pots/delete-post?{KILN}", {"redirect_to": "nowhere"}, "No post is called"),
    Case(f"/blogs/pots/hero?{KILN}", {"alt": "A pot", "image": NOT_AN_IMAGE}, "image"),
    Case(f"/blogs/pots/hero?{KILN}&from=URL", {"url": "ftp://pots.example/a.png", "alt": "A pot"}, "http"),
    Case(f"/blogs/pots/publish?{KILN}&at={PAST}&account={{account}}", {"at": PAST}, "time has passed"),
    Case(
        "/blogs/plain/media", {"folder": "up", "file": NOT_AN_IMAGE}, "pot.png", opener="[popovertarget=upload].primary"
    ),
    Case("/blogs/plain/media?show=no-alt", {"alt": " "}, "Type the alt text"),
    Case("/blogs/plain/media/file?path=posts/pot.png", {"to": "posts/pot.txt"}, "must still end"),
    Case("/add", {"repository": "/nowhere/at/all", "name": "jugs", "token": "secret"}, "nowhere"),
    Case("/blogs/pots/settings", {"permalink": "/:sulg/", "generator": "hugo"}, "sulg"),
    Case("/blogs/pots/settings", {"folder": "../up", "key": "cover"}, r"\w"),
    Case("/blogs/pots/settings", {"organization_id": "ours"}, "Organi", opener="summary:has-text('Dev.to')"),
    Case("/blogs/pots/settings", {"url": "ftp://hooks.example"}, "deploy hook", within="#deploy-hook form"),
    Case("/blogs/pots/settings", {"links_key": "tags", "links_shape": "list"}, "something else"),
    Case(f"/blogs/pots/post?{KILN}", {"link": "done"}, "not the link", within="#by-hand section > form"),
    Case(f"/blogs/pots/post?{KILN}", {"link": "done"}, "on Lobsters", within=".shared form", opener=".shared summary"),
    Case("/blogs/pots/rules", {"delay": "91", "unit": "days", "tags": "clay"}, "90", opener=".rule summary"),
    Case("/settings", {"url": "ftp://alerts.example", "style": "json"}, "http"),
    Case("/settings/webhooks", {"url": "https://hooks.example/a", "secret": "short"}, "random bytes"),
    Case("/settings", {"key": " "}, "key"),
    Case("/connect/listmonk", {"user": "potter", "url": "ftp://news.example", "token": "secret"}, "http"),
    Case(f"/blogs/pots/copy?{KILN}&to=medium", {"url": "done"}, "URL", within="#seen"),
    Case(
        "/blogs/plain/copy?path=posts/a.md&to=devto",
        {"url": "ftp://pots.example/pot.png"},
        "http",
        within="form:has([name=reference])",
        opener="[aria-label=Images] summary",
    ),
    Case("/blogs/pots/schedule?post={post}", {"start": PAST, "zone": "Europe/Paris"}, "time", "[name=confirm]"),
    Case("/calendar?month={month}", {"at": PAST}, "time", opener="[popovertarget^=move]", within=".ask"),
    Case("/calendar?month={month}", {"at": PAST}, "time", within="form[hx-post]"),
    Case("/blogs/pots/digests", {"subject": " ", "tags": "clay"}, "subject", opener=".rule summary"),
    Case("/blogs/pots/digests/{digest}", {"subject": " ", "intro": "Hello"}, "subject"),
    Case("/blogs/pots/digests/{digest}", {"at": PAST}, "time has passed"),
    Case("/calendar", {"title": " "}, "title", opener="[popovertarget=start]", within="#start"),
]
# These offer no entry that can be refused.
NEVER_REFUSED = {"calendar.choose_zone", "crossposts.override", "media.delete", "media.shrink_chosen"}
NEVER_REFUSED |= {"crossposts.send_test", "digests.send_test"}  # The browser itself refuses what is no address.


@pytest.fixture
def filled_in(desk, make_blog):
    """An installation that shows every form. Returns what the cases' URLs need."""
    plain, _ = make_blog({"posts/a.md": post("A", body="![](pot.png)"), "posts/pot.png": picture("PNG")}, "plain")
    survey_later(plain)
    desk.write(glaze=post("Glaze"), slip=post("Slip"))
    by_hand.keep(desk.post(), "https://lobste.rs/s/abc123")
    desk.connect("medium", token="", url="", profile="")
    desk.send()
    desk.connect("listmonk")
    digest = desk.digest()
    desk.connect("devto")
    at = now() + timedelta(days=2)
    desk.ask("glaze", at=at)
    desk.ask("slip", at=at)
    return {"digest": digest.id, "post": desk.post().id, "account": desk.account.id, "month": f"{at:%Y-%m}"}


def press(page, selectors):
    for selector in filter(None, selectors.split(" then ")):
        page.locator(selector).first.click()


def refuse(page, case, scripted):
    """Enter the case's values and send them, then check that they and the reason are on the same page."""
    heading = page.locator("title").text_content()
    press(page, case.opener)
    first = next(iter(case.entries))
    form = page.locator(case.within or f"form[method=post]:has([name={first}])").first
    where = page if case.within == "#bulk" else form  # The tags' boxes are outside their form.
    fields = {name: where.locator(f"[name={name}]:not([type=hidden])").first for name in case.entries}
    fields |= {first: form.locator(f"[name={first}]").first}
    for name, value in sorted(case.entries.items(), key=lambda entry: entry[1] is not True):
        if value is True:
            fields[name].check()
            press(page, case.after_ticking)
        elif isinstance(value, dict):
            fields[name].set_input_files(value)
        elif fields[name].locator("option").count():
            fields[name].select_option(value)
        else:
            fields[name].fill(value)
    button = form.locator(case.button).first
    is_sent_as_it_changes = scripted and (form.get_attribute("hx-trigger") or form.get_attribute("data-summary"))
    if button.count() and not is_sent_as_it_changes:
        button.click()

    reason = page.locator(".notice.bad:visible").filter(has_text=re.compile(case.reason))
    expect(reason.first).to_be_visible()
    assert page.locator("title").text_content() == heading
    for name, value in case.entries.items():
        if value is True:
            expect(fields[name]).to_be_checked()
        elif isinstance(value, dict):
            assert not scripted or value["name"] in fields[name].input_value()
        elif scripted or fields[name].get_attribute("type") != "password":
            expect(fields[name]).to_have_value(value)


@pytest.mark.slow
@pytest.mark.parametrize("scripted", [True, False])
def test_a_bad_value_keeps_its_page_and_all_that_was_entered(app, client, filled_in, request, browser, scripted):
    routes = app.url_map.bind("localhost")
    offered = set()
    for address, text in walk(client).items():
        for tag, inside in re.findall(r'<form([^>]*method="post"[^>]*)>(.*?)</form>', text, re.DOTALL):
            if re.search(r'<(input|select|textarea)(?![^>]*type="(hidden|checkbox)")[^>]* name=', inside):
                action = re.search(r' action="([^"]*)"', tag)
                url = urljoin(address, html.unescape(action[1]) if action else "")
                if action or client.get(address).status_code == 200:  # Otherwise it led to another page.
                    offered.add(routes.match(urlsplit(url).path, "POST")[0])

    server = request.getfixturevalue("server")
    posted = set()
    with browser.new_context(base_url=server.url, java_script_enabled=scripted) as context:
        page = context.new_page()
        page.on("request", lambda sent: sent.method == "POST" and posted.add(urlsplit(sent.url).path))
        page.goto("/login")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url("/")
        for case in CASES:
            print(case)
            page.goto(case.page.format(**filled_in))
            refuse(page, case, scripted)
    if not scripted:  # A script may refuse an entry without sending the form.
        assert offered - {routes.match(path, "POST")[0] for path in posted} <= NEVER_REFUSED
