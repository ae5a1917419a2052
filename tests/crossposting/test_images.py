"""No image is sent at a URL that was not seen to load."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.standins.server import Reply
from tests.standins.site import page
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.crossposting import actions, articles, bulk
from webapp.messaging import transaction
from webapp.models import Post, PostImages, db, now
from webapp.models.crosspost import Goal

PNG, OTHER = picture("PNG"), picture("PNG", colour="red")
BUILT = "/built/pot.Ab12Cd34.png"
WITH_POT = post("Kiln", body="![A pot](pot.png)")


def deploy(desk, body=f'<img src="{BUILT}">', **files):
    desk.site.files |= {"/kiln/": page("Kiln", body), BUILT: PNG, **files}


def choose(desk, client, do, url=""):
    form = {"reference": "pot.png", "do": do, "url": url}
    reply = client.submit(desk.mail_page().replace("/mail", "/images"), form)
    run_jobs()
    return reply


def test_a_renamed_image_and_cover_are_sent_at_the_pages_urls(desk, make_blog):
    path = "src/content/blog/kiln.md"
    body = "![a](../../assets/jug.png) ![b](https://elsewhere.example/b.png)"
    files = {"astro.config.mjs": "", path: post("Kiln", body=body, extra="heroImage: ../../assets/pot.png\n")}
    blog, _ = make_blog(files, "astro", site_url=desk.site.url, permalink="/:slug/")
    kiln, service = Post.at(blog, path), desk.connect("devto")
    assert f"{desk.site.url}/assets" not in str(articles.preview(kiln, "devto"))

    cover = f'<meta property="og:image" content="{BUILT}">'
    deploy(desk, f'{cover}<img src="/_astro/jug.Zz99_x1.webp">', **{"/_astro/jug.Zz99_x1.webp": OTHER})
    crosspost = actions.send_later(kiln, desk.account)
    run_jobs()
    (sent,) = service.delivered
    assert sent["main_image"] == desk.site.url + BUILT
    assert sent["body_markdown"].split() == [
        f"![a]({desk.site.url}/_astro/jug.Zz99_x1.webp)",
        "![b](https://elsewhere.example/b.png)",
    ]
    assert (crosspost.label, articles.preview(kiln, "devto")) == ("Shared", crosspost.sent)


def test_a_send_waits_until_the_owner_leaves_the_image_out(desk, client):
    service = desk.connect("devto")
    desk.write(kiln=WITH_POT)
    crosspost = desk.send()
    assert (crosspost.label, service.copies) == ("Image missing", [])
    assert "Leave it out" in client.read("/blogs/pots/post", path=desk.path("kiln"))
    choose(desk, client, "leave-out")
    assert (crosspost.label, "pot.png" in service.delivered[0]["body_markdown"]) == ("Shared", False)


@pytest.mark.slow
@pytest.mark.parametrize("dismissing", ["/copies/{0.id}/dismiss", "/activity/{0.job_id}/dismiss"])
def test_one_choice_serves_each_send_that_waits_and_was_not_dismissed(desk, client, dismissing):
    desk.write(kiln=WITH_POT)
    sends = []
    for name in ("listmonk", "buttondown", "devto"):
        desk.connect(name)
        sends.append(desk.send())
    assert client.submit(dismissing.format(sends[0])).status_code == 303
    choose(desk, client, "leave-out")
    assert [each.label for each in sends] == ["Image missing", "Shared", "Shared"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (page("Home"), "not with an image"),
        (Reply(200, b"version https://git-lfs.github.com/spec/v1\n", {"Content-Type": "image/png"}), "not with an"),
        (PNG, "gives for any URL"),
    ],
)
def test_a_host_that_answers_anything_proves_nothing(desk, answer, reason):
    service = desk.connect("devto")
    desk.write(kiln=WITH_POT)
    desk.site.catch_all = answer
    assert (reason in desk.send().error, service.copies) == (True, [])


@pytest.mark.slow
def test_the_owner_gives_a_url_which_must_load_too_or_looks_again(desk, client, press):
    service = desk.connect("devto")
    desk.write(kiln=WITH_POT)
    crosspost = desk.send(goal=Goal.DRAFT)
    assert choose(desk, client, "give", "javascript:a b").status_code == 422
    choose(desk, client, "give", f"{desk.site.url}/mine.png")
    assert ("mine.png answers 404" in crosspost.error, service.copies) == (True, [])
    desk.site.files["/mine.png"] = PNG
    press(desk.page(), "Look again")
    assert (crosspost.status, service.delivered) == ("draft", [])
    assert "/mine.png" in service.copies[0]["body_markdown"]

    deploy(desk)
    choose(desk, client, "take-back")
    assert BUILT in client.read(desk.page())


@pytest.mark.slow
@pytest.mark.parametrize("name", ["medium", "listmonk", "bluesky"])
def test_no_platform_gets_a_missing_cover_even_when_it_is_sent_anyway(desk, press, name):
    service = desk.connect(name)
    desk.write(kiln=post("Kiln", extra="image: pot.png\n"))
    desk.site.has_posts = False
    crosspost = desk.send(patience=0)
    press(desk.page(), "Send anyway")
    assert (crosspost.label, service.copies) == ("Image missing", [])
    deploy(desk)
    press(desk.page(), "Look again")
    assert crosspost.sent.cover == desk.site.url + BUILT


@pytest.mark.slow
def test_mastodon_needs_no_image(desk):
    desk.connect("mastodon")
    desk.write(kiln=post("Kiln", body="![a](a.png)", extra="image: pot.png\n"))
    assert desk.send().status == "published"


@pytest.mark.slow
def test_a_bulk_send_and_a_hand_off_stop_at_a_missing_image(desk):
    desk.connect("medium", token="", url="", profile="")
    desk.write(kiln=WITH_POT)
    job = bulk.send_many_later(desk.blog, desk.account, [desk.post().id])
    run_jobs(within=timedelta(minutes=5))
    assert (job.state, desk.crosspost().label) == ("failed", "Image missing")


@pytest.mark.slow
def test_an_image_added_after_a_hand_off_is_not_offered_for_pasting_until_it_is_found(desk, client, press):
    desk.connect("medium", token="", url="", profile="")
    assert desk.send().status == "handoff"
    desk.write(kiln=WITH_POT)
    assert "Copy as rich text" not in client.read(desk.page())
    deploy(desk)
    press(desk.page(), "Look them up now")
    assert "Copy as rich text" in client.read(desk.page())


@pytest.mark.slow
def test_choosing_for_a_test_mail_sends_the_test_and_not_the_mail(desk, client):
    service = desk.connect("listmonk")
    desk.write(kiln=WITH_POT)
    crosspost = actions.send_test_later(desk.post(), desk.account, "reader@example.com")
    run_jobs()
    assert service.copies == []
    choose(desk, client, "leave-out")
    assert (crosspost.note, service.delivered) == ("A test was sent to reader@example.com.", [])


@pytest.mark.slow
def test_finding_the_images_does_not_end_a_mails_approval(desk):
    service = desk.connect("listmonk")
    desk.write(kiln=WITH_POT)
    crosspost = desk.send(at=now() + timedelta(days=1))
    deploy(desk)
    run_jobs(within=timedelta(days=2))
    assert (crosspost.status, crosspost.error) == ("published", "")
    assert BUILT in service.delivered[0]["body"]


@pytest.mark.slow
def test_an_update_waits_for_a_new_image(desk, press):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.write(kiln=WITH_POT)
    press(desk.page(), "Update")
    assert (crosspost.label, "pot" in service.delivered[0]["body_markdown"]) == ("Image missing", False)
    deploy(desk)
    press(desk.page(), "Look again")
    assert (crosspost.label, BUILT in service.delivered[0]["body_markdown"]) == ("Shared", True)


@pytest.mark.slow
def test_only_a_changed_picture_makes_a_cross_post_outdated(desk, press):
    desk.connect("devto")
    desk.write(kiln=WITH_POT)
    deploy(desk)
    crosspost, rebuilt = desk.send(), "/built/pot.Ef56Gh78.png"
    for files, status, is_outdated in [({rebuilt: PNG}, 200, False), ({}, 503, False), ({rebuilt: OTHER}, 200, True)]:
        deploy(desk, f'<img src="{rebuilt}">', **files)
        desk.site.status = status
        press(desk.page(), "Look them up now")
        assert crosspost.outdated is is_outdated


@pytest.mark.slow
def test_a_cross_post_from_before_images_were_looked_up_keeps_a_url_that_loads(desk, press):
    desk.connect("devto")
    desk.write(kiln=WITH_POT)
    desk.site.files["/kiln/pot.png"] = OTHER
    crosspost = desk.send()
    db.session.query(PostImages).delete()
    transaction.commit()
    deploy(desk)
    desk.write(kiln=WITH_POT + "\n")
    press(desk.page(), "Look them up now")
    assert not crosspost.outdated
    del desk.site.files["/kiln/pot.png"]
    press(desk.page(), "Look them up now")
    assert crosspost.outdated


@pytest.mark.slow
def test_the_sites_own_card_image_is_not_taken_for_a_cover_whose_name_is_lost(desk):
    desk.connect("devto")
    desk.write(kiln=post("Kiln", extra="image: pot.png\n"))
    card = '<meta property="og:image" content="/aB3dE5fG.png">'
    deploy(desk, card, **{"/aB3dE5fG.png": OTHER, "/": page("Home", card)})
    assert desk.send().label == "Image missing"
    desk.site.files["/"] = page("Home")
    assert desk.send().sent.cover == f"{desk.site.url}/aB3dE5fG.png"


@pytest.mark.slow
def test_the_command_names_each_missing_image_and_takes_the_owners_choices(desk, cli):
    service = desk.connect("devto")
    desk.write(kiln=post("Kiln", body="![a](pot.png) ![b](jug.png)"))
    publish = ("publish", "pots", "kiln", "--to", "devto")
    said = cli(*publish, fails=True).stderr
    assert all(words in said for words in ("pot.png", "jug.png", "--leave-out"))
    assert "It has: pot.png, jug.png" in cli(*publish, "--leave-out", "cup.png", fails=True).stderr
    deploy(desk)
    assert BUILT in json.loads(cli("preview", *publish[1:], "--look", "--json").stdout)["body"]
    cli(*publish, "--leave-out", "pot.png", "--image", "jug.png", desk.site.url + BUILT)
    assert service.delivered[0]["body_markdown"].strip() == f"![b]({desk.site.url}{BUILT})"


@pytest.mark.slow
def test_a_body_that_cannot_be_converted_is_refused_but_announced(desk, client, cli):
    path = "_posts/2024-05-04-slip.adoc"
    desk.push({path: post("Slip", body="== Heat")})
    devto, mastodon = desk.connect("devto"), desk.connect("mastodon")
    assert "written in AsciiDoc" in cli("publish", "pots", path, "--to", "devto", fails=True).stderr
    assert "== Heat" in client.read("/blogs/pots/post", path=path)
    cli("publish", "pots", path, "--to", "mastodon")
    assert (len(devto.copies), len(mastodon.copies)) == (0, 1)


@pytest.mark.slow
def test_the_card_takes_one_choice_after_another_and_then_sends(desk, request):
    service = desk.connect("devto")
    desk.write(kiln=post("Kiln", body="![a](pot.png) ![b](jug.png)"))
    desk.site.files["/mine.png"] = PNG
    desk.send()
    tab = request.getfixturevalue("page")
    tab.goto(f"/blogs/pots/post?path={desk.path('kiln')}")
    card = tab.get_by_role("region", name="Dev.to")
    card.get_by_label("URL of pot.png").fill(f"{desk.site.url}/mine.png")
    card.get_by_role("button", name="Use this URL").first.click()
    expect(card.get_by_label("URL of pot.png")).to_have_count(0)
    card.get_by_role("button", name="Leave it out").click()
    expect(card.get_by_role("status")).to_have_text("Shared")
    assert service.delivered[0]["body_markdown"].strip() == f"![a]({desk.site.url}/mine.png)"
