"""Quarto's rules, where a real build differs from what its config suggests."""

import pytest

from tests.content.sites import post, scan
from webapp.content.portable import Origin

DATE = "date: 2031-05-04"


def paths_of(config, files):
    return {path: each.url_path for path, each in scan({"_quarto.yml": config} | files)[1].items()}


@pytest.mark.parametrize(
    ("render", "built"),
    [
        ("[posts/]", {"posts/a.qmd", "posts/old/b.qmd"}),
        ("['posts/*.qmd']", {"posts/a.qmd", "shop/posts/c.qmd"}),
        ("['*.qmd', '!b.qmd', '!/c.qmd']", {"posts/a.qmd", "shop/posts/c.qmd"}),
        ("[posts, '!old/']", {"posts/a.qmd", "posts/old/b.qmd"}),
        ("[posts/a.qmd, posts/old/b.qmd, '!old']", {"posts/a.qmd"}),
    ],
)
def test_the_render_list_is_read_as_quarto_reads_it(render, built):
    files = dict.fromkeys(("posts/a.qmd", "posts/old/b.qmd", "shop/posts/c.qmd"), post(DATE))
    assert set(paths_of(f"project: {{render: {render}}}", files)) == built


@pytest.mark.parametrize("path", ["renv/library/glazes/NEWS.md", "posts/env/clay.qmd"])
def test_a_folder_that_is_named_like_an_environment_is_left_out(path):
    site, posts = scan({"_quarto.yml": "", path: post(DATE), "posts/environs/a.qmd": post(DATE)})
    assert list(posts) == ["posts/environs/a.qmd"]
    assert "environment" in site.verdict_on(path).reason


def test_the_pages_own_format_names_its_file():
    text = post(DATE, "output-file: all", "format: {pdf: {output-file: print}, html: {output-file: web}}")
    assert paths_of("", {"posts/a.qmd": text}) == {"posts/a.qmd": "/posts/web.html"}


@pytest.mark.parametrize("formats", ["docx", "{docx: {toc: true}}"])
def test_a_folders_format_decides_whether_its_documents_have_pages(formats):
    files = {
        "posts/_metadata.yml": f"format: {formats}",
        "posts/a.qmd": post(DATE),
        "posts/b.qmd": post(DATE, "format: html"),
    }
    assert paths_of("", files) == {"posts/a.qmd": None, "posts/b.qmd": "/posts/b.html"}


def test_the_metadata_at_the_top_holds_in_no_folder():
    _, posts = scan({"_quarto.yml": "", "_metadata.yml": "draft: true", "posts/a.qmd": post(DATE)})
    assert not posts["posts/a.qmd"].draft


def test_the_metadata_at_the_top_holds_for_the_files_beside_it():
    site, _ = scan({"_quarto.yml": "", "_metadata.yml": "draft: true", "a.qmd": post(DATE)})
    assert site.read("a.qmd", post(DATE).encode()).draft


@pytest.mark.parametrize("link", ["../cones.ipynb#six", "/cones.ipynb#six"])
def test_a_link_to_a_notebook_leads_to_its_page(link):
    path = "posts/a.qmd"
    site, posts = scan({"_quarto.yml": "website: {site-url: 'https://pots.dev/lab'}", path: post(DATE)})
    assert Origin.of(site, path, posts[path].url, posts[path]).absolute(link) == "https://pots.dev/lab/cones.html#six"
