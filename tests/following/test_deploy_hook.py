"""The deploy hook, which is called when the date of a post that was pushed beforehand arrives."""

from datetime import timedelta

import pytest
from sqlalchemy import text

from tests.standins.server import Reply, StandIn, route
from tests.support.client import visible
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import sync
from webapp.builds import deploy_hook
from webapp.models import db, now

SECRET = "s3cret-hook"
HOOK, SETTINGS = "/blogs/pots/deploy-hook", "/blogs/pots/settings"
KILN = "_posts/2020-01-01-kiln.md"


class Host(StandIn):
    @route("POST", f"/build_hooks/{SECRET}")
    def build(self, call):
        return Reply(200)


def dated(title, days, extra=""):
    return post(title, extra=f"date: {now() + timedelta(days=days):%Y-%m-%d %H:%M:%S} +0000\n{extra}")


@pytest.fixture
def repo(make_blog):
    return make_blog({**JEKYLL, KILN: dated("Kiln", 2), "_posts/2020-01-02-old.md": post("Old")})[1]


@pytest.fixture
def host(client, repo):
    with Host() as host:
        client.submit(HOOK, {"url": f"{host.url}/build_hooks/{SECRET}"})
        yield host


@pytest.fixture
def after(monkeypatch):
    def tick(days):
        monkeypatch.setattr(deploy_hook, "now", lambda: now() + timedelta(days=days))
        deploy_hook.rebuild_when_due()
        run_jobs()

    return tick


@pytest.mark.slow
def test_the_hook_is_called_once_when_the_date_arrives(client, host, after):
    assert "The deploy hook will rebuild the site then." in client.read("/blogs/pots/post", path=KILN)
    after(1)
    assert not host.calls
    after(3)
    after(4)
    assert len(host.calls) == 1
    assert "Rebuild the site for “Kiln”" in client.read("/activity")


@pytest.mark.slow
def test_after_downtime_one_call_serves_all_that_came_due_even_if_it_is_synced_late(client, repo, host, after):
    repo.push({KILN: dated("Kiln", 2, "published: false\n"), "_posts/2020-01-03-b.md": dated("B", 20)})
    sync(client)
    repo.push({"_posts/2020-01-04-c.md": dated("C", 3), "_posts/2020-01-05-d.md": dated("D", 4)})
    after(10)
    assert not host.calls
    sync(client)
    after(10)
    after(11)
    assert len(host.calls) == 1
    after(21)
    assert len(host.calls) == 2


@pytest.mark.slow
def test_hugos_publish_date_counts_in_place_of_the_date(client, make_blog, after):
    held = dated("Kiln", 1, f"publishDate: {now() + timedelta(days=5):%Y-%m-%d}\n")
    make_blog({"hugo.toml": 'baseURL = "https://pots.example/"', "content/posts/kiln.md": held})
    with Host() as host:
        client.submit(HOOK, {"url": f"{host.url}/build_hooks/{SECRET}"})
        after(2)
        assert not host.calls
        after(7)
        assert len(host.calls) == 1


@pytest.mark.slow
def test_a_post_that_was_pushed_after_its_date_needs_no_call(client, repo, host, after, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", (now() + timedelta(days=3)).isoformat(timespec="seconds"))
    repo.push({KILN: dated("Kiln", 1)})
    sync(client)
    after(4)
    assert not host.calls


@pytest.mark.slow
def test_trouble_is_retried_and_a_refusal_is_loud_without_showing_the_url(client, host, after, caplog):
    host.fail("500")
    host.fail(Reply(404, f"No hook {SECRET}"))
    after(3)
    assert "refused the deploy hook (HTTP 404), so the site was not rebuilt" in client.read("/")
    after(4)
    assert len(host.calls) == 2
    stored = [db.session.execute(text(f"SELECT * FROM {table}")).all() for table in ("blogs", "jobs")]
    assert SECRET not in f"{stored}{caplog.text}{client.get(SETTINGS).text}{client.get('/activity').text}"
    client.submit(f"/activity/{last_job().id}/retry")
    run_jobs()
    assert last_job().state == "done"


@pytest.mark.slow
def test_a_blank_url_tests_the_saved_hook_and_without_one_the_post_says_what_it_needs(client, host, after):
    client.submit(HOOK, {"url": "", "test": "1"})
    assert not host.calls
    run_jobs()
    assert "127.0.0.1 was asked to build the site." in client.read(SETTINGS)
    client.submit(f"{HOOK}/remove")
    after(3)
    assert len(host.calls) == 1
    assert "it will need a rebuild then. Add a deploy hook" in client.read("/blogs/pots/post", path=KILN)
    for url, reason in [("", "must look like"), ("http://hooks.example/a", "unencrypted"), ("a" * 2001, "2,000")]:
        assert reason in visible(client.submit(HOOK, {"url": url}).text)
