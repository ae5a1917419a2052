"""Checking links to other sites."""

import json
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from sqlalchemy import select

from tests.standins.server import Reply, let_pass_for_public
from tests.standins.web import Wayback, Web
from tests.support.jobs import last_job, run_due, run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp import http
from webapp.checks.outside import asking, memory, rounds, wayback
from webapp.checks.outside.asking import Asker, Look, Sign
from webapp.checks.outside.watching import check_outside_when_due
from webapp.errors import Cancelled, TransientError
from webapp.messaging import transaction
from webapp.models import LinkWatch, OutsideLink, db, now
from webapp.models.outside_link import LinkState

KILN = "_posts/2012-03-04-kiln.md"
PAGE = "https://a.example/page"


@pytest.fixture(autouse=True)
def without_waits(monkeypatch):
    monkeypatch.setattr(asking, "INTERVAL", 0)
    monkeypatch.setattr(wayback, "INTERVAL", 0)


class Scripted:
    """A session that connects to nothing. A reply is a status, a status with a location, or an error."""

    def __init__(self, replies):
        self.replies, self.asked = replies, []

    def request(self, method, url, **options):
        assert options["public_only"]
        assert not options["follow_redirects"]
        self.asked.append(url)
        reply = self.replies[url]
        if isinstance(reply, Exception):
            raise reply
        status, location = reply if isinstance(reply, tuple) else (reply, None)
        return httpx.Response(status, headers={"location": location} if location else {})


def look_at(replies):
    with Asker() as asker:
        return asker.look_at(Scripted(replies), next(iter(replies)))


@pytest.mark.parametrize(
    ("sign", "replies"),
    [
        (Sign.WORKS, [200, 204]),
        (Sign.GONE, [404, 410]),
        (Sign.DOWN, [500, 522, http.Unreachable("")]),
        (Sign.UNKNOWN, [400, 401, 403, 429, 503, 999, http.Untrusted(""), http.NoReply(""), (302, PAGE)]),
        (Sign.PRIVATE, [http.PrivateHost("a.example")]),
    ],
)
def test_what_each_answer_means(sign, replies):
    assert {look_at({PAGE: reply}).sign for reply in replies} == {sign}


def test_only_permanent_redirects_and_a_working_https_are_new_homes():
    new, plain = "https://b.example/page", "http://a.example/page"
    assert look_at({PAGE: (301, new), new: 200}).moved_to == new
    assert look_at({PAGE: (302, new), new: 200}) == Look(Sign.WORKS)
    assert look_at({PAGE: (301, new), new: 404}).sign is Sign.GONE
    assert look_at({PAGE: (301, "/"), "https://a.example/": 200}).sign is Sign.UNKNOWN
    assert look_at({plain: 200, PAGE: 200}).moved_to == PAGE
    assert look_at({plain: 200, PAGE: (301, plain)}) == Look(Sign.WORKS)
    assert memory.is_same_page(PAGE, new + "/")
    assert not memory.is_same_page(PAGE, "https://casino.example/")


def test_a_url_is_requested_once_though_others_lead_to_it():
    session = Scripted({"http://a.example/page": 200, "https://b.example/": (301, f"{PAGE}#top"), PAGE: 200})
    with Asker() as asker:
        assert [asker.look_at(session, url).moved_to for url in session.replies] == [PAGE, f"{PAGE}#top", ""]
    assert sorted(session.asked) == sorted(session.replies)


def test_the_guard_is_asked_at_every_step():
    inner = "https://inner.example/"
    assert look_at({PAGE: (302, inner), inner: http.PrivateHost("inner.example")}).sign is Sign.UNKNOWN
    with Asker() as asker:
        for url in ("http://localhost:4000/", "http://kiln.local/", "https://me:secret@a.example/"):
            assert asker.look_at(Scripted({}), url).sign is Sign.PRIVATE


def test_a_host_that_keeps_refusing_is_left_alone():
    session = Scripted({f"{PAGE}{number}": 429 for number in range(9)})
    with Asker() as asker:
        assert {asker.look_at(session, url).sign for url in session.replies} == {Sign.UNKNOWN}
    assert len(session.asked) == asking.MAX_SETBACKS


def test_a_link_is_dead_only_after_failing_on_separate_days():
    def states(*looks):
        start = now()
        known = memory.Known(LinkState.UNASKED, "", "", 0, None, start)
        return [(known := memory.after(known, Look(sign), start + timedelta(hours=h))).state for h, sign in looks]

    assert states((0, Sign.GONE), (23, Sign.GONE), (24, Sign.GONE)) == ["failing", "failing", "dead"]
    assert states((0, Sign.DOWN), (24, Sign.DOWN), (48, Sign.DOWN)) == ["failing", "failing", "dead"]
    assert states((0, Sign.GONE), (24, Sign.WORKS), (48, Sign.GONE)) == ["failing", "works", "failing"]


@pytest.fixture
def archive(monkeypatch):
    with Wayback() as archive:
        monkeypatch.setattr(wayback, "AVAILABILITY", f"{archive.url}/wayback/available")
        monkeypatch.setattr(wayback, "REPLAY", archive.url)
        yield archive


