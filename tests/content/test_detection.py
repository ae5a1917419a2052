import pytest

from tests.content.invented_sites import KILN, SITES, site_files
from tests.content.sites import Memory, post, scan, urls
from webapp.content.site import detect

HUGO = {"hugo.toml": 'baseURL = "https://pots.dev"'}
JEKYLL = {"_config.yml": "url: https://pots.dev"}
ASTRO = {"astro.config.ts": "export default {site: 'https://pots.dev'}"}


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


def test_a_topic_is_not_taken_for_a_language():
    site, _ = scan(dict.fromkeys(["posts/cs/sorting.md", "posts/it/printers.md", "posts/node.js.md"], KILN))
    assert site.locales == []


def test_a_docusaurus_blog_may_be_a_plugin_of_its_own():
    config = """export default {url: 'https://pots.dev', presets: [['classic', {blog: false}]],
        plugins: [['@docusaurus/plugin-content-blog', {path: 'notes', routeBasePath: '/'}], ['x', {path: 'y'}]]}"""
    assert urls({"docusaurus.config.js": config, "notes/kiln.md": KILN}) == {"notes/kiln.md": "https://pots.dev/kiln"}


def test_of_sites_side_by_side_the_one_with_a_blog_is_taken():
    def astro(name, folder):
        loader = f"const {folder} = defineCollection({{loader: glob({{base: '../../content/{folder}'}})}})"
        return {f"sites/{name}/astro.config.ts": "", f"sites/{name}/src/content.config.ts": loader}

    files = astro("gallery", "shows") | astro("studio", "blog")
    site, posts = scan(files | {"content/shows/spring.md": KILN, "content/blog/kiln.md": KILN})
    assert (site.root, list(posts)) == ("sites/studio", ["content/blog/kiln.md"])


def test_docusaurus_takes_the_url_that_stands_beside_its_base_url():
    config = """
        function sponsor() { return {url: "https://clay.dev"}; }
        const config = {baseUrl: "/", url: "https://pots.dev"};
    """
    assert scan({"docusaurus.config.ts": config, "blog/kiln.md": KILN})[0].site_url == "https://pots.dev"


@pytest.mark.parametrize(
    ("files", "url"),
    [
        ({"public/CNAME": "pots.dev\n"}, "https://pots.dev"),
        ({"public/robots.txt": "User-agent: *\r\nSitemap: https://pots.dev/sitemap.xml\r\n"}, "https://pots.dev"),
        ({"CNAME": "pots.dev", "public/robots.txt": "Sitemap: https://old.dev/sitemap.xml"}, "https://pots.dev"),
        ({"public/CNAME": "old.dev", **ASTRO}, "https://pots.dev"),
        ({"public/robots.txt": "Sitemap: https://pots.dev/a.xml\nSitemap: https://clay.dev/b.xml"}, None),
        ({"public/robots.txt": "Sitemap: https://pots.dev/log/sitemap.xml"}, None),
        ({"public/robots.txt": "Sitemap: https://example.com/sitemap.xml"}, None),
        ({"examples/CNAME": "pots.dev"}, None),
    ],
)
def test_cname_or_robots_txt_gives_the_host_that_the_config_does_not(files, url):
    site, _ = scan({"astro.config.ts": "", "src/content/blog/a.md": KILN, **files})
    assert site.site_url == url
    assert all(map(site.depends_on, files))
