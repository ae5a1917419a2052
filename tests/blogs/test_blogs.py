"""Adding blogs, and keeping their index current."""

import hashlib
import hmac
import json
import shutil
import socket
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from tests.support.client import visible
from tests.support.jobs import last_job, open_jobs, run_due, run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import chores, index, manage
from webapp.errors import PermanentError
from webapp.git import command, remote
from webapp.git.remote import Remote
from webapp.messaging import transaction
from webapp.models import Blog, Job, Post, PostText, db, now

A, B = "_posts/2020-01-01-a.md", "_posts/2020-01-02-b.md"
POSTS = {**JEKYLL, A: post("Anagama", "fire"), B: post("Bisque", "fire, clay")}


def add(client, repository, **more):
    return client.submit("/add", {"repository": str(repository), **more})


def sync(client):
    client.submit("/blogs/pots/scan")
    run_jobs()
    return client.read("/blogs/pots/posts")


@pytest.mark.parametrize(
    ("typed", "url", "token"),
    [
        ("potter/blog", "https://github.com/potter/blog.git", ""),
        (" https://forge.example/a/b.git/ ", "https://forge.example/a/b.git", ""),
        ("https://me:s%40crt@forge.example/a/b", "https://forge.example/a/b", "me:s@crt"),
        ("git@forge.example:a/b.git", "git@forge.example:a/b.git", ""),
        ("ssh://git@forge.example:2222/a/b", "ssh://git@forge.example:2222/a/b", ""),
    ],
)
def test_an_address_is_understood_and_never_keeps_its_secret(typed, url, token):
    assert Remote.parse(typed) == Remote(url, token)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ext::sh -c id",
        "fd::3",
        "--upload-pack=x",
        "ssh://-oProxyCommand=x/y",
        "-o@host:x",
        "host:-x",
        "ftp://h/x",
        "https://h/x\ny",
        "https://",
        "/no/such/folder",
        "http://me:secret@forge.example/a/b",
    ],
)
def test_an_unsafe_address_is_refused_without_running_git(typed):
    with pytest.raises(PermanentError):
        Remote.parse(typed)


def test_each_way_of_failing_to_add_has_its_own_message(client, make_repo, git_server, tmp_path, monkeypatch):
    url, token = git_server.url_of(make_repo(POSTS)), git_server.token
    monkeypatch.setattr(remote, "PROBE_TIMEOUT", 3)
    with socket.socket() as closed, socket.create_server(("127.0.0.1", 0)) as silent:
        closed.bind(("127.0.0.1", 0))
        for reason, repository, more in [
            ("needs a valid token", url, {}),
            ("needs a valid token", url, {"token": "wrong-token"}),
            ("no branch “trunk”. It has: main", url, {"token": token, "branch": "trunk"}),
            ("No git repository was found", url + "x", {"token": token}),
            ("is empty", make_repo(name="empty").origin, {}),
            ("No git repository was found", tmp_path, {}),
            ("could not be reached", f"http://127.0.0.1:{closed.getsockname()[1]}/x.git", {}),
            ("did not answer within 3 seconds", f"http://127.0.0.1:{silent.getsockname()[1]}/x.git", {}),
            ("name is up to 60", url, {"token": token, "name": "a/b"}),
        ]:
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


def test_neither_images_nor_history_are_downloaded(app, make_repo, git_server):
    repo = make_repo({**POSTS, A: "An old version", "photo.jpg": b"a large photograph"})
    repo.push(POSTS)
    blog, _ = manage.add(manage.Details(git_server.url_of(repo), token=git_server.token))
    run_jobs()
    stored = blog.mirror.git("cat-file", "--batch-all-objects", "--batch")
    assert b"Anagama" in stored
    assert b"a large photograph" not in stored
    assert b"An old version" not in stored


def test_a_later_sync_reads_only_what_changed_and_follows_moves_and_deletions(client, served):
    repo = served({**POSTS, "_posts/2020-01-03-c.md": post("Celadon"), "_posts/2020-01-04-d.md": post("Dunting")})
    blog, moved = Blog.named("pots"), "_posts/old/2020-01-01-a.md"
    first = Post.at(blog, A).id
    repo.push({A: None, moved: post("Anagama kilns", "fire"), B: None})
    listed = sync(client)
    assert "Anagama kilns" in listed
    assert "Bisque" not in listed
    assert Post.at(blog, moved).id == first
    assert last_job().message == "Updated 2 posts in the index."
    assert "clay" not in client.read("/blogs/pots/tags")


