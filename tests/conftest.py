import gc
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import ExitStack
from functools import partial

import pytest
from flask import Flask
from redis import Redis
from sqlalchemy import Engine, event, make_url

from tests.support import commands
from tests.support.bluesky import RealBluesky, running_bluesky
from tests.support.client import Client, LazyRule
from tests.support.databases import STATEMENTS, Postgres, migrate
from tests.support.desk import Desk
from tests.support.jobs import ForkingWorker, run_jobs
from tests.support.processes import PASSWORD, Running, eventually
from tests.support.real_blogs import NoRealBlogs
from tests.support.repos import GitServer, Repo
from tests.support.trials import WITH_TRIALS
from webapp.app import create_app
from webapp.blogs import manage
from webapp.launcher import valkey
from webapp.models import db
from webapp.platforms import NAMES, platform


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Also run the kill matrices, real generators and servers.")
    parser.addoption("--postgres", action="store_true", help="Run the tests that use a database, on PostgreSQL.")
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would skip, but for lack of real blogs.")


def pytest_configure():
    gc.set_threshold(50_000)  # As in the product's own processes. The default spends much of a run on finding nothing.
    Flask.url_rule_class = LazyRule


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    if config.getoption("postgres"):
        items[:] = [item for item in items if is_repeated_on_postgres(item)]


def is_repeated_on_postgres(item):
    """Browser tests are the dearest, and what they add to the others is the pages' script, so only a few are."""
    marks = {mark.name for mark in item.iter_markers()}
    if "home" not in item.fixturenames or marks & {"sqlite", "postgres"}:  # The latter has run on it already.
        return False
    return "browser" not in item.fixturenames or "both_databases" in marks


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and item.config.getoption("no_skips") and not call.excinfo.errisinstance(NoRealBlogs):
        report.outcome, report.longrepr = "failed", f"It may not skip: {report.longrepr}"
    return report


@event.listens_for(Engine, "connect")
def skip_disk_syncs(connection, _):
    """No test cuts the power, and a process that is killed loses nothing by this."""
    if isinstance(connection, sqlite3.Connection):
        connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture(scope="session")
