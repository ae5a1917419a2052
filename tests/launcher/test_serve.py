"""Starting, stopping and installing."""

import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import httpx
import pytest

from tests.support.processes import PASSWORD, TOP, eventually, is_dead, kill, log_in
from tests.support.repos import JEKYLL, git, post

pytestmark = pytest.mark.sqlite
FRESH = {"BLOG_MANAGER_REDIS_URL": None, "BLOG_MANAGER_PASSWORD": None}


def try_the_sample(url):
    with log_in(url) as browser:
        assert browser.get("/static/app.css").status_code == 200
        browser.post("/sample")
        eventually(lambda: "ci/cd" in browser.get("/blogs/sample/tags").text)


def test_a_first_start_prints_a_link_that_works_once_and_ctrl_c_leaves_nothing(start, cli_process, tmp_path):
    deep = {**FRESH, "BLOG_MANAGER_HOME": tmp_path / ("deep" * 30)}
    server = start("serve", "--port", 0, **deep).wait_until_healthy()

    def choose(link):
        with httpx.Client() as browser:
            token = re.search(r'name="csrf_token" value="([^"]+)"', browser.get(link).text)[1]
            assert browser.post(link, data={"csrf_token": token, "password": "short"}).status_code == 422
            assert browser.post(link, data={"csrf_token": token, "password": PASSWORD}).status_code == 303
        assert httpx.get(link).status_code == 403

    assert httpx.get(f"{server.url}/setup?token=guess").status_code == 403
    choose(re.search(r"\S+/setup\S+", server.output)[0])
    try_the_sample(server.url)

    with log_in(server.url) as browser:
        choose(cli_process("reset-password", **deep).stdout.split()[-1])
        assert browser.get("/").status_code == 302

    family = server.family()
    assert server.stop() == 0
    eventually(lambda: all(map(is_dead, family)))
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_what_keeps_it_from_starting_is_said_in_one_sentence(server, cli_process, tmp_path):
    other = {"BLOG_MANAGER_HOME": tmp_path / "other"}
    port = server.url.rpartition(":")[2]
    for sentence, done in {
        "already running on the data folder": cli_process("serve", "--port", 0, fails=True),
        f"Port {port} is already in use": cli_process("serve", "--port", port, fails=True, **other),
        "git is not installed": cli_process("serve", "--port", 0, fails=True, PATH=tmp_path, **other),
    }.items():
        assert sentence in done.stderr
        assert done.stderr.count("\n") == 1


@pytest.mark.slow
def test_killed_children_are_restarted(server):
    before = server.family()[1:]
    kill(before)
    eventually(lambda: all(map(is_dead, before)) and server.is_healthy())
    try_the_sample(server.url)


@pytest.mark.slow
def test_wsgi_works_under_plain_gunicorn_beside_a_worker(start):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    own = {"BLOG_MANAGER_REDIS_URL": None}
    web = start("--bind", address, "--no-control-socket", "wsgi:app", command=[sys.executable, "-m", "gunicorn"], **own)
    web.url = f"http://{address}"
    start("worker", **own)
    eventually(web.is_healthy)
    try_the_sample(web.url)
    with log_in(web.url) as browser:
        assert "hx-ws:connect" not in browser.get("/").text  # A socket would take its only thread.


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.slow
def test_it_works_installed_outside_the_checkout(start, make_repo, tmp_path, source):
    project, environment = tmp_path / "project", tmp_path / "environment"
    shutil.copytree(TOP, project, ignore=shutil.ignore_patterns(".*", "tests", "__pycache__"))
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    if source == "wheel":
        subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=project, check=True)
        [package] = project.glob("dist/*.whl")
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
            git(project, *step)
        package = f"git+file://{project}"
    # The libraries are borrowed from this environment, so that nothing is downloaded.
    [packages] = environment.glob("lib/*/site-packages")
    Path(packages, "libraries.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", package]
    subprocess.run([environment / "bin/python", "-m", "pip", *install], check=True, cwd=tmp_path)
    shutil.rmtree(project)

    command = [environment / "bin/blog-manager"]
    try_the_sample(start("serve", "--port", 0, command=command, cwd=tmp_path, PYTHONPATH=None).wait_until_healthy().url)

    def run(*arguments):
        running = start(*arguments, command=command, cwd=tmp_path, PYTHONPATH=None)
        assert running.process.wait(120) == 0, running.output
        return running.output

    path = "_posts/2020-01-01-a.md"
    repo = make_repo({**JEKYLL, path: post("A", "tea")})
    run("add", repo.origin)
    run("rename-tag", "pots", "--from", "tea", "--to", "chai")
    assert repo.text(path) == post("A", "chai")
    run("undo", "pots")
    assert repo.text(path) == post("A", "tea")
    assert "workers are running" in run("doctor")
    assert tomllib.loads((TOP / "pyproject.toml").read_text())["project"]["version"] in run("--version")
