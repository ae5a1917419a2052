"""Between asking for a commit and its landing: typing on, pull requests, and leaving the drafts folder."""

import io

import pytest

from tests.support.editor import KILN, TEXT, Tab, sync
from tests.support.images import picture
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs.undo import latest_change, undo_later
from webapp.editing.commit import conclude_merged
from webapp.editing.edit import Edit
from webapp.editing.review import problem
from webapp.models import Blog, now

HEXO = {"_config.yml": "new_post_name: :year/:title.md\npost_asset_folder: true\n"}


@pytest.fixture
def repo(make_blog):
    return make_blog({**JEKYLL, KILN: TEXT})[1]


@pytest.fixture
def protected(make_blog):
    return make_blog({**JEKYLL, KILN: TEXT}, opens_pull_requests=True)[1]


def ask(tab):
    """Press Commit while the workers are busy."""
    assert tab.client.post(tab.action, data=tab.form | {"do": "commit"}).status_code == 303


def branch(repo):
    [name] = git(repo.origin, "branch", "--list", "blog-manager/*").decode().split()
    return name


@pytest.mark.parametrize("reloads", [True, False])
def test_what_was_asked_for_lands_and_later_words_on_the_same_line_stay_a_draft(client, repo, reloads):
    ask(Tab(client).type("Two", "Two and"))
    tab = Tab(client).type("Two and", "Two and more")
    assert tab.script("save").status_code == 200
    repo.push({KILN: TEXT.replace("Last", "End")})
    run_jobs()
    assert repo.text(KILN) == TEXT.replace("Two", "Two and").replace("Last", "End")
    (Tab(client) if reloads else tab).press()
    assert repo.text(KILN) == TEXT.replace("Two", "Two and more").replace("Last", "End")
    assert "Saved " not in client.read("/")


def test_two_commits_that_wait_together_both_land(client, repo):
    ask(Tab(client).type("Two", "Two and"))
    ask(Tab(client).type("Two and", "Two"))
    run_jobs()
    assert (repo.text(KILN, "main^"), repo.text(KILN)) == (TEXT.replace("Two", "Two and"), TEXT)
    assert "Saved " not in client.read("/")


@pytest.mark.parametrize("saves_first", [True, False])
def test_a_new_post_can_be_written_on_in_a_page_opened_before_it_landed(client, repo, saves_first):
    path = "_posts/2031-06-01-a.md"
    client.submit("/blogs/pots/new", {"title": "A", "path": path})
    ask(Tab(client, path).type("", "One"))
    tab = Tab(client, path).type("One", "One more")
    if saves_first:
        tab.script("save")
    run_jobs()
    assert "Draft saved." in tab.press().shown
    assert "One more" in repo.text(path)


def test_retrying_an_old_commit_does_not_undo_what_was_merged_in_since(client, repo):
    tab = Tab(client).type("Two", "Mine")
    repo.push({KILN: TEXT.replace("Two", "Theirs").replace("Last", "End")})
    tab.press().press("settle")
    client.submit(f"/activity/{last_job().id}/retry")
    run_jobs()
    assert "edited again since" in last_job().message
    assert "End" in repo.text(KILN)


def test_the_text_and_its_image_outlive_a_pull_request_that_is_closed(client, protected):
    tab = Tab(client)
    image = tab.script("images", image=(io.BytesIO(picture()), "a.jpg")).json["reference"]
    assert "waiting to be merged" in Tab(client).type("Two", f"![]({image})").press().shown
    assert "already waiting" in Tab(client).press().shown
    git(protected.origin, "branch", "-D", branch(protected))
    sync(client)
    conclude_merged()
    tab = Tab(client)
    assert "was closed unmerged" in tab.shown
    tab.press()
    assert protected.text(KILN, branch(protected)) == TEXT.replace("Two", f"![]({image})")
    assert protected.read(image[1:], branch(protected))


@pytest.mark.parametrize("later", ["", " more"])
def test_a_merged_pull_request_leaves_only_later_words_as_a_draft(client, protected, later):
    Tab(client).type("Two", "Deux").press()
    Tab(client).type("Deux", "Deux" + later).press("save")
    protected.push({KILN: protected.text(KILN, branch(protected))})
    sync(client)
    conclude_merged()
    assert ("Saved " in client.read("/")) == bool(later)
    assert ("-Deux +Deux more" if later else "Nothing has changed") in Tab(client).press("review").shown


