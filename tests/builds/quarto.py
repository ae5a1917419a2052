from tests.builds.sites import ORIGIN, Site, image, text

STARTER = Site(
    "quarto",
    "starter",
    "quarto render",
    {
        "_quarto.yml": f"""
project: {{type: website}}
website:
  title: Pots
  site-url: {ORIGIN}
  navbar: {{right: [about.qmd]}}
format:
  html: {{theme: cosmo, canonical-url: true}}
""",
        "index.qmd": "---\ntitle: Pots\nlisting: {contents: posts, feed: true, sort: date desc}\n---\n",
        "about.qmd": text("title: About"),
        "README.md": text("title: Read me"),
        "AGENTS.md": text("title: House rules"),
        "renv/library/glazes/NEWS.md": text("title: News\ndate: 2021-01-01"),
        "posts/_metadata.yml": "freeze: true\ntitle-block-banner: true\nbody-classes: post",
        "posts/kiln/index.qmd": text(
            "title: 'Kilns: a start'\ndate: 5/4/2021\ncategories: [wood fire, clay]\nimage: cover.jpg",
            "![green](pot.png){width=80} ![blue](../glaze/jug.png)",
            "See [glazes](../glaze/index.qmd#ash) and [me](../../about.qmd).",
            "Take [the chart](chart.txt), or go [home](../../index.qmd).",
        ),
        "posts/kiln/cover.jpg": image("gold", "JPEG"),
        "posts/kiln/pot.png": image("green"),
        "posts/kiln/chart.txt": "Cone 6",
        "posts/lids/README.md": text("title: Lids\ndate: 2021-06-05"),
        "posts/glaze/index.qmd": text(
            "title: Ash glazes\ndate: 2021-06-01", "## Ash", "![blue](jug.png) [Kilns](../kiln/)"
        ),
        "posts/glaze/jug.png": image("blue"),
        "posts/unfired/index.qmd": text("title: Unfired\ndate: 2021-08-01\ndraft: true"),
    },
    {ORIGIN: "_site"},
    posts=2,
    covers={"posts/kiln/index.qmd": "gold"},
    post_page="body.post",
    body="main",
)

BELOW_A_PATH = Site(
    "quarto",
    "below-a-path",
    "quarto render",
    {
        "_quarto.yml": f"""
project:
  type: website
  output-dir: docs
  render: [index.qmd, about.md, blog/, "guide/**/*.qmd", "!scraps.qmd", "!old/"]
website:
  title: Pots
  site-url: {ORIGIN}/studio/
  drafts: [blog/listed.qmd]
format:
  html: {{theme: none, canonical-url: true}}
""",
        "index.qmd": "---\ntitle: Pots\ndraft: false\nlisting: {contents: blog}\n---\n",
        "_metadata.yml": "draft: true",
        "about.md": text("title: About\noutput-file: me\ndraft: false"),
        "unlisted.qmd": text("title: Not in the list"),
        "shop/blog/sale.qmd": text("title: Sale\ndate: 2021-01-01"),
        "guide/cones.qmd": text("title: Cones"),
        "guide/scraps.qmd": text("title: Scraps"),
        "guide/old/wax.qmd": text("title: Wax"),
        "img/pot.png": image("red"),
        "img/cover.jpg": image("gold", "JPEG"),
        "img/shelf.jpg": image("purple", "JPEG"),
        "blog/_metadata.yml": "body-classes: post",
        "blog/kiln.qmd": text(
            "title: Kilns\ndate: 2021-05-04\nimage: /img/cover.jpg",
            "![red](/img/pot.png) ![green](<my pots/a jug.png>)",
            "See [glazes](/blog/2021/glaze/index.qmd#ash), [greetings](<Grüße vom Töpfer.md>) and [me](/about.md).",
            "Or [the trip](益子.qmd), [the list](/index.qmd) and [the page](/me.html).",
        ),
        "blog/my pots/a jug.png": image("green"),
        "blog/2021/glaze/index.qmd": text(
            "title: Ash glazes\ndate: 2021-06-01\noutput-file: ash-v1.2\nimage: ../../../img/shelf.jpg",
            "## Ash",
            "![blue](jug.png) [Kilns](../../kiln.qmd)",
        ),
        "blog/2021/glaze/jug.png": image("blue"),
        "blog/Grüße vom Töpfer.md": text("title: Grüße\ndate: 2021-07-01", "[Kilns](kiln.html)"),
        "blog/益子.qmd": text("title: 益子の旅\ndate: 2021-08-01\nformat: {html: {output-file: mashiko.html}}"),
        "blog/listed.qmd": text("title: Listed\ndate: 2021-09-01"),
        "blog/old/wheel.qmd": text("title: Built with its folder\ndate: 2021-09-03"),
        "blog/_part.qmd": text("title: Part\ndate: 2021-09-04"),
        "blog/env/clay.qmd": text("title: Clay and the land\ndate: 2021-09-05"),
        "blog/later/_metadata.yml": "draft: true",
        "blog/later/slip.qmd": text("title: Slip\ndate: 2021-09-06"),
    },
    {f"{ORIGIN}/studio": "docs"},
    posts=5,
    covers={"blog/kiln.qmd": "gold", "blog/2021/glaze/index.qmd": "purple"},
    post_page="body.post",
    body="body",
)

SITES = [STARTER, BELOW_A_PATH]
