import html
import re

from tests.support.repos import post
from webapp.crossposting import accounts, articles


def test_the_post_page_shows_each_platforms_warnings_until_the_post_is_there(desk, client):
    desk.write(kiln=post("Kiln", "a, b, c, d, e", "| clay |\n|-|\n| red |"))
    desk.connect("medium")
    desk.connect("devto")
    page = f"/blogs/pots/post?path={desk.path('kiln')}"
    devto, _, medium = client.read(page).partition("Medium Not sent")
    assert ("Dropped: e." in devto, "Dropped: d, e." in medium, "tables" in medium) == (True, True, True)
    desk.send()
    assert "Dropped: e." not in client.read(page)


def test_a_long_posts_page_answers_without_converting_it_or_calling_anyone(desk, client, monkeypatch):
    desk.write(kiln=post("Kiln", "a, b, c, d, e", "Clay dries slowly.\n\n" * 1000))
    services = [desk.connect(name) for name in ("devto", "listmonk")]
    calls = [len(service.calls) for service in services]
    with monkeypatch.context() as patch:
        patch.setattr(articles, "_compose", None)
        reply = client.get(f"/blogs/pots/post?path={desk.path('kiln')}")
    assert (reply.status_code, [len(service.calls) for service in services]) == (200, calls)
    devto, _ = re.findall(r'hx-get="([^"]+/warnings)"', reply.text)
    assert "Dropped: e." in client.read(devto)


def test_two_accounts_on_one_platform_are_told_apart_and_each_card_leads_to_its_own(desk, client):
    desk.connect("devto")
    on_shared = desk.send()
    assert "What it has there stays there: 1 cross-post" in client.read("/connect/devto", blog="pots")
    accounts.connect("devto", desk.start("devto").settings, desk.blog)
    page = client.get(f"/blogs/pots/post?path={desk.path('kiln')}").text
    own, shared = [client.read(html.unescape(link)) for link in re.findall(r'href="(/blogs/pots/copy\?[^"]+)"', page)]
    assert "Dev.to (@potter, this blog's account) Not sent" in own
    assert "Dev.to (@potter, shared account) Shared" in shared
    assert f"account={on_shared.account_id}" in client.get("/blogs/pots/posts").text
