"""The URLs of posts and pages, where a generator's rule is easy to get wrong, and where it has none."""

from datetime import UTC, datetime

import pytest

from tests.content.invented_sites import KILN
from tests.content.sites import post, scan
from webapp.content import slugs
from webapp.content.locales import address_of
from webapp.content.permalinks import Basis
from webapp.content.site import Role

ABOUT = post("title: About")
ELEVENTY = {".eleventy.js": ""}
NOTES = post('permalink: "/notes/{{ page.fileSlug }}/"')
LAID_OUT = post("title: Kiln", "layout: post.njk")
ASTRO = {"astro.config.mjs": ""}
ROUTE = "const posts = await getCollection('blog');"
NUXT = {"nuxt.config.ts": "", "pages/[...slug].vue": "<ContentDoc />"}
SVELTE = {"svelte.config.js": "export default { kit: {} }"}
VITEPRESS = ".vitepress/config.ts"


def read(files, path, text=KILN, **overrides):
    site, _ = scan(files | {path: text}, **overrides)
    return site.read(path, text.encode())


@pytest.mark.parametrize(
    ("files", "path", "text", "url"),
    [
        ({"hugo.toml": '[permalinks]\n"/" = "/r/:filename/"'}, "content/about/index.md", ABOUT, "/r/about/"),
        ({"hugo.toml": '[permalinks]\n"/" = "/r/:filename/"'}, "content/legal/terms.md", ABOUT, "/legal/terms/"),
        ({"hugo.toml": '[permalinks]\nposts = "/:year/:slug"'}, "content/posts/_index.md", ABOUT, "/posts/"),
        ({"hugo.toml": '[permalinks.section]\nposts = "/all/"'}, "content/posts/_index.md", ABOUT, None),
        ({"hugo.toml": ""}, "content/_index.md", ABOUT, "/"),
        ({"hugo.toml": "baseURL = ["}, "content/about.md", ABOUT, None),
        ({"zola.toml": ""}, "content/posts/_index.md", ABOUT, "/posts/"),
        ({"zola.toml": ""}, "content/About Me.md", ABOUT, "/about-me/"),
        ({"_config.yml": ""}, "about.md", ABOUT, "/about.html"),
        ({"_config.yml": ""}, "about.md", "No front matter.", None),
        ({"_config.yml": "permalink: /:title/"}, "me/about.md", ABOUT, "/me/about/"),
        ({"_config.yml": "permalink: pretty"}, "me/index.md", ABOUT, "/me/"),
        ({"_config.yml": "include: [_pages]"}, "_pages/about.md", post("permalink: /me/"), "/me/"),
        ({"_config.yml": "collections: {tabs: {output: true}}"}, "_tabs/about.md", ABOUT, "/tabs/about.html"),
        (
            {"_config.yml": "defaults: [{scope: {type: posts}, values: {permalink: /p/:title}}]"},
            *("about.md", ABOUT, "/about.html"),
        ),
        ({"_config.yml": "source_dir: source"}, "source/about/index.md", ABOUT, "/about/"),
        ({"_config.yml": "source_dir: source"}, "source/about.md", post("permalink: me"), "/me.html"),
        ({"mkdocs.yml": "plugins: [blog]"}, "docs/me/index.md", ABOUT, "/me/"),
        ({"mkdocs.yml": "plugins: [blog]"}, "docs/me/now.md", ABOUT, "/me/now/"),
        ({"pelicanconf.py": ""}, "content/pages/me.md", "Title: About\n", "/pages/about.html"),
        ({"pelicanconf.py": ""}, "content/pages/me.md", "Title: About\nLang: fr\n", "/pages/about-fr.html"),
        ({"docusaurus.config.js": ""}, "src/pages/about.md", ABOUT, "/about"),
        ({"docusaurus.config.js": ""}, "docs/01-clay/02-wedging.md", ABOUT, "/docs/clay/wedging"),
        (ASTRO, "src/pages/about.md", ABOUT, "/about/"),
        (ELEVENTY, "about.md", ABOUT, "/about/"),
        ({"next.config.js": "x = {pageExtensions: ['mdx']}"}, "app/(site)/about/page.mdx", ABOUT, "/about"),
        ({"gatsby-config.js": ""}, "src/pages/about.mdx", ABOUT, "/about/"),
        ({"_quarto.yml": ""}, "about.qmd", post("output-file: me"), "/me.html"),
        ({"_quarto.yml": ""}, "cv.qmd", post("format: pdf"), None),
        ({VITEPRESS: "x = {cleanUrls: true, base: '/b/'}"}, "me/index.md", ABOUT, "/b/me/"),
        (NUXT, "content/2.about/index.md", ABOUT, "/about"),
        (SVELTE, "src/routes/(site)/about/+page.svx", ABOUT, "/about"),
    ],
)
def test_a_page_has_its_own_kind_of_url(files, path, text, url):
    posts = {"_config.yml": "_posts/2031-05-04-a.md", "hugo.toml": "content/posts/a.md"}
    other = posts.get(next(iter(files)), "content/posts/a.md" if path.startswith("content") else "posts/a.md")
    homes = {"mkdocs.yml": "docs/blog/posts/a.md", "docusaurus.config.js": "blog/a.md"}
    homes |= {"astro.config.mjs": "src/content/blog/a.md"}
    other = "source/_posts/a.md" if path.startswith("source") else homes.get(next(iter(files)), other)
    page = read(files | {other: KILN}, path, text)
    assert (page.verdict.role, page.url_path) == (Role.PAGE, url)


