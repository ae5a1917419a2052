from tests.standins.site import page
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs import manage
from webapp.crossposting import deploy
from webapp.messaging import transaction
from webapp.models.crosspost import Goal


def test_a_host_that_answers_any_url_with_its_home_page_has_not_deployed_the_post(desk):
    service = desk.connect("mastodon")
    desk.site.has_posts, desk.site.catch_all = False, page("Pots", "<h2>Kiln</h2>")
    assert "the page that the site gives for any URL" in desk.send(patience=0).error
    assert service.copies == []
    desk.site.has_posts = True
    assert desk.send().status == "published"


def test_a_private_site_is_requested_only_once_the_owner_has_typed_its_url(desk):
    desk.connect("mastodon")
    as_a_number = desk.site.url.replace("127.0.0.1", "2130706433")  # The usual spellings pass for placeholders.
    desk.push({"_config.yml": f"permalink: /:title/\nurl: {as_a_number}\n"})
    details = manage.Details.of(desk.blog)
    details.site_url = ""
    manage.update(desk.blog, details)
    run_jobs()
    assert "type it as the site URL" in desk.send().error
    assert desk.site.calls == []

    details.site_url = desk.site.url
    manage.update(desk.blog, details)
    run_jobs()
    assert desk.send().status == "published"


def test_a_post_that_is_drafted_while_the_site_is_asked_reaches_no_platform_draft(desk, monkeypatch):
    service = desk.connect("devto")
    desk.send(goal=Goal.DRAFT)  # With that, the next send asks the site only after its look at the platform.
    desk.write(kiln=post("Kiln", "clay", "Second thoughts."))

    def draft_it(*_):
        desk.post().draft = True  # As a sync in another worker would.
        transaction.commit()

    monkeypatch.setattr(deploy, "problem_with", draft_it)
    service.calls.clear()
    assert "The post is a draft" in desk.send().error
    assert {call.method for call in service.calls} == {"GET"}
