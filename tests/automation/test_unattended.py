"""The whole of `serve`, with nobody at the keyboard; and the same pages in a browser."""

import httpx
import pytest

from tests.support.processes import eventually
from tests.support.repos import post
from webapp.automation import rules
from webapp.blogs import manage
from webapp.messaging import transaction
from webapp.models import Crosspost, db, now


def statuses():
    db.session.rollback()
    return [each.status for each in Crosspost.where()]


@pytest.mark.slow
def test_a_push_is_published_everywhere_with_no_click(pots, site, connect, start):
    blog, repo = pots
    services = []
    for name in ("devto", "listmonk", "mastodon", "bluesky"):
        account, service = connect(name)
        transaction.commit(rules.turn_on(blog, account, rules.RuleOptions([], mails_unasked=True)))
        services.append(service)
    turned_on = now()
    server = start("serve", "--port", 0).wait_until_healthy()
    eventually(lambda: not statuses() and blog.synced_at > turned_on)

    site.status = 404
    repo.push({f"_posts/{now():%Y-%m-%d}-kiln.md": post("Kiln", "clay")})
    secret = manage.renew_webhook_secret(blog)
    assert httpx.post(f"{server.url}/webhooks/{blog.id}", headers={"X-Gitlab-Token": secret}).is_success
    eventually(lambda: statuses() == ["waiting"] * 4)
    assert not any(service.copies for service in services)

    site.status = 200
    eventually(lambda: statuses() == ["published"] * 4, seconds=120)
    assert [len(service.delivered) for service in services] == [1] * 4


@pytest.mark.slow
def test_a_backlog_is_planned_moved_and_cancelled_in_a_browser(pots, connect, page):
    from playwright.sync_api import expect

    connect("mastodon")
    year = now().year + 1
    page.goto("/blogs/pots/posts")
    page.get_by_label("Select this page").check()
    page.get_by_text("Actions", exact=True).click()
    page.get_by_role("button", name="Schedule cross-posts…").click()
    page.get_by_label("Time zone").select_option("Asia/Tokyo")
    page.get_by_label("Starting").fill(f"{year}-07-01T08:00")
    page.get_by_label("Unit of the pace").select_option("weeks")
    expect(page.locator(".slot").last).to_contain_text(f"15 Jul {year}, 08:00 JST")
    page.get_by_role("button", name="Schedule 3 posts").click()

    expect(page.locator(".month .entry")).to_have_count(3)
    page.get_by_label("New time for Old 1").fill(f"{year}-07-20T10:00")
    page.get_by_role("button", name="Move", exact=True).first.click()
    expect(page.locator("#sends .row").last).to_contain_text(f"20 Jul {year}, 10:00 JST")
    page.get_by_role("button", name="Cancel", exact=True).first.click()
    expect(page.locator(".month .entry")).to_have_count(2)

    page.get_by_role("button", name="Move all…").click()
    page.get_by_label("The first will be sent at").fill("2020-07-02T08:00")
    page.get_by_role("button", name="Move all", exact=True).click()
    expect(page.locator(".form-error")).to_contain_text("has passed")
    page.get_by_label("The first will be sent at").fill(f"{year}-07-02T08:00")
    page.get_by_role("button", name="Move all", exact=True).click()
    expect(page.locator("#sends .row").last).to_contain_text(f"7 Jul {year}, 10:00 JST")
    page.get_by_role("button", name="Cancel all…").click()
    page.get_by_role("button", name="Cancel all", exact=True).click()
    expect(page.locator("#sends")).to_contain_text("Nothing is scheduled")
