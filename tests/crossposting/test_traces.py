"""What a post's front matter says of its copies stops a second send, though the data folder knows of none."""

import pytest

from tests.support.dialog import Dialog, dialog_url
from tests.support.editor import Tab
from tests.support.repos import post
from tests.support.writer import TODAY
from webapp.crossposting import actions, planning
from webapp.messaging import transaction
from webapp.models.crosspost import Goal

STORY = "https://medium.com/@potter/kiln-c12cb5ded3b0"
HEADERS = {
    "devto": "devto_id: 215285\n",
    "medium": f"syndication:\n  - {STORY}\n",
    "mastodon": "comments: {host: clay.example, username: potter, id: '113456789012345678'}\n",
    "hashnode": "cuid: clhpohdh1000009l740h47abc\n",
    "bluesky": "any_key: {sky: 'https://bsky.app/profile/potter.example/post/3kxyzabcdefgh'}\n",
}


@pytest.mark.parametrize("name", HEADERS)
def test_nothing_is_sent_until_the_owner_overrules_it(desk, client, press, name):
    desk.write(kiln=post("Kiln", extra=HEADERS[name]))
    service = desk.connect(name)
    desk.send()
    assert not service.copies
    assert f"Its front matter says that it is on {desk.account.label} already" in client.read(desk.page())
    press(desk.page(), "Look again")
    assert not service.copies

    press(desk.page(), "It is not there: send again…")
    assert len(service.delivered) == 1
    assert "front matter" not in client.read(f"/blogs/pots/post?path={desk.path('kiln')}")


def test_it_is_said_before_anything_is_asked_for(desk, client):
    desk.write(kiln=post("Kiln", extra=HEADERS["medium"]))
    desk.connect("medium")
    said = "front matter says that it is there already"
    assert said in client.read(f"/blogs/pots/post?path={desk.path('kiln')}")
    assert said in Dialog(client, dialog_url(desk.path("kiln"))).shown
    assert f'name="url" type="text" value="{STORY}"' in client.get(desk.page()).text
    [(_, reason)] = planning.plan([desk.post()], desk.account).skipped
    assert reason == f"Its front matter says that it is on Medium already (syndication: {STORY})."


def test_a_command_stops_at_it(desk, cli):
    desk.write(kiln=post("Kiln", extra=HEADERS["medium"]))
    service = desk.connect("medium")
    result = cli("publish", "pots", "kiln", "--to", "medium", "--yes", fails=True)
    assert STORY in result.stderr
    assert not service.copies
    cli("publish", "pots", "kiln", "--to", "medium", "--again")
    assert len(service.delivered) == 1


def test_a_rule_stops_at_it(desk, client):
    service = desk.connect("medium")
    client.submit(f"/blogs/pots/rules/{desk.account.id}", {})
    desk.write(glaze=post("Glaze"))  # The first sync under a rule is asked about.
    desk.push({"_posts/2024-05-04-slip.md": post("Slip", extra=f"date: {TODAY}\n" + HEADERS["medium"])})
    assert desk.crosspost("slip").status == "unconfirmed"
    assert not service.copies


@pytest.mark.parametrize("key", ["id", "devto_id"])
def test_an_article_that_another_tool_made_is_taken_over(desk, key):
    service = desk.connect("devto")
    article = service.add(
        title="Kiln", body_markdown="Quite another wording of it all, and much longer.", published=True
    )
    desk.write(kiln=post("Kiln", extra=f"{key}: {article['id']}\n"))
    crosspost = desk.send()
    assert (crosspost.status, crosspost.remote_id) == ("published", str(article["id"]))
    assert len(service.copies) == 1


def test_another_tools_draft_is_not_doubled(desk):
    service = desk.connect("devto")
    article = service.add(title="Kiln", body_markdown="An early wording.")
    desk.write(kiln=post("Kiln", extra=f"id: {article['id']}\n"))
    assert "written or edited on Dev.to" in desk.send(goal=Goal.DRAFT).error
    assert len(service.copies) == 1


def test_an_id_that_is_another_programs_stops_nothing(desk):
    desk.write(kiln=post("Kiln", extra="id: 987654\n"))
    desk.connect("devto")
    assert desk.send().status == "published"


@pytest.mark.parametrize("title", ["Weekly notes", "Slip"])
def test_a_copied_header_does_not_take_the_other_posts_article(desk, title):
    service = desk.connect("devto")
    article = service.add(title="Weekly notes", body_markdown="About the kiln this week.", published=True)
    header = f"devto_id: {article['id']}\n"
    desk.write(kiln=post("Weekly notes", extra=header), slip=post(title, body="All on slip now.", extra=header))
    crosspost = desk.send("slip")
    assert (crosspost.status, crosspost.remote_id) == ("unconfirmed", None)
    assert len(service.copies) == 1


def test_a_match_that_was_taken_back_is_not_asked_about_again(desk):
    service = desk.connect("devto")
    article = service.add(title="Kiln", body_markdown="Other words.", published=True)
    desk.write(kiln=post("Kiln", extra=f"devto_id: {article['id']}\n"))
    actions.unmatch(desk.send())
    transaction.commit()
    assert desk.send().status == "published"
    assert len(service.delivered) == 2


def test_a_translation_does_not_inherit_the_originals_copies(make_blog, client):
    make_blog({"posts/kiln.md": post("Kiln", extra=f"mood: calm\n{HEADERS['medium']}{HEADERS['mastodon']}")})
    client.submit("/blogs/pots/translate?path=posts/kiln.md", {"locale": "fr"})
    assert Tab(client, "posts/kiln.fr.md").form["front_matter"].strip() == "mood: calm"