def test_the_owners_pattern_is_for_posts():
    files = {"_config.yml": "", "_posts/2031-05-04-a.md": KILN}
    assert read(files, "about.md", ABOUT, permalink="/p/:slug/").url_path == "/about.html"
    chosen = {"permalink": "/p/:slug/", "folder_roles": {"notes": Role.POST}}
    assert read(files, "notes/kiln.md", **chosen).url_path == "/p/kiln/"


def test_a_zola_post_is_dated_by_its_path():
    found = read({"zola.toml": ""}, "content/blog/kiln.md", '+++\npath = "2031/05/04/kiln"\n+++\n')
    assert (found.date, found.url_path) == (datetime(2031, 5, 4, tzinfo=UTC), "/2031/05/04/kiln/")


@pytest.mark.parametrize(
    ("route", "code", "name", "url"),
    [
        ("[year]/[month]/[day]/[slug]", "", "2031-05-04-kiln", None),
        ("[year]/[month]/[day]/[slug]", "", "kiln", "/2031/05/04/kiln/"),
        ("blog/[slug]", r"post.id.replace(/^\d{4}-\d\d-\d\d-/, '')", "2031-05-04-kiln", None),
        ("blog/[slug]", "", "2031-05-04-kiln", "/blog/2031-05-04-kiln/"),
    ],
)
def test_a_route_that_may_strip_the_date_gives_no_url(route, code, name, url):
    found = read(ASTRO | {f"src/pages/{route}.astro": ROUTE + code}, f"src/content/blog/{name}.md")
    assert (found.url_path, found.url_basis) == (url, url and Basis.CONVENTION)


def test_a_hugo_language_has_its_own_host_patterns_and_folder():
    config = """baseURL = "https://pots.dev/x/"
        [permalinks]\nposts = "/:year/:filename/"
        [languages.en]
        [languages.fr]\nbaseURL = "https://poterie.test/"\npermalinks = {other = "/:title/"}"""
    files = {"hugo.toml": config} | dict.fromkeys(["content/posts/kiln.md", "content/posts/kiln.fr.md"], KILN)
    site, posts = scan(files)
    assert [each.url for each in posts.values()] == [
        "https://pots.dev/x/2031/kiln/",
        "https://poterie.test/posts/kiln/",
    ]
    assert [address_of(site, code).url for code in ("en", "fr")] == ["https://pots.dev/x", "https://poterie.test"]
    posts = scan(files, site_url="https://mud.dev")[1]
    assert [each.url for each in posts.values()] == ["https://mud.dev/2031/kiln/", "https://poterie.test/posts/kiln/"]


