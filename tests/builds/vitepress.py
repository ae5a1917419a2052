from tests.builds.sites import ORIGIN, Site, image, text


def config(base, ending, settings):
    """A config whose pages state their URL in the way that VitePress's documentation suggests."""
    return f"""
import {{ defineConfig }} from "vitepress";

export default defineConfig({{
  title: "Pots",
  {settings}
  transformPageData({{ relativePath, frontmatter }}) {{
    const path = relativePath.replace(/(^|\\/)index\\.md$/, "$1").replace(/\\.md$/, "{ending}");
    const head = (frontmatter.head ??= []);
    head.push(["link", {{ rel: "canonical", href: encodeURI(`{ORIGIN}{base}/${{path}}`) }}]);
    if (frontmatter.date) head.push(["meta", {{ property: "og:type", content: "article" }}]);
  }},
}});
"""


POST_PAGE = "meta[content=article]"

# It is in a folder of its repository, and has the default theme.
STARTER = Site(
    "vitepress",
    "starter",
    "vitepress build docs",
    {
        "package.json": '{"type": "module", "devDependencies": {"vitepress": "1"}}',
        "README.md": "# Pots\n",
        "docs/.vitepress/config.mts": config(
            "",
            ".html",
            f'sitemap: {{ hostname: "{ORIGIN}" }},'
            'themeConfig: { sidebar: { "/posts/": { base: "/posts/", items: [{ text: "Kilns", link: "kiln" }] } } },',
        ),
        "docs/index.md": text("title: Home"),
        "docs/about.md": text("title: About", "## Clay"),
        "docs/posts/index.md": text("title: Posts"),
        "docs/public/img/pot.png": image("red"),
        "docs/public/img/cover.jpg": image("gold", "JPEG"),
        "docs/public/cones.pdf": b"%PDF cones",
        "docs/posts/pot.png": image("green"),
        "docs/posts/kiln.md": text(
            "title: 'Kilns: a start'\ndate: 2021-05-04\nimage: /img/cover.jpg",
            "![green](./pot.png) ![red](/img/pot.png)",
            "See [glazes](./glaze.md#ash), [wax](wax/), [me](../about#clay), [all](./index.md) and [home](/index.md).",
            "::: tip\nKeep [the chart](/cones.pdf) at hand.\n:::",
        ),
        "docs/posts/glaze.md": text(
            "date: 2021-06-01", "## Ash", "[Kilns](/posts/kiln), [wax](./wax/index.md), [up](#ash)", more="# Glazes"
        ),
        "docs/posts/lids/README.md": text("title: Lids\ndate: 2021-06-05"),
        "docs/posts/wax/index.md": text(
            "title: Wax\ndate: 2021-07-01", '<img src="./jug.png" alt="blue">', "[Kilns](../kiln.html)"
        ),
        "docs/posts/wax/jug.png": image("blue"),
    },
    {ORIGIN: "docs/.vitepress/dist"},
    posts=4,
    covers={"docs/posts/kiln.md": "gold"},
    post_page=POST_PAGE,
    body=".vp-doc",
)

# Its base path is also the name of a folder in it.
REWRITTEN = Site(
    "vitepress",
    "rewritten",
    "vitepress build",
    {
        "package.json": '{"type": "module", "devDependencies": {"vitepress": "1"}}',
        ".vitepress/config.ts": config(
            "/blog",
            "",
            f"""base: "/blog/",
  srcDir: "src",
  cleanUrls: true,
  srcExclude: ["**/todo.md", "blog/scraps/**", "blog/shards", "blog/_*"],
  sitemap: {{ hostname: "{ORIGIN}/blog/" }},
  locales: {{ root: {{ label: "English", lang: "en" }}, es: {{ label: "Español", lang: "es" }} }},
  rewrites: {{
    "pages/me.md": "about.md",
    "posts/:year/:name/index.md": "p/:name.md",
    "posts/:year/:name": "p/:name",
    "blog/trips/:rest*": "away/:rest*",
  }},""",
        ),
        ".vitepress/theme/index.js": 'import Layout from "./Layout.vue";\nexport default { Layout };',
        ".vitepress/theme/Layout.vue": (
            '<template><main><h1>{{ $frontmatter.title }}</h1><Content class="body" /></main></template>'
        ),
        "src/index.md": text("title: Home"),
        "src/pages/me.md": text("title: About"),
        "src/tags/[tag].md": "# {{ $params.tag }}\n",
        "src/tags/[tag].paths.js": 'export default { paths: () => [{ params: { tag: "ash" } }] };',
        "src/public/img/pot.png": image("red"),
        "src/public/blog/pot.png": image("purple"),
        "src/public/cover.png": image("gold"),
        "src/public/notice.md": text("title: Notice"),
        "src/art/Big Jug.png": image("blue"),
        "src/art/lid.png": image("orange"),
        "src/posts/2021/kiln/index.md": text(
            "title: Kilns\ndate: 2021-05-04\ncover: /cover.png",
            "![green](pot.png) ![red](/img/pot.png) ![blue](../../../art/Big%20Jug.png)",
            "See [glazes](./glaze.md#ash), [me](/about.md) and [home](../index.md).",
        ),
        "src/posts/2021/kiln/pot.png": image("green"),
        "src/posts/2022/glaze.md": text(
            "title: Glazes\ndate: 2022-06-01",
            "## Ash",
            "![orange](/art/lid.png)",
            "[Kilns](kiln), [wax](/blog/wax), [cones](/blog/cones.md)",
        ),
        "src/blog/wax.md": text(
            "title: Wax\ndate: 2021-07-01\nslug: unread",
            "![purple](/blog/pot.png) ![red](../public/img/pot.png)",
            "[A trip](../away/2021/Grüße%20vom%20Töpfer.md), [la cera](/es/blog/wax.md)",
        ),
        "src/blog/cones.md": text(
            "title: Cones\ndate: 2021-07-02", 'See <a href="/blog/about">me</a> and [wax](./wax.html).'
        ),
        "src/blog/Trips/2021/Grüße vom Töpfer.md": text("title: Grüße vom Töpfer\ndate: 2021-08-01"),
        "src/blog/C++ & clay v1.2.md": text("title: Code and clay\ndate: 2021-08-02"),
        "src/es/blog/wax.md": text("title: La cera\ndate: 2021-07-01", "[Wax](/blog/wax.md)"),
        "src/blog/todo.md": text("title: To do\ndate: 2021-09-01"),
        "src/blog/scraps/one.md": text("title: Scrap\ndate: 2021-09-02"),
        "src/blog/shards/one.md": text("title: Shard\ndate: 2021-09-03"),
        "src/blog/_old/one.md": text("title: Old\ndate: 2021-09-04"),
        "src/blog/.hidden.md": text("title: Hidden\ndate: 2021-09-05"),
    },
    {f"{ORIGIN}/blog": ".vitepress/dist"},
    posts=7,
    covers={"src/posts/2021/kiln/index.md": "gold"},
    post_page=POST_PAGE,
)

SITES = [STARTER, REWRITTEN]
