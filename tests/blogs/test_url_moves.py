"""The guard on URLs in the write path, and the same code as a preview."""

import shutil

import pytest

from tests.support.client import visible
from tests.support.commits import committed
from tests.support.jobs import last_job, run_jobs
from tests.support.moving import BARE, GLAZE, HUGO, JUG, KILN, URN
from tests.support.repos import git, post
from tests.support.tags import sync, undo
from webapp.blogs import urls
from webapp.blogs.url_moves import foresee
from webapp.messaging import transaction
from webapp.models import Blog, Post

RETITLED = HUGO[KILN].replace("First firing", "Cone six")


def test_a_preview_tells_a_move_from_an_edit_a_draft_and_a_clash(make_blog):
    draft = post("Slip", extra="date: 2020-07-01\ndraft: true\n")
    blog, _ = make_blog({**HUGO, "content/posts/slip.md": draft})
    kiln, slip = Post.at(blog, KILN), Post.named(blog, "slip")
    assert not foresee(kiln, HUGO[KILN] + "More.\n")
    assert not foresee(slip, draft.replace("Slip", "Engobe"))
    assert not foresee(kiln, RETITLED.replace("tags:", "draft: true\ntags:"))

    plan = foresee(kiln, RETITLED)
    assert [(move.old, move.new, move.way) for move in plan.moves] == [
        ("/2020/first-firing/", "/2020/cone-six/", "alias")
    ]
    assert (plan.relinked, plan.needs_yes, plan.refusal) == ({GLAZE: 1}, False, None)

    taken = f"/2020/glaze/ is already the URL of {GLAZE}"
    assert taken in foresee(kiln, RETITLED.replace("Cone six", "Glaze")).refusal
    assert taken in foresee(slip, post("Glaze", extra="date: 2020-07-01\n")).refusal
    assert taken in foresee(None, HUGO[GLAZE], "content/posts/new.md", blog=blog).refusal


def test_a_move_and_its_undo_each_keep_the_url_that_they_leave(client, make_blog, cli):
    blog, repo = make_blog(HUGO)
    post_id = Post.at(blog, KILN).id
    dry = cli("move", "pots", "kiln", "--slug", "cone-six", "--dry-run").stdout
    assert "+slug: cone-six" in dry
    assert "+See [the kiln](/2020/cone-six/#heat)." in dry
    assert repo.subjects() == ["Write"]

    assert "1 link in 1 file is updated" in cli("move", "pots", "kiln", "--slug", "cone-six").stdout
    assert repo.subjects() == ["Move “First firing”", "Write"]
    assert "/2020/first-firing/" in repo.text(KILN)
    assert repo.text(GLAZE) == HUGO[GLAZE].replace("/first-firing/#", "/cone-six/#")
    assert Post.get(post_id).url_path == "/2020/cone-six/"

    job = last_job()
    review = undo(client, job).location
    assert "/2020/cone-six/ will redirect to /2020/first-firing/" in client.read(review)
    assert len(repo.subjects()) == 2
    client.submit(review, {"is_reviewed": "1"})
    run_jobs()
    assert repo.text(GLAZE) == HUGO[GLAZE]
    assert "/2020/cone-six/" in repo.text(KILN)
    assert "slug:" not in repo.text(KILN)
    assert "first-firing" not in repo.text(KILN)


@pytest.mark.slow
def test_a_url_that_cannot_be_kept_moves_only_after_a_yes_and_so_does_its_undo(make_blog, cli):
    _, repo = make_blog(BARE)
    refused = cli("move", "pots", "urn", "--slug", "vase", fails=True).stderr
    assert "/clay/2020/01/01/urn.html will stop working" in refused
    assert "--yes" in refused
    cli("move", "pots", "urn", "--slug", "vase", "--yes")
    assert repo.text("_posts/2020-01-01-vase.md") == BARE[URN]
    assert repo.text(JUG) == BARE[JUG].replace("01-urn", "01-vase").replace("urn.html", "vase.html")

    assert f"+++ b/{URN}" in cli("undo", "pots", "--dry-run").stdout
    assert "--yes" in cli("undo", "pots", fails=True).stderr
    assert len(repo.subjects()) == 2
    cli("undo", "pots", "--yes")
    assert {path: repo.text(path) for path in repo.paths()} == BARE


