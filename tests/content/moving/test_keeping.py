import json
import random
import tomllib

import pytest

from tests.content.moving import blogs
from tests.content.moving.blogs import Blog, text
from webapp.content.configs import parse_config
from webapp.content.front_matter import FrontMatter
from webapp.content.moving.keeping import keep_urls, redirect_deleted
from webapp.content.moving.records import Move, Way

POST = "content/posts/kiln.md"
DATED = "_posts/2021-05-04-kiln.md"
NO_ALIASES = {"hugo.toml": blogs.HUGO["hugo.toml"] + "disableAliases = true\n", POST: text()}
OLD, NEW = "/posts/kiln/", "/posts/oven/"


def keys(blog, path):
    return FrontMatter.parse(blog[path], blog.site.dialect).data


@pytest.mark.parametrize(
    ("site", "path", "key", "alias"),
    [
        (blogs.HUGO_BELOW, POST, "aliases", "/posts/kiln/"),
        (blogs.HUGO, "content/posts/益子.md", "aliases", "/posts/益子/"),
        ({"hugo.toml": "uglyURLs = true"}, POST, "aliases", "/posts/kiln.html"),
        (blogs.HUGO_IN_TWO, "content/posts/kiln.fr.md", "aliases", "kiln/"),
        (blogs.JEKYLL_REDIRECTING, DATED, "redirect_from", "/kiln/"),
        (blogs.HEXO_REDIRECTING, "source/_posts/kiln.md", "alias", "kiln/index.html"),
        (blogs.ZOLA, POST, "aliases", "/posts/kiln/"),
        (blogs.QUARTO, "posts/kiln/index.qmd", "aliases", "/posts/kiln/"),
        (blogs.QUARTZ, POST, "aliases", "posts/kiln"),
    ],
)
def test_the_old_url_becomes_an_alias(site, path, key, alias):
    blog = Blog(site | {path: text()})
    kept = blog.move(path, "oven")
    assert kept.way is Way.ALIAS
    assert keys(blog, kept.move.path)[key] == [alias]
    assert f"“{key}”" in kept.sentence and "%" not in kept.sentence


@pytest.mark.parametrize(
    ("gemfile", "way"),
    [
        ("group :jekyll_plugins do\n  gem 'jekyll-redirect-from'\nend\n", Way.ALIAS),
        ('gem "jekyll-redirect-from", group: :jekyll_plugins\n', Way.ALIAS),
        ("gem 'jekyll-redirect-from'\n", Way.NONE),
        ("group :jekyll_plugins do\n  # gem 'jekyll-redirect-from'\nend\n", Way.NONE),
        ("group :jekyll_plugins do\n  gem 'github-pages'\n  gem 'jekyll-redirect-from'\nend\n", Way.NONE),
    ],
)
def test_a_gemfile_counts_only_where_jekyll_loads_it(gemfile, way):
    assert Blog(blogs.JEKYLL | {"Gemfile": gemfile, DATED: text()}).move(DATED, "oven").way is way


def test_an_alias_is_added_in_the_posts_own_style():
    head = "+++\r\ntitle = 'Kiln' # hot\r\nslug = '{}'\r\nAliases = ['/a/'{}]\r\n[params]\r\nx = 1\r\n+++\r\nText."
    blog = Blog(blogs.HUGO | {POST: head.format("kiln", "")})
    blog.move(POST, "oven")
    assert blog[POST] == head.format("oven", ", '/posts/kiln/'")


def test_moving_on_and_back_leaves_no_alias_on_the_posts_own_url():
    blog = Blog(blogs.HUGO | {POST: text()})
    for slug in ("oven", "fire", "kiln"):
        blog.move(POST, slug)
    assert keys(blog, POST)["aliases"] == ["/posts/oven/", "/posts/fire/"]


def test_an_alias_beside_the_page_keeps_its_meaning():
    blog = Blog(blogs.HUGO | {POST: text("", "aliases: [first]")})
    blog.rename(POST, "content/notes/kiln.md")
    assert keys(blog, "content/notes/kiln.md")["aliases"] == ["/posts/first/", OLD]


def test_a_url_that_another_post_takes_is_not_redirected():
    other = "content/posts/other.md"
    blog = Blog(blogs.HUGO | {POST: text("", "slug: oven"), other: text("", "aliases: [/posts/oven, /x/]")})
    (kept,) = blog.keep(Move(OLD, NEW, POST), taken=[OLD], others=[other])
    assert kept.sentence == "/posts/kiln/ will show another page, so it cannot redirect to /posts/oven/."
    assert "aliases" not in keys(blog, POST)
    assert keys(blog, other)["aliases"] == ["/x/"]


