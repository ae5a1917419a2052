from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.content.invented_sites import KILN, ROUTE, SITES, site_files
from tests.content.sites import Memory, post, scan, urls
from webapp.content.front_matter import FrontMatter
from webapp.content.scripts import Script
from webapp.content.site import MAX_POST_BYTES, detect
from webapp.errors import PermanentError

HUGO = {"hugo.toml": 'baseURL = "https://pots.dev"'}
JEKYLL = {"_config.yml": "url: https://pots.dev"}
ASTRO = {"astro.config.ts": "export default {site: 'https://pots.dev'}"}


def read(data, path="posts/kiln.md", files=None):
    return scan({**(files or {}), path: data})[1][path]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2031-05-04T23:10", "2031-05-04T23:10Z"),
        ("2031-5-4 9:05:00 -0700", "2031-05-04T09:05-07:00"),
        ("2031-05-04 23:10:00 +0000 UTC", "2031-05-04T23:10Z"),
        ("2031/05/04", "2031-05-04T00:00Z"),
        ("'May 04 2031'", "2031-05-04T00:00Z"),
        ("Sept. 4th, 2031 at 12:30 AM", "2031-09-04T00:30Z"),
        ("Sun, 04 May 2031 23:10:00 PDT", "2031-05-04T23:10-07:00"),
        ("24.05.2031", "2031-05-24T00:00Z"),
        ("05/24/2031", "2031-05-24T00:00Z"),
        ("2031年5月4日", "2031-05-04T00:00Z"),
    ],
)
def test_a_date_is_read_however_it_is_spelt(written, meant):
    assert read(post(f"date: {written}")).date.isoformat() == datetime.fromisoformat(meant).isoformat()


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("2018-02-31", "not a real date"),
        ("01/02/2031", "day or the month"),
        ("soon", "not a date"),
        ("[1]", "not a date"),
    ],
)
def test_a_bad_date_is_named_and_the_tags_are_still_read(written, cause):
    reading = read(post("tags: [tea]", f"date: {written}"))
    assert (reading.tags, reading.readable, reading.date) == (["tea"], True, None)
    assert cause in reading.problem and "line 3" in reading.problem


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (post("title: a: b", "tags: [tea]").encode(), "line 2"),
        (post("title: Café").encode("latin-1"), "UTF-8 (line 2)"),
        (KILN.encode("utf-16-le"), "UTF-8"),
        (KILN.encode() + b"x" * MAX_POST_BYTES, "5 MB"),
    ],
    ids=["yaml", "latin-1", "utf-16", "size"],
)
def test_an_unreadable_post_is_listed_with_its_problem_and_never_rewritten(data, cause):
    site, posts = scan({"posts/kiln.md": data})
    reading = posts["posts/kiln.md"]
    assert (reading.title, reading.readable) == ("kiln", False) and cause in reading.problem
    with pytest.raises(PermanentError):
        site.retag("posts/kiln.md", data, "tags", rename={"tea": "chai"})


def test_the_title_falls_back_to_the_first_heading_outside_code():
    reading = read("```sh\n# a comment\n```\n\n# Why C# #\n")
    assert (reading.title, reading.titled) == ("Why C#", False)


@pytest.mark.parametrize(
    ("lines", "hero"),
    [
        (["heroImage: ./a.png", "ogImage: b.png"], "./a.png"),
        (["cover: true", "image:", "  path: /a.png"], "/a.png"),
        (["header:", "  overlay_image: a.png"], "a.png"),
        (["images: [a.png, b.png]"], "a.png"),
        (["image:", "header: v1.2"], None),
    ],
)
def test_the_hero_is_found_under_any_themes_key(lines, hero):
    assert read(post(*lines)).hero == hero


def test_a_canonical_override_is_absolute():
    assert read(post("canonicalURL: /old/"), "content/posts/a.md", HUGO).canonical == "https://pots.dev/old/"


def test_hugos_publish_and_expiry_dates_are_reported():
    reading = read(
        post("date: 2021-01-01", "publishDate: 2041-01-01", "expiryDate: 2042-01-01"), "content/posts/a.md", HUGO
    )
    assert (reading.date.year, reading.live_from.year, reading.live_until.year) == (2021, 2041, 2042)


