"""Publishing now, from the request to Live and Shared."""

from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.standins.forge import branches, merge_branch
from tests.standins.github import GitHub
from tests.standins.server import Reply
from tests.standins.site import Site, page
from tests.support.editor import Tab
from tests.support.jobs import run_due, run_jobs, skip_waits
from tests.support.moving import BARE, URN
from tests.support.publishing import BODY, DRAFT, progress
from tests.support.repos import git, post
from webapp.automation import rules
from webapp.blogs import manage
from webapp.blogs.sync import sync_later
from webapp.blogs.undo import latest_change, undo_later
from webapp.builds.following import follow_when_due
from webapp.editing.new import start_post
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Autosave, Blog, Build, BuildState, Crosspost, Publication, db, now
from webapp.models.publication import Aim, Share, Stage
from webapp.published.verify import verify_later
from webapp.publishing import actions, lifecycle, listing, planning, upkeep, watching
from webapp.publishing.sharing import planned_post

slow = pytest.mark.slow


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(watching, "WAITS", (1, 1))


def test_a_draft_is_committed_once_seen_on_the_site_and_only_then_shared(press, client):
    devto = press.connect("devto")
    press.hold_deploys()
    publication = press.request(share=True)
    assert press.request(share=True) is publication
    run_due()
    assert press.repo.subjects()[:2] == ["Publish “Glaze”", "Write"]
    assert "Committed Waiting for the site" in progress(client, publication)
    assert publication.post.live is False and not Crosspost.where()

    press.deploy()
    assert "Committed Live Shared" in progress(client, publication)
    assert publication.post.live and publication.url == press.url("glaze")
    assert len(devto.articles) == 1 and not db.session.query(Autosave).count()


@slow
def test_its_page_catches_up_on_steps_that_were_taken_while_its_socket_was_away(press, client):
    """On connecting, a page reloads only what is marked as live."""
    shown = LexborHTMLParser(client.get(f"/publications/{press.request().id}").text)
    assert shown.css_first("[id][data-live] .publication")


@slow
def test_a_post_that_is_only_an_autosave_is_published_with_its_shares_delayed(press, client):
    press.connect("devto")
    path = start_post(press.blog, "Slip").path
    transaction.commit()
    Tab(client, path).press("save", body="Clay and water.")
    publication = press.request(path, shares=[Share(press.account.id, delay_minutes=120)])
    run_jobs()
    [published] = press.published()
    assert "Clay and water." in press.repo.text(published) and "published: false" not in press.repo.text(published)
    assert "Live Sharing later" in progress(client, publication)
    assert Crosspost.where()[0].send_at - publication.live_at > timedelta(minutes=119)


@slow
def test_the_editors_own_commit_is_followed_too(press, client, monkeypatch):
    monkeypatch.setenv("BLOG_MANAGER_AUTO_VERIFY", "on")
    tab = Tab(client, DRAFT)
    del tab.form["draft"]
    tab.press()
    Tab(client, press.published()[0]).type("silica", "glass").press()
    assert [each.label for each in Publication.where()] == ["Live", "Updated"]

    monkeypatch.setenv("BLOG_MANAGER_AUTO_VERIFY", "off")
    press.site.calls.clear()
    Tab(client, press.published()[0]).type("glass", "sand").press()
    assert "read only when you ask" in progress(client, Publication.where()[-1]) and not press.site.calls


@slow
def test_an_update_and_unpublishing_are_followed_until_the_site_shows_them(press, client):
    kiln = press.path("kiln")
    press.site.files["/kiln/"] = page("Kiln", "<p>Some words.</p>")
    Tab(client, kiln).type("Some words.", "Some better words.").press("save")
    update = press.request(kiln)
    run_due()
    assert update.label == "Building"
    del press.site.files["/kiln/"]
    run_jobs()
    assert update.label == "Updated"

    press.site.files["/kiln/"] = page("Kiln", "<p>Some better words.</p>")
    removal = press.request(kiln, aim=Aim.UNPUBLISH)
    run_due()
    assert removal.label == "Building" and "published: false" in press.repo.text(kiln)
    del press.site.files["/kiln/"]
    run_jobs()
    assert removal.label == "Unpublished" and removal.post.live is False

    press.request(kiln)
    run_jobs()
    assert not press.published() and not press.post().draft, "It keeps the date that readers know."