@pytest.mark.parametrize(
    ("site", "path", "old", "pin"),
    [
        (NO_ALIASES, POST, "/2020/gr%C3%BC%C3%9Fe/", {"url": "/2020/grüße/"}),
        (blogs.JEKYLL_BELOW, DATED, "/studio/clay/kiln.html", {"permalink": "/clay/kiln.html"}),
        (blogs.HEXO, "source/_posts/kiln.md", "/2020/kiln/", {"permalink": "2020/kiln/"}),
        (blogs.ELEVENTY, "posts/kiln.md", "/old/", {"permalink": "/old/"}),
        (blogs.PELICAN, "content/kiln.md", "/old/", {"url": "old/", "save_as": "old/index.html"}),
        (blogs.MKDOCS, "docs/blog/posts/kiln.md", "/blog/2021/05/04/old/", {"slug": "old"}),
        (blogs.DOCUSAURUS, "blog/kiln.md", "/blog/2020/01/02/old", {"slug": "2020/01/02/old"}),
    ],
)
def test_the_last_resort_is_to_pin_the_post(site, path, old, pin):
    blog = Blog(site | {path: text()})
    (kept,) = blog.keep(Move(old, blog.url(path), path))
    assert (kept.way, kept.url, blog.url(path)) == (Way.PIN, old, old)
    assert keys(blog, path).items() >= pin.items()


def test_it_says_why_nothing_is_possible():
    assert Blog(blogs.JEKYLL | {DATED: text(), "CNAME": "pots.test"}).move(DATED, "oven").sentence == (
        "/kiln/ will stop working, because the site does not list the jekyll-redirect-from plugin, "
        "and GitHub Pages has no redirects of its own."
    )


@pytest.mark.parametrize(
    ("files", "path", "content"),
    [
        ({"static/_redirects": "/a /b"}, "static/_redirects", f"/a /b\n{OLD} {NEW} 301\n{OLD[:-1]} {NEW} 301\n"),
        ({"wrangler.toml": ""}, "static/_redirects", f"{OLD} {NEW} 301\n{OLD[:-1]} {NEW} 301\n"),
        ({".gitlab-ci.yml": "pages:\n  script: hugo\n"}, "static/_redirects", f"{OLD} {NEW} 301\n"),
        (
            {"netlify.toml": "", "static/_redirects": "/a /b\r\n# All else\r\n/* /404.html 404\r\n"},
            "static/_redirects",
            f"/a /b\r\n{OLD} {NEW} 301\r\n# All else\r\n/* /404.html 404\r\n",
        ),
        (
            {"netlify.toml": "[build]\ncommand = 'hugo'"},
            "netlify.toml",
            f'[build]\ncommand = \'hugo\'\n\n[[redirects]]\n  from = "{OLD}"\n  to = "{NEW}"\n  status = 301\n',
        ),
        (
            {"vercel.json": '{\n  "cleanUrls": true\n}\n'},
            "vercel.json",
            '{\n  "cleanUrls": true,\n  "redirects": [\n'
            f'    {{ "source": "{OLD}", "destination": "{NEW}", "permanent": true }},\n'
            f'    {{ "source": "{OLD[:-1]}", "destination": "{NEW}", "permanent": true }}\n  ]\n}}\n',
        ),
    ],
)
def test_the_hosts_file_gets_a_rule(files, path, content):
    blog = Blog(NO_ALIASES | files)
    assert blog.move(POST, "oven").sentence == f"{OLD} will redirect to {NEW}, by a rule in {path}."
    assert blog[path] == content


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "nothing in the repository shows a host"),
        ({"netlify.toml": "", "vercel.json": "{}"}, "set up for Netlify and Vercel"),
        ({"static/_redirects": "", "static/CNAME": "pots.test"}, "GitHub Pages has no redirects"),
        ({"netlify.toml": "[["}, "not valid TOML"),
        ({"netlify.toml": "redirects = []"}, "in one list"),
        ({"vercel.json": "{"}, "not valid JSON"),
        ({"vercel.json": '{"routes": [{}]}'}, "has routes"),
        ({"static/_redirects": b"\xff"}, "not saved as UTF-8"),
        ({"static/_redirects": "/a /b\n" * 1999}, "limit of 2,000"),
        ({".gitlab-ci.yml": "pages:\n", "static/_redirects": "#" * 63_990}, "longer than its host allows"),
    ],
)
def test_a_host_is_used_only_on_evidence_and_within_its_limits(files, reason):
    blog = Blog(NO_ALIASES | files)
    keeping = keep_urls(blog.site, blog.files, [Move(OLD, NEW, POST, may_pin=False)])
    assert keeping.edits == {}
    assert reason in keeping.kept[0].sentence


@pytest.mark.parametrize(("include", "way"), [("", Way.NONE), ("include: [_redirects]", Way.HOST)])
def test_jekyll_has_to_include_the_redirects_file(include, way):
    blog = Blog({"_config.yml": blogs.JEKYLL["_config.yml"] + include, "_redirects": "", DATED: text()})
    assert blog.move(DATED, "oven").way is way


def rules_in(path, content):
    if path == "vercel.json":
        return [(each["source"], each["destination"]) for each in json.loads(content)["redirects"]]
    if path == "netlify.toml":
        return [(each["from"], each["to"]) for each in tomllib.loads(content)["redirects"]]
    return [tuple(line.split()[:2]) for line in content.splitlines() if line.startswith("/")]