@pytest.mark.slow
def test_a_renamed_file_is_pinned_to_its_url_and_links_by_name_follow(make_blog, cli):
    blog, repo = make_blog(BARE)
    post_id = Post.at(blog, URN).id
    cli("move", "pots", "urn", "--file", "_posts/2020-01-01-vase.md")
    moved = Post.get(post_id)
    assert (moved.path, moved.url_path) == ("_posts/2020-01-01-vase.md", "/clay/2020/01/01/urn.html")
    assert repo.text(JUG) == BARE[JUG].replace("01-urn", "01-vase")
    cli("undo", "pots")
    assert {path: repo.text(path) for path in repo.paths()} == BARE


@pytest.mark.slow
def test_a_bundle_moves_with_its_files_and_its_translations(make_blog, cli):
    config = 'baseURL = "https://pots.example/"\n[languages.en]\nweight = 1\n[languages.fr]\nweight = 2\n'
    bundle = {"index.md": HUGO[KILN], "index.fr.md": post("Four", extra="date: 2020-05-04\n"), "a/cone.png": b"\x89"}
    files = {f"content/posts/kiln/{name}": content for name, content in bundle.items()}
    _, repo = make_blog({"hugo.toml": config, GLAZE: HUGO[GLAZE], **files})
    assert "beside it" in cli("move", "pots", "kiln", "--file", "content/posts/oven.md", fails=True).stderr
    cli("move", "pots", "kiln", "--file", "content/posts/oven/index.md")
    assert set(repo.paths()) == {"hugo.toml", GLAZE, *(f"content/posts/oven/{name}" for name in bundle)}
    assert "kiln/]" in repo.text("content/posts/oven/index.md")
    assert "kiln/]" in repo.text("content/posts/oven/index.fr.md")
    cli("undo", "pots")
    assert set(repo.paths()) == {"hugo.toml", GLAZE, *files}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--slug", "glaze"], "already the URL of"),
        (["--slug", "glaze", "--yes"], "already the URL of"),
        (["--slug", "a/b"], "one part of a URL"),
        (["--file", GLAZE], "already exists"),
        (["--file", "../kiln.md"], "would not read"),
        ([], "--slug, --file or both"),
    ],
)
def test_a_move_that_cannot_be_made_says_why(make_blog, cli, arguments, reason):
    _, repo = make_blog(HUGO)
    assert reason in cli("move", "pots", "kiln", *arguments, fails=True).stderr
    assert repo.subjects() == ["Write"]


@pytest.mark.slow
def test_a_post_whose_links_cannot_be_updated_is_named(make_blog, cli):
    latin = post("Café", body="[Kiln](/2020/first-firing/)").encode("latin-1")
    _, repo = make_blog({**HUGO, "content/posts/latin.md": latin})
    assert "Not changed: content/posts/latin.md" in cli("move", "pots", "kiln", "--slug", "six").stdout
    assert repo.changed() == [GLAZE, KILN]


@pytest.mark.slow
def test_a_post_with_uncommitted_edits_keeps_its_links_and_is_named(make_repo, cli):
    repo = make_repo(HUGO)
    cli("add", repo.clone, "--name", "pots")
    (repo.clone / GLAZE).write_text(HUGO[GLAZE] + "Typing.\n")
    assert f"Not changed: {GLAZE}" in cli("move", "pots", "kiln", "--slug", "six").stdout
    assert (repo.clone / GLAZE).read_text() == HUGO[GLAZE] + "Typing.\n"


@pytest.mark.slow
def test_a_url_that_is_not_known_asks_only_when_there_is_reason(make_blog):
    blog, _ = make_blog({"posts/kiln.md": HUGO[KILN]})
    kiln = Post.at(blog, "posts/kiln.md")
    assert not foresee(kiln, RETITLED)
    assert foresee(kiln, HUGO[KILN], "posts/oven.md").needs_yes
    assert foresee(kiln, HUGO[KILN].replace("tags:", "slug: oven\ntags:")).needs_yes