@pytest.mark.parametrize("address", ["http://example.com", "https://yoursite.com/", "http://localhost:1313", "/", "[x"])
def test_a_placeholder_host_is_asked_about(address):
    site, posts = scan({"hugo.toml": f'baseURL = "{address}"', "content/posts/a.md": KILN})
    assert (posts["content/posts/a.md"].url, posts["content/posts/a.md"].url_path) == (None, "/posts/a/")
    assert "site's URL" in site.questions[0]


def test_a_missing_host_from_the_owner_keeps_the_configured_path():
    files = {"_config.yml": "baseurl: /blog\npermalink: /:title/", "_posts/2031-05-04-a.md": KILN}
    for address in ("https://pots.dev", "https://pots.dev/blog/"):
        assert list(urls(files, site_url=address).values()) == ["https://pots.dev/blog/a/"]


@pytest.mark.parametrize("config", ["url: [oops", "[" * 100_000, "url: x".encode("utf-16")], ids=range(3))
def test_a_broken_config_is_a_question_and_the_posts_are_still_read(config):
    site, posts = scan({"_config.yml": config, "_posts/2031-05-04-a.md": KILN})
    assert (site.generator, site.permalink, len(posts)) == ("jekyll", None, 1)
    assert "_config.yml could not be read" in site.questions[0]


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("const SITE: Site = { website: 'a' }\nexport default { site: SITE.website }", "a"),
        ("export default { // site: 'b'\n site: process.env.URL || `a`, }", "a"),
        ("export default { match: /\\/*/, 'site': \"a\" as string }", "a"),
        ("export default { site: 'a' + host }", ""),
        ("export default { site: live ? 'a' : 'b' }", ""),
        ("export default { site: `https://${host}` }", ""),
        ("const site = site", ""),
    ],
)
def test_only_literals_are_read_from_a_script(script, value):
    assert Script(script).get("site").text == value


@pytest.mark.parametrize(
    ("files", "generator", "folders"),
    [
        ({"_posts/2031-05-04-a.md": KILN}, "jekyll", ["_posts"]),
        ({"_config.yml": "source: source", "source/_posts/2031-05-04-a.md": KILN}, "jekyll", ["source/_posts"]),
        ({"next.config.js": "", "_posts/a.md": KILN}, "nextjs", ["_posts"]),
        ({"mkdocs.yml": "", "docs/a.md": KILN, "web/hugo.toml": "", "web/content/a.md": KILN}, "hugo", ["web/content"]),
        ({"config.json": '{"port": 1}', "a.md": KILN}, "plain", [""]),
        ({"config.yml": "baseurl: /", "content/pots/a.md": KILN, "content/docs/a.md": KILN}, "hugo", ["content/pots"]),
        ({**JEKYLL, "README.md": "", "about.md": KILN}, "jekyll", ["_posts"]),
        ({**ASTRO, "src/data/blog/a.md": KILN, "src/content/projects/a.md": post()}, "astro", ["src/data/blog"]),
        (
            {**HUGO, "content/posts/a.md": KILN, "content/til/a.md": KILN, "content/team/a.md": post("title: Ann")},
            "hugo",
            ["content/posts", "content/til"],
        ),
    ],
)
def test_the_blog_is_told_from_what_lies_around_it(files, generator, folders):
    site, _ = scan(files)
    assert (site.generator, site.post_folders) == (generator, folders)


def test_the_owner_can_name_the_generator_and_its_folder():
    files = {**JEKYLL, "_posts/2031-05-04-a.md": KILN, "new/content/posts/a.md": KILN}
    assert list(urls(files, generator="hugo", root="new")) == ["new/content/posts/a.md"]


@pytest.mark.parametrize("name", SITES)
def test_detection_reads_in_a_few_batches(name):
    memory = Memory(site_files(name)[0])
    detect(memory)
    assert memory.round_trips <= 4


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


