"""The core pages in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.jobs import open_jobs
from tests.support.processes import PASSWORD, eventually
from tests.support.repos import JEKYLL, post
from tests.support.trials import Trial


def open_sample(page):
    page.get_by_role("button", name="Try a sample blog").click()
    expect(page.get_by_role("link", name="Rename ci/cd")).to_be_visible()


def stays(page):
    """Returns a check that the page has not been loaded again since."""
    page.evaluate("window.mark = true")
    return lambda: page.evaluate("window.mark")


def choose_tag(page, name):
    page.locator(".picker summary").first.click()
    page.keyboard.type(name)
    page.keyboard.press("Enter")


@pytest.mark.both_databases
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


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_tab_catches_up_when_the_server_is_back(page, server, start, cli):
    open_sample(page)
    has_stayed = stays(page)
    assert server.stop() == 0
    cli("rename-tag", "sample", "--from", "zfs", "--to", "openzfs")
    start("serve", "--port", server.url.rpartition(":")[2])
    expect(page.get_by_role("link", name="Rename openzfs")).to_be_visible()
    assert has_stayed()


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_page_is_live_however_late_its_scripts_arrive(page):
    def after_htmx_has_started(route):
        # Not `wait_for_function`: whenever it has to look twice it uses eval, which the page's policy forbids.
        page.wait_for_selector("[data-htmx-powered]", state="attached")
        route.continue_()

    open_sample(page)
    page.route("**/hx-ws.min.js*", after_htmx_has_started)
    with page.expect_websocket() as opened:
        page.goto("/blogs/sample/posts")
    assert opened.value.url.endswith("/ws")


@pytest.mark.slow
def test_logging_out_closes_the_sockets_of_that_login_and_a_new_login_revives_its_forms(page):
    open_sample(page)
    other = page.context.new_page()
    with other.expect_websocket() as opened:
        other.goto("/blogs/sample/tags")
    page.goto("/settings")
    page.get_by_role("button", name="Log out").click()
    expect(other.get_by_text("You have been logged out")).to_be_visible()
    assert opened.value.is_closed()

    token = other.locator("[name=csrf_token]").first
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("/")
    expect(token).to_have_value(page.locator("[name=csrf_token]").first.input_value())
    with other.expect_response("**/scan") as synced:
        other.get_by_role("button", name="Sync").click()
    assert synced.value.ok


@pytest.mark.slow
def test_filters_follow_a_push_and_the_keyboard_edits_a_row(make_blog, page):
    _, repo = make_blog({"posts/a.md": post("A", "clay", extra="date: 2020-01-01\n")})
    page.goto("/blogs/pots/posts?tag=clay")
    has_stayed = stays(page)
    expect(page.get_by_label("Language")).to_be_hidden()
    repo.push({"posts/b.md": post("B", "ash, clay", extra="date: 2021-01-01\n"), "posts/b.fr.md": post("Bé")})
    page.get_by_role("button", name="Sync").click()
    expect(page.locator("[name=tag] option")).to_have_text(["Any tag", "ash", "clay"])
    expect(page.locator("[name=tag]")).to_have_value("clay")
    expect(page.get_by_label("Language")).to_be_visible()
    expect(page.locator(".post .title")).to_have_text(["B", "A"])
    repo.push({"posts/c.md": post("C", ", ".join(f"t{number}" for number in range(1000)))})
    page.get_by_role("button", name="Sync").click()
    expect(page.locator("[name=tag] option[value=t0]")).to_be_attached()
    choose_tag(page, "t999")
    expect(page.locator(".post .title")).to_have_text(["C"])
    choose_tag(page, "clay")
    expect(page.locator(".post .title")).to_have_text(["B", "A"])
    assert has_stayed()
    page.reload()
    expect(page.locator(".picker summary").first).to_have_text("clay")
    page.keyboard.type("jje")
    page.wait_for_url("**/edit?path=posts/a.md")


@pytest.mark.slow
def test_ticks_outlast_filtering_and_paging_and_all_can_lose_one(make_blog, page):
    make_blog(JEKYLL | {f"_posts/2020-01-01-{n:02}.md": post(f"Pot {n:02}", f"t{n % 2}") for n in range(60)})
    count = page.locator("[data-counts]")

    def box(name):
        return page.get_by_label(f"Select {name}", exact=True)

    def open_tag_dialog():
        page.get_by_text("Actions", exact=True).click()
        page.get_by_role("button", name="Add or remove a tag…").click()

    def add_tag():
        page.get_by_label("Name", exact=True).fill("glaze")
        page.get_by_role("button", name="Add", exact=True).click()

    page.goto("/blogs/pots/posts?sort=path")
    box("Pot 00").check()
    page.get_by_role("link", name="Next").click()
    expect(count).to_contain_text("1 selected, 1 not shown")
    box("Pot 59").check()
    choose_tag(page, "t1")
    expect(box("Pot 01")).to_be_visible()
    expect(box("Pot 59")).to_be_checked()
    open_tag_dialog()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".bulk-bar .form-error")).to_be_visible()
    add_tag()
    expect(page.locator("h1")).to_contain_text("2 posts")

    page.goto("/blogs/pots/posts?sort=path")
    expect(count).to_be_hidden()
    box("Pot 00").check()
    page.get_by_label("All 60").check()
    box("Pot 01").uncheck()
    expect(count).to_contain_text("59 selected")
    expect(page.get_by_label("All 60")).not_to_be_checked()
    open_tag_dialog()
    add_tag()
    expect(page.locator("h1")).to_contain_text("59 posts")

    page.goto("/blogs/pots/tags")
    box("t0").check()
    page.get_by_label("Filter", exact=True).fill("t1")
    expect(box("t0")).to_have_count(0)
    box("t1").check()
    page.get_by_label("Merge into").fill("t")
    page.get_by_label("Merge into").press("Enter")
    expect(page.locator("h1")).to_contain_text(re.compile("t0.*t1"))


@pytest.mark.slow
def test_a_double_click_on_a_button_that_stays_on_the_page_posts_once(page):
    open_sample(page)
    posted = []
    page.on("request", lambda request: request.method == "POST" and posted.append(request.url))
    page.get_by_role("button", name="Sync").dblclick(delay=60)
    page.get_by_role("button", name="Merge", exact=True).first.dblclick()
    expect(page.get_by_text("Changed 2 posts.")).to_be_visible()
    assert [address.rpartition("/")[2] for address in posted] == ["scan", "rename"]


@pytest.mark.slow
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
        page.get_by_role("button", name=button, exact=button == "Merge").first.click()
        page.wait_for_url("**/tags")
        eventually(lambda: not open_jobs())
        page.reload()
        assert outcome in page.content()


@pytest.mark.slow
def test_the_dashboard_shows_an_error_as_text_and_requeues(app, page, tmp_path):
    job = Trial(tmp_path).ask("permanent", "ok")
    eventually(lambda: not open_jobs())
    page.goto(f"/rq/0/view/job/{job.rq_id}")
    expect(page.locator("pre.exc_info")).to_contain_text("The kiln <b>cracked</b>.")
    page.goto("/rq/0/view/jobs/services/failed/8/asc/1")
    expect(page.get_by_text("Fire the kiln")).to_be_visible()
    page.locator("[data-role=requeue-job-btn]").click()
    eventually(lambda: not open_jobs() and job.state == "done")
