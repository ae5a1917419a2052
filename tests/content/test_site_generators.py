"""An invented site for each generator."""

from datetime import UTC, datetime

import pytest

from tests.content.sites import post, scan, urls
from webapp.content.header import Document
from webapp.content.site import GENERATORS

KILN = post("title: Firing the Kiln", "date: 2031-05-04", "tags: [clay, wood fire]")
ROUTE = "---\nconst posts = await getCollection('blog');\n---\n"

# The files beside the post, the post's path and text, and the path of its URL.
SITES = {
    "astro": (
        {
            "astro.config.mjs": "export default defineConfig({ site: 'https://pots.dev', /* base: '/old' */ });",
            "src/pages/journal/[...slug].astro": ROUTE,
            "src/pages/journal/[...page].astro": ROUTE,
            "src/pages/tags/[id].astro": ROUTE,
            "src/content/authors/ann.md": post("name: Ann"),
        },
        ("src/content/blog/Kiln v1.2/index.mdx", KILN),
        "/journal/kiln-v12/",
    ),
    "docusaurus": (
        {
            "docusaurus.config.ts": """const config: Config = {
                customFields: {forum: {url: 'https://forum.dev'}}, url: "https://pots.dev", baseUrl: '/',
                presets: [['classic', {docs: {routeBasePath: '/'}, blog: {routeBasePath: 'news'}}]] };""",
            "docs/intro.md": KILN,
            "blog/_partial.mdx": KILN,
        },
        ("blog/2031-05-01-kiln/index.md", KILN),
        "/news/2031/05/01/kiln",
    ),
    "eleventy": (
        {
            "eleventy.config.js": 'export const config = { dir: { input: "content", data: "../_data" } };',
            "_data/metadata.js": 'export default { author: {url: "https://ann.dev"}, url: "https://pots.dev/" }',
            "content/blog/blog.11tydata.js": 'export default { tags: [\n"posts"\n], "layout": "post.njk" };',
            "content/about.md": KILN,
        },
        ("content/blog/kiln/kiln.md", KILN),
        "/blog/kiln/",
    ),
    "gatsby": (
        {
            "gatsby-config.js": """module.exports = { siteMetadata: { siteUrl: `https://pots.dev/` },
                plugins: [{ options: { path: `${__dirname}/content/blog` } }] }""",
            "gatsby-node.js": """createPage({ path: post.fields.slug, component })
                const value = createFilePath({ node, getNode })\ncreateNodeField({ name: `slug`, node, value, })""",
        },
        ("content/blog/kiln/index.md", KILN),
        "/kiln/",
    ),
    "nextjs": (
        {
            "contentlayer.config.ts": """const Blog = define(() => ({ filePathPattern: 'blog/**/*.mdx' }))
                const Authors = define(() => ({ filePathPattern: 'authors/**/*.mdx' }))
                export default makeSource({ contentDirPath: 'data' })""",
            "data/siteMetadata.js": "const siteMetadata = { siteUrl: 'https://pots.dev' }",
            "app/(site)/blog/[...slug]/page.tsx": "",
            "app/(site)/blog/page/[page]/page.tsx": "",
            "data/authors/ann.mdx": post("name: Ann"),
        },
        ("data/blog/fire/kiln.mdx", KILN),
        "/blog/fire/kiln",
    ),
    "zola": (
        {
            "config.toml": 'base_url = "https://pots.dev"\ntaxonomies = [{name = "tags"}]',
            "content/blog/_index.md": "+++\n+++\n",
            "content/about.md": "+++\n+++\n",
        },
        (
            "content/blog/2031-05-04_Kiln Café.md",
            '+++\ntitle = "Firing the Kiln"\n[taxonomies]\ntags = ["clay", "wood fire"]\n+++\n',
        ),
        "/blog/kiln-cafe/",
    ),
    "hugo": (
        {
            "config/_default/config.toml": 'baseurl = "/"',
            "config/production/hugo.yaml": "baseURL: https://pots.dev/",
            "config/_default/permalinks.toml": 'posts = "/:year/:slug/"',
            "content/docs/setup.md": KILN,
            "content/about/index.md": KILN,
            "content/posts/kiln/notes.md": KILN,
            "themes/clay/exampleSite/hugo.toml": "",
            "themes/clay/exampleSite/content/posts/sample.md": KILN,
        },
        ("content/posts/kiln/index.md", KILN.replace("tags", "Tags")),
        "/2031/firing-the-kiln/",
    ),
    "pelican": (
        {
            "pelicanconf.py": "import os\nSITEURL = ''\nARTICLE_URL = '{category}/{date:%Y}/{slug}/'\nX = os.abort()",
            "publishconf.py": "from pelicanconf import *\nSITEURL = 'https://pots.dev'",
            "content/pages/about.md": "Title: About\n",
        },
        ("content/Hot Things/k.md", "Title: Firing the Kiln\nDate: 2031-05-04\nTags: clay, wood fire\n\nText.\n"),
        "/hot-things/2031/firing-the-kiln/",
    ),
    "mkdocs": (
        {
            "mkdocs.yml": "site_url: !ENV [URL, 'https://pots.dev']\nemoji: !!python/name:a.b\n"
            "plugins:\n  - search\n  - blog:\n      post_url_date_format: yyyy/MM\n",
            "docs/blog/index.md": "# Blog",
        },
        (
            "docs/blog/posts/k.md",
            "---\ndate:\n  created: 2031-05-04\ntags: [clay, wood fire]\n---\n# Firing the Kiln\n",
        ),
        "/blog/2031/05/firing-the-kiln/",
    ),
    "hexo": (
        {
            "_config.yml": "url: https://pots.dev\nnew_post_name: :year-:month-:day-:title.md",
            "source/about/index.md": KILN,
        },
        ("source/_posts/2031-05-04-Kiln.md", "title: Firing the Kiln\ntags:\n\t- clay\n\t- wood fire\n---\nText.\n"),
        "/2031/05/04/Kiln/",
    ),
    "jekyll": (
        {"_config.yml": "url: https://pots.dev", "about.md": KILN, "fire/_posts/undated.md": KILN},
        ("fire/_posts/old/2031-5-4-Kiln.MD", KILN),
        "/fire/2031/05/04/Kiln.html",
    ),
    "plain": (
        {"docs/setup.md": KILN, "posts/README.md": KILN, "posts/index.md": KILN},
        ("posts/kiln.markdown", KILN),
        None,
    ),
}