PATTERN = {"source": "/posts/:any*", "destination": "/lost"}
HOST_FILES = [
    ("static/_redirects", "# Mine\n/a   /b  302 # kept\n\n/posts/* /lost\n"),
    ("netlify.toml", "[[redirects]]\nfrom='/a'\nto='/b'\n\n# Headers\n[[headers]]\nfor='/*'\n"),
    ("netlify.toml", "[build]\n\n# Last\n[[redirects]]\nfrom='/posts/*'\nto='/lost'\n[redirects.headers]\nx='y'"),
    ("vercel.json", json.dumps({"redirects": [{"source": "/a", "destination": "/b"}, PATTERN], "x": 1}, indent=4)),
    ("vercel.json", json.dumps({"redirects": []})),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("path", "content"), HOST_FILES)
def test_after_any_moves_each_old_url_leads_straight_to_the_post(path, content, newline):
    content = content.replace("\n", newline)
    blog, chance, seen = Blog(NO_ALIASES | {path: content}), random.Random(path + newline), {OLD}
    for _ in range(8):
        blog.move(POST, chance.choice(["kiln", "oven", "fire", "grüße"]))
        seen.add(url := blog.url(POST))
        rules = rules_in(path, blog[path])
        plain = rules[: next((at for at, rule in enumerate(rules) if "*" in rule[0]), None)]
        assert {rule for rule in plain if rule[0].endswith("/")} == {(old, url) for old in seen - {url}}
        assert len(set(rules)) == len(rules)
        rest = iter(blog[path])
        assert all(character in rest for character in content)
        assert newline == "\n" or "\n" not in content or "\n" not in blog[path].replace(newline, "")


def test_many_moves_read_the_repository_a_few_times():
    paths = [f"content/posts/{number}.md" for number in range(1_100)]
    blog = Blog(NO_ALIASES | dict.fromkeys(paths, text()) | {"wrangler.toml": ""})
    blog.files.round_trips = 0
    keeping = keep_urls(blog.site, blog.files, [Move(f"/old/{at}/", f"/posts/{at}/", p) for at, p in enumerate(paths)])
    assert [each.way for each in keeping.kept] == [Way.HOST] * 1_000 + [Way.PIN] * 100
    assert blog.files.round_trips < 6


def test_a_deleted_post_hands_its_urls_to_another():
    blog = Blog(blogs.HUGO | {POST: text()})
    gone = text("", "aliases: [/first/]").encode()
    keeping = redirect_deleted(blog.site, blog.files, "content/posts/gone.md", gone, Move("/posts/gone/", OLD, POST))
    blog.apply(keeping.edits)
    assert keys(blog, POST)["aliases"] == ["/first/", "/posts/gone/"]


@pytest.mark.parametrize(
    ("site", "old", "path", "content"),
    [
        (blogs.HUGO | {"netlify.toml": "", "static/_redirects": ""}, "/a/", "static/_redirects", "/a/ {} 301\n"),
        (blogs.JEKYLL_REDIRECTING, "/studio/a/", "redirects/a.html", "---\npermalink: /a/\nredirect_to: {}\n---\n"),
        (blogs.HEXO_REDIRECTING, "/a/", "_config.yml", blogs.HEXO["_config.yml"] + "alias:\n  a/index.html: {}\n"),
    ],
)
def test_a_deleted_post_can_lead_to_another_site(site, old, path, content):
    blog, url = Blog(site), "https://clay.test/a"
    keeping = redirect_deleted(blog.site, blog.files, POST, b"", Move(old, url))
    assert keeping.edits == {path: content.format(url).encode()}


@pytest.mark.parametrize("entries", ["", " {}", "\n        a.md: b.md # Mine"])
def test_mkdocs_gets_a_line_in_its_redirect_maps(entries):
    start = "site_url: https://pots.test/x/\nplugins:\n  - blog\n  - redirects:\n      redirect_maps:"
    end = "\n\n  # More\n  - search\nemoji: !!python/name:a.b\n"
    path = "docs/blog/posts/a.md"
    blog = Blog({"mkdocs.yml": start + entries + end, path: text()})
    for slug in ("oven", "fire", "kiln"):
        assert blog.move(path, slug).way is Way.ALIAS
    config = blog["mkdocs.yml"]
    assert config.startswith(start) and config.endswith(end) and ("# Mine" in config) == ("# Mine" in entries)
    found = parse_config("mkdocs.yml", config).value["plugins"][1]["redirects"]["redirect_maps"]
    found.pop("a.md", None)
    olds = ("blog/2021/05/04/oven.md", "blog/2021/05/04/fire.md")
    assert found == dict.fromkeys(olds, "https://pots.test/x/blog/2021/05/04/kiln/")


@pytest.mark.parametrize("url", ["https://clay.test/a b", "/a\n/* /b", 'https://clay.test/"'])
def test_a_typed_url_cannot_become_a_rule_of_its_own(url):
    blog = Blog(blogs.HUGO | {"netlify.toml": ""})
    keeping = redirect_deleted(blog.site, blog.files, POST, b"", Move(OLD, url))
    assert (keeping.edits, keeping.kept[0].way) == ({}, Way.NONE)
