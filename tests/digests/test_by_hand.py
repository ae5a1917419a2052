import re
from datetime import timedelta
from html import unescape

import pytest

from tests.support.client import visible
from tests.support.digests import MAILERS, approve, bodies, digests, mailed, page_of, pick
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import post
from tests.support.scheduling import FOREVER, YEAR
from webapp.models import Job, db, now

HIDING = {"draft": "published: false\n", "locked": "password: x\n", "unlisted": "hidden: true\n"}


@pytest.fixture
def service(desk):
    desk.write(glaze=post("Glaze", extra="description: All about glaze.\n"))
    return desk.connect("listmonk")


@pytest.mark.parametrize("platform", MAILERS)
def test_a_digest_is_edited_tested_approved_and_mailed_once(desk, client, platform):
    desk.write(glaze=post("Glaze", extra="description: All about glaze.\n"), slip=post("Slip"))
    service = desk.connect(platform)
    assert "Make a digest for" in client.read("/blogs/pots/posts")
    digest = pick(client, desk, "kiln", "glaze", "slip")
    kept = [desk.post("kiln").id, desk.post("glaze").id]
    client.submit(page_of(digest), {"subject": "Spring news", "intro": "Hello, *potters*.", "post": kept})
    client.submit(f"{page_of(digest)}/test", {"address": "reader@example.com"})
    run_jobs()
    assert (len(service.tests), service.delivered) == (1, [])

    approve(client, digest)
    [body] = bodies(service)
    assert visible(body).removeprefix("Spring news ") == (
        "Hello, potters . Glaze All about glaze. Read the post Kiln Some words. Read the post"
    )
    assert "Mailed" in client.read(page_of(digest))
    assert "Spring news" in client.read("/blogs/pots/digests") + client.read("/blogs/pots/copies")
    assert pick(client, desk, "slip", "glaze", "kiln") is digest
    assert client.submit(page_of(digest), {"subject": "Other", "post": kept}).status_code == 422


@pytest.mark.parametrize("platform", MAILERS)
def test_what_a_post_says_stays_text(desk, client, platform):
    words = "{{ .Subscriber.Email }} {% raw %} {{< x >}} <b>a</b> *b* $c$ $$d$$ %%e%% [[f]] &amp; \\(g\\)"
    desk.write(odd=post(f"'{words}'", extra=f"description: '{words}'\n"))
    service = desk.connect(platform)
    approve(client, pick(client, desk, "odd"))
    assert unescape(re.sub("<[^>]*>", "", bodies(service)[0])).count(words) == 2


def test_a_summary_is_the_opening_that_readers_see(desk, client, service):
    opening = "<!-- Never this. -->\n\n# Heading\n\n*A caption*\n\nThe **real** [start](/a/). " + "More words. " * 50
    desk.write(slip=post("Slip", body=opening), kanji=post("Kanji", body="窯" * 400))
    shown = visible(client.get(f"{page_of(pick(client, desk, 'slip', 'kanji'))}/body").text)
    assert "Slip The real start. More words." in shown
    assert (shown.count("…"), shown.count("窯"), "Never" in shown) == (2, 300, False)


@pytest.mark.parametrize("line", HIDING.values(), ids=HIDING)
def test_a_hidden_post_is_left_out_with_the_reason(desk, client, service, line):
    desk.write(secret=post("Secret", extra=line))
    alone = client.submit("/blogs/pots/digests", {"platform": "listmonk", "post": desk.post("secret").id})
    assert (alone.status_code, digests()) == (422, [])
    digest = pick(client, desk, "kiln", "secret")
    assert "“Secret” is left out. The post is" in client.read(page_of(digest))
    approve(client, digest)
    assert mailed(service) == [["kiln"]]
    assert "“Secret” was left out." in client.read(page_of(digest))


def test_a_post_that_readers_have_had_is_pointed_out_before_the_approval(desk, client, service):
    approve(client, pick(client, desk, "kiln"))
    again = pick(client, desk, "kiln", "glaze")
    assert "Readers have had “Kiln” in another digest." in client.read(f"/digests/{again.id}/mail")


@pytest.mark.parametrize(
    "text", [*(post("Glaze", extra=line) for line in HIDING.values()), None], ids=[*HIDING, "gone"]
)
@pytest.mark.slow
def test_a_post_hidden_after_the_approval_needs_another_and_is_not_mailed(desk, client, service, text):
    digest = pick(client, desk, "kiln", "glaze")
    client.submit(f"{page_of(digest)}/schedule", {"at": f"{YEAR}-07-01T09:00"})
    approve(client, digest)
    assert "New on pots" in client.read("/calendar", month=f"{YEAR}-07")
    desk.write(glaze=text)
    assert "The text has changed since you approved" in client.read("/")
    run_jobs(FOREVER)
    assert (digest.status, service.delivered) == ("approval", [])
    approve(client, digest)
    assert mailed(service) == [["kiln"]]