def site_files(name, folder=""):
    others, (path, text), _ = SITES[name]
    return {folder + each: data for each, data in {"README.md": "# Pots", **others, path: text}.items()}, folder + path


def test_every_generator_has_an_invented_site():
    assert SITES.keys() == GENERATORS.keys()


@pytest.mark.parametrize("folder", ["", "apps/web/"])
@pytest.mark.parametrize("name", SITES)
def test_a_site_is_read_with_no_settings(name, folder):
    files, path = site_files(name, folder)
    site, posts = scan(files)
    assert (site.generator, list(posts)) == (name, [path])
    read = posts[path]
    assert (read.title, read.tags, read.draft, read.problem) == ("Firing the Kiln", ["clay", "wood fire"], False, None)
    assert read.date == datetime(2031, 5, 4, tzinfo=UTC)
    assert read.url == (SITES[name][2] and "https://pots.dev" + SITES[name][2])
    assert bool(site.questions) == (name == "plain")


@pytest.mark.parametrize("name", SITES)
def test_files_saved_on_windows_read_the_same(name):
    files, _ = site_files(name)
    saved = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in files.items()}
    assert scan(saved)[0] == scan(files)[0]
    assert urls(saved) == urls(files)


@pytest.mark.parametrize("name", SITES)
def test_a_rename_changes_only_the_tag(name):
    files, path = site_files(name)
    site, _ = scan(files)
    data = files[path].encode()
    assert site.retag(path, data, "tags", rename={"clay": "slip"}) == data.replace(b"clay", b"slip")
    assert site.retag(path, data, "tags", rename={"absent": "slip"}, add=["clay"]) is data


@pytest.mark.parametrize("name", SITES)
def test_a_post_becomes_a_draft_and_back_in_its_generators_way(name):
    files, path = site_files(name)
    site, _ = scan(files)
    draft = site.set_draft(Document.parse(files[path], site.dialect), True)
    assert site.read(path, draft.text.encode()).draft
    assert not site.read(path, site.set_draft(draft, False).text.encode()).draft


@pytest.mark.parametrize("name", SITES)
def test_ordinary_posts_and_images_leave_the_site_as_it_is(name):
    files, path = site_files(name)
    site, _ = scan(files)
    folder = site.post_folders[0]
    added = [f"{folder}/2032-01-01-glaze.md", f"{folder}/2032/2032-01-01-ash.md", f"{folder}/slip/pot.png"]
    added += [f"{folder}/2032-01-01-slip/index.md"] if site.rules.bundles else []
    assert scan(files | dict.fromkeys(added, files[path]))[0].to_json() == site.to_json()
    assert [each for each in [path, *added] if site.depends_on(each)] == []


@pytest.mark.parametrize("name", SITES)
def test_a_site_depends_on_each_file_whose_loss_would_change_it(name):
    files, path = site_files(name)
    site, _ = scan(files)
    for lost in files.keys() - {path}:
        assert site.depends_on(lost) or scan({each: files[each] for each in files if each != lost})[0] == site


@pytest.mark.parametrize("name", SITES)
def test_the_owners_corrections_win(name):
    files, _ = site_files(name)
    files["elsewhere/2031-05-04-ash.md"] = post("title: Ash Glaze", "date: 2031-05-04", "code: A7")
    found = urls(files, post_folders=["elsewhere/"], site_url="mud.dev/x/", permalink="/:year/:i_month/:code/")
    assert {path: url.lower() for path, url in found.items()} == {
        "elsewhere/2031-05-04-ash.md": "https://mud.dev/x/2031/5/a7/"
    }
