"""`publish` for several platforms and for what is new, as a CI runner uses it: with an empty data folder each time."""

import json
import shlex
import subprocess
import time
from contextlib import ExitStack
from datetime import timedelta
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests import standins
from tests.standins.server import Reply
from tests.standins.site import StaticSite, page
from tests.support.jobs import run_jobs
from tests.support.processes import COMMAND, environment
from tests.support.repos import git, post
from webapp.automation import rules
from webapp.models import now
from webapp.platforms import NAMES, platform

DOCUMENT = Path(__file__).parents[2] / "docs/reference/ci.md"


def path(slug, age=0):
    return f"_posts/{now() - timedelta(days=age):%Y-%m-%d}-{slug}.md"


def text(slug, extra="", tags="tea"):
    return post(slug.title(), tags, f"All about {slug}.", extra)


class Runner:
    """A blog with a back catalogue, its site and its platforms. Each run gets a shallow checkout and no data."""

    def __init__(self, folder, make_repo, cli, stack):
        self.folder, self.cli, self.stack, self.numbers = folder, cli, stack, count()
        self.site = stack.enter_context(StaticSite())
        self.services = {}
        self.repo = make_repo({"_config.yml": "permalink: /:title/\n"})
        self.write("ancient", "older", "old", age=30)

    def service(self, name):
        if name not in self.services:
            self.services[name] = self.stack.enter_context(standins.for_platform(name))
        return self.services[name]

    def write(self, *slugs, age=0, deployed=True, **options):
        self.repo.push({path(slug, age): text(slug, **options) for slug in slugs})
        if deployed:
            self.deploy(*slugs)

    def deploy(self, *slugs):
        self.site.files |= {f"/{slug}/": page(slug.title(), f"<p>All about {slug}.</p>") for slug in slugs}

    def start(self):
        number = next(self.numbers)
        checkout = self.folder / f"checkout-{number}"
        git(self.folder, "clone", "-q", "--depth=1", self.repo.origin.as_uri(), checkout)
        return checkout, {"BLOG_MANAGER_HOME": self.folder / f"home-{number}", "BLOG_MANAGER_DATABASE_URL": None}

    def publish(self, *platforms, options=(), fails=False):
        checkout, variables = self.start()
        self.cli("add", checkout, "--name", "blog", "--site-url", self.site.url, **variables)
        for name in platforms:
            self.cli("connect", name, "--stdin", stdin=json.dumps(self.service(name).settings), **variables)
        targets = [each for name in platforms for each in ("--to", name)]
        return self.cli("publish", "blog", "--new", *targets, *options, fails=fails, **variables)

    def run_workflow(self):
        """Run the documented steps in bash, as GitHub does, up to the first that fails. Returns the last."""
        checkout, variables = self.start()
        workflow = yaml.safe_load(DOCUMENT.read_text().split("```yaml\n")[1].split("```")[0])
        settings = {f"secrets.{name.upper()}": json.dumps(each.settings) for name, each in self.services.items()}
        settings["vars.SITE_URL"] = self.site.url
        installed = f'blog-manager() {{ {shlex.join(COMMAND)} "$@"; }}\n'
        for step in workflow["jobs"]["share"]["steps"]:
            if "blog-manager " not in step.get("run", ""):
                continue
            assert "${{" not in step["run"]  # It would put a secret into the script.
            own = {name: settings[value.strip("${} ")] for name, value in step["env"].items()}
            env = environment(**variables, **own, BLOG_MANAGER_REDIS_URL=None, BLOG_MANAGER_PASSWORD=None)
            command = ["bash", "-ec", installed + step["run"]]
            done = subprocess.run(command, cwd=checkout, env=env, capture_output=True, text=True, input="", timeout=180)
            if done.returncode:
                break
        return done

    def sent(self):
        return {name: len(service.delivered) for name, service in self.services.items()}


@pytest.fixture
def runner(tmp_path, make_repo, cli, monkeypatch):
    for name in NAMES:
        monkeypatch.setattr(platform(name), "limits", ())
    with ExitStack() as stack:
        yield Runner(tmp_path, make_repo, cli, stack)


