"""Who gets in."""

import io
import re

import pytest
from werkzeug.routing import AnyConverter, IntegerConverter

from tests.support.processes import PASSWORD
from webapp import settings
from webapp.app import create_app
from webapp.models import db

OPEN_TO_ALL = {"/login", "/setup", "/healthz", "/static/<path:filename>", "/webhooks/<int(max=2147483647):blog_id>"}
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket"}


def routes(app):
    """Each rule, with an address that matches it."""
    for rule in app.url_map.iter_rules():
        values = {
            name: min(kind.items)
            if isinstance(kind, AnyConverter)
            else 1
            if isinstance(kind, IntegerConverter)
            else "x"
            for name, kind in rule._converters.items()
        }
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield rule, method, rule.build(values)[1]


def test_every_route_needs_the_login(app):
    stranger = app.test_client()
    walked = [(rule, method, address) for rule, method, address in routes(app) if rule.rule not in OPEN_TO_ALL]
    assert {"/ws", "/rq/", "/blogs/<name>/tags"} <= {rule.rule for rule, _, _ in walked}
    for rule, method, address in walked:
        if method == "GET":
            reply = stranger.get(address, headers=UPGRADE if rule.websocket else {})
        else:
            reply = stranger.submit(address)
        assert reply.status_code == 401 or (reply.location or "").startswith("/login"), (method, address)


def test_every_write_needs_a_csrf_token(app, client):
    writes = [
        (method, address) for rule, method, address in routes(app) if method != "GET" and "webhooks" not in address
    ]
    assert len(writes) > 20
    for method, address in writes:
        reply = client.open(address, method=method, data={"csrf_token": "forged"})
        assert (reply.status_code, "has expired" in reply.text) == (400, True), address


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1", "null", ""])
def test_the_socket_refuses_another_sites_page(client, origin):
    assert client.get("/ws", headers={**UPGRADE, "Origin": origin}).status_code == 403


def test_guessing_is_throttled_even_for_the_right_password(app):
    guesser = app.test_client()
    assert [guesser.submit("/login", {"password": "guess"}).status_code for _ in range(6)] == [401] * 5 + [429]
    assert "Too many wrong passwords" in guesser.submit("/login", {"password": PASSWORD}).text
    assert (
        guesser.submit("/login", {"password": PASSWORD}, environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 303
    )


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/activity?show=failed",) * 2,
        ("//elsewhere.example", "/"),
        ("/%5Celsewhere.example", "/"),
        ("https://elsewhere.example", "/"),
    ],
)
def test_a_login_leads_back_only_to_this_app(app, asked, given):
    assert app.test_client().submit(f"/login?next={asked}", {"password": PASSWORD}).location == given


def with_copied_cookie(app, client):
    other = app.test_client()
    other.set_cookie("blog_manager", client.get_cookie("blog_manager").value)
    assert other.get("/").status_code == 200
    return other


def test_logging_out_ends_every_copy_of_the_cookie_and_no_other_login(app, client):
    copy, elsewhere = with_copied_cookie(app, client), app.test_client()
    elsewhere.submit("/login", {"password": PASSWORD})
    client.submit("/logout")
    assert client.get("/").location == copy.get("/").location == "/login"
    assert elsewhere.get("/").status_code == 200


def test_logging_in_again_ends_the_earlier_cookie(app, client):
    copy = with_copied_cookie(app, client)
    client.submit("/login", {"password": PASSWORD})
    assert copy.get("/").location == "/login"


def test_another_password_ends_every_login(client, monkeypatch):
    monkeypatch.setenv("BLOG_MANAGER_PASSWORD", "another long password")
    assert client.get("/").location == "/login"


def test_the_link_for_a_new_password_names_the_port_that_is_served(cli):
    assert "http://127.0.0.1:8000/setup" in cli("reset-password", BLOG_MANAGER_PASSWORD=None).stdout
    settings.remember_served_url("http://127.0.0.1:8123")
    assert "http://127.0.0.1:8123/setup" in cli("reset-password", BLOG_MANAGER_PASSWORD=None).stdout
    assert "http://127.0.0.1:9/setup" in cli("reset-password", "--port", 9, BLOG_MANAGER_PASSWORD=None).stdout


@pytest.mark.parametrize("address", ["/blogs/pots/edit?path=a.md", "/login", "/webhooks/1", "/nowhere"])
def test_a_large_body_from_a_stranger_is_not_read(app, address):
    body = io.BytesIO(b"body=" + b"<" * 100)
    claimed = {"CONTENT_LENGTH": str(60 * 2**20), "CONTENT_TYPE": "application/x-www-form-urlencoded"}
    reply = app.test_client().post(address, input_stream=body, environ_overrides=claimed)
    assert (reply.status_code, body.tell()) == (413, 0)
    assert len(reply.data) < 10_000


@pytest.mark.parametrize("address", ["/rq/1/", "/rq/1/view/jobs", "/rq/7/data/queues.json"])
def test_the_dashboard_has_one_instance(client, address):
    assert client.get(address).status_code == 404


def test_pages_allow_no_script_but_their_own(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


def test_behind_a_tls_proxy_cookies_are_secure_and_other_hosts_are_refused(home, monkeypatch):
    monkeypatch.setenv("BLOG_MANAGER_URL", "https://manage.example")
    app = create_app()
    browser, proxy = app.test_client(), {"base_url": "http://manage.example", "headers": {"X-Forwarded-Proto": "https"}}
    page = browser.get("/login", **proxy)
    token = re.search(r'name="csrf_token" value="([^"]+)"', page.text)[1]
    reply = browser.post("/login", data={"csrf_token": token, "password": PASSWORD}, **proxy)
    assert reply.status_code == 303
    assert all(flag in reply.headers["Set-Cookie"] for flag in ("Secure", "HttpOnly", "SameSite=Lax"))
    assert browser.get("/login", base_url="http://elsewhere.example").status_code == 400
    with app.app_context():
        db.engine.dispose()


def test_only_opening_a_page_renews_the_cookie(client):
    client.get("/")
    assert "Set-Cookie" in client.get("/", headers={"Accept": "text/html,*/*;q=0.8"}).headers
    assert "Set-Cookie" not in client.get("/", headers={"Accept": "*/*", "X-Refresh": "true"}).headers
