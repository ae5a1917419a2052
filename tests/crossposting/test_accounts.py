from datetime import timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.crossposting import accounts
from webapp.errors import PermanentError
from webapp.models import Account, db, now
from webapp.platforms import NAMES


def test_every_platform_has_a_form_and_a_preview_without_an_account(desk, client):
    for name in NAMES:
        assert "Connect" in client.read(f"/connect/{name}")
        assert desk.url() in client.read("/blogs/pots/copy", path=desk.path("kiln"), to=name)
    frame = client.get(f"/blogs/pots/copy/body?path={desk.path('kiln')}&to=listmonk")
    assert "<h1>Kiln</h1>" in frame.text
    assert frame.headers["Content-Security-Policy"].startswith("sandbox;")


def test_a_bad_key_is_not_saved_and_no_key_is_shown_or_stored_in_the_clear(desk, client, home):
    service = desk.start("devto")
    refused = client.submit("/connect/devto", service.settings | {"api_key": "wrong-key"})
    assert (refused.status_code, Account.all()) == (422, [])
    assert "wrong-key" not in refused.text
    client.submit("/connect/devto", service.settings)
    run_jobs()
    assert "Connected @potter" in client.read("/settings")
    assert service.key not in client.get("/connect/devto").text
    assert not [file for file in home.iterdir() if file.is_file() and service.key.encode() in file.read_bytes()]


def test_a_blank_secret_is_kept_but_never_follows_the_account_to_another_address(desk, client):
    service = desk.connect("devto")
    assert client.submit("/connect/devto", {"url": service.url, "organization_id": "7"}).status_code == 303
    other = desk.start("devto")
    assert "needs: API key" in client.submit("/connect/devto", {"url": other.url}).text
    assert not other.calls


def test_the_test_button_names_what_is_wrong(desk, client):
    desk.connect("listmonk").permissions.remove("campaigns:send")
    assert "lacks campaigns:send" in client.submit(f"/accounts/{desk.account.id}/test").text
    assert "Not working" in client.read("/settings")


def test_lists_are_chosen_by_name_once_connected(desk, client):
    settings = desk.start("listmonk").settings | {"list_ids": ""}
    again = client.submit("/connect/listmonk", settings).location
    assert "Lists Readers Potters" in client.read(again)
    client.submit(again, settings | {"token": "", "list_ids": ["1", "2"]})
    assert Account.all()[0].settings["list_ids"] == [1, 2]
    assert "With none ticked: Readers, Potters." in client.read("/blogs/pots/settings")


def test_an_account_that_has_copies_cannot_be_pointed_at_another_server(desk):
    first = desk.connect("devto")
    desk.send()
    with pytest.raises(PermanentError, match=r"not the Dev\.to account that your cross-posts are on"):
        desk.connect("devto")
    assert accounts.connect("devto", first.settings) is desk.account


def test_two_connects_at_once_make_one_account(desk, client):
    service = desk.start("devto")
    # The second click arrives, and is answered, while the first waits for the platform.
    second = []
    service.fail(lambda: second.append(client.submit("/connect/devto", service.settings).status_code))
    first = client.submit("/connect/devto", service.settings).status_code
    assert (first, second, len(Account.all())) == (303, [303], 1)


@pytest.mark.parametrize("is_shared", [True, False])
def test_the_database_refuses_a_second_account_for_one_platform_and_blog(desk, is_shared):
    db.session.add_all(Account(platform="devto", blog_id=None if is_shared else desk.blog.id) for _ in range(2))
    with pytest.raises(IntegrityError):
        db.session.flush()
    db.session.rollback()


def test_disconnecting_says_beforehand_what_it_forgets(desk, client):
    desk.connect("mastodon")
    desk.write(glaze=post("Glaze"))
    desk.send()
    desk.send("glaze", at=now() + timedelta(days=1))
    page = client.read("/connect/mastodon")
    assert ("cancels 1 scheduled send" in page, "Its 1 cross-post will no longer be shown" in page) == (True, True)