@pytest.mark.parametrize("over_http", [True, False])
def test_a_sync_follows_a_rewritten_history(client, served, make_blog, over_http):
    repo = served(POSTS) if over_http else make_blog(POSTS)[1]
    (repo.clone / B).unlink()
    git(repo.clone, "commit", "-a", "--amend", "-m", "Start again")
    git(repo.clone, "push", "--force", "origin", "HEAD:main")
    git(repo.origin, "gc", "--prune=now")
    listed = sync(client)
    assert "Anagama" in listed
    assert "Bisque" not in listed


@pytest.mark.parametrize("lost", ["", "HEAD", "objects", "ready"])
def test_a_deleted_or_half_made_mirror_is_made_anew(client, served, lost):
    repo = served(POSTS)
    damaged = Blog.named("pots").mirror.folder / lost
    shutil.rmtree(damaged) if damaged.is_dir() else damaged.unlink()
    repo.push({B: post("Burnishing")})
    assert "Burnishing" in sync(client)
    assert (last_job().attempt, last_job().message) == (1, "Updated 1 post in the index.")


def test_posts_that_cannot_be_read_are_listed_with_their_reasons_and_stop_nothing(client, make_repo):
    bad = {
        "_posts/2020-02-01-yaml.md": post("a: b"),
        "_posts/2020-02-02-date.md": post("Odd date", "kept", extra="date: 2018-02-31\n"),
        "_posts/2020-02-03-large.md": post("Large", body="x" * 6_000_000),
        "_posts/2020-02-04-bytes.md": b"\xff\xfe\xfa",
    }
    odd = post(
        r'"N\0ul \ud800"',
        r'"t\0g", ' + "".join(chr(0x4E00 + n * 7) for n in range(2000)),
        "\0",
        "date: 0001-01-01 00:00 +09:00\n",
    )
    repo = make_repo(
        {**POSTS, **bad, "_posts/2020-02-05-odd.md": odd, "_posts/2020-02-06-odd.md": odd.replace(r"\ud800", "")}
    )
    (repo.clone / "_posts/2020-03-01-link.md").symlink_to("2020-01-01-a.md")
    git(repo.clone, "add", ".")
    git(repo.clone, "commit", "-m", "Link")
    git(repo.clone, "push", "origin", "HEAD:main")
    add(client, repo.origin)
    run_jobs()
    assert "8 posts" in client.read("/blogs/pots/posts")
    problems = client.read("/blogs/pots/posts", show="problems")
    assert all(reason in problems for reason in ("ine 2", "2018-02-31", "5 MB", "UTF-8"))
    assert "kept 1" in client.read("/blogs/pots/tags")
    assert "could not be read in full" in client.read("/")
    assert not db.session.scalar(select(Job.message).where(Job.state == "failed"))
    for path in bad:
        assert client.read("/blogs/pots/post", path=path)


def test_a_thousand_posts_in_one_folder_are_all_listed_across_batches(client, make_blog, monkeypatch):
    monkeypatch.setattr(index, "BATCH_POSTS", 300)
    kinds = ["md", "markdown", "mdx"]
    files = {f"posts/{number}.{kinds[number % 3]}": post(f"Pot {number}", "clay") for number in range(1003)}
    make_blog({**files, "posts/0.md": post("Pot 0", "clay", "word " * 260_000)})
    assert "clay 1003" in client.read("/blogs/pots/tags")
    assert "Page 21 of 21" in client.read("/blogs/pots/posts", page=99)


def test_what_was_detected_is_shown_and_can_be_corrected(client, make_blog):
    _, repo = make_blog(POSTS)
    assert "Read as Jekyll" in (shown := client.read("/blogs/pots/settings"))
    assert "https://pots.example/2020/a/" in shown
    form = {"repository": repo.origin, "name": "jars", "site_url": "jars.example/", "permalink": "/p/:slug"}
    client.submit("/blogs/pots/settings", form)
    run_jobs()
    assert "https://jars.example/p/a" in client.read("/blogs/jars/settings")


def test_a_changed_config_changes_every_address(client, make_blog):
    blog, repo = make_blog(POSTS)
    repo.push({"_config.yml": "url: https://new.example\npermalink: /:title\n"})
    sync(client)
    assert Post.at(blog, A).url == "https://new.example/a"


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


