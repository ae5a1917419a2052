import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.content.invented_sites import KILN, ROUTE, SITES, site_files
from tests.content.sites import post, scan
from webapp.content.front_matter import FrontMatter

ASTRO = {"astro.config.ts": "export default {site: 'https://pots.dev'}"}


TRANSLATED = [
    (
        {"hugo.yaml": "baseURL: https://pots.dev\nlanguages: {en: {}, es: {}, pt: {}}"},
        ["content/posts/kiln/index.md", "content/posts/kiln/index.es.md", "content/posts/kiln/index.pt.md"],
        "/es/posts/kiln/",
    ),
    (
        {"hugo.yaml": "languages: {en: {contentDir: content/en}, es: {contentDir: spanish}, pt: {contentDir: pt}}"},
        ["content/en/posts/kiln.md", "spanish/posts/kiln.md", "pt/posts/kiln.md"],
        "/es/posts/kiln/",
    ),
    (
        {**ASTRO, "src/pages/blog/[slug].astro": ROUTE, "src/pages/es/blog/[slug].astro": ROUTE},
        ["src/content/blog/kiln.md", "src/content/blog/es/kiln.md", "src/content/blog/pt/kiln.md"],
        "/es/blog/kiln/",
    ),
    (
        {**ASTRO, "src/pages/blog/[...id].astro": ROUTE},
        ["src/content/blog/en/kiln.md", "src/content/blog/es/kiln.md", "src/content/blog/pt/kiln.md"],
        "/blog/es/kiln/",
    ),
    ({".eleventy.js": ""}, ["en/blog/kiln.md", "es/blog/kiln.md", "pt/blog/kiln.md"], "/es/blog/kiln/"),
    (
        {"docusaurus.config.js": "export default {i18n: {defaultLocale: 'en', locales: ['en', 'es', 'pt']}}"},
        ["blog/kiln.md", *(f"i18n/{code}/docusaurus-plugin-content-blog/kiln.md" for code in ("es", "pt"))],
        "/es/blog/kiln",
    ),
    ({}, ["posts/kiln.md", "posts/kiln.es.md", "posts/kiln.pt.md"], None),
]


@pytest.mark.parametrize(("configs", "paths", "url_path"), TRANSLATED)
def test_translations_are_one_family_and_each_can_be_found(configs, paths, url_path):
    english, spanish, portuguese = paths
    files = {**configs, english: KILN, spanish: KILN}
    site, posts = scan(files)
    assert [posts[english].locale, posts[spanish].locale, posts[spanish].url_path] == ["en", "es", url_path]
    assert posts[english].family == posts[spanish].family
    assert [site.translation_path(spanish, code) for code in ("en", "es", "pt")] == paths
    assert [site.find(files, "kiln", code) for code in ("en", "es", "pt")] == [english, spanish, english]
    assert site.find(files, english, "es") == spanish
    assert site.find(files, "glaze", "es") is None
    assert site.is_post(portuguese) or site.depends_on(portuguese)


def test_a_field_is_kept_under_the_key_that_the_post_uses():
    site, _ = scan(ASTRO)
    document = FrontMatter.parse(post("published: 2031-05-04", "summary: Hot"))
    fields = ["title", "description", "date", "tags"]
    assert [site.key_for(document, field) for field in fields] == [("title",), ("summary",), ("published",), ("tags",)]


@pytest.mark.parametrize(
    ("reference", "meant"),
    [
        ("pot%20one.png?v=2", "content/posts/kiln/pot one.png"),
        ("/site/img/pot.png", "static/img/pot.png"),
        ("https://pots.dev/site/img/pot.png", "static/img/pot.png"),
        ("{{ site.baseurl }}/img/pot.png", "static/img/pot.png"),
        ("img/pot.png", "assets/img/pot.png"),
        ("https://else.dev/pot.png", None),
        ("../../../../../pot.png", None),
    ],
)
def test_an_image_reference_leads_to_files_inside_the_repository(reference, meant):
    site, _ = scan({"hugo.toml": 'baseURL = "https://pots.dev/site/"'})
    found = site.file_candidates("content/posts/kiln/index.md", reference)
    assert meant in found if meant else found == []


def mangled(text):
    scraps = st.sampled_from([*"[]{}:,\"'`/\\*#=.\n \0", "..", ":title", "{date:%", "9999-99-99", "null", "é"])
    edits = st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 8), scraps), max_size=3)

    def apply(changes):
        result = text
        for at, cut, scrap in changes:
            result = result[:at] + scrap + result[at + cut :]
        return result

    return edits.map(apply)


@pytest.mark.parametrize("name", SITES)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(data=st.data())
def test_damaged_files_never_stop_a_sync(name, data):
    files, path = site_files(name)
    site, posts = scan({each: data.draw(mangled(text)) for each, text in files.items()})
    assert all(reading.title and (reading.readable or reading.problem) for reading in posts.values())
    assert path in posts or site != scan(files)[0]
