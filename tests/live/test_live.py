"""`make test-live`, on the stand-ins."""

import os
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
import time_machine

from tests import standins
from tests.live import platforms
from tests.live.__main__ import main
from tests.live.accounts import MAIL_TO, PREFIX, secret_settings, variable
from tests.standins.github import GitHub
from tests.standins.gitlab import GitLab
from tests.standins.server import Reply
from tests.support.processes import TOP, environment
from tests.support.repos import JEKYLL, git
from webapp.platforms import NAMES, platform


def variables(name, settings):
    def spelt(value):
        return " ".join(map(str, value)) if isinstance(value, list) else str(value)

    return {variable(name, setting): spelt(value) for setting, value in settings.items()}


@pytest.fixture
def account():
    """Start a stand-in, whose `variables` name it."""

    def start(name):
        service = services.enter_context(standins.for_platform(name))
        service.variables = variables(name, service.settings)
        return service

    with ExitStack() as services:
        yield start


@pytest.fixture
def run(capsys, monkeypatch):
    """Its waits move the clock on, for the stand-ins too."""

    def wait(seconds):
        waits.append(seconds)
        clock.shift(seconds)

    waits = []
    monkeypatch.setattr(platforms, "sleep", wait)
    with time_machine.travel(datetime.now(UTC)) as clock:
        yield lambda environ: SimpleNamespace(status=main(environ), said="".join(capsys.readouterr()), waits=waits)


@pytest.mark.parametrize("name", NAMES)
def test_twice_on_each_platform_reaches_no_reader_and_names_what_it_leaves(account, run, name):
    service, abilities = account(name), platform(name).abilities
    for _ in range(2):
        done = run(service.variables | {MAIL_TO: "reader@example.com"})
        assert done.status == 0, done.said
        assert not service.delivered
        assert len(service.copies) == done.said.count(f"“{platforms.TITLE}”, draft, http") <= ("draft" in abilities)
        assert ("there is one draft" in done.said) == ("draft" in abilities)
    if "mail" in abilities:
        assert (len(service.tests), service.copies) == (2, [])


def test_it_keeps_to_a_rate_limit_and_outwaits_a_cache(account, run):
    devto, hashnode = account("devto"), account("hashnode")
    devto.second, hashnode.stale_for = 1, 25
    done = run(devto.variables | hashnode.variables)
    assert (done.status, devto.statuses[429], len(hashnode.copies)) == (0, 0, 1), done.said


def test_the_owners_posts_are_only_read_and_no_mail_goes_without_an_address(account, run):
    devto, listmonk = account("devto"), account("listmonk")
    devto.add(title="Mine", published=True)
    devto.add(title=platforms.TITLE, body_markdown="A draft of my own.")
    listmonk.add(platforms.TITLE, "<p>Mine too.</p>")
    before = repr((devto.copies, listmonk.copies))
    done = run(devto.variables | listmonk.variables)
    assert (done.status, listmonk.tests) == (0, []), done.said
    assert "their results can be read" in done.said
    assert repr((devto.copies[:2], listmonk.copies)) == before


def test_a_draft_that_the_owner_has_published_is_left_alone(account, run):
    devto = account("devto")
    run(devto.variables)
    devto.copies[0].update(published=True, published_at="2025-05-04T10:00:00Z")
    devto.calls.clear()
    assert "is no longer a draft" in run(devto.variables).said
    assert {call.method for call in devto.calls} == {"GET"}


def test_a_search_that_misses_the_draft_fails_and_every_copy_is_deleted(account, run):
    listmonk = account("listmonk")
    listmonk.fail(Reply(200, {"data": {"results": []}}), on="GET /api/campaigns$", times=4)
    done = run(listmonk.variables)
    assert (done.status, listmonk.copies) == (1, [])
    assert "does not find exactly the one draft" in done.said


def test_it_cleans_up_when_stopped_and_says_so_when_it_cannot(account, run, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    listmonk = account("listmonk")
    monkeypatch.setattr(platforms.Trial, "mail", stop)
    assert (run(listmonk.variables).status, listmonk.copies) == (1, [])
    listmonk.fail("500", on="DELETE")
    assert f"Listmonk: perhaps a draft called “{platforms.TITLE}”" in run(listmonk.variables).said


def test_a_service_that_asks_to_wait_is_waited_for_and_one_failure_stops_no_other_account(account, run):
    devto, mastodon = account("devto"), account("mastodon")
    devto.revoke()
    mastodon.fail("429")
    done = run(devto.variables | mastodon.variables)
    assert (done.status, done.waits[0]) == (1, 1)
    assert "FAILED   Logging in: Dev.to refused the account's credentials" in done.said
    assert done.said.endswith("would show it to readers at once.\n\n1 step failed.\n")


@pytest.mark.parametrize("name", NAMES)
def test_no_secret_is_shown_whoever_repeats_it(account, run, monkeypatch, name):
    def crash(client, lookup):
        raise ValueError(f"\x1b[2J{secret[:-1]} {client.memory.session}")

    service, declared = account(name), platform(name)
    [secret] = [service.settings[each] for each in secret_settings(declared)]
    service.fail(Reply(400, f"What is {secret[:-1]}?"))
    said = run(service.variables).said
    monkeypatch.setattr(declared, "search", crash)
    said += run(service.variables).said
    said += run(service.variables | {variable(name, "url"): f"http://me:{secret}@127.0.0.1"}).said
    assert said.count("FAILED") == 3
    assert "What is …?" in said and "ValueError in test_live.py" in said
    assert not any(each in said for each in (secret[:8], "access-", "\x1b"))


@pytest.mark.parametrize("host", [GitHub, GitLab])
def test_a_repository_is_only_asked(make_repo, run, monkeypatch, host):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    with host(make_repo(JEKYLL)) as forge:
        forge.report(forge.tip, "passed")
        refs = git(forge.repo.origin, "show-ref")
        done = run(variables("git", {"url": forge.url, "token": forge.token}))
        assert (done.status, done.said.count("  ok  ")) == (0, 4), done.said
        assert "latest commit: passed" in done.said
        assert (git(forge.repo.origin, "show-ref"), forge.pulls) == (refs, [])

        forge.may_push = False
        forge.faults += [(200, {}, ""), (400, {}, f"What is {forge.token}?")]
        done = run(variables("git", {"url": forge.url.replace("://", f"://me:{forge.token}@")}))
        assert forge.read_only in done.said and "What is …?" in done.said


def test_a_misspelt_variable_stops_the_run_before_any_call(account, run):
    mastodon = account("mastodon")
    done = run(mastodon.variables | {f"{PREFIX}MASTODON_SERVER": mastodon.url})
    assert (done.status, mastodon.calls) == (2, [])
    assert done.said.startswith(f"{PREFIX}MASTODON_SERVER is not the setting of any account.")


@pytest.mark.slow
def test_the_command_says_how_to_name_an_account_and_works_on_the_official_bluesky_server(real_bluesky):
    def command(**named):
        others = {name: None for name in os.environ if name.startswith(PREFIX)}
        options = {"cwd": TOP, "env": environment(**others | named), "capture_output": True, "text": True}
        return subprocess.run([sys.executable, "-m", "tests.live"], **options)

    done = command()
    assert (done.returncode, f"{PREFIX}BLUESKY_PASSWORD*" in done.stdout) == (2, True)
    done = command(**variables("bluesky", real_bluesky.settings))
    assert (done.returncode, done.stderr, real_bluesky.copies) == (0, "", []), done.stdout
