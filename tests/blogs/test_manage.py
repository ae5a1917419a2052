"""Adding a blog, its settings, and removing it."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from sqlalchemy import func, select

from tests.support.blogs import POSTS, A, add, sync
from tests.support.client import visible
from tests.support.jobs import run_jobs
from tests.support.processes import eventually
from tests.support.repos import git
from webapp.blogs import manage
from webapp.git import probe
from webapp.messaging import transaction
from webapp.models import Blog, Post, PostText, db


def test_each_way_of_failing_to_add_has_its_own_message(client, make_repo, git_server, tmp_path, monkeypatch):
    url, token = git_server.url_of(make_repo(POSTS)), git_server.token
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        closed.bind(("127.0.0.1", 0))
        for reason, repository, more in [
            ("needs a valid token", url, {}),
            ("needs a valid token", url, {"token": "wrong-token"}),
            ("no branch “trunk”. It has: main", url, {"token": token, "branch": "trunk"}),
            ("No git repository was found", url + "x", {"token": token}),
            ("is empty", make_repo(name="empty").origin, {}),
            ("holds no git repository", tmp_path, {}),
            ("could not be reached", f"http://127.0.0.1:{closed.getsockname()[1]}/x.git", {}),
            ("did not answer within 0.3 seconds", f"http://127.0.0.1:{silent.getsockname()[1]}/x.git", {}),
            ("name is up to 60", url, {"token": token, "name": "a/b"}),
        ]:
            monkeypatch.setattr(probe, "TIMEOUT", 0.3 if "did not answer" in reason else 60)
            reply = add(client, repository, **more)
            assert (reply.status_code, reason in visible(reply.text)) == (422, True), visible(reply.text)
            assert token not in reply.text
    assert Blog.all() == []


@pytest.mark.sqlite
def test_a_token_is_stored_only_encrypted_in_a_private_folder(client, served, git_server, home):
    served(POSTS)
    assert "Anagama" in client.read("/blogs/pots/posts")
    assert git_server.token not in client.get("/blogs/pots/settings").text
    assert not [file for file in home.rglob("*") if file.is_file() and git_server.token.encode() in file.read_bytes()]
    assert home.stat().st_mode & 0o777 == 0o700


def test_a_stored_token_is_not_sent_to_a_new_host(client, served, git_server):
    url = git_server.url_of(served(POSTS))
    assert client.submit("/blogs/pots/settings", {"repository": url}).status_code == 303
    reply = client.submit("/blogs/pots/settings", {"repository": url.replace("127.0.0.1", "localhost")})
    assert "needs a valid token" in visible(reply.text)


def test_what_was_detected_is_shown_and_can_be_corrected(client, make_blog):
    _, repo = make_blog(POSTS)
    assert "Read as Jekyll" in (shown := client.read("/blogs/pots/settings"))
    assert "https://pots.example/2020/a/" in shown
    form = {"repository": repo.origin, "name": "jars", "site_url": "jars.example/", "permalink": "/p/:slug"}
    client.submit("/blogs/pots/settings", form)
    run_jobs()
    assert "https://jars.example/p/a" in client.read("/blogs/jars/settings")


def test_removing_a_blog_leaves_its_repository_and_nothing_else(client, make_blog):
    blog, repo = make_blog(POSTS)
    mirror = blog.mirror.folder
    client.submit("/blogs/pots/tags/rename", {"from": "fire", "to": "ash"})
    client.submit("/blogs/pots/remove")
    run_jobs()
    assert repo.subjects() == ["Write"]
    assert not mirror.exists()
    assert db.session.scalar(select(func.count()).select_from(PostText)) == 0
    assert "Bring your first blog" in client.read("/")


def settings(client, blog, page="settings", **typed):
    """Press Save, or another button, with the form as it is shown but for what is `typed`."""
    form = {"repository": blog.url, "name": blog.name, "branch": blog.branch, "author": blog.author, **typed}
    reply = client.submit(f"/blogs/pots/{page}", form, headers={"HX-Request": "true"})
    run_jobs()
    return visible(reply.text) if reply.status_code != 303 else "Saved."


@pytest.mark.slow
def test_a_token_that_cannot_push_to_a_public_repository_is_refused(client, make_repo, git_server):
    url = git_server.url_of(make_repo(POSTS))
    git_server.is_public = True
    for token in ("wrong-token", git_server.read_only_token):
        assert "this token may not push" in visible(add(client, url, token=token).text)
    assert Blog.all() == []

    assert "changes cannot be pushed" in client.get(add(client, url).location).text
    blog = Blog.named("pots")
    assert "changes cannot be pushed" in settings(client, blog, "test")
    assert "may not push" in settings(client, blog, token=git_server.read_only_token)
    assert "accepts pushes" in settings(client, blog, "test", token=git_server.token)


def test_the_test_button_tries_what_is_typed_and_saves_nothing(client, served, git_server):
    repo = served(POSTS)
    blog = Blog.named("pots")
    assert "accepts pushes" in settings(client, blog, "test")
    assert "needs a valid token" in settings(client, blog, "test", token="wrong-token")
    assert "No git repository" in settings(client, blog, "test", repository=blog.url + "x")
    assert "no branch “next”" in settings(client, blog, "test", branch="next")
    assert (blog.url, blog.token, blog.branch) == (git_server.url_of(repo), git_server.token, "main")
    assert git(repo.origin, "for-each-ref", "--format=%(refname)") == b"refs/heads/main\n"


@pytest.mark.parametrize("page", [b"<html>Welcome</html>", b"<!doctype html>\n<body>\n\t<p>Welcome</p>\n"])
def test_a_web_page_is_not_taken_for_an_empty_repository(client, git_server, page):
    git_server.before = lambda request: request.answer(200, page, {"Content-Type": "text/html"}) or True
    assert "gives a web page" in visible(add(client, f"http://127.0.0.1:{git_server.server_port}/blog").text)


def test_a_sha_256_repository_is_refused_in_plain_words(client, tmp_path):
    git(tmp_path, "init", "--object-format=sha256", "modern")
    git(tmp_path / "modern", "commit", "--allow-empty", "-m", "Start")
    assert "SHA-256 format" in visible(add(client, tmp_path / "modern").text)


def test_adding_twice_gives_one_blog_unless_the_second_has_a_name_of_its_own(client, make_repo):
    origin = make_repo(POSTS).origin
    assert add(client, origin).location == add(client, origin).location == add(client, origin, name="pots").location
    assert "already here as “pots”" in visible(add(client, origin, site_url="jars.example").text)
    add(client, origin, name="jars")
    assert [blog.name for blog in Blog.all()] == ["jars", "pots"]


def test_adding_twice_at_the_same_instant_gives_one_blog(app, make_repo, monkeypatch):
    details, both_chose = manage.Details(str(make_repo(POSTS).origin)), threading.Barrier(2)
    free_name = manage._free_name

    def choose_together(*arguments, **options):
        both_chose.wait(60)
        return free_name(*arguments, **options)

    def press(_):
        with app.app_context():
            return manage.add(details)[0].id

    monkeypatch.setattr(manage, "_free_name", choose_together)
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(press, range(2)))) == len(Blog.all()) == 1


@pytest.mark.parametrize(("pattern", "advice"), [("/blog/{slug}", "write :slug"), ("/:sulg/", "Did you mean :slug?")])
def test_a_permalink_pattern_that_cannot_work_is_not_saved(client, cli, make_blog, pattern, advice):
    blog, repo = make_blog(POSTS)
    assert advice in settings(client, blog, permalink=pattern)
    assert advice in cli("add", repo.origin, "--name", "jars", "--permalink", pattern, fails=True).stderr
    assert Post.at(blog, A).url == "https://pots.example/2020/a/"


@pytest.mark.parametrize("over_http", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_the_site_url_can_be_saved_while_the_repository_is_away(client, served, make_blog, git_server, over_http):
    repo = served(POSTS) if over_http else make_blog(POSTS)[1]
    away = repo.origin.rename(repo.origin.with_name("away"))
    blog = Blog.named("pots")
    assert settings(client, blog, site_url="jars.example") == "Saved."
    away.rename(repo.origin)
    sync(client)
    assert Post.at(blog, A).url == "https://jars.example/2020/a/"


@pytest.mark.slow
def test_with_no_git_identity_commits_are_by_the_latest_person_who_committed(client, cli, make_repo, git_server):
    repo = make_repo(POSTS)
    git(repo.clone, "commit", "--allow-empty", "-m", "Bump", "--author", "renovate[bot] <bot@example.org>")
    git(repo.clone, "push", "origin", "HEAD:main")
    assert "The author of the latest commit" in client.get("/add").text
    said = cli("add", git_server.url_of(repo), "--token", stdin=git_server.token).stdout
    assert "Commits will be made as Writer <writer@example.org>" in said
    for page in ("posts", "tags"):
        assert "will be committed as Writer <writer@example.org>" in client.read(f"/blogs/pots/{page}")
    cli("rename-tag", "pots", "--from", "fire", "--to", "ash", "--yes")
    assert "will be committed as" not in client.read("/blogs/pots/posts")
    assert git(repo.origin, "log", "-1", "--format=%an <%ae>") == b"Writer <writer@example.org>\n"

    add(client, repo.origin, name="jars", author="Potter <potter@example.org>")
    run_jobs()
    assert Blog.named("jars").author == "Potter <potter@example.org>"


def test_a_form_asks_a_silent_host_without_a_request_waiting(client, make_repo, git_server):
    form = {"repository": git_server.url_of(make_repo(POSTS)), "token": git_server.token}
    answering, asked = threading.Event(), []
    git_server.before = lambda request: asked.append(request) or not answering.wait()
    assert {client.submit("/probe", form).status_code for _ in range(3)} == {202}
    answering.set()
    eventually(lambda: client.submit("/probe", form).status_code == 204)
    assert client.submit("/add", form).status_code == 303


@pytest.mark.slow
def test_add_and_test_in_a_browser(page, make_repo, git_server):
    page.goto("/add")
    page.get_by_label("Repository").first.fill(git_server.url_of(make_repo(POSTS)))
    page.get_by_label("Access token").fill("wrong-token")
    page.get_by_role("button", name="Add and sync").click()
    expect(page.locator(".form-error")).to_contain_text("needs a valid token")
    page.get_by_label("Access token").fill(git_server.token)
    page.get_by_role("button", name="Add and sync").dblclick()
    expect(page.get_by_text("Anagama")).to_be_visible()

    page.goto("/blogs/pots/settings")
    page.get_by_label("Branch", exact=True).fill("next")
    page.get_by_role("button", name="Test", exact=True).click()
    expect(page.get_by_text("no branch “next”")).to_be_visible()
    expect(page.get_by_label("Branch", exact=True)).to_have_value("next")


def test_settings_offer_to_forget_a_token_only_if_there_is_one(client, make_blog):
    blog, _ = make_blog(POSTS)
    assert "Forget the stored token" not in client.read("/blogs/pots/settings")
    blog.token = "kept"
    transaction.commit()
    assert "Forget the stored token" in client.read("/blogs/pots/settings")