@slow
@pytest.mark.parametrize(
    ("path", "aim", "reason"),
    [
        ("_posts/2024-05-04-kiln.md", Aim.PUBLISH, "published already"),
        ("_posts/2024-05-04-kiln.md", Aim.UPDATE, "Nothing has changed"),
        (DRAFT, Aim.UNPUBLISH, "not published"),
    ],
)
def test_what_makes_no_sense_is_refused(press, path, aim, reason):
    with pytest.raises(PermanentError, match=reason):
        press.request(path, aim=aim)


@slow
def test_a_post_that_never_appears_fails_loudly_and_goes_on_when_verifying_finds_it(press, client, impatient):
    devto = press.connect("devto")
    press.hold_deploys()
    press.site.catch_all = page("Home", "<h2>Glaze</h2>")
    publication = press.request(share=True)
    run_jobs()
    assert "does not show the change" in client.read("/") and not devto.articles
    assert "Not seen on the site" in progress(client, publication)

    press.site.has_posts = True
    verify_later(press.blog)
    run_jobs()
    press.tick()
    run_jobs()
    assert "Live Shared" in progress(client, publication)
    assert "does not show the change" not in client.read("/")


@slow
def test_a_site_that_cannot_be_checked_shares_only_on_the_owners_word(press, client):
    devto = press.connect("devto")
    press.site.files["/glaze/"] = Reply(401, "Who goes there?")
    publication = press.request(share=True)
    run_jobs()
    assert "Committed, not checked" in progress(client, publication) and not devto.articles
    assert publication.post.live is None and listing.needing_attention() == [publication]
    press.press(client, publication, "confirm-live")
    run_jobs()
    assert "cannot be done now" in press.press(client, publication, "confirm-live").text
    assert len(devto.articles) == 1


@slow
def test_undo_ends_it_and_nothing_is_shared(press, client):
    devto = press.connect("devto")
    press.hold_deploys()
    publication = press.request(share=True)
    run_due()
    undo_later(latest_change(press.blog))
    run_due()
    press.tick()
    press.deploy()
    assert "Its commit was undone." in progress(client, publication)
    assert DRAFT in press.repo.paths() and not devto.articles


@slow
def test_cancelling_before_the_commit_leaves_nothing_and_after_it_stops_the_shares(press, client):
    devto = press.connect("devto")
    press.press(client, first := press.request(share=True), "cancel")
    run_jobs()
    assert first.label == "Cancelled" and not press.published() and not db.session.query(Autosave).count()

    press.hold_deploys()
    second = press.request(share=True)
    run_due()
    press.press(client, second, "cancel")
    press.deploy()
    assert second.label == "Live" and not devto.articles


@slow
@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize(("choice", "sent"), [("ticked", 1), ("unticked", 0), ("not asked", 1)])
def test_auto_share_neither_doubles_nor_overrules_the_ticks(press, is_new, choice, sent):
    devto = press.connect("devto")
    transaction.commit(rules.turn_on(press.blog, press.account, rules.RuleOptions([], "", 0, False)))
    press.push({"notes.txt": "A sync after the rule was made."})
    path = start_post(press.blog, "Slip").path if is_new else DRAFT
    press.hold_deploys()
    press.request(path, share=choice == "ticked", declined=[press.account.id] * (choice == "unticked"))
    run_due()
    assert bool(Crosspost.where()) == (choice == "not asked")
    press.deploy()
    assert len(devto.articles) == sent


@slow
@pytest.mark.parametrize("is_new", [False, True])
def test_it_waits_for_the_merge_and_later_edits_do_not_take_it_back(press, client, is_new):
    devto = press.connect("devto")
    press.blog.opens_pull_requests = True
    path = start_post(press.blog, "Slip").path if is_new else DRAFT
    publication = press.request(path, share=True)
    run_jobs()
    Tab(client, path).press(body="Second thoughts.")
    press.tick()
    assert "Waiting for the merge" in progress(client, publication) and not press.published()

    [branch] = branches(press.repo)
    merge_branch(press.repo, branch, "merge")
    sync_later(press.blog)
    run_jobs()
    press.tick()
    run_jobs()
    assert "Live Shared" in progress(client, publication) and len(devto.articles) == 1
    assert "Second thoughts." in press.repo.text(press.published()[0])


