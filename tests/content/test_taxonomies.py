import pytest

from tests.content.invented_sites import site_files
from tests.content.sites import post, scan
from webapp.errors import PermanentError

JEKYLL = {"_config.yml": "url: https://pots.dev"}
ASTRO = {"astro.config.ts": "export default {site: 'https://pots.dev'}"}


def test_a_term_from_a_folder_cannot_be_renamed():
    path = "fire/_posts/2031-05-04-a.md"
    site, posts = scan({**JEKYLL, path: post("category: ash")})
    assert posts[path].categories == ["fire", "ash"]
    with pytest.raises(PermanentError, match="folder"):
        site.retag(path, posts[path].text.encode(), "categories", rename={"fire": "heat"})


def test_a_category_in_a_nested_list_is_listed_and_a_rename_does_not_pass_over_it_in_silence():
    path, text = "source/_posts/a.md", post("categories:", "- [Fire, Wood]", "- Clay")
    site, posts = scan({"_config.yml": "", path: text})
    assert posts[path].categories == ["Clay", "Fire", "Wood"]
    with pytest.raises(PermanentError, match="nested list"):
        site.retag(path, text.encode(), "categories", rename={"Wood": "Gas"})


def test_a_term_that_would_break_the_build_is_refused():
    files, path = site_files("zola")
    with pytest.raises(PermanentError, match="build would fail"):
        scan(files)[0].retag(path, files[path].encode(), "categories", add=["pots"])


def test_a_single_category_stays_a_string():
    site, path = scan(ASTRO)[0], "src/content/blog/a.md"
    assert site.retag(path, post("category: a").encode(), "categories", rename={"a": "b, c"}).count(b"[") == 0
    with pytest.raises(PermanentError, match="only one"):
        site.retag(path, post("category: a").encode(), "categories", add=["b"])
