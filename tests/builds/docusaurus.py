from functools import partial

from tests.builds.sites import ORIGIN, Site, image, text

post = partial(text, more="<!-- truncate -->")

BELOW_A_PATH = Site(
    "docusaurus",
    "below-a-path",
    "docusaurus build --no-minify",
    {
        "package.json": '{"dependencies": {"@docusaurus/core": "3.9.2", "@docusaurus/preset-classic": "3.9.2"}}',
        "docusaurus.config.js": f"""
module.exports = {{
  title: "Pots",
  url: "{ORIGIN}",
  baseUrl: "/studio/",
  trailingSlash: false,
  i18n: {{ defaultLocale: "en", locales: ["en", "fr"] }},
  onBrokenLinks: "warn",
  presets: [
    [
      "classic",
      {{
        docs: {{ routeBasePath: "guide" }},
        blog: {{ routeBasePath: "journal", exclude: ["private/**"], postsPerPage: 2 }},
      }},
    ],
  ],
}};
""",
        "src/pages/index.md": text("title: Home", "[Journal](/journal)"),
        "src/pages/about.md": text("title: About"),
        "docs/01-basics/README.md": text("title: Basics"),
        "docs/01-basics/02-cones.md": text("title: Cones"),
        "static/img/pot.png": image("red"),
        "blog/2021-05-04-kiln/index.md": post(
            "title: 'Kilns: a start'\nimage: ./cover.png",
            "![green](./shelf.png) ![red](/img/pot.png)",
            "See [glazes](../2021/06/01/glaze.mdx#ash), [me](/about) and [cones](/guide/basics/cones).",
            "Take [the chart](./chart.txt).",
        ),
        "blog/2021-05-04-kiln/shelf.png": image("green"),
        "blog/2021-05-04-kiln/cover.png": image("gold"),
        "blog/2021-05-04-kiln/chart.txt": "Cone 6",
        "blog/2021/06/01/glaze.mdx": post(
            "title: Glazes\nimage: /img/pot.png",
            'import jug from "./jug.png";',
            "## Ash",
            '<img src={jug} alt="blue" />',
            '<img src={require("./lid.png").default} alt="purple" />',
            "![red](@site/static/img/pot.png)",
            ":::tip\n\nBack to [kilns](../../../2021-05-04-kiln/index.md).\n\n:::",
        ),
        "blog/2021/06/01/jug.png": image("blue"),
        "blog/2021/06/01/lid.png": image("purple"),
        "blog/2021-07-01-Grüße.md": post("title: Grüße vom Töpfer", "[Moved](./2021-08-01-moved.md)"),
        "blog/2021-08-01-moved.md": post("title: Moved\nslug: /else/where"),
        "blog/2021-06-05-lids/README.md": post("title: Lids"),
        "blog/trips/mashiko.md": post("title: 益子の旅\ndate: 2021-08-02"),
        "i18n/fr/docusaurus-plugin-content-blog/2021-07-01-Grüße.md": post(
            "title: Bonjour du potier",
            "![red](/img/pot.png)",
            "Voir [moi](/about) et [le voyage](./trips/mashiko.md).",
        ),
        "i18n/fr/docusaurus-plugin-content-blog/trips/mashiko.md": post("title: Le voyage\ndate: 2021-08-02"),
        "blog/2021-09-01-draft.md": post("title: Draft\ndraft: true"),
        "blog/private/2021-09-02-diary.md": post("title: Diary"),
    },
    {f"{ORIGIN}/studio": "build"},
    posts=8,
    unknown_links=("the chart",),
    covers={"blog/2021-05-04-kiln/index.md": "gold", "blog/2021/06/01/glaze.mdx": "red"},
    post_page="html.blog-post-page",
    body="article .markdown",
)

SITES = [BELOW_A_PATH]