def test_a_topic_is_not_taken_for_a_language():
    site, _ = scan(dict.fromkeys(["posts/cs/sorting.md", "posts/it/printers.md", "posts/node.js.md"], KILN))
    assert site.locales == []


def test_a_term_from_a_folder_cannot_be_renamed():
    path = "fire/_posts/2031-05-04-a.md"
    site, posts = scan({**JEKYLL, path: post("category: ash")})
    assert posts[path].categories == ["fire", "ash"]
    with pytest.raises(PermanentError, match="folder"):
        site.retag(path, posts[path].text.encode(), "categories", rename={"fire": "heat"})


def test_a_category_in_a_nested_list_is_listed_and_a_rename_does_not_pass_over_it_in_silence():
    path, text = "source/_posts/a.md", post("categories:", "- [Fire, Wood]", "- Clay")
    site, posts = scan({"_config.yml": "", path: text})
    assert posts[path].categories == ["Clay", "Fire", "Wood"]
    with pytest.raises(PermanentError, match="nested list"):
        site.retag(path, text.encode(), "categories", rename={"Wood": "Gas"})


def test_the_suffix_of_a_sites_only_language_is_no_part_of_the_url():
    reading = read(KILN, "content/posts/kiln/index.en.md", HUGO)
    assert (reading.url, reading.locale) == ("https://pots.dev/posts/kiln/", "")


def test_a_docusaurus_blog_may_be_a_plugin_of_its_own():
    config = """export default {url: 'https://pots.dev', presets: [['classic', {blog: false}]],
        plugins: [['@docusaurus/plugin-content-blog', {path: 'notes', routeBasePath: '/'}], ['x', {path: 'y'}]]}"""
    assert urls({"docusaurus.config.js": config, "notes/kiln.md": KILN}) == {"notes/kiln.md": "https://pots.dev/kiln"}


@pytest.mark.parametrize(
    ("files", "path", "tags", "draft", "url_path"),
    [
        (
            {
                ".eleventy.js": "",
                "posts/posts.json": '{"tags": ["posts", "mud"], "permalink": "/p/{{ title | slugify }}/"}',
            },
            "posts/kiln.md",
            ["mud", "clay", "wood fire"],
            False,
            "/p/firing-the-kiln/",
        ),
        (
            {".eleventy.js": "", "posts/posts.11tydata.js": "export default { permalink: (data) => data.x }"},
            "posts/kiln.md",
            ["clay", "wood fire"],
            False,
            None,
        ),
        (
            {"mkdocs.yml": "plugins: [blog, meta]", "docs/blog/posts/.meta.yml": "tags: [mud]\ndraft: true"},
            "docs/blog/posts/kiln.md",
            ["mud", "clay", "wood fire"],
            True,
            "/blog/2031/05/04/firing-the-kiln/",
        ),
        (
            {"zola.toml": "", "content/blog/_index.md": "+++\ndraft = true\n+++\n"},
            "content/blog/kiln.md",
            [],
            True,
            "/blog/kiln/",
        ),
    ],
)
def test_a_post_inherits_from_its_folder(files, path, tags, draft, url_path):
    reading = read(KILN, path, files)
    assert (reading.tags, reading.draft, reading.url_path) == (tags, draft, url_path)


def test_a_term_that_would_break_the_build_is_refused():
    files, path = site_files("zola")
    with pytest.raises(PermanentError, match="build would fail"):
        scan(files)[0].retag(path, files[path].encode(), "categories", add=["pots"])


def test_a_single_category_stays_a_string():
    site, path = scan(ASTRO)[0], "src/content/blog/a.md"
    assert site.retag(path, post("category: a").encode(), "categories", rename={"a": "b, c"}).count(b"[") == 0
    with pytest.raises(PermanentError, match="only one"):
        site.retag(path, post("category: a").encode(), "categories", add=["b"])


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
def test_damaged_files_never_stop_a_scan(name, data):
    files, path = site_files(name)
    site, posts = scan({each: data.draw(mangled(text)) for each, text in files.items()})
    assert all(reading.title and (reading.readable or reading.problem) for reading in posts.values())
    assert path in posts or site != scan(files)[0]
