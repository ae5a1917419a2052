import pytest

from tests.content.sites import post, scan
from webapp.content.portable import Origin
from webapp.platforms import platform
from webapp.platforms.values import Original

SITE = "https://pots.dev/studio"
MKDOCS = {"mkdocs.yml": f"site_url: {SITE}\ndocs_dir: text\nplugins: [blog]"}, "text/blog/posts/2021/kiln.md"
PELICAN_CONFIG = f'SITEURL = "{SITE}"\nARTICLE_URL = "p/{{slug}}/"\nTAG_URL = "t/{{slug}}/"\nAUTHOR_URL = "{{name}}/"'
PELICAN = {"pelicanconf.py": PELICAN_CONFIG}, "content/fire/kiln.md"
DOCUSAURUS = {"docusaurus.config.js": 'module.exports = { url: "https://pots.dev" }'}, "blog/kiln.md"
LOCALES = 'module.exports = { url: "https://pots.dev", i18n: { defaultLocale: "en", locales: ["en", "fr"] } }'
DOCUSAURUS_IN_FRENCH = {"docusaurus.config.js": LOCALES}, "i18n/fr/docusaurus-plugin-content-blog/kiln.md"
NO_SLASH = DOCUSAURUS[0], "blog/kiln/index.md"


def eleventy(code):
    config = f'export default function (c) {{\n{code}\nreturn {{ pathPrefix: "/studio/" }} }}'
    return {"eleventy.config.js": config, "_data/site.json": f'{{"url": "{SITE}"}}'}, "posts/kiln.md"


@pytest.mark.parametrize(
    ("blog", "reference", "url"),
    [
        (MKDOCS, "chart.txt#top", f"{SITE}/blog/2021/chart.txt#top"),
        (MKDOCS, "../../../img/pot.png", f"{SITE}/img/pot.png"),
        (MKDOCS, "../glaze/", f"{SITE}/blog/2021/05/04/glaze/"),
        (PELICAN, "{static}pot.png", f"{SITE}/fire/pot.png"),
        (PELICAN, "|filename|/img/pot.png", f"{SITE}/img/pot.png"),
        (PELICAN, "{attach}img/pot.png", f"{SITE}/p/kiln/img/pot.png"),
        (PELICAN, "{attach}/img/pot.png", f"{SITE}/p/kiln/pot.png"),
        (PELICAN, "{tag}Hot Things", f"{SITE}/t/hot-things/"),
        (PELICAN, "{category}Fire", f"{SITE}/category/fire.html"),
        (PELICAN, "{index}", f"{SITE}/index.html"),
        (DOCUSAURUS_IN_FRENCH, "/about", "https://pots.dev/fr/about"),
        (NO_SLASH, "glaze", "https://pots.dev/blog/glaze"),
        (eleventy("c.addPlugin(HtmlBasePlugin);"), "/about/", f"{SITE}/about/"),
        (eleventy("// c.addPlugin(HtmlBasePlugin);"), "/about/", "https://pots.dev/about/"),
    ],
)
def test_a_link_leads_where_the_generator_publishes_its_target(blog, reference, url):
    assert sent(blog, reference) == (url, [])


@pytest.mark.parametrize(("blog", "reference"), [(PELICAN, "{author}Ann Potter"), (DOCUSAURUS, "./chart.pdf")])
def test_a_link_whose_url_no_rule_gives_leads_to_the_original(blog, reference):
    url, (warning,) = sent(blog, reference)
    assert url.removesuffix("/").endswith("/kiln")
    assert "is not known, so it leads to the original" in warning


def sent(blog, reference):
    """Where Dev.to's copy of a link leads, and the warnings."""
    files, path = blog
    site, posts = scan({**files, path: post("title: Kiln", "date: 2021-05-04")})
    origin = Origin.of(site, path, posts[path].url, posts[path])
    article = platform("devto")({}).compose(Original("Kiln", f"[a]({reference})", origin))
    return article.body.strip().removeprefix("[a](").removesuffix(")"), article.warnings
