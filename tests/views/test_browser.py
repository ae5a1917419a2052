"""The core pages in Chromium."""

from playwright.sync_api import expect

from tests.support.jobs import open_jobs
from tests.support.processes import PASSWORD, eventually
from tests.support.trials import Trial


def open_sample(page):
    page.get_by_role("button", name="Try a sample blog").click()
    expect(page.get_by_role("link", name="Rename ci/cd")).to_be_visible()


def stays(page):
    """Returns a check that the page has not been loaded again since."""
    page.evaluate("window.mark = true")
    return lambda: page.evaluate("window.mark")


def test_a_rename_in_one_tab_changes_another_without_a_reload(page):
    open_sample(page)
    other = page.context.new_page()
    other.goto("/blogs/sample/posts")
    other.get_by_label("Select Self-hosted runners").check()
    has_stayed = stays(other)

    page.get_by_role("link", name="Rename ci/cd").click()
    page.get_by_label("Rename ci/cd to").fill("delivery")
    expect(page.get_by_text("This rewrites 2 posts")).to_be_visible()
    page.keyboard.press("Enter")
    expect(other.get_by_role("link", name="delivery", exact=True)).to_have_count(2)
    expect(other.get_by_text("Changed 2 posts.")).to_be_visible()
    expect(other.get_by_label("Select Self-hosted runners")).to_be_checked()

    other.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Rename ci/cd")).to_be_visible()
    assert has_stayed()


def test_a_tab_catches_up_when_the_server_is_back(page, server, start, cli):
    open_sample(page)
    has_stayed = stays(page)
    assert server.stop() == 0
    cli("rename-tag", "sample", "--from", "zfs", "--to", "openzfs")
    start("serve", "--port", server.url.rpartition(":")[2])
    expect(page.get_by_role("link", name="Rename openzfs")).to_be_visible()
    assert has_stayed()


def test_lists_follow_typing_and_the_keyboard(page):
    open_sample(page)
    page.keyboard.type("/back")
    expect(page.locator(".terms .title")).to_have_text(["backups", "backup"])
    page.keyboard.press("Escape")
    page.keyboard.type("gp")
    page.wait_for_url("**/posts")
    page.keyboard.type("/household")
    expect(page.locator(".snippet mark")).to_have_text(["household"])
    page.keyboard.press("Escape")
    page.keyboard.type("?")
    expect(page.get_by_role("heading", name="Keyboard")).to_be_visible()
    page.keyboard.type("?jx")
    expect(page.get_by_text("1 selected")).to_be_visible()
    page.locator(".title:focus").press("Enter")
    expect(page.get_by_role("heading", name="Containers without the cluster")).to_be_visible()


def test_forms_work_without_javascript(app, server, browser):
    page = browser.new_context(base_url=server.url, java_script_enabled=False).new_page()
    page.goto("/")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    for button, outcome in (
        ("Try a sample blog", "Rename Ansible"),
        ("Merge", "Changed 2 posts"),
        ("Undo", "Restored 2 files"),
    ):
        page.get_by_role("button", name=button).first.click()
        page.wait_for_url("**/tags")
        eventually(lambda: not open_jobs())
        page.reload()
        assert outcome in page.content()


def test_the_dashboard_shows_an_error_as_text_and_requeues(app, page, tmp_path):
    job = Trial(tmp_path).ask("permanent", "ok")
    eventually(lambda: not open_jobs())
    page.goto(f"/rq/0/view/job/{job.rq_id}")
    expect(page.locator("pre.exc_info")).to_contain_text("The kiln <b>cracked</b>.")
    page.goto("/rq/0/view/jobs/services/failed/8/asc/1")
    expect(page.get_by_text("Fire the kiln")).to_be_visible()
    page.locator("[data-role=requeue-job-btn]").click()
    eventually(lambda: not open_jobs() and job.state == "done")
