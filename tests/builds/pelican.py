from functools import partial

from tests.builds.sites import ORIGIN, Site, image, layout, text

post = partial(text, fence="")
COVER = '{% if article.cover %}<meta property="og:image" content="{{ SITEURL }}/{{ article.cover }}">{% endif %}'
LIST = '{% for each in articles %}<h2><a href="{{ SITEURL }}/{{ each.url }}">{{ each.title }}</a></h2>{% endfor %}'

BELOW_A_PATH = Site(
    "pelican",
    "below-a-path",
    "pelican --settings publishconf.py --fatal errors",
    {
        "pelicanconf.py": """
SITENAME = "Pots"
SITEURL = ""
PATH = "content"
TIMEZONE = "Europe/Berlin"
THEME_TEMPLATES_OVERRIDES = ["templates"]
THEME = "simple"
ARTICLE_URL = "{category}/{date:%Y}/{date:%b}/{slug}/"
ARTICLE_SAVE_AS = "{category}/{date:%Y}/{date:%b}/{slug}/index.html"
ARTICLE_LANG_URL = "{lang}/{slug}.html"
ARTICLE_LANG_SAVE_AS = "{lang}/{slug}.html"
PAGE_URL = "{slug}/"
PAGE_SAVE_AS = "{slug}/index.html"
DRAFT_SAVE_AS = ""
ARTICLE_EXCLUDES = ["private"]
STATIC_PATHS = ["images"]
""",
        "publishconf.py": (
            f'import sys\nsys.path.append(".")\nfrom pelicanconf import *\n\nSITEURL = "{ORIGIN}/studio"\n'
        ),
        "templates/index.html": layout("Home", "{{ SITEURL }}/", LIST, "list"),
        "templates/article.html": layout(
            "{{ article.title }}",
            "{{ SITEURL }}/{{ article.url }}",
            "{{ article.content }}",
            head=COVER,
            language="{{ article.lang }}",
        ),
        "templates/page.html": layout("{{ page.title }}", "{{ SITEURL }}/{{ page.url }}", "{{ page.content }}", "page"),
        "content/images/pot.png": image("red"),
        "content/images/cover.jpg": image("gold", "JPEG"),
        "content/Wood Fire/kiln.md": post(
            "Title: Kilns: a start\nDate: 2021-05-04 23:10\nSlug: kiln\nTags: Hot Things\nCover: images/cover.jpg",
            "![red]({static}/images/pot.png) ![green]({attach}shelf.png) ![blue]({static}photos/jug.png)",
            "See [glazes]({filename}../glaze.md#ash) and [me]({filename}/pages/about.md).",
            "More is [tagged]({tag}Hot Things), [filed]({category}Wood Fire) and [at home]({index}).",
        ),
        "content/Wood Fire/shelf.png": image("green"),
        "content/Wood Fire/photos/jug.png": image("blue"),
        "content/Wood Fire/kiln-de.md": post("Title: Der Ofen\nDate: 2021-05-05\nSlug: kiln\nLang: de"),
        "content/glaze.md": post(
            "Title: Grüße vom Töpfer\nDate: 2021-06-01",
            "![red]({static}images/pot.png)",
            "Back to [kilns]({filename}/Wood%20Fire/kiln.md).",
        ),
        "content/mashiko.md": post("Title: 益子の旅\nDate: 2021-07-01\nCategory: Trips"),
        "content/2021-07-02-wax.md": post("Title: Wax & water, don't mix"),
        "content/moved.md": post("Title: Moved\nDate: 2021-08-01\nUrl: else/where.html\nSave_as: else/where.html"),
        "content/draft.md": post("Title: Draft\nDate: 2021-09-01\nStatus: draft"),
        "content/private/diary.md": post("Title: Diary\nDate: 2021-09-02"),
        "content/pages/about.md": post("Title: About me"),
    },
    {f"{ORIGIN}/studio": "output"},
    posts=6,
    covers={"content/Wood Fire/kiln.md": "gold"},
)

SITES = [BELOW_A_PATH]
