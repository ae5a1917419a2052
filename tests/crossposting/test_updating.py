"""Cross-posts stay current."""

from tests.support.jobs import run_jobs
from tests.support.repos import post


def bodies(service):
    return [each["body_markdown"].strip() for each in service.copies]


def test_a_changed_post_shows_its_difference_and_updates_in_place(desk, client, press):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", "clay", extra="layout: wide\n"))
    assert not crosspost.outdated
    desk.write(kiln=post("Kiln", "clay", "Better words."))
    assert "Outdated Kiln" in client.read("/")
    assert "-Some words. +Better words." in client.read(desk.page())
    assert bodies(service) == ["Some words."]
    press(desk.page(), "Update")
    assert (bodies(service), crosspost.label) == (["Better words."], "Shared")


def test_an_override_changes_the_copy_and_not_the_repository(desk, client, press):
    service = desk.connect("devto")
    crosspost = desk.send()
    form = {"title": "Hot <kiln>", "tags": "fire, wood ash", "series": "Firing"}
    client.submit(f"/posts/{crosspost.post_id}/accounts/{crosspost.account_id}/overrides", form)
    press(desk.page(), "Update")
    [stored] = service.copies
    assert (stored["title"], stored["tags"], stored["series"]) == ("Hot <kiln>", ["fire", "woodash"], "Firing")
    assert desk.repo.subjects() == ["Write"]


def test_an_account_can_update_by_itself_but_never_over_an_edit(desk, client, press):
    service = desk.connect("devto")
    desk.account.updates_itself = True
    crosspost = desk.send()
    service.fail("lost reply", on="PUT")
    desk.write(kiln=post("Kiln → fired", "clay", "Second."))
    assert (bodies(service), crosspost.label, crosspost.edited) == (["Second."], "Shared", False)

    service.copies[0]["body_markdown"] = "Edited there."
    desk.write(kiln=post("Kiln", "clay", "Third."))
    assert (bodies(service), crosspost.label) == (["Edited there."], "Update failed")
    assert "-Edited there. +Third." in client.read(desk.page())
    press(desk.page(), "Keep it as it is")
    desk.write(kiln=post("Kiln", "clay", "Fourth."))
    assert (bodies(service), crosspost.label) == (["Edited there."], "Outdated")
    press(desk.page(), "Overwrite")
    assert (bodies(service), crosspost.label, crosspost.edited) == (["Fourth."], "Shared", False)


def test_earlier_copies_are_adopted_on_connecting_and_left_as_they_are(desk, client, press):
    service = desk.start("devto")
    service.add(title="Old", canonical_url=desk.url().rstrip("/"), published=True)
    service.add(title="Unrelated", published=True)
    client.submit("/connect/devto", service.settings | {"updates_itself": "on"})
    run_jobs()
    assert "Dev.to: outdated" in client.read("/blogs/pots/posts")
    assert "Needs attention" not in client.read("/")
    desk.write(kiln=post("Kiln", "clay", "Second."))
    assert service.copies[0]["title"] == "Old"
    press(f"/blogs/pots/copy?path={desk.path('kiln')}&to=devto", "Overwrite")
    assert [each["title"] for each in service.copies] == ["Kiln", "Unrelated"]


def test_a_moved_file_keeps_its_copy_and_the_canonical_link_follows(desk, press):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.write(kiln=None, oven=post("Kiln", "clay"))
    assert desk.crosspost("oven") is crosspost
    assert [each["canonical_url"] for each in service.copies] == [desk.url("oven")]


def test_a_deleted_or_unpublished_post_is_raised_and_its_copy_stays(desk, client):
    service = desk.connect("devto")
    desk.write(glaze=post("Glaze"))
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", "clay", extra="published: false\n"))
    assert "The post was unpublished, but this cross-post is still up" in client.read("/")
    desk.write(kiln=None)
    assert "The post was deleted or left out, but this cross-post is still up" in client.read("/")
    assert "Kiln" in client.read("/blogs/pots/copies")
    desk.write(kiln=post("Kiln", "clay"))
    assert (desk.crosspost(), len(service.delivered)) == (crosspost, 1)
    assert "Needs attention" not in client.read("/")


def test_a_copy_removed_on_the_platform_is_raised_and_comes_back_only_when_asked(desk, client, press):
    service = desk.connect("mastodon")
    crosspost = desk.send()
    service.posted.clear()
    desk.refresh()
    assert "deleted or unpublished on Mastodon" in client.read("/")
    desk.send()
    assert not service.copies
    press(desk.page(), "Share again…")
    assert (crosspost.status, len(service.copies)) == ("published", 1)


def test_an_update_never_brings_back_an_article_that_was_unpublished_there(desk):
    service = desk.connect("devto")
    desk.account.updates_itself = True
    crosspost = desk.send()
    service.copies[0]["published"] = False
    desk.write(kiln=post("Kiln", "clay", "Second."))
    assert (crosspost.status, bodies(service), service.delivered) == ("removed", ["Some words."], [])


def test_a_sent_newsletter_is_never_outdated_or_sent_again(desk, client):
    service = desk.connect("listmonk")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", "clay", "Second."))
    service.campaigns.clear()
    desk.refresh()
    desk.send()
    assert (crosspost.label, service.copies) == ("Shared", [])
    assert client.submit(f"/copies/{crosspost.id}/update").status_code == 422


def test_a_medium_story_is_updated_by_hand(desk, press):
    desk.connect("medium")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", "clay", "Second."))
    assert crosspost.outdated
    press(desk.page(), "Mark as current")
    assert crosspost.label == "Shared"


def test_saving_a_post_with_other_line_ends_or_a_byte_order_mark_changes_no_copy(desk):
    desk.connect("devto")
    text = post("Kiln", "clay", "Clay dries\nslowly.\n\n```sh\nfire\n```")
    desk.write(kiln=text)
    crosspost = desk.send()
    desk.write(kiln="\ufeff" + text.replace("\n", "\r\n"))
    assert crosspost.label == "Shared"


def test_an_article_that_the_owner_put_in_place_of_ours_is_not_overwritten(desk):
    service = desk.connect("devto")
    desk.account.updates_itself = True
    crosspost = desk.send()
    service.articles.clear()
    service.add(title="Padding")
    service.add(title="Mine", canonical_url=desk.url(), published=True)
    desk.write(kiln=post("Kiln", "clay", "Second."))
    assert (crosspost.remedy, [each["title"] for each in service.delivered]) == ("overwrite", ["Mine"])


def test_an_update_that_is_answered_with_the_old_text_is_not_shown_as_current(desk, client, press):
    service = desk.connect("devto")
    crosspost = desk.send()
    desk.write(kiln=post("Kiln", "clay", "Second."))
    service.ignores_writes = True
    press(desk.page(), "Update")
    assert ("Update failed" in client.read(desk.page()), crosspost.outdated) == (True, True)
    service.ignores_writes = False
    press(desk.page(), "Retry")
    assert (crosspost.label, bodies(service)) == ("Shared", ["Second."])


def test_tags_that_the_platform_adds_by_itself_do_not_stop_updates(desk, client):
    service = desk.connect("devto")
    desk.account.updates_itself = True
    desk.write(kiln=post("Kiln"))
    desk.send()
    service.copies[0]["tags"] = ["pottery"]
    desk.refresh()
    assert "edited" not in client.read(desk.page())
    desk.write(kiln=post("Kiln", body="Second."))
    assert bodies(service) == ["Second."]