def test_the_wayback_copy_is_sound_and_near_the_day(archive):
    archive.captures[PAGE] = {"20050101000000": 200, "20120401000000": 200, "20240101000000": 404}
    with wayback.Wayback() as machine:
        assert machine.copy_of(PAGE, "20120304") == f"{archive.url}/web/20120401000000/{PAGE}"
        archive.unlisted.add(PAGE)
        assert machine.copy_of(PAGE, "20040304") == f"{archive.url}/web/20050101000000/{PAGE}"
        assert machine.copy_of(PAGE, "20230304") == machine.copy_of(PAGE + "2", "") == ""
        archive.allowance = 0
        with pytest.raises(TransientError):
            machine.copy_of(PAGE, "")


@pytest.fixture
def web(monkeypatch):
    let_pass_for_public(monkeypatch, "clay.example")
    with ExitStack() as stack:
        web = stack.enter_context(Web())
        web.pages = {"/fine": "Fine. " * 20_000, "/shy": Reply(403), "/new/jug": "Jug"}
        web.pages["/old/jug"] = Reply(301, "", {"Location": "/new/jug"})
        yield web


def linking(make_blog, urls):
    body = " ".join(f"[a]({url})" for url in urls)
    return make_blog(JEKYLL | {KILN: post("Kiln", body=body, extra="description: Pots.\n")})


def a_day_passes():
    for row in [*db.session.scalars(select(OutsideLink)), *db.session.scalars(select(LinkWatch))]:
        for name in ("due_at", "failed_at"):
            if moment := getattr(row, name, None):
                setattr(row, name, moment - timedelta(hours=25))
    transaction.commit()


def follow_up():
    a_day_passes()
    for _ in range(2):  # The checkup may have to come first.
        check_outside_when_due()
        run_jobs()


def stored():
    transaction.commit()
    return list(db.session.scalars(select(OutsideLink.state).order_by(OutsideLink.id)))


@pytest.mark.slow
def test_links_are_asked_about_once_followed_up_and_fixed(make_blog, cli, client, web, archive):
    fine, gone, old, shy = (web.at("clay.example", path) for path in ("/fine", "/gone", "/old/jug", "/shy"))
    archive.captures[gone] = {"20120401000000": 200, "20200101000000": 200}
    _, repo = linking(make_blog, [fine, f"{fine}#part", gone, old, shy, f"{web.url}/private"])
    assert "5 outside links not asked about yet" in cli("check", "pots").stderr
    check_outside_when_due()
    run_jobs()
    assert web.calls == []

    for _ in range(2):
        listed = json.loads(cli("check", "pots", "--external", "--json").stdout)
        assert [each["kind"] for each in listed] == ["failing", "moved", "unknown"]
    assert [call.path for call in web.calls] == ["/fine", "/gone", "/old/jug", "/new/jug", "/shy"]

    follow_up()
    assert [call.path for call in web.calls[5:]] == ["/gone"]
    assert "[dead]" in cli("check", "pots", "--external", fails=True).stdout
    assert "Use the Wayback copy" in client.read("/blogs/pots/checks")
    cli("check", "pots", "--external", "--fix")
    assert (
        f"({archive.url}/web/20120401000000/{gone}) [a]({old.replace('old', 'new')})"
        in git(repo.origin, "show", f"main:{KILN}").decode()
    )

    client.submit("/blogs/pots/checks/outside/stop")
    job = last_job()
    follow_up()
    assert last_job() is job
    assert "Stop following up" not in client.read("/blogs/pots/checks")


@pytest.mark.slow
def test_our_own_network_being_down_condemns_nothing(make_blog, client, web, monkeypatch):
    linking(make_blog, [web.at("clay.example", "/fine"), web.at("clay.example", "/new/jug")])
    client.get("/blogs/pots/checks")
    run_jobs()

    def offline(host):
        raise http.Unreachable("No network.")

    monkeypatch.setattr(http, "public_address", offline)
    client.submit("/blogs/pots/checks/outside")
    run_jobs()
    assert "network may be down" in last_job().message
    assert stored() == ["unasked", "unasked"]


@pytest.mark.slow
def test_a_server_that_is_down_while_others_answer_dies_on_the_third_day(make_blog, cli, web, archive):
    web.pages["/down"] = Reply(500)
    linking(make_blog, [web.at("clay.example", "/fine"), web.at("clay.example", "/down")])
    cli("check", "pots", "--external")
    follow_up()
    assert stored() == ["works", "failing"]
    archive.allowance = 0
    follow_up()
    assert stored() == ["works", "dead"]
    assert not archive.is_blocked


@pytest.mark.slow
def test_a_cancelled_check_is_resumed(make_blog, client, web, monkeypatch):
    blog, _ = linking(make_blog, [web.at("clay.example", path) for path in ("/fine", "/new/jug")])
    client.get("/blogs/pots/checks")
    run_jobs()

    def cancelled_after_one(self, urls):
        yield [(urls[0], Look(Sign.WORKS))]
        raise Cancelled

    client.submit("/blogs/pots/checks/outside")
    assert last_job().lock != blog.lock
    with monkeypatch.context() as patch:
        patch.setattr(rounds.Asker, "look_at_each", cancelled_after_one)
        run_due()
    assert stored() == ["works", "unasked"]
    client.submit("/blogs/pots/checks/outside")
    run_jobs()
    assert [call.path for call in web.calls] == ["/new/jug"]
