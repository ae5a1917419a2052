"""Previews, URLs that would move, and changes to chosen posts."""

from tests.support.client import visible
from tests.support.jobs import open_jobs, run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import change
from webapp.models import Post

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "Rye, tea"), B: post("B", "rye"), C: post("C", "Rye, rye, jam")}


def test_a_preview_shows_the_count_and_the_exact_diff_and_changes_nothing(client, make_blog):
    make_blog(POSTS)
    shown = visible(change(client, "rename", "Rye", "rye", step="preview").text)
    assert "This rewrites 2 posts" in shown
    assert "-tags: [Rye, rye, jam] +tags: [rye, jam]" in shown
    assert open_jobs() == []


def test_a_tag_is_deleted_from_every_post(client, make_blog):
    _, repo = make_blog(POSTS)
    change(client, "delete", ["rye", "jam"])
    run_jobs()
    assert [repo.text(B), repo.text(C)] == [post("B", ""), post("C", "Rye")]


def test_a_tag_is_added_to_and_removed_from_the_chosen_posts_only(client, make_blog):
    blog, repo = make_blog(POSTS)
    change(client, "add", new="tea", post=[Post.at(blog, A).id, Post.at(blog, B).id])
    run_jobs()
    assert (repo.changed(), repo.text(B)) == ([B], post("B", "rye, tea"))
    change(client, "remove", new="Rye", all="tag=jam")
    run_jobs()
    assert (repo.changed(), repo.text(C)) == ([C], post("C", "rye, jam"))


def test_a_category_that_would_move_posts_is_shown_first_and_their_urls_stay(client, make_blog):
    blog, repo = make_blog({"_config.yml": "url: https://pots.example\n", A: post("A", extra="categories: [clay]\n")})
    asked = visible(change(client, "rename", "clay", "mud", of="categories").text)
    assert "will stay at /clay/2020/01/01/a.html" in asked
    run_jobs()
    assert repo.subjects() == ["Write"]

    change(client, "rename", "clay", "mud", of="categories", is_reviewed="1")
    run_jobs()
    assert (Post.at(blog, A).categories, Post.at(blog, A).url_path) == (["mud"], "/clay/2020/01/01/a.html")


def test_the_preview_of_an_addition_counts_only_the_posts_that_lack_the_tag(client, make_blog):
    make_blog({f"posts/{number}.md": post("Pot", "has" if number % 10 else "") for number in range(100)})
    assert "This rewrites 10 posts" in visible(change(client, "add", new="has", all="", step="preview").text)


def test_the_page_and_the_command_both_ask_when_a_tag_is_in_a_url_that_cannot_be_kept(client, make_blog, cli):
    files = {"posts/a.md": "---\ntitle: A\ntags: tea\n---\n"}
    _, repo = make_blog(files, site_url="https://pots.example", permalink="/:tags/:title/")
    assert "/tea/a/ will stop working" in visible(change(client, "rename", "tea", "chai", is_reviewed="1").text)
    assert "Add --yes" in cli("rename-tag", "pots", "--from", "tea", "--to", "chai", fails=True).stderr
    assert repo.subjects() == ["Write"]
    change(client, "rename", "tea", "chai", may_break="on")
    run_jobs()
    assert repo.changed() == ["posts/a.md"]
