"""What may happen between scheduling a post and its time."""

from datetime import timedelta

import pytest

from tests.support.editor import Tab
from tests.support.jobs import open_jobs, run_due, run_jobs
from tests.support.processes import PASSWORD
from tests.support.publishing import BODY, DRAFT, progress
from tests.support.repos import post
from webapp.automation import restored
from webapp.blogs import manage
from webapp.editing.new import start_post
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Autosave, Crosspost, Publication, db, now
from webapp.models.publication import Share
from webapp.publishing import actions, planning
from webapp.publishing.sharing import yes_to

slow = pytest.mark.slow


def new_post(press, title="Slip"):
    path = start_post(press.blog, title).path
    transaction.commit()
    return path


def run_out(press, publication):
    press.let_time_come(publication)
    run_jobs()


def test_nothing_is_committed_until_its_time_and_then_the_latest_text_is(press, client):
    publication = press.schedule()
    Tab(client, DRAFT).type("silica", "glass").press("save")
    press.push({"_drafts/renamed.md": post("Glaze", "kiln", BODY), DRAFT: None})
    press.tick()
    assert "Scheduled Goes live on" in progress(client, publication) and not press.published()

    run_out(press, publication)
    [path] = press.published()
    assert path.endswith("-renamed.md") and publication.label == "Live"
    assert press.repo.text(path) == post("Glaze", "kiln", BODY.replace("silica", "glass"))


@slow
def test_it_can_be_moved_asked_for_again_and_cancelled(press, client):
    publication = press.schedule()
    at = (now() + timedelta(days=5)).replace(second=0, microsecond=0)
    client.submit(f"/publications/{publication.id}/move", {"at": f"{at:%Y-%m-%dT%H:%M}"})
    run_jobs()
    assert [job.run_at for job in open_jobs()] == [at]
    assert "has passed" in client.submit(f"/publications/{publication.id}/move", {"at": "2001-01-01T09:00"}).text
    assert press.schedule(date="2024-01-01") is publication

    job = publication.job
    press.press(client, publication, "cancel")
    run_jobs()
    client.submit(f"/activity/{job.id}/retry")
    run_jobs()
    assert publication.label == "Cancelled" and not open_jobs() and not press.published()


@slow
def test_the_job_for_a_time_that_was_given_up_offers_no_retry(press, client):
    publication = press.schedule()
    earlier = publication.job
    actions.move(publication, now() + timedelta(days=5))
    transaction.commit()
    run_due()
    page = client.get("/activity").text
    assert earlier.status == "cancelled" and f'id="{earlier.dom_id}"' in page
    assert f"/activity/{earlier.id}/retry" not in page


@slow
def test_cancelling_its_job_in_activity_cancels_it(press, client):
    publication = press.schedule()
    client.submit(f"/activity/{publication.job_id}/cancel")
    run_jobs()
    assert publication.label == "Cancelled"


@slow
@pytest.mark.parametrize("is_done_in_time", [True, False])
def test_a_new_post_stays_scheduled_when_it_is_committed_as_a_draft(press, client, is_done_in_time):
    path = new_post(press)
    publication = press.schedule(path)
    tab = Tab(client, path)
    client.post(tab.action, data=tab.form | {"do": "commit", "body": "Clay and water."})
    if is_done_in_time:
        run_jobs()
        press.tick()
        run_out(press, publication)
    else:
        actions.move(publication, None)
    run_jobs()
    assert press.repo.subjects()[:2] == ["Publish “Slip”", "Add “Slip”"]
    assert publication.label == "Live" and not db.session.query(Autosave).count()


@slow
@pytest.mark.parametrize("is_new", [True, False])
def test_a_tab_that_was_left_open_goes_on_with_the_published_post(press, client, is_new):
    path = new_post(press) if is_new else DRAFT
    tab = Tab(client, path).press("save", body="One two.\n")
    run_out(press, press.schedule(path, date="2024-02-03"))
    for words in ("One two three.\n", "One two three four.\n"):
        tab.form["body"] = words
        saved = tab.script("save").json
        tab.form |= {"versions": f"{saved['version']} next{len(words)}", "autosave": str(saved["autosave"])}
    [published] = press.published()
    before = press.repo.text(published)
    Tab(client, published).press()
    assert press.published() == [published] and not db.session.query(Autosave).count()
    assert press.repo.text(published) == before.replace("One two.", "One two three four.")


@slow
def test_typing_in_a_tab_that_missed_the_publishing_does_not_make_it_a_draft_again(press, client):
    tab = Tab(client, DRAFT)
    run_out(press, press.schedule())
    tab.type("silica", "glass").press("save")
    Tab(client, press.published()[0]).press()
    assert press.repo.text(press.published()[0]) == post("Glaze", body=BODY.replace("silica", "glass"))


