"""Find and replace, by its page and its command."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.bulk import REPLACE, USUAL, committed, press, review
from tests.support.client import visible
from tests.support.jobs import last_job, open_jobs, run_jobs
from tests.support.processes import eventually
from tests.support.repos import JEKYLL, post
from tests.support.tags import change, retry, undo
from webapp.content.replacing import search
from webapp.models import Post

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
ABOUT = "about.md"
FILES = {
    **JEKYLL,
    A: post("A kiln", "kiln", "The kiln is hot.\n\nSee [it](/kiln/).\n\n`kiln`"),
    B: "\ufeff" + post("B", "clay", "One kiln.").replace("\n", "\r\n"),
    C: post("C", "clay", "No Kiln."),
    ABOUT: post("About", body="My kiln."),
}
slow = pytest.mark.slow


def test_hits_are_shown_in_context_and_the_ticked_ones_are_committed(client, make_blog):
    _, repo = make_blog(FILES)
    reply = review(client, "kiln", "oven")
    assert "This rewrites 2 posts and 1 page in one commit. 4 hits." in visible(reply.text)
    assert "Left alone: 1 hit in code and 2 hits in front matter." in visible(reply.text)
    assert "The <del>kiln</del><ins>oven</ins> is hot." in reply.text
    job = committed(client, reply, untick=[f"Line 8 of {A}", f"Change {ABOUT}"])
    assert (job.state, repo.subjects()[0], repo.changed()) == ("done", 'Replace "kiln" with "oven"', [A, B])
    assert repo.text(A) == FILES[A].replace("The kiln", "The oven")
    assert repo.text(B) == FILES[B].replace("kiln", "oven")


@slow
def test_nothing_is_committed_but_what_a_preview_showed(client, make_blog):
    make_blog(FILES)
    assert "This rewrites" in visible(review(client, "kiln", "oven", step="").text)
    assert 'with "stove"' in visible(press(client, review(client, "kiln", "oven"), new="stove").text)
    assert open_jobs() == []


@slow
def test_a_post_that_changed_since_the_preview_is_left_alone_and_named(client, make_blog):
    _, repo = make_blog(FILES)
    reply = review(client, "kiln", "oven")
    repo.push({A: FILES[A] + "A new kiln.\n", C: post("C", body="A first kiln."), ABOUT: post("About")})
    job = committed(client, reply)
    assert (job.state, repo.changed(), list(job.untouched)) == ("failed", [B], [ABOUT])
    assert f"{A}: It has changed since the preview" in job.message
    assert f"{C}: It has changed since the preview" in job.message
    retry(client, job)
    assert len(repo.subjects()) == 3


@slow
def test_so_is_a_chosen_post_that_lost_its_hits_or_was_deleted(client, make_blog):
    blog, repo = make_blog({**FILES, C: post("C", body="A kiln.")})
    reply = review(client, "kiln", "oven", post=",".join(str(Post.at(blog, path).id) for path in (A, B, C)))
    repo.push({A: post("A"), B: None, ABOUT: post("About")})
    job = committed(client, reply)
    assert (repo.changed(), sorted(job.untouched)) == ([C], [A, B])


@slow
def test_a_form_that_is_sent_twice_replaces_once(client, make_blog):
    _, repo = make_blog(FILES)
    reply = review(client, "kiln", "kiln kiln")
    committed(client, reply)
    assert "had just been done" in committed(client, reply).message
    assert repo.text(ABOUT) == post("About", body="My kiln kiln.")


@slow
def test_ticks_outlast_paging(client, make_blog):
    _, repo = make_blog({f"posts/{number:02}.md": post("Pot", body="kiln") for number in range(45)})
    first = review(client, "kiln", "oven")
    one = re.search(r'aria-label="Change ([^"]+)', first.text)[1]
    second = press(client, first, untick=[f"Change {one}"], page=2)
    other = re.search(r'aria-label="Change ([^"]+)', second.text)[1]
    committed(client, second, untick=[f"Change {other}"])
    assert set(repo.paths()) - set(repo.changed()) == {one, other}


@slow
def test_a_batch_mixes_kinds_and_each_step_sees_what_the_last_one_left(client, make_blog):
    _, repo = make_blog(FILES)
    press(client, review(client, "clay", "mud", **{"in": "header"}), untick=[f"Change {C}"], step="gather")
    change(client, "rename", "mud", "earth", step="gather")
    review(client, "earth", "soil", step="gather", **{"in": "header"})
    keys = re.findall(r'"hidden" name="operation" value="(\w+)"', client.get("/blogs/pots/replace").text)
    job = committed(client, client.submit("/blogs/pots/batch", {"operation": keys}))
    assert (repo.changed(), repo.text(B)) == ([B], FILES[B].replace("clay", "soil"))
    assert repo.subjects()[0] == 'Replace "clay" with "mud", and 2 more changes'
    undo(client, job)
    assert repo.text(B) == FILES[B]


@slow
def test_a_replacement_finds_what_a_tags_step_before_it_wrote(client, make_blog):
    _, repo = make_blog(FILES)
    change(client, "rename", "clay", "mud", step="gather")
    review(client, "mud", "soil", step="gather", **{"in": "header"})
    keys = re.findall(r'"hidden" name="operation" value="(\w+)"', client.get("/blogs/pots/replace").text)
    committed(client, client.submit("/blogs/pots/batch", {"operation": keys}))
    assert repo.text(C) == FILES[C].replace("clay", "soil")


@slow
def test_the_posts_that_were_ticked_in_a_list_are_the_only_ones_searched(client, make_blog):
    blog, repo = make_blog(FILES)
    chosen = Post.at(blog, B).id
    assert f'name="post" value="{chosen}"' in client.submit("/blogs/pots/replace", {"post": chosen}).text
    assert "rewrites 1 page" in visible(review(client, "kiln", "oven", among="pages").text)
    committed(client, review(client, "kiln", "oven", post=chosen))
    assert repo.changed() == [B]


@slow
def test_the_command_looks_where_it_is_told_to(make_blog, cli):
    _, repo = make_blog(FILES)
    assert "+The oven is hot." in cli("replace", "pots", "kiln", "oven", "--dry-run").stdout
    assert len(repo.subjects()) == 1
    for options, changed, expected in (
        ([], [A, B, ABOUT], post("A kiln", "kiln", "The oven is hot.\n\nSee [it](/oven/).\n\n`kiln`")),
        (["--in", "header"], [A], FILES[A].replace("kiln", "oven", 2)),
        (["--in", "all", "--tag", "kiln"], [A], FILES[A].replace("kiln", "oven")),
        (["--in", "links", "--in", "code"], [A], FILES[A].replace("/kiln", "/oven").replace("`kiln", "`oven")),
        (["-i", "--search", "no"], [C], FILES[A]),
        (["--path", "about"], [ABOUT], FILES[A]),
    ):
        cli("replace", "pots", "kiln", "oven", *options)
        assert (repo.changed(), repo.text(A)) == (changed, expected)
        cli("undo", "pots")
    assert "No post needed changing. Left alone: 2 hits in front" in cli("replace", "pots", "clay", "mud").stdout


@slow
def test_front_matter_that_would_stop_parsing_fails_that_post_alone(make_blog, cli):
    broken, latin = "_posts/2020-01-04-d.md", "_posts/2020-01-05-e.md"
    odd = {broken: post("a: kiln: b"), latin: b"---\n---\nkiln caf\xe9", "_posts/undated.md": post("U", body="kiln")}
    _, repo = make_blog(FILES | odd)
    done = cli("replace", "pots", "kiln", "a: [b", "--in", "all", fails=True)
    assert f"{A}: Its front matter would stop parsing" in done.stderr
    assert f"{broken}: It could not be read" in done.stderr
    assert f"{latin}: It could not be read" in done.stderr
    assert "Not changed: _posts/undated.md" in done.stdout
    assert repo.changed() == [B, ABOUT]
    assert (
        "no longer be found" in cli("replace", "pots", "--in", "all", "--path", A, "--", "---", "", fails=True).stderr
    )


@slow
def test_a_url_that_would_move_is_shown_first_and_needs_a_yes_if_it_cannot_be_kept(client, make_blog, cli):
    files = {"posts/a.md": "---\ntitle: A\nslug: kiln\n---\n"}
    _, repo = make_blog(files, site_url="https://pots.example", permalink="/:slug/")
    assert "Add --yes" in cli("replace", "pots", "kiln", "oven", "--in", "header", fails=True).stderr
    reply = press(client, review(client, "kiln", "oven", **{"in": "header"}))
    assert "/kiln/ will stop working" in visible(reply.text)
    committed(client, reply, may_break="on")
    assert repo.changed() == ["posts/a.md"]


@slow
def test_a_heading_that_a_url_is_made_from_is_guarded_too(make_blog, cli):
    make_blog({"posts/a.md": "# Kiln\n"}, site_url="https://pots.example", permalink="/:title/")
    assert "Add --yes" in cli("replace", "pots", "Kiln", "Oven", fails=True).stderr


@slow
def test_a_runaway_expression_stops_the_page_and_the_job_and_nothing_is_committed(client, make_blog, cli, monkeypatch):
    monkeypatch.setattr(search, "FILE_SECONDS", 0.05)
    _, repo = make_blog(FILES | {C: post("C", body="aa\n" + "a" * 80 + "!")})
    form = {"old": "(a|aa)+$", "regex": "on", "step": "preview", **USUAL}
    assert "takes too long" in client.submit(REPLACE, form, headers={"HX-Request": "true"}).text
    assert "takes too long" in cli("replace", "pots", form["old"], "", "--regex", fails=True).stderr
    run_jobs()
    assert (len(repo.subjects()), last_job().state) == (1, "failed")


@slow
def test_the_preview_follows_the_typing_and_the_ticks(make_blog, request):
    _, repo = make_blog(FILES)
    page = request.getfixturevalue("page")
    page.goto("/blogs/pots/replace")
    page.get_by_label("Find", exact=True).fill("kiln")
    page.get_by_label("Replace with").fill("oven")
    expect(page.locator(".hit ins").first).to_have_text("oven")
    page.get_by_label(f"Change {ABOUT}").uncheck()
    expect(page.locator("#bulk-preview")).to_contain_text("4 hits, 1 unticked")
    page.get_by_role("button", name="Full preview").click()
    page.locator("#review").get_by_label(f"Change {A}").uncheck()
    expect(page.locator("#review")).to_contain_text("This rewrites 1 post in")
    page.get_by_role("button", name="Commit").click()
    eventually(lambda: len(repo.subjects()) == 2)
    assert repo.changed() == [B]