@pytest.mark.parametrize(
    ("files", "path", "text", "url"),
    [
        (
            {"hugo.toml": 'baseURL = "https://pots.dev"\n[languages.en]\n[languages.fr]\ncontentDir = "fr"\n'
             'permalinks = {posts = "/billets/:filename"}'},
            *("fr/posts/kiln.md", KILN, "https://pots.dev/fr/billets/kiln/"),
        ),
        (
            {"hugo.toml": 'baseURL = "https://pots.dev"\n[[module.mounts]]\nsource = "notes"\ntarget = "content/blog"'},
            *("notes/kiln.md", KILN, "https://pots.dev/blog/kiln/"),
        ),
        (
            {"docusaurus.config.js": """x = {url: 'https://pots.dev', i18n: {defaultLocale: 'en', locales: ['en', 'fr'],
                localeConfigs: {fr: {url: 'https://poterie.test', baseUrl: '/f/', path: 'french'}}}}"""},
            *("i18n/french/docusaurus-plugin-content-blog/kiln.md", KILN, "https://poterie.test/f/blog/kiln"),
        ),
        (
            {"pelicanconf.py": "SITEURL = 'https://pots.dev'\nI18N_SUBSITES = {'fr': {'ARTICLE_URL': 'a/{slug}/'}}"},
            *("content/kiln.md", "Title: Four\nLang: fr\n", "https://pots.dev/fr/a/four/"),
        ),
        (
            {"_config.yml": "url: https://pots.dev\nplugins: [jekyll-polyglot]\nlanguages: [en, fr]\ndefault_lang: en"},
            *("_posts/2031-05-04-four.md", post("lang: fr"), "https://pots.dev/fr/2031/05/04/four.html"),
        ),
    ],
)  # fmt: skip
def test_the_settings_of_a_language_or_a_mount_apply_to_its_posts(files, path, text, url):
    found = read(files, path, text)
    assert (found.verdict.role, found.url) == (Role.POST, url)


@pytest.mark.parametrize(
    ("files", "text", "url"),
    [
        ({"posts/posts.json": '{"permalink": "blog/{{ page.fileSlug }}/"}'}, KILN, "/blog/kiln/"),
        ({"_includes/post.njk": NOTES}, LAID_OUT, "/notes/kiln/"),
        ({"_includes/post.njk": NOTES}, KILN, "/posts/kiln/2031-05-04-index/"),
        ({"_includes/post.njk": post("layout: a/base"), "_includes/a/base.njk": NOTES}, LAID_OUT, "/notes/kiln/"),
        ({"_includes/post.njk": post("layout: post.njk")}, LAID_OUT, "/posts/kiln/2031-05-04-index/"),
        ({"_includes/post.njk": NOTES, "posts/posts.json": '{"layout": "post"}'}, KILN, "/notes/kiln/"),
        (
            {"_includes/post.njk": NOTES, "posts/posts.json": '{"permalink": "/a/{{title|slug}}/"}'},
            LAID_OUT,
            "/a/kiln/",
        ),
        (
            {"_includes/x.njk": NOTES, ".eleventy.js": "c.addLayoutAlias('post.njk', 'x.njk')"},
            *(LAID_OUT, "/notes/kiln/"),
        ),
        ({"_includes/post.11ty.js": "data = {permalink: (d) => d.x}"}, post("layout: post"), None),
        ({"posts/kiln/2031-05-04-index.json": '{"permalink": "/own.html"}'}, KILN, "/own.html"),
        ({"posts/posts.11tydata.js": "export default {permalink(data) {}}"}, KILN, None),
        ({"posts/posts.11tydata.js": "export default {permalink(data) {}}"}, post("permalink: /a/"), "/a/"),
        ({"posts/posts.11tydata.js": "x = {eleventyComputed: {permalink: d => d.x}}"}, post("permalink: /a/"), None),
        ({"_data/eleventyComputed.js": "export default {permalink: (data) => data.x}"}, KILN, None),
        ({"_data/permalink.js": 'export default "/g/{{ page.fileSlug }}/";'}, KILN, "/g/kiln/"),
        ({".eleventy.js": "c.addGlobalData('permalink', () => (d) => d.x)"}, KILN, None),
        ({".eleventy.js": "return {dir: {input: folders.src}}"}, KILN, None),
        ({}, post("eleventyComputed:", "  permalink: /c/{{ page.fileSlug }}/"), "/c/kiln/"),
        ({}, post("permalink: \"/{{ page.date | date: '%Y/%m' }}/{{ page.fileSlug }}/\""), "/2031/05/kiln/"),
        ({}, post("title: Grüße vom Töpfer", "permalink: /{{ title | slugify }}/"), "/gruesse-vom-toepfer/"),
        ({}, post("title: Pots and Node.js", "permalink: /{{ title | slug }}/"), "/pots-and-node.js/"),
        ({".eleventy.js": "c.addFilter('slug', mine)"}, post("title: A", "permalink: /{{ title | slug }}/"), None),
    ],
)
def test_eleventy_takes_a_permalink_from_anywhere_in_the_cascade(files, text, url):
    assert read(ELEVENTY | files, "posts/kiln/2031-05-04-index.md", text).url_path == url


def test_eleventy_code_that_only_holds_back_drafts_leaves_the_url_less_sure():
    code = "x = {eleventyComputed: {permalink: (data) => data.draft ? false : data.permalink}}"
    found = read(ELEVENTY | {"posts/posts.11tydata.js": code}, "posts/kiln.md")
    assert (found.url_path, found.url_basis) == ("/posts/kiln/", Basis.CONVENTION)


