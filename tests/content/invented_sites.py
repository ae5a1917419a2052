"""An invented site for each generator."""

from tests.content.sites import post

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
    "nuxt": (
        {
            "nuxt.config.ts": "export default defineNuxtConfig({ site: { url: 'https://pots.dev' } })",
            "content.config.ts": """import { defineCollection } from '@nuxt/content'
                export default { collections: { blog: defineCollection({ type: 'page', source: '1.blog/**' }) } }""",
            "app/pages/blog/[...slug].vue": "queryCollection('blog').path(route.path).first()",
            "content/unused/glaze.md": KILN,
        },
        ("content/1.blog/02.Kiln & Café.md", KILN),
        "/blog/kiln-and-cafe",
    ),
    "quarto": (
        {
            "_quarto.yml": "project: {type: website, output-dir: docs}\nwebsite: {site-url: 'https://pots.dev'}",
            "about.qmd": post("title: About"),
            "posts/_draft.qmd": KILN,
            "docs/posts/kiln/index.html": "<p>Built.</p>",
        },
        ("posts/kiln/index.qmd", post("title: Firing the Kiln", "date: 5/4/2031", "categories: [clay, wood fire]")),
        "/posts/kiln/",
    ),
    "sveltekit": (
        {
            "svelte.config.js": "export default { extensions: ['.svelte', '.md'], kit: { adapter: adapter() } }",
            "src/lib/config.ts": "export const url = 'https://pots.dev'",
            "src/routes/(site)/notes/[slug]/+page.ts": "await import(`../../../../posts/${params.slug}.md`)",
            "src/routes/about/+page.md": post("title: About"),
        },
        ("src/posts/kiln.md", KILN),
        "/notes/kiln",
    ),
    "vitepress": (
        {
            ".vitepress/config.mts": """export default defineConfig({ srcDir: 'src', srcExclude: ['**/todo.md'],
                sitemap: { hostname: 'https://pots.dev' }, rewrites: { 'posts/:year/:name': 'p/:name' },
                themeConfig: { sidebar: { '/guide/': { base: '/guide/', items: [] } } } })""",
            "src/index.md": post("layout: home"),
            "src/posts/todo.md": KILN,
        },
        ("src/posts/2031/kiln.md", KILN),
        "/p/kiln.html",
    ),
    "quartz": (
        {"quartz.config.ts": "const config: QuartzConfig = {configuration: {baseUrl: 'pots.dev'}}", "docs/a.md": KILN},
        ("content/Fire & Ash/The Kiln.md", KILN),
        "/Fire--and--Ash/The-Kiln",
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
