"""Tokens, webhooks, protected branches, pull requests and builds on a real Gitea; keys on a real sshd."""

import base64
import getpass
import os
import secrets
import shutil
import subprocess

import pytest

from tests.support.client import visible
from tests.support.commits import committed
from tests.support.gitea import free_port, running_gitea, serving
from tests.support.jobs import last_job, run_due, run_jobs, skip_waits
from tests.support.processes import eventually
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import manage
from webapp.builds import following
from webapp.git.command import SSH
from webapp.models import Blog

pytestmark = pytest.mark.sqlite
A = "_posts/2020-01-01-a.md"
POSTS = {**JEKYLL, A: post("Anagama", "tea")}


@pytest.fixture(scope="module")
def gitea(tmp_path_factory):
    with running_gitea(tmp_path_factory.mktemp("gitea")) as api:
        yield api


@pytest.fixture
def hosted(gitea, client, make_repo):
    """A blog on Gitea, added through the form. Returns the repository's path in the API."""
    created = gitea.post("/user/repos", json={"name": secrets.token_hex(4), "private": True}).json()
    git(make_repo(POSTS).clone, "push", created["clone_url"].replace("://", f"://writer:{gitea.token}@"), "HEAD:main")
    form = {"repository": created["clone_url"], "name": "pots"}
    assert "needs a valid token" in visible(client.submit("/add", {**form, "token": "wrong"}).text)
    client.submit("/add", {**form, "token": gitea.token})
    run_jobs()
    path = f"/repos/{created['full_name']}"
    eventually(lambda: not gitea.get(path).json()["empty"])
    return path


def rename(client, old="tea", new="chai"):
    client.submit("/blogs/pots/tags/rename", {"from": old, "to": new})
    run_jobs()


def sync(client):
    client.submit("/blogs/pots/scan")
    run_jobs()
    return client.read("/activity")


@pytest.mark.slow
def test_a_rename_reaches_gitea_and_its_webhook_brings_a_push_back(gitea, hosted, client, server):
    client.submit("/blogs/pots/tags/rename", {"from": "tea", "to": "chai"})
    eventually(lambda: last_job().state == "done")
    assert gitea.get(f"{hosted}/raw/{A}").text == post("Anagama", "chai")

    blog = Blog.named("pots")
    hook = {
        "url": f"{server.url}/webhooks/{blog.id}",
        "content_type": "json",
        "secret": manage.renew_webhook_secret(blog),
    }
    gitea.post(f"{hosted}/hooks", json={"type": "gitea", "active": True, "config": hook}).raise_for_status()
    content = base64.b64encode(post("Bisque").encode()).decode()
    gitea.post(f"{hosted}/contents/_posts/2020-01-02-b.md", json={"content": content}).raise_for_status()
    eventually(lambda: "Bisque" in client.read("/blogs/pots/posts"))


@pytest.mark.slow
def test_a_protected_branch_says_why_and_the_change_waits_as_a_pull_request(gitea, hosted, client):
    gitea.post(f"{hosted}/branch_protections", json={"rule_name": "main", "enable_push": False}).raise_for_status()
    rename(client)
    job, home = last_job(), client.read("/")
    assert "protected branch" in home
    assert "Open a pull request instead" in home

    client.submit(f"/activity/{job.id}/pull-request")
    run_jobs()
    assert [pull["title"] for pull in gitea.get(f"{hosted}/pulls").json()] == ['Rename tag "tea" to "chai"']
    assert "Pull request 1 is waiting to be merged" in sync(client)
    assert "tea 1" in client.read("/blogs/pots/tags")

    eventually(lambda: gitea.post(f"{hosted}/pulls/1/merge", json={"Do": "squash"}).is_success)
    assert "waiting to be merged" not in sync(client)
    assert "chai 1" in client.read("/blogs/pots/tags")

    client.submit(f"/commits/{job.commits[-1].id}/undo")
    run_jobs()
    closed = last_job()
    gitea.patch(f"{hosted}/pulls/2", json={"state": "closed"}).raise_for_status()
    assert "Pull request 2 was closed unmerged" in sync(client)
    assert job.commits[-1].can_be_undone

    client.submit(f"/commits/{closed.commits[-1].id}/propose")
    run_jobs()
    assert "Pull request 3 is waiting to be merged" in sync(client)
    committed({A: post("Anagama", "chai", "A further edit.")})
    assert len(gitea.get(f"{hosted}/pulls", params={"state": "open"}).json()) == 1
    eventually(lambda: gitea.post(f"{hosted}/pulls/3/merge", json={"Do": "rebase"}).is_success)
    assert "waiting to be merged" not in sync(client)
    assert gitea.get(f"{hosted}/raw/{A}").text == post("Anagama", "tea", "A further edit.")
    assert job.commits[-1].undone


