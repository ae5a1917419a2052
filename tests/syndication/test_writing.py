"""Links back, from a share to the commit."""

from datetime import timedelta

import pytest

from tests.support.dialog import Dialog, dialog_url
from tests.support.editor import Tab
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import git, post
from webapp import jobs
from webapp.blogs.undo import latest_change, undo_later
from webapp.crossposting import accounts, actions, second_look
from webapp.crossposting.available import Action
from webapp.errors import TransientError
from webapp.git.mirror import Mirror
from webapp.messaging import transaction
from webapp.models import Crosspost, Post, now
from webapp.models.crosspost import Goal
from webapp.syndication import by_hand, writing

THREAD = "https://news.ycombinator.com/item?id=41"
STORY = "https://lobste.rs/s/abc123"
SUBJECT = "Link posts to their cross-posts"


@pytest.fixture
def turn_on(client):
    return lambda **form: client.submit("/blogs/pots/links-back", {"links_shape": "list"} | form)


@pytest.fixture
def later(monkeypatch):
    """Let the clock do its chore, some minutes from now."""

    def run(jobs_too=True):
        with monkeypatch.context() as patch:
            patch.setattr(writing, "now", lambda: now() + timedelta(minutes=3))
            writing.write_links_when_due()
        transaction.commit()
        if jobs_too:
            run_jobs()

    return run


def keep(desk, url=THREAD, slug="kiln"):
    share = by_hand.keep(desk.post(slug), url)
    transaction.commit()
    return share


def text(desk, at="main"):
    return desk.repo.text(desk.path("kiln"), at)


def test_nothing_is_written_until_it_is_on_and_then_all_in_one_commit(desk, client, turn_on, later):
    desk.write(slip=post("Slip"))
    desk.connect("devto")
    before, article = text(desk), desk.send().url
    keep(desk), keep(desk, STORY, "slip")
    later()
    assert "The links of 2 posts would be" in client.read("/blogs/pots/settings")
    turn_on()
    writing.write_links_when_due()
    run_jobs()
    assert SUBJECT not in desk.repo.subjects()  # More may follow.

    later(), later()
    assert desk.repo.subjects().count(SUBJECT) == 1
    assert desk.repo.changed() == [desk.path("kiln"), desk.path("slip")]
    assert text(desk) == before.replace("]\n---", f']\nsyndication: ["{article}", "{THREAD}"]\n---')
    assert "Changed the links of 2 posts." in client.read("/activity")
    assert desk.crosspost().label == "Shared"


@pytest.mark.parametrize("how", ["undo", "delete"])
def test_what_is_taken_back_stays_away_until_it_is_asked_for(desk, client, turn_on, later, how):
    before = text(desk)
    turn_on(), keep(desk), later()
    undo_later(latest_change(desk.blog)) if how == "undo" else desk.write(kiln=before)
    run_jobs(), later()
    assert text(desk) == before
    keep(desk, STORY), later()
    assert (STORY in text(desk), THREAD in text(desk)) == (True, False)
    client.submit("/blogs/pots/links-back/write", {"again": "1"})
    run_jobs()
    assert THREAD in text(desk)


def test_what_is_taken_back_stays_away_from_a_post_that_moves_in_two_steps(desk, turn_on, later):
    before = text(desk)
    turn_on(), keep(desk), later()
    desk.write(kiln=before, moved=before)
    desk.write(kiln=None)
    later()
    assert desk.repo.text(desk.path("moved")) == before


def test_a_cancelled_job_is_not_asked_for_again(desk, turn_on, later):
    turn_on(), keep(desk), later(jobs_too=False)
    jobs.cancel(last_job())
    run_jobs()
    desk.write(slip=post("Slip")), later()
    assert SUBJECT not in desk.repo.subjects()


def test_only_the_apps_own_entries_follow_a_correction_or_a_removal(desk, client, turn_on, later):
    before = post("Kiln", extra=f"syndication:\n  - {STORY}/kiln # mine\n")
    desk.write(kiln=before)
    turn_on()
    mine, share = keep(desk, STORY), keep(desk)
    later()
    client.submit(f"/hand-shares/{share.id}", {"link": f"{THREAD}2"})
    later()
    assert text(desk) == before.replace("mine\n", f'mine\n  - "{THREAD}2"\n')
    for each in (mine.id, share.id):
        client.submit(f"/hand-shares/{each}/remove")
    later()
    assert text(desk) == before


def test_a_deleted_copy_is_taken_out_but_a_disconnected_accounts_stays(desk, turn_on, later):
    turn_on(comments_shape="mastodon")
    desk.connect("devto")
    article = desk.send().url
    devto, mastodon = desk.account, desk.connect("mastodon")
    status = desk.send().remote_id
    later()
    assert f'id: "{status}"' in text(desk)
    mastodon.posted.clear()
    desk.refresh(), accounts.disconnect(devto), later()
    assert (article in text(desk), status in text(desk), "comments" in text(desk)) == (True, False, False)


def test_no_private_url_is_written(desk, turn_on, later):
    turn_on()
    desk.write(slip=post("Slip"))
    desk.connect("listmonk"), desk.send()
    desk.connect("mastodon", visibility="private"), desk.send()
    desk.connect("devto"), desk.send(goal=Goal.DRAFT)
    marked = Crosspost.of(desk.post("slip"), desk.account)
    actions.mark_published(marked, "https://dev.to/potter/slip-temp-slug-1?preview=abc")
    later()
    assert SUBJECT not in desk.repo.subjects()