@pytest.mark.parametrize(
    ("title", "slugified", "simple"),
    [
        ("It's R&D: 100% — ok?", "its-r-and-d-100-ok", "It's-RandD:-100percent-ok"),
        ("It’s a café", "it-s-a-cafe", "It's-a-cafe"),
        ("陶器 pots", "pots", "pots"),
        ("Горшок", None, None),
    ],
)
def test_the_two_slug_filters_differ(title, slugified, simple):
    assert (slugs.eleventy(title), slugs.npm_slugify(title)) == (slugified, simple)


@pytest.mark.parametrize(
    ("categories", "url"),
    [("[[Clay], [Fire]]", "/Fire/"), ("[Clay, Fire]", "/Clay/Fire/"), ("[Ash, [Clay, Wood Fire]]", "/Clay/Wood-Fire/")],
)
def test_hexo_takes_the_last_line_of_categories(categories, url):
    files = {"_config.yml": "permalink: :category/:title/"}
    assert read(files, "source/_posts/kiln.md", post(f"categories: {categories}")).url_path == url + "kiln/"


@pytest.mark.parametrize(
    ("files", "path", "url", "basis"),
    [
        ({VITEPRESS: "x = {rewrites: {'posts/:rest*': ':rest*'}}"}, "posts/a/kiln.md", "/a/kiln.html", Basis.RULE),
        ({VITEPRESS: "x = {rewrites: {'en/:a-:b': ':a'}}"}, "posts/kiln.md", "/posts/kiln.html", Basis.RULE),
        ({VITEPRESS: "x = {rewrites: {'posts/:a-:b': ':a'}}"}, "posts/kiln.md", None, None),
        ({VITEPRESS: "x = {rewrites(id) { return id }}"}, "posts/kiln.md", None, None),
        ({VITEPRESS: "x = {cleanUrls: isLive()}"}, "posts/kiln.md", None, None),
        (NUXT, "content/blog/1.Kiln.md", "/blog/kiln", Basis.CONVENTION),
        (
            NUXT | {"content.config.ts": "x = {source: {include: 'blog/*.md', prefix: '/notes'}}"},
            *("content/blog/kiln.md", "/notes/kiln", Basis.CONVENTION),
        ),
        (
            {"nuxt.config.ts": "", "pages/blog/[name].vue": "const { path } = useRoute()"},
            *("content/blog/1. kiln.md", "/blog/kiln", Basis.CONVENTION),
        ),
        ({"nuxt.config.ts": "", "pages/p/[id].vue": "where({id})"}, "content/blog/kiln.md", None, None),
        (SVELTE, "src/routes/blog/kiln/+page.md", "/blog/kiln", Basis.RULE),
        (
            SVELTE | {"src/routes/+layout.js": "export const trailingSlash = 'always'"},
            *("src/routes/blog/kiln/+page.md", "/blog/kiln/", Basis.RULE),
        ),
        (SVELTE | {"src/routes/[slug]/+page.js": "find(params.slug)"}, "src/posts/kiln.md", None, None),
        (SVELTE, "src/routes/blog/kiln.md", None, None),
        ({"quartz.config.ts": ""}, "content/Kiln/Kiln.md", "/Kiln/Kiln", Basis.RULE),
        ({"quartz.config.yaml": ""}, "content/Kiln/Kiln.md", "/kiln/", Basis.RULE),
        ({"quartz.config.yaml": ""}, "content/Kiln: Why?.md", "/kiln-why", Basis.RULE),
    ],
)
def test_a_url_that_the_sites_code_decides_is_unknown(files, path, url, basis):
    found = read(files, path)
    assert (found.verdict.role, found.url_path, found.url_basis) == (Role.POST, url, basis)


def test_astro_posts_outside_src_are_found_and_have_no_url():
    site, posts = scan(ASTRO | {"posts/kiln.mdx": KILN})
    assert (site.generator, [each.url_path for each in posts.values()]) == ("astro", [None])


def test_eleventys_older_slug_filter_keeps_punctuation_in_a_file_name():
    data = {"posts/posts.json": '{"permalink": "/log/{{page.fileSlug | slug}}/index.html"}'}
    _, posts = scan({**ELEVENTY, **data, "posts/Cone 6.5 at Last!.md": KILN})
    assert posts["posts/Cone 6.5 at Last!.md"].url_path == "/log/cone-6.5-at-last!/"
