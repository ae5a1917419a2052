"""From a draft through Schedule to Live and Shared, with Chromium, Gitea, Hugo and a server that is killed."""

import pytest
from playwright.sync_api import expect

from tests.builds import building
from tests.standins.mastodon import Mastodon
from tests.standins.site import StaticSite
from tests.support.gitea import running_gitea
from tests.support.jobs import run_jobs
from tests.support.processes import PASSWORD, eventually
from tests.support.repos import git
from webapp.blogs import manage
from webapp.crossposting import accounts
from webapp.messaging import transaction
from webapp.models import Publication, now

DRAFT = "content/posts/2020-01-02-glaze.md"
REPOSITORY = "/repos/writer/pots"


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


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_scheduled_draft_goes_live_and_is_shared_once_across_restarts(app, gitea, make_repo, start, browser):
    with StaticSite() as site, Mastodon() as toots, browser.new_context() as context:
        clone = make_repo(hugo_site(site.url)).clone
        address = gitea.post("/user/repos", json={"name": "pots", "private": True}).json()["clone_url"]
        remote = address.replace("://", f"://writer:{gitea.token}@")
        git(clone, "push", remote, "HEAD:main")
        manage.add(manage.Details(address, token=gitea.token, site_url=site.url))
        accounts.connect("mastodon", toots.settings)
        run_jobs()

        def serve():
            return start("serve", "--port", 0).wait_until_healthy()

        def pull():
            git(clone, "pull", "--ff-only", remote, "main")
            return git(clone, "log", "--format=%s").decode().splitlines()

        def report(state):
            sha = git(clone, "rev-parse", "HEAD").decode().strip()
            gitea.post(f"{REPOSITORY}/statuses/{sha}", json={"state": state, "context": "hugo"}).raise_for_status()

        server, page = serve(), context.new_page()
        page.goto(f"{server.url}/login")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        page.wait_for_url(f"{server.url}/")
        page.goto(f"{server.url}/blogs/pots/edit?path={DRAFT}")
        page.locator("#go-live").click()
        dialog = page.locator("#publish-dialog")
        dialog.get_by_label("Later").check()
        dialog.get_by_label("Date and time").fill(f"{now().year + 2}-01-05T09:00")
        dialog.get_by_role("switch", name="Mastodon").check()
        expect(dialog.locator("#publish-sentence")).to_contain_text("Mastodon")
        expect(dialog.locator("#publish-confirm")).to_have_text("Schedule")
        dialog.locator("#publish-confirm").click()
        expect(page.locator(".publication")).to_contain_text("Scheduled")

        server.kill()
        assert pull() == ["Write"]
        [publication] = Publication.where()
        publication.due_at = publication.job.run_at = now()  # Its time comes while the server is down.
        address = f"/publications/{publication.id}"
        transaction.commit()
        server = serve()
        page.goto(server.url + address)
        expect(page.locator(".publication .steps")).to_contain_text("Committed")
        assert pull() == ["Publish “Glaze”", "Write"] and not toots.copies
        report("pending")

        server.kill()
        server = serve()
        page.goto(server.url + address)
        expect(page.locator(".publication")).to_have_attribute("data-stage", "building")
        building.run(clone, "hugo", "--quiet")
        [built] = (clone / "public").glob("*/glaze/index.html")  # Hugo leaves out what it takes for the future.
        url_path = f"/{built.parent.relative_to(clone / 'public')}/"
        site.files[url_path] = built.read_text()
        report("success")

        expect(page.locator(".publication")).to_have_attribute("data-stage", "live")
        expect(page.locator(".publication .steps")).to_contain_text("Shared")
        eventually(lambda: toots.copies)
        assert [site.url + url_path in each["text"] for each in toots.copies] == [True]
        assert pull() == ["Publish “Glaze”", "Write"]
