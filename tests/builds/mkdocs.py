from functools import partial

from tests.builds.sites import ORIGIN, Site, image, text

post = partial(text, more="<!-- more -->")
MATERIAL = {"post_page": ".md-content--post", "body": "article.md-content__inner"}
THEME = "site_name: Pots\ntheme: {name: material, font: false}\nmarkdown_extensions: [attr_list]\n"

BELOW_A_PATH = Site(
    "mkdocs",
    "below-a-path",
    "mkdocs build",
    {
        "mkdocs.yml": f"""{THEME}
site_url: {ORIGIN}/studio/
exclude_docs: |
  private/
plugins:
  - blog:
      blog_dir: journal
      post_url_format: "{{categories}}/{{date}}/{{slug}}"
      post_url_date_format: yyyy/MM
""",
        "docs/index.md": text("title: Home"),
        "docs/guide/README.md": text("title: Guide"),
        "docs/guide/cones.md": text("title: Cones"),
        "docs/assets/pot.png": image("red"),
        "docs/journal/index.md": "# Journal\n",
        "docs/journal/posts/kiln.md": post(
            "title: 'Kilns: a start'\ndate: 2021-05-04\ncategories: [Wood Fire, Clay]",
            "![red](../../assets/pot.png){ width=80 } ![green](images/shelf.png)",
            "See [glazes](2021/glaze.md#ash), [cones](../../guide/cones.md) and [the journal](../index.md).",
            "Take [the chart](chart.txt).",
        ),
        "docs/journal/posts/images/shelf.png": image("green"),
        "docs/journal/posts/chart.txt": "Cone 6",
        "docs/journal/posts/2021/glaze.md": post(
            "date: {created: 2021-06-01, updated: 2022-01-01}", "## Ash", "![blue](jug.png) [Kilns](../kiln.md)"
        ).replace("\n---\n", "\n---\n\n# Grüße vom Töpfer\n"),
        "docs/journal/posts/2021/jug.png": image("blue"),
        "docs/journal/posts/mashiko.md": post("title: 益子の旅\ndate: 2021-07-01"),
        "docs/journal/posts/lids/README.md": post("title: Lids\ndate: 2021-06-05"),
        "docs/journal/posts/moved.md": post("title: Moved\ndate: 2021-08-01\nslug: elsewhere"),
        "docs/journal/posts/draft.md": post("title: Draft\ndate: 2021-09-01\ndraft: true"),
        "docs/private/diary.md": text("title: Diary\ndate: 2021-09-02"),
    },
    {f"{ORIGIN}/studio": "site"},
    posts=5,
    **MATERIAL,
)

AS_FILES = Site(
    "mkdocs",
    "as-files",
    "mkdocs build",
    {
        "mkdocs.yml": f"""{THEME}
site_url: {ORIGIN}/
docs_dir: writing
use_directory_urls: false
plugins:
  - blog: {{blog_dir: ., post_dir: entries, post_url_format: "{{file}}"}}
""",
        "writing/index.md": "# Journal\n",
        "writing/about.md": text("title: About"),
        "writing/img/pot.png": image("red"),
        "writing/entries/kiln.md": post(
            "title: Kiln\ndate: 2021-05-04",
            "![red](../img/pot.png) ![green](shelf.png)",
            "See [glazes](glaze.md) and [me](../about.md).",
        ),
        "writing/entries/shelf.png": image("green"),
        "writing/entries/glaze.md": post("title: Ash glazes\ndate: 2021-06-01"),
    },
    {ORIGIN: "site"},
    posts=2,
    **MATERIAL,
)

SITES = [BELOW_A_PATH, AS_FILES]
