import json

from tests.builds.sites import ORIGIN, Site, image, layout, text

PACKAGES = ("hexo", "hexo-generator-index", "hexo-renderer-ejs", "hexo-renderer-marked")
URL = "<%= page.permalink.replace('index.html', '') %>"
LIST = (
    '<% page.posts.each(post => { %><h2><a href="<%= url_for(post.path) %>"><%= post.title %></a></h2><% }) %>'
    "<%- paginator() %>"
)
# Its home page shows two posts at a time, and it has neither a sitemap nor a feed.
THEME = {
    "package.json": json.dumps({"hexo": {"version": "7.3.0"}, "dependencies": dict.fromkeys(PACKAGES, "*")}),
    "themes/pots/layout/index.ejs": layout("Home", "<%= url %>", LIST, "list"),
    "themes/pots/layout/post.ejs": layout("<%= page.title %>", URL, "<%- page.content %>"),
    "themes/pots/layout/page.ejs": layout("<%= page.title %>", URL, "<%- page.content %>", "page"),
}
CONFIG = "theme: pots\nindex_generator: {per_page: 2}\n"

BY_CATEGORY = Site(
    "hexo",
    "by-category",
    "hexo generate --bail",
    {
        **THEME,
        "_config.yml": f"""{CONFIG}
url: {ORIGIN}/studio
permalink: :category/:year/:title/
default_category: misc
category_map: {{陶器: pottery}}
new_post_name: :year-:month-:day-:title.md
post_asset_folder: true
marked: {{prependRoot: true, postAsset: true}}
skip_render: ["_posts/private/**"]
""",
        "source/images/pot.png": image("red"),
        "source/images/cover.jpg": image("gold", "JPEG"),
        "source/_posts/2021-05-04-kiln.md": text(
            "title: 'Kilns: a start'\ndate: 2021-05-04 23:10:00\ncategories: [[Clay], [Fire]]\n"
            "cover: /images/cover.jpg",
            "![green](shelf.png) ![red](/images/pot.png)",
            "See {% post_link 益子の旅 %}, {% post_link trips-glaze 'my glazes' %}, {% post_link Moved %} and"
            " [me](/studio/about/).",
            "Take {% asset_link cones.txt cones %}.",
        ),
        "source/_posts/2021-05-04-kiln/shelf.png": image("green"),
        "source/_posts/2021-05-04-kiln/cones.txt": "Cone 6",
        "source/_posts/益子の旅.md": text(
            "title: 益子の旅\ndate: 2021-06-01\ncategories: [陶器, Long Trips]",
            'See <a href="{% post_path kiln %}">kilns</a>.',
        ),
        "source/_posts/trips/glaze.md": text("title: Glazes\ndate: 2021-07-01"),
        "source/_posts/lids/README.md": text("title: Lids\ndate: 2021-06-05"),
        "source/_posts/moved.md": text("title: Moved\ndate: 2021-08-01\npermalink: else/where/"),
        "source/_posts/bare.md": text("title: No opening fence\ndate: 2021-08-02").removeprefix("---\n"),
        "source/_posts/hidden.md": text("title: Hidden\ndate: 2021-09-01\npublished: false"),
        "source/_posts/_scrap.md": text("title: Scrap\ndate: 2021-09-02"),
        "source/_posts/private/diary.md": text("title: Diary\ndate: 2021-09-03"),
        "source/_drafts/idea.md": text("title: Idea"),
        "source/about/index.md": text("title: About"),
    },
    {f"{ORIGIN}/studio": "public"},
    posts=6,
    covers={"source/_posts/2021-05-04-kiln.md": "gold"},
)

AS_FILES = Site(
    "hexo",
    "as-files",
    "hexo generate --bail",
    {
        **THEME,
        "_config.yml": f"{CONFIG}url: {ORIGIN}\npermalink: posts/:title.html\npost_asset_folder: true\n",
        "source/_posts/kiln.md": text(
            "title: Kiln\ndate: 2021-05-04", '{% asset_img pot.png \'"A pot" "red"\' %}', "{% post_link Grüße %}"
        ),
        "source/_posts/kiln/pot.png": image("red"),
        "source/_posts/Grüße.md": text(
            "title: Grüße vom Töpfer\ndate: 2021-05-05", '<img alt="blue" src="{% asset_path jug.png %}">'
        ),
        "source/_posts/Grüße/jug.png": image("blue"),
        "source/_posts/Ash Glaze.md": text("title: Ash glaze\ndate: 2021-05-06", "[Kiln](kiln.html)"),
        "source/now.md": text("title: Now"),
    },
    {ORIGIN: "public"},
    posts=3,
)

SITES = [BY_CATEGORY, AS_FILES]