def test_a_hero_waits_in_a_pull_request(client, protected):
    client.submit(f"/blogs/pots/hero?path={KILN}", {"image": (io.BytesIO(picture()), "a.jpg")})
    run_jobs()
    assert "waiting to be merged" in client.read("/activity")
    assert "image: /assets/images/" in protected.text(KILN, branch(protected))
    assert protected.text(KILN) == TEXT


def published(client, path):
    tab = Tab(client, path)
    del tab.form["draft"]
    return tab


@pytest.mark.parametrize(("extra", "day"), [("", None), ("date: 2031-06-01 10:00\n", "2031-06-01")])
def test_a_jekyll_draft_is_published_by_moving_it_and_that_can_be_undone(client, make_blog, extra, day):
    text, path = post("Glaze", extra=extra), f"_posts/{day or now().date()}-glaze.md"
    blog, repo = make_blog({**JEKYLL, KILN: TEXT, "_drafts/glaze.md": text})
    tab = published(client, "_drafts/glaze.md")
    assert f"The file moves to {path}" in tab.press("review").shown
    assert "/post?path=" + path in tab.press().reply.request.url
    assert (repo.changed(), repo.text(path), repo.subjects()[0]) == (
        ["_drafts/glaze.md", path],
        text,
        "Publish “Glaze”",
    )
    undo_later(latest_change(blog))
    run_jobs()
    assert (repo.text("_drafts/glaze.md"), path in repo.paths()) == (text, False)


def test_a_hexo_draft_is_dated_and_takes_its_images_along(client, make_blog):
    files = {"source/_drafts/glaze.md": post("Glaze"), "source/_drafts/glaze/a.png": picture("PNG")}
    _, repo = make_blog(HEXO | files)
    published(client, "source/_drafts/glaze.md").type("Some", "More").press()
    path = f"source/_posts/{now().year}/glaze"
    assert repo.paths() == ["_config.yml", f"{path}.md", f"{path}/a.png"]
    assert repo.text(f"{path}.md") == post("Glaze", body="More words.").replace("[]\n", f"[]\ndate: {now().date()}\n")


def test_publishing_never_replaces_another_post(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT, "_drafts/kiln.md": post("Again", extra="date: 2031-05-04\n")})
    assert "already exists" in published(client, "_drafts/kiln.md").press().shown
    assert repo.subjects() == ["Write"]


def test_further_edits_of_a_post_join_its_one_pull_request(client, protected):
    Tab(client).type("Two", "Deux").press()
    Tab(client).type("Deux", "Deux et trois").press()
    client.submit(f"/blogs/pots/hero?path={KILN}", {"image": (io.BytesIO(picture()), "a.jpg")})
    run_jobs()
    proposed = protected.text(KILN, branch(protected))
    assert "Deux et trois" in proposed and "image: /assets/" in proposed
    git(protected.origin, "update-ref", "refs/heads/main", branch(protected))
    sync(client)
    assert "Nothing has changed" in Tab(client).press("review").shown
    assert "Saved " not in client.read("/")


def test_an_edit_that_is_taken_back_leaves_its_pull_request(client, protected):
    Tab(client).type("Two", "Deux").press()
    Tab(client).type("Deux", "Two").press()
    assert protected.text(KILN, branch(protected)) == TEXT


@pytest.mark.parametrize("is_new", [True, False])
def test_a_further_edit_is_no_conflict_with_its_own_pull_request_that_was_just_merged(client, protected, is_new):
    path = "_posts/2031-06-01-a.md" if is_new else KILN
    if is_new:
        client.submit("/blogs/pots/new", {"title": "A", "path": path})
    Tab(client, path).press(body="One\n")
    merged = branch(protected)
    git(protected.origin, "update-ref", "refs/heads/main", merged)
    git(protected.origin, "branch", "-D", merged)
    Tab(client, path).press(body="One more\n")
    assert last_job().state == "done", last_job().message
    assert "One more" in protected.text(path, branch(protected))


def test_retrying_an_older_commit_takes_no_later_words_out_of_the_pull_request(client, protected):
    ask(Tab(client).type("One", "Un"))
    older = last_job()
    client.submit(f"/activity/{older.id}/cancel")
    run_jobs()
    Tab(client).type("Two", "Deux").press()
    client.submit(f"/activity/{older.id}/retry")
    run_jobs()
    assert protected.text(KILN, branch(protected)) == TEXT.replace("One", "Un").replace("Two", "Deux")
    assert "has been edited again since" in older.message