def test_no_approval_lapses_and_no_rule_or_update_follows(desk, client, turn_on, later):
    desk.connect("listmonk")
    mail = desk.send(at=now() + timedelta(days=2))
    medium = desk.connect("medium")
    medium.revoke()
    failed = desk.send()
    mastodon = desk.connect("mastodon")
    client.submit(f"/blogs/pots/rules/{desk.account.id}", {})
    turn_on(), keep(desk), later()
    assert THREAD in text(desk)
    assert (mail.label, bool(mail.approval), mastodon.copies) == ("Scheduled", True, [])
    assert (failed.status, second_look.reason_to_look(failed, Action.RETRY)) == ("failed", None)


def test_a_post_with_unfinished_changes_waits(desk, client, turn_on, later):
    tab = Tab(client, desk.path("kiln")).type("Some", "Other").press("save")
    turn_on(), keep(desk), later()
    assert "1 post must wait" in client.read("/blogs/pots/settings")
    assert THREAD not in text(desk)
    tab.press(), later()
    assert (THREAD in text(desk), "Other words" in text(desk)) == (True, True)


def test_an_editor_that_was_open_commits_on_top_of_it(desk, client, turn_on, later):
    tab = Tab(client, desk.path("kiln"))
    turn_on(), keep(desk), later()
    linked = text(desk)
    tab.type("Some", "Other").type("clay", "mud", "tags").press()
    assert text(desk) == linked.replace("Some", "Other").replace("clay", "mud")


def test_an_open_dialog_can_still_be_confirmed(desk, client, turn_on, later):
    mastodon = desk.connect("mastodon")
    dialog = Dialog(client, dialog_url(desk.path("kiln"))).tick(desk.account)
    turn_on(), keep(desk), later()
    dialog.confirm()
    assert len(mastodon.delivered) == 1


def test_a_key_that_is_taken_fails_once_and_holds_up_nothing_else(desk, client, turn_on, later):
    desk.write(kiln=post("Kiln", extra="comments: true\n"))
    desk.connect("mastodon")
    url = desk.send().url
    turn_on(comments_shape="mastodon"), later()
    assert "comments holds something else" in client.read("/activity")
    assert ("comments: true" in text(desk), url in text(desk)) == (True, True)
    desk.write(slip=post("Slip")), later()
    assert client.read("/activity").count("Write the links") == 1


def test_a_push_whose_reply_is_lost_is_made_once_and_loses_no_later_link(desk, turn_on, later, monkeypatch):
    push = Mirror.push

    def push_and_hang_up(*arguments):
        monkeypatch.setattr(Mirror, "push", push)
        push(*arguments)
        keep(desk, STORY)
        raise TransientError("The connection was lost.")

    monkeypatch.setattr(Mirror, "push", push_and_hang_up)
    turn_on(), keep(desk), later()
    assert (desk.repo.subjects().count(SUBJECT), last_job().state) == (1, "done")
    later()
    assert (text(desk).count(THREAD), text(desk).count(STORY)) == (1, 1)


def test_one_pull_request_gathers_the_links(desk, client, turn_on, later):
    desk.blog.opens_pull_requests = True
    turn_on()
    wrong = keep(desk, "https://x.com/potter/status/1")
    later(), keep(desk), later()
    client.submit(f"/hand-shares/{wrong.id}/remove")
    later(), later()
    [branch] = git(desk.repo.origin, "branch", "--list", "blog-manager/*").decode().split()
    assert THREAD not in text(desk)
    assert (THREAD in text(desk, branch), "x.com" in text(desk, branch)) == (True, False)


@pytest.mark.parametrize("key", ["tags", "Aliases", "date.links", "a b", "in-reply-to", "comments.all"])
def test_a_key_that_means_something_else_is_refused(desk, turn_on, key):
    assert turn_on(links_key=key, comments_shape="mastodon").status_code == 422
    assert desk.blog.link_places is None


def test_the_command_on_a_zola_blog(make_blog, cli):
    before = '+++\ntitle = "Kiln"\ndate = 2024-05-04\n+++\nText\n'
    files = {"config.toml": 'base_url = "https://pots.example"\n', "content/blog/_index.md": "+++\n+++\n"}
    blog, repo = make_blog(files | {"templates/page.html": "", "content/blog/kiln.md": before})
    by_hand.keep(Post.named(blog, "kiln"), THREAD)
    assert "Use extra.also" in cli("links-back", "pots", "--as", "map=also", fails=True).stderr
    assert THREAD in cli("links-back", "pots", "--as", "map", "--dry-run").stdout
    assert "are off" in cli("links-back", "pots", fails=True).stderr
    cli("links-back", "pots", "--as", "list")
    assert repo.text("content/blog/kiln.md") == before.replace(
        "+++\nT", f'\n[extra]\nsyndication = ["{THREAD}"]\n+++\nT'
    )


def test_saving_the_setting_comes_back_to_it(desk, turn_on):
    assert turn_on().location == "/blogs/pots/settings#links-back"