@slow
def test_discarding_a_new_post_cancels_it_and_discarding_edits_does_not(press, client):
    path = new_post(press)
    new, draft = press.schedule(path), press.schedule()
    Tab(client, path).press("discard")
    Tab(client, DRAFT).type("silica", "glass").press("save").press("discard")
    press.tick()
    assert "Its text was discarded." in progress(client, new)
    run_out(press, draft)
    assert [press.repo.text(path) for path in press.published()] == [post("Glaze", body=BODY)]


@slow
def test_a_deleted_post_is_reported_at_once_and_is_scheduled_again_if_it_returns(press, client):
    publication = press.schedule()
    press.push({DRAFT: None})
    press.tick()
    assert "Cannot be published" in progress(client, publication) and "has been deleted" in client.read("/")
    press.push({DRAFT: post("Glaze", body=BODY)})
    assert publication.label == "Scheduled"

    press.push({DRAFT: None})
    run_out(press, publication)
    assert publication.label == "Failed" and publication.job.state == "failed" and not press.published()


@slow
def test_a_conflict_is_reported_ahead_fails_at_its_time_and_can_be_retried(press, client):
    Tab(client, DRAFT).type("silica", "glass").press("save")
    publication = press.schedule()
    press.push({DRAFT: post("Glaze", body=BODY.replace("silica", "sand"))})
    press.tick()
    assert "same lines have been changed" in client.read("/")
    run_out(press, publication)
    assert "Not committed" in progress(client, publication) and not press.published()

    Tab(client, DRAFT).press("discard")
    press.press(client, publication, "retry")
    run_jobs()
    assert publication.label == "Live" and "same lines" not in client.read("/")


@slow
def test_a_conflict_that_only_the_commit_finds_fails_it(press, client):
    Tab(client, DRAFT).type("silica", "glass").press("save")
    publication = press.schedule()
    press.repo.push({DRAFT: post("Glaze", body=BODY.replace("silica", "sand"))})
    run_out(press, publication)
    assert publication.label == "Failed" and "same lines" in publication.error and not press.published()
    assert client.read(f"/blogs/{press.blog.name}/post", path=DRAFT).count("same lines") == 1
    assert "same lines" in client.read(f"/blogs/{press.blog.name}/posts")


@slow
@pytest.mark.parametrize("way", ["push", "editor"])
def test_a_post_that_is_published_by_hand_is_shared_at_the_time_that_was_chosen(press, client, way):
    devto = press.connect("devto")
    publication = press.schedule(share=True)
    if way == "push":
        press.push({DRAFT: None, press.path("glaze"): post("Glaze", body=BODY)})
    else:
        tab = Tab(client, DRAFT)
        del tab.form["draft"]
        tab.press()
    press.tick()
    run_jobs()
    press.tick()
    commits = press.repo.subjects()
    assert "and not before" in progress(client, publication) and not devto.articles and not open_jobs()

    publication.due_at = now()
    press.tick()
    run_jobs()
    assert len(devto.articles) == 1 and press.repo.subjects() == commits


@slow
@pytest.mark.parametrize(
    ("meanwhile", "status"), [("nothing", "published"), ("edit", "approval"), ("move", "approval")]
)
def test_a_mail_goes_only_with_a_yes_to_its_text_and_time(press, client, meanwhile, status):
    press.connect("listmonk")
    at = now() + timedelta(hours=2)
    approval = yes_to(planning.plan(press.blog, DRAFT, at=at), press.account, at)
    publication = press.request(at=at, shares=[Share(press.account.id, approval=approval)])
    if meanwhile == "edit":
        Tab(client, DRAFT).type("silica", "glass").press("save")
    if meanwhile == "move":
        actions.move(publication, at + timedelta(hours=1))
        transaction.commit()
        assert "will wait for your approval" in progress(client, publication)
    run_out(press, publication)
    [crosspost] = Crosspost.where()
    assert crosspost.status == status


@slow
def test_restored_data_publishes_and_shares_nothing_by_itself(press, client):
    devto = press.connect("devto")
    press.hold_deploys()
    scheduled, building = press.schedule(), press.request(new_post(press), share=True)
    run_due()
    restored.settle()
    transaction.commit()
    client.submit("/login", {"password": PASSWORD})
    press.deploy()
    assert "may have happened after the backup" in progress(client, building) and not devto.articles
    assert "unfinished in the backup" in progress(client, scheduled)

    client.submit(f"/activity/{scheduled.job_id}/retry")
    run_jobs()
    assert scheduled.label == "Scheduled" and DRAFT in press.repo.paths()


@slow
def test_removing_the_blog_leaves_nothing(press):
    press.schedule()
    manage.remove(press.blog)
    press.tick()
    assert not Publication.where() and not open_jobs()


@slow
def test_a_post_with_a_future_date_can_be_brought_forward_but_not_scheduled(press):
    path = "_posts/2099-01-01-later.md"
    press.push({path: post("Later")})
    with pytest.raises(PermanentError, match="the site decides"):
        press.schedule(path)
    publication = press.request(path)
    run_jobs()
    assert publication.label == "Live" and not publication.post.is_future
