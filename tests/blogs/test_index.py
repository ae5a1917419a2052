"""What the index holds after a sync."""

import fcntl
import json
import os
from itertools import count

import pytest
from sqlalchemy import select

from tests.support.blogs import POSTS, A, B, add, sync
from tests.support.editor import Tab
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import git, post
from webapp import jobs
from webapp.blogs import index, rows
from webapp.errors import Cancelled, PermanentError
from webapp.models import Blog, Job, Post, db


def test_a_later_sync_reads_only_what_changed_and_follows_moves_and_deletions(client, served):
    repo = served({**POSTS, "_posts/2020-01-03-c.md": post("Celadon"), "_posts/2020-01-04-d.md": post("Dunting")})
    blog, moved = Blog.named("pots"), "_posts/old/2020-01-01-a.md"
    first = Post.at(blog, A).id
    repo.push({A: None, moved: post("Anagama kilns", "fire"), B: None})
    listed = sync(client)
    assert "Anagama kilns" in listed
    assert "Bisque" not in listed
    assert Post.at(blog, moved).id == first
    assert last_job().message == "Synced 2 posts."
    assert "clay" not in client.read("/blogs/pots/tags")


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


@pytest.mark.parametrize(
    ("module", "step", "error", "said"),
    [
        (jobs, "report", PermanentError("The disk gave out."), "The disk gave out."),
        (jobs, "report", Cancelled(), "Cancelled"),
        (rows, "storable", PermanentError("Git gave out."), "Git gave out."),
    ],
    ids=["while saving", "cancelled", "while reading"],
)
def test_a_sync_that_stops_between_batches_says_why_and_the_next_completes_it(
    client, make_blog, monkeypatch, module, step, error, said
):
    _, repo = make_blog(POSTS)
    repo.push({f"_posts/2021-01-0{day}-pot.md": post(f"Pot {day}", "slip") for day in range(1, 9)})
    monkeypatch.setattr(index, "BATCH_POSTS", 1)
    usual, calls = getattr(module, step), count()

    def fail_the_third(*arguments):
        if next(calls) == 2:
            raise error
        return usual(*arguments)

    monkeypatch.setattr(module, step, fail_the_third)
    assert "posts may be missing" in sync(client)
    assert said in client.read("/activity")
    listed = sync(client)
    assert "10 posts" in listed
    assert "may be missing" not in listed
    assert "slip 8" in client.read("/blogs/pots/tags")


@pytest.mark.parametrize(("command", "said"), [("posts", "Bisque"), ("tags", "2  fire"), ("files", "Posts  2")])
def test_a_listing_command_finishes_a_sync_that_was_cut_short(app, cli, make_repo, monkeypatch, command, said):
    def interrupt(*_):
        raise Cancelled

    with monkeypatch.context() as patch:
        patch.setattr(index, "BATCH_POSTS", 1)
        patch.setattr(jobs, "report", interrupt)
        cli("add", make_repo(POSTS).origin, fails=True)
    assert [each.title for each in db.session.scalars(select(Post))] == ["Anagama"]
    assert said in cli(command, "pots").stdout


def test_a_sync_does_without_a_wide_pipe_if_the_system_refuses_one(client, make_blog, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(fcntl, "fcntl", refuse)
    make_blog(POSTS)
    assert "2 posts" in client.read("/blogs/pots/posts")


def test_a_changed_config_changes_every_address(client, make_blog):
    blog, repo = make_blog(POSTS)
    repo.push({"_config.yml": "url: https://new.example\npermalink: /:title\n"})
    sync(client)
    assert Post.at(blog, A).url == "https://new.example/a"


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


@pytest.mark.slow
@pytest.mark.parametrize("over_http", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_file_names_that_are_not_utf_8_are_posts_like_any_other(client, cli, served, make_blog, over_http):
    names = [os.fsdecode(b"_posts/2020-02-01-caf%b.md" % byte) for byte in (b"\xe9", b"\xe8", rb"\xe9")]
    files = {**POSTS, **{name: post(f"Cafe {number}", "fire", f"Cup {number}.") for number, name in enumerate(names)}}
    repo = served(files) if over_http else make_blog(files)[1]
    paths = {each["title"]: each["path"] for each in json.loads(cli("posts", "pots", "--json").stdout)}
    assert (len(paths), paths["Cafe 0"]) == (5, r"_posts/2020-02-01-caf\xe9.md")
    for number in range(3):
        assert f"Cup {number}." in client.read("/blogs/pots/post", path=paths[f"Cafe {number}"])
    assert Post.named(Blog.named("pots"), names[1]).title == "Cafe 1"

    tree = git(repo.origin, "rev-parse", "main^{tree}")
    assert "5 posts" in cli("rename-tag", "pots", "--from", "fire", "--to", "ash", "--yes").stdout
    assert all("[ash]" in repo.text(name) for name in names)
    assert r"caf\xe8.md" in client.read(f"/activity/{last_job().id}")
    cli("undo", "pots")
    assert git(repo.origin, "rev-parse", "main^{tree}") == tree

    Tab(client, paths["Cafe 0"]).type("Cup", "Mug").press()
    assert "Mug 0." in repo.text(names[0])


def test_a_bare_name_finds_a_post_in_a_subfolder(client, make_blog):
    nested = ["kilns/wood.md", "kilns/gas/index.md", "kilns/notes.md", "glazes/notes.md", "2020/2020-01-01-ash.md"]
    blog, _ = make_blog(
        {"hugo.toml": 'baseURL = "https://pots.example/"'} | {f"content/posts/{n}": post(n) for n in nested}
    )
    found = [Post.named(blog, name).title for name in ("wood", "wood.md", "gas", "ash", "kilns/notes")]
    assert found == [nested[0], nested[0], nested[1], nested[4], nested[2]]
    with pytest.raises(PermanentError, match=r"Several posts.*glazes/notes\.md"):
        Post.named(blog, "notes")
    assert client.get("/blogs/pots/post?path=ood").status_code == 404