@slow
def test_a_closed_pull_request_ends_it(press, client):
    press.blog.opens_pull_requests = True
    publication = press.request()
    run_jobs()
    git(press.repo.origin, "branch", "-D", *branches(press.repo))
    press.push({"notes.txt": "Something else."})
    press.tick()
    assert "closed without a merge" in progress(client, publication)


@slow
def test_a_failed_build_stops_it_and_a_good_one_takes_it_on(client, make_repo):
    repo = make_repo({"_config.yml": "permalink: /:title/\n", DRAFT: post("Glaze", body=BODY)})
    with GitHub(repo) as forge, Site(has_posts=False) as site:
        manage.add(manage.Details(forge.url, token=forge.token, site_url=site.url))
        run_jobs()
        publication = actions.ask(Blog.all()[0], DRAFT)
        run_due()
        forge.report(forge.tip, "failed")
        follow_when_due()
        skip_waits()
        run_due()
        run_jobs()
        upkeep.advance()
        shown = progress(client, publication)
        assert "Build failed" in shown and "Undo" in shown and publication.label == "Failed"

        forge.report(forge.tip, "passed")
        site.has_posts = True
        client.submit(f"/activity/{publication.commit.build.job_id}/retry")
        run_jobs()
        assert publication.label == "Live" and publication.live_at <= now()


def let_days_pass(publication):
    publication.due_at = publication.stage_at = now() - timedelta(days=3)
    publication.committed_at = publication.committed_at and publication.due_at
    transaction.commit()


@slow
def test_a_failure_that_holds_shares_stays_in_view_and_days_later_shares_nothing(press, client):
    service = press.connect("mastodon")
    publication = press.schedule(share=True)
    lifecycle.enter(publication, Stage.FAILED, error="The push was refused.")
    lifecycle.hand_to(publication, None)
    press.press(client, publication, "dismiss")
    let_days_pass(publication)
    assert listing.worth_showing(publication.post) is publication

    press.push({DRAFT: None, press.path("glaze"): post("Glaze", body=BODY)})
    press.tick()
    run_jobs()
    assert service.copies == [] and "so it was not shared" in client.read("/")


@slow
def test_a_build_that_passes_days_later_shares_only_when_asked(press, client):
    service = press.connect("mastodon")
    press.hold_deploys()
    publication = press.request(share=True)
    run_due()
    upkeep.follow_build(Build(commit_id=publication.commit_id, state=BuildState.FAILED))
    let_days_pass(publication)
    upkeep.follow_build(Build(commit_id=publication.commit_id, state=BuildState.PASSED))
    press.deploy()
    assert service.copies == [] and "more than a day late" in client.read("/")
    press.press(client, publication, "retry")
    run_jobs()
    assert len(service.copies) == 1


@slow
def test_a_pull_request_that_is_proposed_again_is_followed_again_without_its_shares(press, client):
    service = press.connect("mastodon")
    press.blog.opens_pull_requests = True
    publication = press.request(share=True)
    run_jobs()
    git(press.repo.origin, "branch", "-D", *branches(press.repo))
    press.push({"notes.txt": "Something else."})
    press.tick()
    client.submit(f"/commits/{publication.commit_id}/propose")
    run_jobs()
    assert "Waiting for the merge" in progress(client, publication)
    merge_branch(press.repo, *branches(press.repo), "squash")
    sync_later(press.blog)
    run_jobs()
    press.tick()
    run_jobs()
    assert (publication.label, service.copies) == ("Live", [])


@slow
def test_the_url_that_is_shown_for_a_pinned_post_is_the_one_that_it_keeps(client, make_blog):
    blog, _ = make_blog(BARE)
    Tab(client, URN).type("Tall", "Short").press("save", date="2020-03-03")
    plan = planning.plan(blog, URN)
    assert [move.way for move in plan.urls.moves] == ["pin"]
    assert plan.url == planned_post(plan).url == "https://pots.example/clay/2020/01/01/urn.html"
