"""Invented blogs that are laid out as popular themes are."""

import io
from datetime import UTC, datetime

import pytest

from tests.content.heroes import hero
from tests.content.sites import post, scan, urls
from tests.support.editor import KILN, Tab
from tests.support.images import picture
from tests.support.jobs import run_jobs
from webapp.content.plain_markdown import with_plain_images
from webapp.editing.starter import new_text

NOW = datetime(2032, 3, 9, 14, 5, 6, tzinfo=UTC)
PAPERMOD = {"hugo.yaml": "theme: [PaperMod]\n"}
CHIRPY = {"_config.yml": "theme: jekyll-theme-chirpy\n"}
MINIMAL_MISTAKES = {"_config.yml": "remote_theme: mmistakes/minimal-mistakes\n"}


def astro(schema):
    loader = 'glob({ pattern: "**/[^_]*.md", base: `./${FOLDER}` })'
    return {
        "astro.config.ts": 'export default defineConfig({ site: "https://pots.dev" });',
        "src/content.config.ts": f"const blog = defineCollection({{ loader: {loader}, schema: z.object({schema}) }});",
        "src/pages/posts/[...slug]/index.astro": 'getCollection("blog"); getPath(post.id, post.filePath, false);',
    }


def test_astropaper_keeps_a_posts_folders_in_its_url_but_for_those_with_an_underscore():
    posts = {"src/data/blog/_old/Wood Fire/a.md": post("slug: kiln"), "src/data/blog/b.md": post()}
    found = urls(astro("{}") | posts)
    assert list(found.values()) == ["https://pots.dev/posts/wood-fire/kiln/", "https://pots.dev/posts/b/"]


@pytest.mark.parametrize(
    ("config", "path", "lines"),
    [
        (PAPERMOD, "content/posts/a.md", ["cover:", "  image: /images/pot.jpg", "  alt: Pot"]),
        (CHIRPY, KILN, ["image:", "  path: /assets/images/pot.jpg", "  alt: Pot"]),
        (MINIMAL_MISTAKES, KILN, ["header:", "  image: /assets/images/pot.jpg", "  image_description: Pot"]),
        (astro("{ ogImage: image() }"), "src/data/blog/a.md", ["ogImage: ../../assets/pot.jpg", "ogImageAlt: Pot"]),
    ],
)
def test_a_blogs_first_hero_goes_under_the_key_that_its_theme_reads(config, path, lines):
    assert hero(config | {path: post("title: A")}, path, "Pot")[1] == post("title: A", *lines)


def test_a_papermod_cover_in_the_static_folder_is_not_called_relative():
    text = post("cover:", "  image: images/a.png", "  relative: false")
    files = PAPERMOD | {"content/posts/a.md": text, "static/images/a.png": ""}
    assert hero(files, "content/posts/a.md") == ("static/images/pot.jpg", text.replace("a.png", "pot.jpg"))


def test_a_hero_stays_out_of_a_folder_that_is_named_for_another_posts_date():
    files = {"_posts/2031-01-02-a.md": post("image: /img/20310102/a.png"), "img/20310102/a.png": "", KILN: post()}
    assert hero(CHIRPY | files, KILN)[0] == "img/20310504/pot.jpg"


def test_a_new_post_takes_no_canonical_url_or_pin_from_the_others():
    text = post("title: A", "canonicalURL: https://else.dev/a", "pin: true", "cover:", "  image: <image path/url>")
    site, posts = scan(PAPERMOD | {"content/posts/a.md": text})
    assert posts["content/posts/a.md"].hero is None
    started = new_text(site, [text, text], "New", NOW)
    assert "canonical" not in started and "pin: false" in started


def test_a_chirpy_post_keeps_its_images_in_the_folder_that_it_names(client, make_blog):
    text = post("title: Kiln", "media_subpath: /assets/kiln/", "image: old.png") + "![Old](/old.png)\n"
    _, repo = make_blog(CHIRPY | {KILN: text, "assets/kiln/old.png": picture("PNG")})
    assert client.get(f"/blogs/pots/post?path={KILN}").text.count("ref=/assets/kiln/old.png") == 2
    pasted = Tab(client).script("images", image=(io.BytesIO(picture()), "a.jpg")).json["reference"]
    Tab(client).type("Text.", f"![]({pasted})").press()
    assert repo.changed() == [KILN, f"assets/kiln/{pasted}"]
    client.submit(f"/blogs/pots/hero?path={KILN}", {"image": (io.BytesIO(picture()), "a.jpg")})
    run_jobs()
    assert repo.changed() == [KILN, "assets/kiln/2031-05-04-kiln.jpg"]
    assert "image: 2031-05-04-kiln.jpg" in repo.text(KILN)


@pytest.mark.parametrize(("schema", "stays"), [("{ title: z.string() }", True), ("{ draft: z.boolean() }", False)])
def test_the_author_is_told_when_a_draft_stays_in_the_app(client, make_blog, schema, stays):
    make_blog(astro(schema) | {"src/data/blog/a.md": post("title: A")})
    client.submit("/blogs/pots/new", {"title": "B"})
    assert ("stays in blog-manager" in Tab(client, "src/data/blog/b.md").shown) == stays


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("![]({{ site.url }}{{ site.baseurl }}/a.png)", "![](/a.png)"),
        ("![]({{ '/a.png' | relative_url }})", "![](/a.png)"),
        ('{{< figure align=center src="a b.png" title="A" >}}', "![](<a b.png>)"),
        ("![](a.png){: width='9' }", "![](a.png)"),
        ("{% asset_img a.1.png A pot %}", "![](<a.1.png>)"),
    ],
)
def test_the_preview_shows_an_image_that_a_template_names_and_leaves_code_alone(written, plain):
    code = f"`{written}`\n```\n{written}\n```\n"
    assert with_plain_images(code + written) == code + plain
