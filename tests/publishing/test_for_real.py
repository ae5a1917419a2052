"""From a draft through Schedule to Live and Shared, with Chromium, Gitea, Hugo and a server that is killed."""

import pytest
from playwright.sync_api import expect

from tests.builds import building
from tests.standins.mastodon import Mastodon
from tests.support.gitea import running_gitea
from tests.support.jobs import open_jobs, run_jobs
from tests.support.processes import PASSWORD
from tests.support.repos import git
from webapp.blogs import manage
from webapp.crossposting import accounts
from webapp.messaging import transaction
from webapp.models import Publication, now

DRAFT = "content/posts/2020-01-02-glaze.md"
REPOSITORY = "/repos/writer/pots"
PUBLISHED = ["Publish “Glaze”", "Write"]
# Milliseconds. It only keeps a broken test from hanging: the app may rest for five minutes between two looks.
PATIENCE = 360_000


def hugo_site(url):
    return {
        "hugo.toml": f'baseURL = "{url}/"\ntimeZone = "Pacific/Honolulu"\n[permalinks]\nposts = "/:year/:slug/"\n',
        "layouts/single.html": "<html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>{{ .Content }}</html>",
        "layouts/list.html": "<html><h1>Pots</h1></html>",
        DRAFT: "---\ntitle: Glaze\ndate: 2020-01-02T03:04:05\ndraft: true\n---\n\nA glaze is mostly silica.\n",
    }


@pytest.fixture
def gitea(tmp_path_factory):
    with running_gitea(tmp_path_factory.mktemp("gitea")) as api:
        yield api


def pass_the_time():
    """Bring forward all that waits, as if the server had been down for that long."""
    for job in open_jobs():
        job.run_at = now()
    for publication in Publication.where():
        publication.due_at = min(publication.due_at, now())
    transaction.commit()


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_scheduled_draft_goes_live_and_is_shared_once_across_restarts(
    app, gitea, make_repo, start, browser, tmp_path_factory
):
    with building.Host() as site, Mastodon() as toots, browser.new_context() as context:
        clone = make_repo(hugo_site(site.url)).clone
        address = gitea.post("/user/repos", json={"name": "pots", "private": True}).json()["clone_url"]
        remote = address.replace("://", f"://writer:{gitea.token}@")
        git(clone, "push", remote, "HEAD:main")

        def serve():
            return start("serve", "--port", 0).wait_until_healthy()

        def pull():
            git(clone, "pull", "--ff-only", remote, "main")
            return git(clone, "log", "--format=%s").decode().splitlines()

        def deploy():
            """Serve what Hugo makes of the last pull, and return the URL of each page that it made for the post."""
            output = tmp_path_factory.mktemp("public")
            building.run(clone, "hugo", "--quiet", "--destination", output)
            site.folders = {site.url: output}
            return [f"{site.url}/{folder.relative_to(output)}/" for folder in output.glob("*/glaze")]

        def report(state):
            sha = git(clone, "rev-parse", "HEAD").decode().strip()
            status = {"state": state, "context": "hugo", "target_url": f"{site.url}/log"}
            gitea.post(f"{REPOSITORY}/statuses/{sha}", json=status).raise_for_status()

        def wait_for(selector, text):
            expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)

        assert deploy() == []
        manage.add(manage.Details(address, token=gitea.token, site_url=site.url))
        accounts.connect("mastodon", toots.settings)
        run_jobs()

        context.set_default_timeout(PATIENCE)
        server, page, year = serve(), context.new_page(), now().year + 2
        page.goto(f"{server.url}/login")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url(f"{server.url}/")
        page.goto(f"{server.url}/blogs/pots/edit?path={DRAFT}")
        page.locator("#go-live").click()
        dialog = page.locator("#publish-dialog")
        wait_for("#publish-dialog", "It has no description")  # The checks come last.
        dialog.get_by_label("Later").check()
        wait_for("#publish-confirm", "Schedule")
        dialog.get_by_label("Date and time").fill(f"{year}-01-05T09:00")
        wait_for("#publish-sentence", f"5 Jan {year}")
        dialog.get_by_role("switch", name="Mastodon").check()
        wait_for("#publish-sentence", "Mastodon")
        dialog.locator("#publish-confirm").click()
        wait_for(".publication", "Scheduled")

        server.kill()
        assert pull() == ["Write"]
        progress = f"/publications/{Publication.where()[0].id}"
        pass_the_time()
        server = serve()
        page.goto(server.url + progress)
        wait_for(".publication .steps", "Committed")

        server.kill()
        assert pull() == PUBLISHED
        report("pending")
        pass_the_time()
        server = serve()
        page.goto(server.url + progress)
        wait_for(f'.publication .steps a[href="{site.url}/log"]', "Building")
        assert not toots.copies

        [url] = deploy()  # Hugo leaves out what it takes for the future.
        report("success")
        wait_for(".publication .steps", "Shared")
        wait_for(".publication [role=status]", f"Live {url}")
        assert [url in each["text"] for each in toots.copies] == [True]
        assert pull() == PUBLISHED
