"""A renamed tag's page, and the links to it."""

import pytest

from tests.support.client import visible
from tests.support.jobs import run_jobs
from tests.support.moving import GLAZE, HUGO, KILN
from tests.support.repos import post
from tests.support.tags import change, renamed
from webapp.bulk.plan import Plan
from webapp.tags.operation import TagOperation, ledger_of

ABOUT = "content/about.md"
FILES = {**HUGO, ABOUT: post("About", body="I write on [clay](/tags/clay/).")}


def test_the_page_is_kept_only_when_that_is_ticked(client, make_blog):
    _, repo = make_blog(FILES)
    assert "Keep /tags/clay/ working" in visible(change(client, "rename", "clay", "mud", step="preview").text)
    ticked = change(client, "rename", "clay", "mud", step="preview", keeps_pages="on")
    assert "1 link in 1 file is updated" in visible(ticked.text)
    assert renamed(client, "clay", "mud", keeps_pages="on").message == "Changed 2 posts."
    assert "/tags/clay/" in repo.text("content/tags/mud/_index.md")
    assert "(/tags/mud/)" in repo.text(ABOUT)
    renamed(client, "mud", "earth")
    assert repo.changed() == [GLAZE, KILN]


@pytest.mark.slow
def test_the_command_has_a_flag_and_undo_takes_it_all_back(make_blog, cli):
    _, repo = make_blog(FILES)
    merge = ("rename-tag", "pots", "--from", "clay", "--to", "slip", "--redirect")
    assert "+++ b/content/tags/slip/_index.md" in cli(*merge, "--dry-run").stdout
    assert "/tags/clay/ will redirect to /tags/slip/" in cli(*merge).stdout
    cli("undo", "pots")
    assert {path: repo.text(path) for path in repo.paths()} == FILES


@pytest.mark.slow
def test_a_batch_redirects_each_name_to_what_it_became(make_blog):
    blog, _ = make_blog(FILES)

    def renamed_by(*steps):
        return ledger_of(Plan(blog, [TagOperation("tags", [old], new) for old, new in steps])).renamed.get("tags")

    assert renamed_by(("clay", "a"), ("a", "b")) == {"clay": "b", "a": "b"}
    assert renamed_by(("clay", "a"), ("a", None)) is None
    assert renamed_by(("clay", "a"), ("slip", "clay"), ("a", "slip")) == {"a": "slip"}


@pytest.mark.slow
def test_in_a_batch_a_post_that_would_take_another_url_fails_by_itself(client, make_blog):
    files = {
        "_config.yml": "url: https://pots.example\npermalink: /:categories/:title/\nplugins: [jekyll-redirect-from]\n",
        "_posts/2020-01-01-a.md": post("A", extra="categories: [clay]\n"),
        "_posts/2020-01-02-b.md": post("B", extra="categories: [clay]\n"),
        "_posts/2020-01-03-a.md": post("Other A", extra="categories: [mud]\n"),
    }
    _, repo = make_blog(files)
    change(client, "rename", "clay", "mud", of="categories", is_reviewed="1")
    run_jobs()
    assert repo.changed() == ["_posts/2020-01-02-b.md"]
    assert "/clay/b/" in repo.text("_posts/2020-01-02-b.md")
    assert "/mud/a/ is already the URL of" in client.read("/activity")