@pytest.mark.parametrize("choice", ["mine", "both"])
def test_a_typed_title_and_tag_stay_in_view_when_someone_breaks_the_front_matter(client, repo, choice):
    tab = Tab(client).type("Kiln", "Oven", "title").type("mud", "mud, ash", "tags").press("save")
    repo.push({KILN: TEXT.replace("layout: post", "layout: [post")})
    sync(client)
    tab.press().press("settle", **{f"choice-{number}": choice for number in range(3)})
    assert "title: Oven # keep" in tab.form["front_matter"]
    if choice == "mine":
        tab.press()
        assert repo.text(KILN) == TEXT.replace("Kiln", "Oven").replace("mud]", "mud,  ash]")


@pytest.mark.slow
def test_a_tab_on_broken_front_matter_takes_no_unseen_tags_from_another_tab(client, make_blog):
    _, repo = make_blog({**JEKYLL, KILN: TEXT.replace("layout: post", "layout: [post")})
    old = Tab(client)
    repo.push({KILN: TEXT})
    sync(client)
    Tab(client).type("mud", "mud, ash", "tags").press("save")
    assert "-clay, mud, ash" in old.type("Two", "Deux").press("save").shown
    old.press("overwrite").type("[post", "post", "front_matter").press().press("settle").press()
    assert repo.text(KILN) == TEXT.replace("Two", "Deux")


def test_an_older_commit_that_is_retried_takes_out_nothing_that_was_merged_in_since(client, repo):
    tab = Tab(client).type("Two", "Deux")
    repo.push({KILN: TEXT.replace("Two", "Zwei").replace("Kiln", "Oven")})
    tab.press()
    older = last_job()
    ask(tab.press("settle").type("One", "Un"))
    client.submit(f"/activity/{older.id}/retry")
    run_jobs()
    assert repo.text(KILN) == TEXT.replace("Two", "Deux").replace("Kiln", "Oven").replace("One", "Un")
    assert "has been edited again since" in older.message


def test_three_commits_that_wait_in_turn_all_land(client, repo):
    for old, new in (("One", "Un"), ("Two", "Deux"), ("Last", "Fin")):
        ask(Tab(client).type(old, new))
    run_jobs()
    assert repo.subjects().count("Edit “Kiln”") == 3


@pytest.mark.parametrize("layout", ["post", "page"])
def test_mending_front_matter_that_another_has_mended_keeps_their_new_tags(client, make_blog, layout):
    text = TEXT.replace("tags:", "x: 1\r\ntags:")
    _, repo = make_blog({**JEKYLL, KILN: text.replace("layout: post", "layout: [post")})
    tab = Tab(client).type("[post", layout, "front_matter").type("Two", "Deux").press("save")
    repo.push({KILN: text.replace("mud", "ash")})
    sync(client)
    if "conflicts" in tab.press().form:
        tab.press("settle").press()
    assert repo.text(KILN) == text.replace("mud", "ash").replace("Two", "Deux").replace("post", layout)


@pytest.mark.slow
@pytest.mark.parametrize("fault", [("layout: post", "layout: [post"), ("mud]\r\n---", "mud]\r\n--")])
def test_an_editor_opened_on_broken_front_matter_commits_once_another_has_mended_it(client, make_blog, fault):
    _, repo = make_blog({**JEKYLL, KILN: TEXT.replace(*fault)})
    tab = Tab(client).type("Two", "Deux").press("save")
    assert problem(Edit.open(Blog.named("pots"), KILN))
    repo.push({KILN: TEXT})
    sync(client)
    assert not problem(Edit.open(Blog.named("pots"), KILN))
    ask(tab)
    typing_on = Tab(client).type("Last", "Fin").press("save")
    assert repo.text(KILN) == TEXT.replace("Two", "Deux")
    typing_on.press()
    assert repo.text(KILN) == TEXT.replace("Two", "Deux").replace("Last", "Fin")


def test_a_tab_that_was_open_during_an_undo_brings_back_the_image_that_it_uses(client, repo):
    image = Tab(client).script("images", image=(io.BytesIO(picture()), "a.jpg")).json["reference"]
    left_open = Tab(client).type("Two", f"![]({image})").press("save")
    Tab(client).press()
    undo_later(latest_change(Blog.named("pots")))
    run_jobs()
    assert image[1:] not in repo.paths()
    left_open.press()
    assert image in repo.text(KILN) and image[1:] in repo.paths()