@pytest.mark.slow
def test_the_documented_workflow_sends_a_new_post_once(runner):
    devto, mastodon = runner.service("devto"), runner.service("mastodon")
    runner.write("kiln")
    for _ in range(2):
        done = runner.run_workflow()
        assert done.returncode == 0, done.stderr
        assert runner.sent() == {"devto": 1, "mastodon": 1}
        assert devto.delivered[0]["title"] == "Kiln"
        assert devto.key not in done.stdout + done.stderr

    runner.write("glaze")
    mastodon.fail(Reply(401, {"error": "The access token is invalid"}), times=99)
    done = runner.run_workflow()
    assert done.returncode and "No Mastodon account is connected" in done.stderr
    assert runner.sent() == {"devto": 2, "mastodon": 1}


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NAMES if "read" in platform(name).abilities])
def test_each_platform_gets_only_what_is_new_and_public_and_only_once(runner, name):
    runner.write("kiln", age=3)
    runner.write("draft", extra="published: false\n")
    runner.write("locked", extra="password: hunter2\n")
    runner.write("unlisted", extra="unlisted: true\n")
    runner.write("future", age=-3)
    assert "no history" in runner.publish(name, options=["--yes"]).stderr
    assert runner.sent() == {name: 1}
    before = repr(runner.service(name).copies)
    runner.repo.push({path("kiln", 3): text("kiln") + "\nMore.\n"})
    assert "nothing new to send" in runner.publish(name, options=["--yes"]).stdout
    assert repr(runner.service(name).copies) == before


@pytest.mark.slow
def test_a_post_that_is_not_live_fails_the_run_and_goes_with_the_next(runner):
    runner.write("glaze", deployed=False)
    runner.write("kiln")
    done = runner.publish("mastodon", options=["--wait", 0], fails=True)
    assert f"Mastodon: {path('glaze')}: The post did not appear on the site" in done.stderr
    assert runner.sent() == {"mastodon": 1}
    runner.deploy("glaze")
    runner.publish("mastodon")
    assert runner.sent() == {"mastodon": 2}


@pytest.mark.slow
def test_a_site_that_is_behind_is_waited_for_once_and_the_advice_can_be_followed(runner):
    runner.write("glaze", "kiln", deployed=False)
    done = runner.publish("devto", "mastodon", options=["--wait", 4], fails=True)
    assert done.stderr.count("Waiting for the site") <= 1
    assert done.stderr.count("did not appear on the site") == 4
    advice = shlex.split(done.stderr.rpartition("(See blog-manager ")[2].removesuffix(".)\n"))
    runner.cli(*advice, BLOG_MANAGER_HOME=runner.folder / "home-0", BLOG_MANAGER_DATABASE_URL=None)
    assert runner.sent() == {"devto": 0, "mastodon": 1}


@pytest.mark.slow
def test_a_newsletter_needs_a_yes_and_medium_a_rule(runner):
    runner.write("kiln")
    done = runner.publish("listmonk", "medium", "devto", fails=True)
    assert "add --yes" in done.stderr and "Medium: It cannot be asked" in done.stderr
    assert runner.sent() == {"listmonk": 0, "medium": 0, "devto": 1}
    runner.publish("listmonk", options=["--yes"])
    runner.publish("listmonk")  # It is out, so there is nothing to ask.
    assert runner.sent()["listmonk"] == 1


@pytest.mark.slow
def test_a_dry_run_tells_what_is_missing_and_writes_nothing(runner):
    runner.write("kiln")
    runner.publish("mastodon")
    runner.write("glaze")
    said = runner.publish("mastodon", "listmonk", options=["--dry-run"]).stdout
    assert f"Mastodon: {path('kiln')} is left alone. It is there already." in said
    assert "Mastodon: would send “Glaze”" in said and "would send “Kiln”" not in said
    assert "Listmonk: would mail “Kiln”" in said and "only with your yes" in said
    assert runner.sent() == {"mastodon": 1, "listmonk": 0} and not runner.service("listmonk").copies


@pytest.mark.slow
def test_too_many_at_once_are_refused_and_options_narrow_them(runner):
    runner.write("ash", "bisque", "celadon", "dunting", "engobe")
    runner.write("flux", tags="clay")
    assert "add --limit 6" in runner.publish("mastodon", fails=True).stderr
    assert runner.sent() == {"mastodon": 0}
    runner.publish("mastodon", options=["--tag", "Clay"])
    assert runner.sent() == {"mastodon": 1}
    runner.publish("mastodon", options=["--days", 40, "--limit", 8])
    assert runner.sent() == {"mastodon": 9}