def test_the_sample_blog_has_something_to_mend(client, cli):
    client.submit("/sample")
    run_jobs()
    assert "Ansible 2 into ansible 5" in client.read("/blogs/sample/tags")
    posts = {each["path"]: each for each in json.loads(cli("posts", "sample", "--json").stdout)}
    translation = posts["src/content/blog/es/first-playbook.md"]
    assert (translation["locale"], translation["draft"], translation["problem"]) == ("es", False, None)
    assert posts["src/content/blog/pipelines.md"]["url"] == "https://homelab.example/blog/pipelines/"
    assert "ci/cd" in posts["src/content/blog/pipelines.md"]["tags"]
    assert "Mi primer playbook" in client.read("/blogs/sample/post", path="src/content/blog/first-playbook.md")
    assert "Needs attention" not in client.read("/")
    for name, words in (("first-playbook", "dos veces"), ("roles", "install one thing")):
        assert words in client.read("/blogs/sample/post", path=name, locale="es")
    assert (
        json.loads(cli("preview", "sample", "first-playbook", "--to", "devto", "--json").stdout)["title"]
        == "My first playbook"
    )


def test_repeated_sync_requests_collapse_into_one(client, make_blog):
    make_blog(POSTS)
    for _ in range(5):
        client.submit("/blogs/pots/scan")
    assert len(open_jobs()) == 1


def test_a_hung_git_server_times_out_and_is_retried(client, served, git_server, monkeypatch):
    served(POSTS)
    monkeypatch.setattr(command, "TIMEOUT", 2)
    git_server.before = lambda request: request.rfile.read(1) or True
    client.submit("/blogs/pots/scan")
    run_due()
    assert "did not answer within 2 seconds" in client.read("/activity")
    assert last_job().state == "retrying"


def test_a_blog_is_synced_unasked_when_its_last_sync_is_old(client, make_blog):
    _, repo = make_blog(POSTS)
    repo.push({B: post("Burnishing")})
    chores.sync_when_due()
    assert open_jobs() == []
    db.session.execute(update(Job).values(ended_at=now() - timedelta(minutes=6)))
    chores.sync_when_due()
    transaction.commit()
    run_jobs()
    assert "Burnishing" in client.read("/blogs/pots/posts")
    assert client.read("/activity").count("Sync") == 1


@pytest.mark.parametrize("header", ["X-Hub-Signature-256", "X-Gitea-Signature", "X-Gitlab-Token"])
def test_only_a_signed_webhook_starts_a_sync(app, make_blog, header):
    blog, _ = make_blog(POSTS)
    forge, body = app.test_client(), b'{"ref": "refs/heads/main"}'

    def notify(secret):
        signature = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        proof = {"X-Hub-Signature-256": f"sha256={signature}", "X-Gitea-Signature": signature}.get(header, secret)
        return forge.post(f"/webhooks/{blog.id}", data=body, headers={header: proof}).status_code

    assert notify("") == 403
    secret = manage.renew_webhook_secret(blog)
    assert (notify("wrong"), open_jobs()) == (403, [])
    assert (notify(secret), len(open_jobs())) == (202, 1)


def test_no_value_in_a_header_fails_a_sync(client, make_blog):
    values = [
        r"\ud800",
        r"a\u0000b",
        "0001-01-01T00:00:00+14:00",
        "9999-12-31T23:59:59-12:00",
        "".join(chr(0x4E00 + n * 7) for n in range(2000)),
    ]
    keys = [
        "title",
        "description",
        "date",
        "slug",
        "url",
        "tags",
        "categories",
        "image",
        "canonicalURL",
        "translationKey",
    ]
    headers = [f'{{"{key}": "{value}"}}\n' for key in keys for value in values]
    make_blog(
        {
            "hugo.toml": 'baseURL = "https://pots.example/"',
            **{f"content/posts/{n}.md": h for n, h in enumerate(headers)},
        }
    )
    assert "50 posts" in client.read("/blogs/pots/posts")
    assert not db.session.scalar(select(Job.message).where(Job.state == "failed"))


def test_the_mirror_of_a_branch_that_was_left_is_pruned(client, make_blog):
    blog, repo = make_blog(POSTS)
    left = blog.mirror_folder
    git(repo.origin, "branch", "next")
    client.submit("/blogs/pots/settings", {"repository": repo.origin, "branch": "next"})
    run_jobs()
    chores.prune_mirrors()
    assert (left.exists(), blog.mirror_folder.exists()) == (False, True)