def valkey_url():
    with tempfile.TemporaryDirectory() as folder:
        socket = f"{folder}/socket"
        options = ["--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]
        with subprocess.Popen([valkey.program(), *options], stdout=subprocess.DEVNULL) as process:
            eventually(lambda: os.path.exists(socket))
            yield f"unix://{socket}"
            process.kill()


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """What is slow to make and the same for every test: a migrated SQLite database, and compiled templates."""
    folder = tmp_path_factory.mktemp("prepared")
    (folder / "templates").mkdir()
    migrate(folder, f"sqlite:///{folder}/blog-manager.db")
    return folder


@pytest.fixture(scope="session")
def postgres(prepared):
    server = os.environ.get("BLOG_MANAGER_TEST_POSTGRES") or pytest.skip("BLOG_MANAGER_TEST_POSTGRES names no server.")
    with Postgres(server) as postgres, postgres.database() as template:
        migrate(prepared, template)
        postgres.template = make_url(template).database
        yield postgres


@pytest.fixture
def database_url(request):
    """A new, migrated PostgreSQL database, or None for SQLite."""
    if request.config.getoption("postgres") or request.node.get_closest_marker("postgres"):
        postgres = request.getfixturevalue("postgres")
        with postgres.database(postgres.template) as url:
            yield url
    else:
        yield None


@pytest.fixture
def home(tmp_path, monkeypatch, valkey_url, prepared, database_url):
    """An installation with no blogs yet, for this process and any that it starts."""
    home = tmp_path / "home"
    home.mkdir(0o700)
    (home / "templates").symlink_to(prepared / "templates")
    for name in [name for name in os.environ if name.startswith("BLOG_MANAGER_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BLOG_MANAGER_HOME", str(home))
    monkeypatch.setenv("BLOG_MANAGER_PASSWORD", PASSWORD)
    monkeypatch.setenv("BLOG_MANAGER_REDIS_URL", valkey_url)
    monkeypatch.setenv("BLOG_MANAGER_AUTO_VERIFY", "off")  # Most tests' blogs have no site.
    monkeypatch.setenv("BLOG_MANAGER_BACKUPS", "off")  # It would be one more job in each test that serves.
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    if database_url:
        monkeypatch.setenv("BLOG_MANAGER_DATABASE_URL", database_url)
    else:
        shutil.copy(prepared / "blog-manager.db", home)
    with Redis.from_url(valkey_url) as connection:
        connection.flushall()
    return home


@pytest.fixture
def forking(monkeypatch):
    """Have `run_jobs` fork for each job, as a real worker does."""
    monkeypatch.setattr("tests.support.jobs.worker_class", ForkingWorker)


@pytest.fixture
def app(home):
    app = create_app()
    app.testing = True
    app.test_client_class = Client
    with app.app_context():
        db.engine.update_execution_options(compiled_cache=STATEMENTS)
        yield app
        db.session.remove()
        db.engine.dispose()


@pytest.fixture
def client(app):
    """Logged in."""
    client = app.test_client()
    assert client.submit("/login", {"password": PASSWORD}).status_code == 303
    return client


@pytest.fixture
def make_repo(tmp_path):
    (tmp_path / "repos").mkdir()
    return lambda files=None, name="pots": Repo(tmp_path / "repos", name, files)


@pytest.fixture
def make_blog(app, make_repo):
    """Make a repository of `files`, add it and sync it. Returns the blog and the repository."""

    def make(files, name="pots", **details):
        repo = make_repo(files, name)
        blog, job = manage.add(manage.Details(str(repo.origin), **details))
        run_jobs()
        assert job.state == "done", job.message
        return blog, repo

    return make


@pytest.fixture
def git_server(tmp_path):
    with GitServer(tmp_path / "repos") as server:
        yield server
        server.shutdown()


@pytest.fixture
def served(app, make_repo, git_server):
    """Like `make_blog`, but over HTTP with a token. Returns the repository."""

    def make(files):
        repo = make_repo(files)
        manage.add(manage.Details(git_server.url_of(repo), token=git_server.token))
        run_jobs()
        return repo

    return make


@pytest.fixture
def desk(make_blog, monkeypatch):
    for name in NAMES:
        monkeypatch.setattr(platform(name), "limits", ())  # test_pacing.py puts them back
    with ExitStack() as services:
        yield Desk(make_blog, services)


@pytest.fixture(scope="session")
def bluesky_server(tmp_path_factory):
    with running_bluesky(tmp_path_factory.mktemp("bluesky")) as api:
        yield api


@pytest.fixture
def real_bluesky(bluesky_server):
    """A new account on the official server, which a test can use like the stand-in."""
    with RealBluesky(bluesky_server) as account:
        yield account


@pytest.fixture
def cli(home):
    """Run a command to its end, in this process. It must succeed, unless `fails` says that it must not."""
    return partial(commands.run, commands.in_this_process)


@pytest.fixture
def cli_process(home):
    """Like `cli`, in a process of its own."""
    return partial(commands.run, commands.in_new_process)


@pytest.fixture
def start(home):
    """Start a long-running command, which is killed when the test ends."""
    started = []

    def run(*arguments, **options):
        started.append(Running(*arguments, **options))
        return started[-1]

    yield run
    for running in started:
        running.kill()
        print(running.output)


@pytest.fixture
def server(start):
    """`blog-manager serve` on the test's data. Once it runs, its own workers do the jobs: wait with `eventually`."""
    return start("serve", "--port", 0, command=WITH_TRIALS).wait_until_healthy()


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("BLOG_MANAGER_TEST_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Browser tests need Chromium on PATH.")
    return program


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[only_loopback])


@pytest.fixture
def page(server, browser):
    """A logged-in tab; `page.context.new_page()` opens another. A script error in any of them fails the test."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1400, "height": 900})
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    page = context.new_page()
    page.goto("/login")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_url("/")
    yield page
    context.close()
    assert errors == []
