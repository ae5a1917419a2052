import pytest

from tests.content.moving import blogs
from tests.content.moving.blogs import Blog, text
from webapp.content.moving.records import Way
from webapp.content.moving.relinking import Relinker
from webapp.content.moving.term_pages import TermPages
from webapp.content.moving.terms import keep_term_urls
from webapp.content.repository import Repository

POSTS = {"content/posts/a.md": text()}
ARCHIVES = {
    "_posts/2021-05-04-a.md": text(),
    "_config.yml": "baseurl: /studio\nplugins: [jekyll-archives, jekyll-redirect-from]\n"
    "jekyll-archives: {enabled: [tags], permalinks: {tag: '/t/:name/'}}\n",
}
ROUTE = {"astro.config.mjs": "export default {}", "src/pages/tags/[tag]/[...page].astro": ""}


def rename(blog, old, new, taxonomy="tags"):
    posts = list(filter(blog.site.is_post, blog.files.paths))
    keeping = keep_term_urls(blog.site, blog.files, taxonomy, {old: new}, blog.files, posts)
    blog.apply(keeping.edits)
    return keeping


@pytest.mark.parametrize(
    ("site", "name", "url"),
    [
        (blogs.HUGO_BELOW, "C# Café", "/studio/tags/c%23-caf%C3%A9/"),
        ({"hugo.toml": "[permalinks.term]\ntags = '/t/:slug/'"}, "Ash", "/t/ash/"),
        ({"hugo.toml": "disableKinds = ['term']"}, "Ash", None),
        ({"hugo.toml": "[taxonomies]\nseries = 'series'"}, "Ash", None),
        (ARCHIVES, "Node.js", "/studio/t/node-js/"),
        (blogs.JEKYLL, "Ash", None),
        (blogs.HEXO_REDIRECTING | {"source/_posts/a.md": text()}, "Café Noir", "/tags/Cafe-Noir/"),
        (blogs.HEXO, "Ash", None),
        (blogs.ZOLA, "Café Noir", "/tags/cafe-noir/"),
        (blogs.PELICAN, "Ash Glaze", "/tag/ash-glaze.html"),
        (blogs.DOCUSAURUS | {"blog/a.md": text()}, "GraphQL", "/blog/tags/graph-ql"),
        (blogs.QUARTZ, "ash", "/tags/ash"),
        (blogs.MKDOCS, "Ash", None),
        (ROUTE, "ash-glaze", "/tags/ash-glaze"),
        (ROUTE, "Node.js", None),
    ],
)
def test_a_tags_page_is_where_the_generator_puts_it(site, name, url):
    blog = Blog(site | POSTS)
    assert TermPages(blog.site, Repository(blog.files), "tags").url([name]) == url


def test_hugo_keeps_a_tags_old_urls_in_the_new_tags_file():
    blog = Blog(blogs.HUGO_BELOW | POSTS)
    assert rename(blog, "Ash", "ash") == ({}, [])
    rename(blog, "ash", "wood ash")
    assert blog["content/tags/wood-ash/_index.md"] == "---\ntitle: Wood Ash\naliases: [/tags/ash/]\n---\n"
    rename(blog, "wood ash", "soda")
    assert rename(blog, "soda", "ash").edits == {
        "content/tags/soda/_index.md": None,
        "content/tags/ash/_index.md": b"---\ntitle: Ash\naliases: [/tags/wood-ash/, /tags/soda/]\n---\n",
    }


def test_each_language_keeps_its_own():
    keeping = rename(Blog(blogs.HUGO_IN_TWO | POSTS | {"content/posts/a.fr.md": text()}), "ash", "soda")
    assert [each.move.old_url for each in keeping.kept] == ["/studio/tags/ash/", "/studio/fr/tags/ash/"]
    assert set(keeping.edits) == {"content/tags/soda/_index.md", "content/tags/soda/_index.fr.md"}


def test_a_tags_page_with_text_of_its_own_is_left_alone():
    keeping = rename(Blog(blogs.HUGO | POSTS | {"content/tags/ash/_index.md": text()}), "ash", "soda")
    assert (keeping.edits, keeping.kept[0].way) == ({}, Way.NONE)


def test_jekyll_gets_a_page_that_redirects_and_never_a_loop():
    blog = Blog(ARCHIVES | POSTS)
    rename(blog, "ash", "soda")
    rename(blog, "soda", "salt")
    assert blog["redirects/t-ash.html"] == "---\npermalink: /t/ash/\nredirect_to: /t/salt/\n---\n"
    assert rename(blog, "salt", "ash").edits["redirects/t-ash.html"] is None


def test_hexo_gets_a_line_in_its_config_and_never_a_loop():
    blog = Blog(blogs.HEXO_REDIRECTING)
    rename(blog, "ash", "soda")
    rename(blog, "soda", "ash")
    assert blog["_config.yml"] == blogs.HEXO["_config.yml"] + "alias:\n  tags/soda/index.html: tags/ash/\n"


def test_hexos_categories_move_with_their_parents():
    packages = blogs.hexo_packages("hexo-generator-alias", "hexo-generator-category")
    blog = Blog(blogs.HEXO | packages | {"source/_posts/a.md": text("", "categories: [Clay, Red, Soft]")})
    assert [each.move[:2] for each in rename(blog, "Red", "Brown", "categories").kept] == [
        ("/categories/Clay/Red/", "/categories/Clay/Brown/"),
        ("/categories/Clay/Red/Soft/", "/categories/Clay/Brown/Soft/"),
    ]


def test_links_to_a_tags_page_follow_it():
    blog = Blog(blogs.PELICAN | POSTS)
    (kept,) = rename(blog, "Ash", "soda").kept
    relinker = Relinker(blog.site, blog.files.paths, {kept.move.old_url: kept.url}, {})
    found = relinker.rewrite("content/a.md", text("[a]({tag}Ash) [a](/tag/ash.html)").encode())
    assert found == (text("[a]({tag}soda) [a](/tag/soda.html)").encode(), 2)