@pytest.mark.slow
def test_a_post_that_was_moved_after_it_was_announced_is_not_announced_again(runner):
    runner.write("kiln")
    runner.publish("mastodon", "devto")
    runner.repo.push({path("kiln"): None, path("oven"): text("kiln")})
    runner.site.files["/oven/"] = runner.site.files.pop("/kiln/")
    assert "may be on Mastodon already" in runner.publish("mastodon", "devto", fails=True).stderr
    assert runner.sent() == {"mastodon": 1, "devto": 1}


@pytest.mark.slow
def test_a_deleted_copy_that_the_front_matter_names_is_not_sent_again(runner):
    runner.write("kiln", extra=f"syndication: [{runner.service('mastodon').url}/@potter/1001]\n")
    assert "front matter says" in runner.publish("mastodon", fails=True).stderr
    assert runner.sent() == {"mastodon": 0}


def test_one_platform_that_fails_does_not_stop_the_next(desk, cli):
    devto, mastodon = desk.connect("devto"), desk.connect("mastodon")
    devto.revoke()
    targets = ("--to", "devto", "--to", "bluesky", "--to", "mastodon")
    assert "would send" in cli("publish", "pots", "kiln", "--to", "mastodon", "--dry-run").stdout
    assert not mastodon.delivered
    done = cli("publish", "pots", "kiln", *targets, fails=True)
    assert "Dev.to: " in done.stderr and "No Bluesky account" in done.stderr
    assert "Mastodon: published" in done.stdout and len(mastodon.delivered) == 1


def test_an_interruption_stops_the_other_platforms_too(desk, cli, monkeypatch):
    def press_ctrl_c(seconds):
        raise KeyboardInterrupt

    devto, mastodon = desk.connect("devto"), desk.connect("mastodon")
    devto.fail("500")
    monkeypatch.setattr("webapp.cli.waiting.time", SimpleNamespace(sleep=press_ctrl_c, monotonic=time.monotonic))
    assert "Interrupted" in cli("publish", "pots", "kiln", "--to", "devto", "--to", "mastodon", fails=True).stderr
    assert not devto.delivered and not mastodon.delivered


@pytest.mark.slow
def test_with_a_rule_new_means_what_the_rule_would_send(desk, cli):
    mastodon = desk.connect("mastodon")
    assert "no Auto-share rule" in cli("publish", "pots", "--new", fails=True).stderr
    desk.push({path("before"): text("before")})
    rules.turn_on(desk.blog, desk.account, rules.RuleOptions(tags=["tea"]))
    run_jobs()
    desk.repo.push(
        {path("glaze"): text("glaze"), path("slip"): text("slip", tags="clay"), path("old", 90): text("old")}
    )
    said = cli("publish", "pots", "--new", "--dry-run").stdout
    assert "would send “Glaze”" in said and f"{path('old', 90)} waits for you" in said
    assert not mastodon.delivered
    assert "Mastodon: published" in cli("publish", "pots", "--new").stdout
    assert "nothing new" in cli("publish", "pots", "--new").stdout
    assert len(mastodon.delivered) == 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--to devto", "either a PATH or --new"),
        ("kiln --new", "either a PATH or --new"),
        ("kiln", "Missing option '--to'"),
        ("--new --to devto --anyway", "--anyway is for one post"),
        ("kiln --to devto --days 3", "--days goes with --new"),
    ],
)
def test_options_that_do_not_go_together_are_refused(cli, arguments, reason):
    assert reason in cli("publish", "pots", *arguments.split(), fails=True).stderr


def test_a_checkout_with_no_branch_is_told_how_to_get_one(runner, cli):
    checkout, variables = runner.start()
    git(checkout, "switch", "-q", "--detach")
    git(checkout, "branch", "-qD", "main")
    assert (
        "no branch. Make one in it, with `git switch -c main`" in cli("add", checkout, fails=True, **variables).stderr
    )
    git(checkout, "switch", "-qc", "main")
    assert "3 posts" in cli("add", checkout, **variables).stdout