def look(client):
    following.follow_when_due()
    skip_waits()
    run_due()
    return client.read("/activity")


@pytest.mark.slow
def test_the_status_of_a_merged_commit_is_followed_to_its_failure(gitea, hosted, client):
    Blog.named("pots").opens_pull_requests = True
    rename(client)
    eventually(lambda: gitea.post(f"{hosted}/pulls/1/merge", json={"Do": "squash"}).is_success)
    sync(client)
    assert "Buil" not in look(client)
    statuses = f"{hosted}/statuses/{gitea.get(f'{hosted}/pulls/1').json()['merge_commit_sha']}"
    log = str(gitea.base_url.join("/log"))
    for state, shown in [("pending", "Building"), ("warning", "Built"), ("error", "“site” failed")]:
        gitea.post(statuses, json={"state": state, "context": "site", "target_url": log}).raise_for_status()
        assert shown in look(client)
    assert f'href="{log}"' in client.get("/").text


@pytest.mark.slow
def test_a_run_of_actions_that_a_newer_push_cancelled_is_no_failure(gitea, hosted, client):
    def statuses(commit):
        return [each["status"] for each in gitea.get(f"{hosted}/commits/{commit.sha}/status").json()["statuses"] or []]

    workflow = "on: push\njobs:\n  site:\n    runs-on: nowhere\n    steps:\n      - run: make\n"
    first = committed({".gitea/workflows/site.yml": workflow}).commits[-1]
    eventually(lambda: statuses(first) == ["pending"])
    assert "Building" in look(client)
    assert first.build.url.startswith(f"{gitea.base_url.join('/')}writer/")
    second = committed({A: post("Anagama", "chai")}).commits[-1]
    eventually(lambda: statuses(second) == ["pending"] and statuses(first) == ["failure"])
    look(client)
    assert first.build.state == "running"

    failure = {"state": "failure", "context": "site"}
    gitea.post(f"{hosted}/statuses/{second.sha}", json=failure).raise_for_status()
    assert "Its build was cancelled." in look(client)
    assert client.read("/").count("Build of") == 1


@pytest.mark.slow
def test_ssh_uses_the_owners_key_and_never_asks_a_question(client, make_repo, tmp_path, monkeypatch):
    sshd = shutil.which("sshd", path="/usr/sbin") or pytest.skip("Needs sshd.")
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    for name in ("host", "owner", "stranger"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    port, repo, known = free_port(), make_repo(POSTS), tmp_path / "known"
    options = [
        f"ListenAddress=127.0.0.1:{port}",
        f"AuthorizedKeysFile={tmp_path}/owner.pub",
        "StrictModes=no",
        "PidFile=none",
        "UsePAM=yes",
    ]
    command = [sshd, "-D", "-f", os.devnull, "-h", tmp_path / "host", *(f"-o{option}" for option in options)]

    def add(key):
        own = f"-F none -o IdentitiesOnly=yes -o UserKnownHostsFile={known} -i {tmp_path / key}"
        monkeypatch.setenv("GIT_SSH_COMMAND", f"{SSH} {own}")
        address = f"ssh://{getpass.getuser()}@127.0.0.1:{port}{repo.origin}"
        return visible(client.submit("/add", {"repository": address}).text)

    with serving(command, port):
        assert "SSH key is not known" in add("owner")
        known.write_text(f"[127.0.0.1]:{port} {(tmp_path / 'host.pub').read_text()}")
        assert "refused your SSH key" in add("stranger")
        add("owner")
        rename(client)
    assert last_job().message == "Changed 1 post."
    assert repo.text(A) == post("Anagama", "chai")


@pytest.mark.slow
def test_a_public_repository_takes_only_a_token_that_may_push(gitea, client, make_repo):
    url = gitea.post("/user/repos", json={"name": secrets.token_hex(4)}).json()["clone_url"]
    git(make_repo(POSTS).clone, "push", url.replace("://", f"://writer:{gitea.token}@"), "HEAD:main")
    wanted = {"name": secrets.token_hex(4), "scopes": ["read:repository"]}
    read_only = gitea.post("/users/writer/tokens", json=wanted, auth=("writer", gitea.password)).json()["sha1"]
    for token in ("wrong", read_only):
        assert "may not push" in visible(client.submit("/add", {"repository": url, "token": token}).text)
    assert client.submit("/add", {"repository": url, "token": gitea.token}).status_code == 303