def test_a_post_locked_while_the_draft_is_written_is_not_mailed(desk, client, service):
    digest, engine, key = pick(client, desk, "kiln", "glaze"), db.engine, desk.post("glaze").id

    def lock():
        with engine.begin() as connection:
            connection.exec_driver_sql(f"UPDATE posts SET draft = true WHERE id = {key}")

    service.fail(lock, on="^POST")
    approve(client, digest)
    assert (digest.status, service.delivered) == ("approval", [])


def test_an_edited_campaign_that_has_a_withdrawn_post_can_only_be_overwritten(desk, client, service):
    digest = pick(client, desk, "kiln", "glaze")
    client.submit(f"{page_of(digest)}/test", {"address": "reader@example.com"})
    run_jobs()
    service.copies[0]["body"] += "<p>By the way.</p>"
    desk.write(glaze=post("Glaze", extra=HIDING["locked"]))
    approve(client, digest)
    assert client.submit(f"/copies/{digest.id}/current").status_code == 422
    assert service.delivered == []
    client.submit(f"/copies/{digest.id}/overwrite")
    run_jobs()
    assert mailed(service) == [["kiln"]]


def test_a_digest_that_has_lost_every_post_fails_in_sight(desk, client, service):
    digest = pick(client, desk, "glaze")
    client.submit(f"{page_of(digest)}/schedule", {"at": f"{now() + timedelta(days=2):%Y-%m-%dT%H:%M}"})
    approve(client, digest)
    desk.write(glaze=None)
    run_jobs(FOREVER)
    assert "None of the digest's posts can be mailed" in client.read("/")
    assert service.copies == []
    client.submit(f"{page_of(digest)}/discard")
    assert (digests(), "Needs attention" in client.read("/")) == ([], False)


def test_it_waits_until_the_site_has_every_post(desk, client, service):
    desk.site.files["/glaze/"] = "<html><title>Something else</title></html>"
    digest = pick(client, desk, "kiln", "glaze")
    approve(client, digest, then_run=False)
    run_jobs(within=timedelta(0))
    assert (digest.status, desk.url("glaze") in digest.note, service.copies) == ("waiting", True, [])
    client.submit(f"/copies/{digest.id}/anyway")
    run_jobs()
    assert mailed(service) == [["glaze", "kiln"]]


def test_a_hero_is_mailed_only_from_where_it_loads(desk, client, service):
    desk.site.files["/img/pot.png"] = picture("PNG")
    desk.write(pot=post("Pot", extra="image: /img/pot.png\n"), jug=post("Jug", extra="image: /img/jug.png\n"))
    digest = pick(client, desk, "pot", "jug")
    assert "“Jug” goes without its hero" in client.read(page_of(digest))
    approve(client, digest)
    [body] = bodies(service)
    assert (f'src="{desk.site.url}/img/pot.png"' in body, body.count("<img")) == (True, 1)


def test_discarding_takes_the_draft_off_the_platform(desk, client, service):
    digest = pick(client, desk, "kiln")
    page = page_of(digest)
    client.submit(f"{page}/test", {"address": "reader@example.com"})
    run_jobs()
    client.submit(f"{page}/discard")
    run_jobs()
    assert (digests(), service.copies, client.get(page).status_code) == ([], [], 404)
    assert db.session.query(Job).filter(Job.state == "failed").count() == 0


def test_a_digest_does_not_stand_in_the_way_of_the_post_itself(desk, client, service):
    desk.write(slip=post("Slip", body=" ".join(f"word{number}" for number in range(35))))
    approve(client, pick(client, desk, "slip"))
    assert (desk.send("slip").status, len(service.delivered)) == ("published", 2)


@pytest.mark.parametrize(("platform", "needs_subscriber"), [("listmonk", True), ("buttondown", False)])
def test_its_page_says_each_thing_once_and_only_if_it_holds(desk, client, platform, needs_subscriber):
    desk.connect(platform)
    digest = pick(client, desk, "kiln")
    client.submit(page_of(digest), {"subject": "News", "intro": "Dear {{ name }}", "post": [desk.post().id]})
    client.submit(f"{page_of(digest)}/test", {"address": "reader@example.com"})
    run_jobs()
    shown = client.read(page_of(digest))
    assert ("must be a subscriber's address" in shown) is needs_subscriber
    assert shown.count("looks like template syntax") == 1
    assert [part.count("A test was sent") for part in shown.split("History")] == [1, 1]


def test_activity_does_not_offer_to_review_a_discarded_digest(desk, client, service):
    digest = pick(client, desk, "kiln")
    client.submit(f"{page_of(digest)}/schedule", {"at": f"{YEAR}-01-05T09:00"})
    client.submit(f"/copies/{digest.id}/cancel")
    run_jobs()
    assert "Review" in client.read("/activity")
    client.submit(f"{page_of(digest)}/discard")
    assert (digests(), "Review" in client.read("/activity")) == ([], False)
