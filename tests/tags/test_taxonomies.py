"""Series, authors and other taxonomies, and the Tags page's help with duplicates."""

import json

import pytest

from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post
from tests.support.tags import TAGS, renamed, sync
from webapp.blogs.counts import taxonomies_of, term_counts
from webapp.content.front_matter import FrontMatter
from webapp.models import Post

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))


def test_the_posts_declare_taxonomies_with_single_values_or_lists(client, make_blog):
    first = post("First", extra="series: Clay\npart: 2\nauthor: Al\nglaze: ash\nredirect_from: [old]\n")
    blog, repo = make_blog(
        {**JEKYLL, A: first, B: post("Second", extra="series: [Clay]\npart: 1\nauthors: [Al, Bo]\n")}
    )
    assert taxonomies_of(blog) == ["tags", "categories", "authors", "series"]
    assert "Part 1 Second 2 Jan 2020 Part 2 First" in client.read(f"{TAGS}/series", title="Clay")
    repo.push({C: post("Third", extra="glaze: [ash, salt]\n")})
    sync(client)
    assert term_counts(blog, "glaze") == {"ash": 2, "salt": 1}
    assert "2 posts found" in client.read("/blogs/pots/posts", term="glaze:ash")
    renamed(client, "Al", "Bo", of="authors")
    assert repo.text(A) == first.replace("Al", "Bo")
    assert "authors: [Bo]" in repo.text(B)
    assert "Bo 2" in client.read(TAGS, of="authors")
    assert '<option value="series">Series</option>' in client.get("/blogs/pots/posts").text
    client.submit(f"{TAGS}/add", {"of": "series", "to": "Clay", "post": str(Post.at(blog, C).id)})
    run_jobs()
    assert term_counts(blog, "series") == {"Clay": 3}


def test_a_first_term_is_written_as_the_other_posts_have_theirs(client, make_blog):
    blog, repo = make_blog({**JEKYLL, A: post("A", extra="author: Al\nseries: [Clay]\n"), B: post("B")})
    for taxonomy, name in (("authors", "Bo"), ("series", "Clay")):
        client.submit(f"{TAGS}/add", {"of": taxonomy, "to": name, "post": str(Post.at(blog, B).id)})
        run_jobs()
    assert FrontMatter.parse(repo.text(B)).data.items() >= {"author": "Bo", "series": ["Clay"]}.items()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("config", "front_matter"),
    [
        ({"hugo.toml": '[taxonomies]\nkiln = "kilns"\n'}, 'kilns = "Gas"'),
        ({"config.toml": 'base_url = "/"\ntaxonomies = [{name = "kilns"}]\n'}, '[taxonomies]\nkilns = ["Gas"]'),
    ],
)
def test_the_config_declares_one_that_commands_list_and_rename(cli, make_blog, config, front_matter):
    path, text = "content/posts/a.md", f'+++\ntitle = "A"\ndate = 2020-01-01\n{front_matter}\n+++\n'
    _, repo = make_blog({**config, path: text})
    assert json.loads(cli("tags", "pots", "--of", "kilns", "--json").stdout) == [{"name": "Gas", "count": 1}]
    assert "There is: tags, categories, kilns" in cli("tags", "pots", "--of", "ovens", fails=True).stderr
    cli("rename-tag", "pots", "--of", "kilns", "--from", "Gas", "--to", "Wood")
    assert repo.text(path) == text.replace("Gas", "Wood")


def test_duplicates_are_kept_apart_or_all_merged(client, make_blog):
    page = post("About", "lonely")
    _, repo = make_blog({**JEKYLL, A: post("A", "rye, tea, jam"), B: post("B", "Rye, teas, jam"), "about.md": page})
    assert "lonely Pages only" in client.read(TAGS, show="once")
    assert "jam" not in client.read(TAGS, show="once")
    client.submit(f"{TAGS}/apart", {"group": '["tea", "teas"]'})
    assert "plural" not in client.read(TAGS)
    client.submit(f"{TAGS}/together", {"group": '["teas", "tea"]'})
    assert "Merge all" in client.read(TAGS)
    client.submit(f"{TAGS}/merge", {"group": ['["tea", "teas"]', '["rye", "Rye"]']})
    run_jobs()
    assert repo.text(B) == post("B", "rye, tea, jam")
    assert len(repo.subjects()) == 2