@pytest.mark.slow
def test_a_kept_url_goes_with_its_file_and_is_no_move(make_blog):
    blog, _ = make_blog({"posts/kiln.md": HUGO[KILN]}, site_url="https://pots.example")
    urls.learn(blog, {Post.at(blog, "posts/kiln.md").id: "https://pots.example/p/17/"})
    transaction.commit(blog)
    assert not foresee(Post.at(blog, "posts/kiln.md"), HUGO[KILN], "posts/oven.md")


@pytest.mark.slow
def test_a_pull_request_holds_the_redirect_and_the_links_and_a_second_move_replaces_the_first(client, make_blog, cli):
    blog, repo = make_blog(HUGO, opens_pull_requests=True)
    cli("move", "pots", "kiln", "--slug", "five")
    cli("move", "pots", "kiln", "--slug", "six")
    [branch] = git(repo.origin, "for-each-ref", "--format=%(refname)", "refs/heads/blog-manager").decode().split()
    assert repo.subjects() == ["Write"]
    assert "five" not in repo.text(KILN, branch)
    assert "/2020/first-firing/" in repo.text(KILN, branch)
    assert "(/2020/six/#heat)" in repo.text(GLAZE, branch)
    git(repo.origin, "update-ref", "refs/heads/main", branch)
    sync(client)
    assert Post.at(blog, KILN).url_path == "/2020/six/"


@pytest.mark.slow
def test_a_preview_without_a_mirror_says_so_and_does_not_wait(client, served, cli):
    served(HUGO)
    cli("move", "pots", "kiln", "--slug", "six")
    commit = last_job().commits[-1]
    shutil.rmtree(Blog.named("pots").mirror_folder)
    assert "cannot be shown yet" in visible(client.get(f"/commits/{commit.id}/undo").text)


@pytest.mark.slow
def test_a_post_takes_over_a_url_that_was_an_alias_of_another_and_that_is_said(make_blog):
    blog, _ = make_blog({**HUGO, KILN: HUGO[KILN].replace("tags:", "aliases: [/2020/slip/, /old/]\ntags:")})
    plan = foresee(None, post("Slip", extra="date: 2020-07-01\n"), "content/posts/slip.md", blog=blog)
    assert plan.lines() == [f"{KILN} loses a redirect from a URL that another post now has."]
    assert b"aliases: [/old/]" in plan.files[KILN]


@pytest.mark.slow
def test_any_edit_is_guarded_even_one_that_deletes_a_file_and_writes_another(make_blog):
    _, repo = make_blog(HUGO)
    committed({KILN: None, "content/posts/oven.md": RETITLED})
    assert "aliases: [/2020/first-firing/]" in repo.text("content/posts/oven.md")
    assert "(/2020/cone-six/#heat)" in repo.text(GLAZE)


@pytest.mark.slow
def test_undoing_a_rename_that_kept_a_tags_page_keeps_the_newer_page_unless_it_still_has_posts(make_blog, cli):
    _, repo = make_blog(HUGO)
    cli("rename-tag", "pots", "--from", "clay", "--to", "mud", "--redirect")
    repo.push({"content/about.md": post("About", body="I write on [mud](/tags/mud/).")})
    assert "/tags/mud/ will redirect to /tags/clay/" in cli("undo", "pots", "--dry-run").stdout
    cli("undo", "pots")
    assert "/tags/mud/" in repo.text("content/tags/clay/_index.md")
    assert "content/tags/mud/_index.md" not in repo.paths()
    assert "(/tags/clay/)" in repo.text("content/about.md")

    cli("rename-tag", "pots", "--from", "slip", "--to", "wash", "--redirect")
    repo.push({"content/posts/later.md": post("Later", "wash")})
    cli("undo", "pots")
    assert repo.changed() == [GLAZE, "content/tags/wash/_index.md"]
