"""Keeping the link to what was shared by hand."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.client import visible
from tests.support.dialog import Dialog, dialog_url
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.messaging import transaction
from webapp.syndication import by_hand

THREAD = "https://news.ycombinator.com/item?id=41"
WARNING = "It is on Hacker News already, so readers there may see it twice."
WORDS = " ".join(f"word{number}" for number in range(60))


def page_of(desk, slug="kiln"):
    return f"/blogs/pots/post?path={desk.path(slug)}"


def paste(desk, client, link):
    return client.submit(f"/posts/{desk.post().id}/hand-shares", {"link": link})


def kept(desk, slug="kiln"):
    return [share.url for share in by_hand.shares_of(desk.post(slug).id)]


def test_each_sites_link_is_kept_once_without_its_tracking(desk, client):
    links = {
        " https://www.linkedin.com/posts/potter_kiln-activity-71-aB?utm_source=share ": "https://www.linkedin.com/posts/potter_kiln-activity-71-aB",
        "https://www.linkedin.com/feed/update/urn:li:activity:72/": "https://www.linkedin.com/feed/update/urn:li:activity:72",
        "x.com/potter/status/17?s=20": "https://x.com/potter/status/17",
        "https://www.threads.com/@pot.ter/post/C9-x?xmt=1": "https://www.threads.com/@pot.ter/post/C9-x",
        "https://old.reddit.com/r/pottery/comments/1ab/kiln/": "https://old.reddit.com/r/pottery/comments/1ab/kiln",
        f"{THREAD}&p=2#41": THREAD,
        "HTTP://lobste.rs/s/abc123/kiln": "https://lobste.rs/s/abc123/kiln",
    }
    for link in [*links, THREAD, "https://twitter.com/i/web/status/17"]:
        assert paste(desk, client, link).status_code == 303, link
    assert kept(desk) == list(links.values())


def test_anything_else_is_refused(desk, client):
    for link in [
        "",
        "done",
        "https://x.com/potter",
        "https://x.com/intent/tweet?text=Kiln",
        "https://x.com.example/potter/status/17",
        "https://pots.example/?x.com/potter/status/17",
        "https://news.ycombinator.com/newest",
        "https://lobste.rs/s/abc/\0",
        "https://lobste.rs/s/abc/" + "a" * 3000,
    ]:
        reply = paste(desk, client, link)
        assert (reply.status_code, "not the link to a post on LinkedIn, X," in reply.text) == (422, True), link
    assert not kept(desk)


def test_a_kept_link_warns_and_can_be_corrected_and_removed(desk, client):
    assert "news.ycombinator.com/submitlink?u=http" in client.get(page_of(desk)).text
    paste(desk, client, THREAD)
    assert WARNING in client.read(page_of(desk))
    assert WARNING in Dialog(client, dialog_url(desk.path("kiln"))).shown

    address = f"/hand-shares/{by_hand.shares_of(desk.post().id)[0].id}"
    assert "not the link to a post on Hacker News" in client.submit(address, {"link": "x.com/a/status/1"}).text
    client.submit(address, {"link": f"{THREAD}2"})
    assert kept(desk) == [f"{THREAD}2"]
    client.submit(f"{address}/remove")
    assert WARNING not in client.read(page_of(desk))
    assert "That link has been removed" in visible(client.submit(f"{address}/remove").text)


def test_each_site_has_one_badge_in_the_list_and_on_home(desk, client):
    for link in (THREAD, f"{THREAD}2", "x.com/potter/status/17"):
        paste(desk, client, link)
    for url in ("/blogs/pots/posts", "/"):
        assert "Hacker News: shared X: shared" in client.read(url)
        assert client.read(url).count(": shared") == 2


def test_the_calendar_has_each_link_on_its_day_until_the_post_is_deleted(desk, client):
    for link, day in ((THREAD, 4), ("x.com/potter/status/17", 9)):
        by_hand.keep(desk.post(), link).kept_at = datetime(2024, 5, day, 12, tzinfo=UTC)
    transaction.commit()
    month = client.read("/calendar?month=2024-05")
    assert "Kiln Published Shared to Hacker News" in month and "Kiln 12:00 · X · Shared" in month
    assert "pots Shared to Hacker News" in client.read("/calendar?day=2024-05-04")
    assert 'href="https://x.com/potter/status/17"' in client.get("/calendar?day=2024-05-09").text
    desk.write(kiln=None)
    assert "Shared" not in client.read("/calendar?month=2024-05")


def test_the_page_that_says_it_is_out_keeps_a_link(desk, client):
    desk.write(kiln=post("Kiln", extra="published: false\n"))
    outcome = Dialog(client, dialog_url(desk.path("kiln"))).confirm(run=False).location
    assert "Share by hand" not in client.read(outcome)
    run_jobs()
    assert "It is out." in client.read(outcome) and "submitlink?u=http" in client.get(outcome).text
    [address] = re.findall(r'action="(/posts/\d+/hand-shares)"', client.get(outcome).text)
    client.submit(address, {"link": THREAD})
    assert "On Hacker News" in client.read(outcome) and WARNING in client.read(outcome)


def test_the_front_matter_warns_too(desk, client):
    desk.write(kiln=post("Kiln", extra=f"hn: {THREAD}\n"))
    assert "On Hacker News says hn in the front matter" in client.read(page_of(desk))
    assert WARNING in client.read(page_of(desk))


def test_what_readers_cannot_see_is_not_offered(desk, client):
    for extra in ("published: false\n", "password: clay\n", "date: 2999-01-01\n"):
        desk.write(kiln=post("Kiln", extra=extra))
        assert "submitlink" not in client.get(page_of(desk)).text + client.get(dialog_url(desk.path("kiln"))).text


def test_a_link_that_is_left_in_the_dialog_is_kept_on_confirming(desk, client):
    desk.connect("mastodon")
    dialog = Dialog(client, dialog_url(desk.path("kiln"))).tick(desk.account)
    dialog.form["link"] = THREAD
    dialog.confirm()
    assert kept(desk) == [THREAD]


@pytest.mark.parametrize("steps", ["at once", "delete, then add", "add, then delete"])
def test_links_follow_a_moved_post(desk, client, steps):
    text = post("Kiln", body=WORDS)
    desk.write(kiln=text)
    paste(desk, client, THREAD)
    add, delete = {desk.path("oven"): text}, {desk.path("kiln"): None}
    for files in {"at once": [add | delete], "delete, then add": [delete, add]}.get(steps, [add, delete]):
        desk.push(files)
    assert kept(desk, "oven") == [THREAD]


@pytest.mark.slow
def test_the_dialog_keeps_a_link_without_closing(desk, server, page):
    page.goto(server.url + page_of(desk))
    page.locator("#post-actions > a[data-dialog]").click()
    dialog = page.locator("#publish-dialog")
    field = dialog.get_by_label("The link to what you shared")
    field.fill("https://news.ycombinator.com/newest")
    field.press("Enter")
    expect(dialog.get_by_role("alert")).to_contain_text("not the link to a post")
    expect(field).to_be_focused()
    field.fill(THREAD)
    field.press("Enter")
    expect(dialog.get_by_role("link", name="On Hacker News")).to_have_attribute("href", THREAD)
    dialog.get_by_role("link", name="Back").click()
    expect(page.locator("#by-hand").get_by_role("link", name="On Hacker News")).to_be_visible()
