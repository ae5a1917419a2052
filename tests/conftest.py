import contextvars
import html
import os
import re
import secrets
import shutil
import subprocess
import tempfile

import pytest
from flask import has_app_context
from flask.testing import FlaskClient
from redis import Redis
from sqlalchemy import create_engine, make_url

from tests.support.jobs import run_jobs
from tests.support.processes import COMMAND, PASSWORD, Running, environment, eventually
from tests.support.repos import GitServer, Repo
from webapp.app import create_app
from webapp.blogs import manage
from webapp.launcher import valkey
from webapp.models import db


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run the tests that use a database, on PostgreSQL.")
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would skip.")


def pytest_collection_modifyitems(config, items):
    if config.getoption("postgres"):
        items[:] = [item for item in items if "home" in item.fixturenames and not item.get_closest_marker("sqlite")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", f"It may not skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def valkey_url():
    with tempfile.TemporaryDirectory() as folder:
        socket = f"{folder}/socket"
        options = ["--port", "0", "--unixsocket", socket, "--save", "", "--dir", folder]
        with subprocess.Popen([valkey.program(), *options], stdout=subprocess.DEVNULL) as process:
            eventually(lambda: os.path.exists(socket))
            yield f"unix://{socket}"
            process.kill()


@pytest.fixture
def database_url(request):
    """A new PostgreSQL database, or None for SQLite."""
    if not (request.config.getoption("postgres") or request.node.get_closest_marker("postgres")):
        yield None
        return
    server = os.environ.get("BLOG_MANAGER_TEST_POSTGRES") or pytest.skip("BLOG_MANAGER_TEST_POSTGRES names no server.")
    name, url = f"test_{secrets.token_hex(6)}", make_url(server).set(drivername="postgresql+psycopg")
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def home(tmp_path, monkeypatch, valkey_url, database_url):
    """An empty installation, for this process and any that it starts."""
    for name in [name for name in os.environ if name.startswith("BLOG_MANAGER_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("BLOG_MANAGER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BLOG_MANAGER_PASSWORD", PASSWORD)
    monkeypatch.setenv("BLOG_MANAGER_REDIS_URL", valkey_url)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    if database_url:
        monkeypatch.setenv("BLOG_MANAGER_DATABASE_URL", database_url)
    with Redis.from_url(valkey_url) as connection:
        connection.flushall()
    return tmp_path / "home"


@pytest.fixture
def app(home):
    app = create_app()
    app.testing = True
    app.test_client_class = Client
    with app.app_context():
        yield app
        db.session.remove()
        db.engine.dispose()


class Client(FlaskClient):
    def open(self, *args, **kwargs):
        # Each request gets a database session of its own, as on a server, and the test then sees what it did.
        if has_app_context():
            db.session.commit()
        return contextvars.Context().run(super().open, *args, **kwargs)

    def submit(self, url, data=None, **options):
        """POST a form with its CSRF token."""
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/login").text)[1]
        return self.post(url, data={"csrf_token": token, **(data or {})}, **options)

    def read(self, url, **query):
        """What a reader sees on a page that must load."""
        reply = self.get(url, query_string=query or None)
        assert reply.status_code == 200, visible(reply.text)
        return visible(reply.text)


def visible(markup):
    main = re.search(r"<main.*</main>", markup, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main[0] if main else markup)).split())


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
    """Make a repository of `files`, add it and scan it. Returns the blog and the repository."""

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
def cli(home):
    """Run a command to its end. It must succeed, unless `fails` says that it must not."""

    def run(*arguments, fails=False, stdin="", **variables):
        command = [*COMMAND, *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, env=environment(**variables), timeout=180
        )
        assert (done.returncode != 0) == fails, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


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
    return start("serve", "--port", 0).wait_until_healthy()


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("BLOG_MANAGER_TEST_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        pytest.skip("Browser tests need Chromium on PATH.")
    return program


@pytest.fixture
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
    assert errors == []
