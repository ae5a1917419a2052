"""A generator's settings, from its config file to the cross-post, the post's page and the checks."""

import json

import pytest

from tests.standins.site import Site
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.checks import checkup, findings
from webapp.crossposting import articles
from webapp.models import Post
from webapp.models.checkup import CheckKind

pytestmark = pytest.mark.slow
KILN = "_posts/2031-05-04-kiln.md"
JEKYLL = {"_config.yml": "url: https://pots.example\n"}
PNG = picture("PNG")


def found(blog):
    job = checkup.check_later(blog)
    run_jobs()
    assert job.state == "done", job.message
    return [each.message for each in findings.of(blog, [CheckKind.IMAGE, CheckKind.LINK])]


def sent(blog, path):
    return articles.preview(Post.at(blog, path), "devto").body


def test_chirpys_media_folder_counts_everywhere(make_blog, client):
    kiln = post("Kiln", body="![a](pot.png) ![b](jug.png)", extra="media_subpath: /assets/img/kiln/\n")
    blog, _ = make_blog(JEKYLL | {KILN: kiln, "assets/img/kiln/pot.png": PNG})
    assert "(https://pots.example/assets/img/kiln/pot.png)" in sent(blog, KILN)
    assert "ref=/assets/img/kiln/pot.png" in client.get(f"/blogs/pots/post?path={KILN}").text
    assert found(blog) == ["The image /assets/img/kiln/jug.png is not in the repository."]


def test_hugos_canonify_and_a_languages_own_host_apply_to_links_and_images(make_blog):
    config = (
        'baseURL = "https://pots.example/blog/"\ncanonifyURLs = true\n'
        '[languages.en]\nbaseURL = "https://pots.example/blog/"\n[languages.fr]\nbaseURL = "https://poterie.test/"\n'
    )
    kiln = post("Kiln", body="![a](/img/pot.png) [b](/about/)")
    blog, _ = make_blog({"hugo.toml": config, "content/posts/kiln.md": kiln, "content/posts/kiln.fr.md": kiln})
    for name, site in (("kiln", "https://pots.example/blog"), ("kiln.fr", "https://poterie.test")):
        assert sent(blog, f"content/posts/{name}.md") == f"![a]({site}/img/pot.png) [b]({site}/about/)\n"


def test_hexos_assets_are_in_a_folder_named_as_the_page_is(make_blog):
    config = "url: https://pots.example\npermalink: posts/:title.html\npost_asset_folder: true\n"
    path = "source/_posts/kiln.md"
    files = {
        "_config.yml": config,
        path: post("Kiln", body="{% asset_img pot.png %}"),
        "source/_posts/kiln/pot.png": PNG,
    }
    blog, _ = make_blog(files)
    assert (sent(blog, path), found(blog)) == ("![](https://pots.example/posts/kiln/pot.png)\n", [])


def test_jekylls_front_matter_can_turn_liquid_off(make_blog, cli):
    make_blog(JEKYLL | {KILN: post("Kiln", body="Dear {{ name }}", extra="render_with_liquid: false\n")})
    assert "Dear {{ name }}" in json.loads(cli("preview", "pots", KILN, "--to", "medium", "--json").stdout)["body"]


def test_obsidians_links_and_embeds_work_everywhere(make_blog, client):
    body = "[[glaze|my glaze]] ![[A Pot.png]] [[gone]] ![[jug.png]] %% [[aside]] %%"
    files = {"content/kiln.md": post("Kiln", body=body), "content/notes/Glaze.md": post("Glaze")}
    blog, _ = make_blog(files | {"quartz.config.ts": '{baseUrl: "pots.example"}', "content/files/A Pot.png": PNG})
    assert sent(blog, "content/kiln.md").startswith(
        "[my glaze](https://pots.example/notes/Glaze) ![](https://pots.example/files/A-Pot.png) gone"
    )
    page = client.get("/blogs/pots/post?path=content/kiln.md").text
    assert ("path=content/notes/Glaze.md" in page, "[[aside" in page) == (True, False)
    assert client.get("/blogs/pots/image?post=content/kiln.md&ref=A%2520Pot.png").data == PNG
    assert found(blog) == ["The repository has no page at gone.md.", "The image jug.png is not in the repository."]


def test_an_image_that_only_the_site_has_is_not_missing(make_blog):
    with Site() as site:
        site.files["/slides/qr.png"] = PNG
        host = site.url.removeprefix("http:")
        kiln = post("Kiln", body=f"![a]({host}/slides/qr.png) ![b]({host}/slides/gone.png)")
        blog, _ = make_blog(JEKYLL | {KILN: kiln}, site_url=site.url)
        assert found(blog) == [f"The image {host}/slides/gone.png is not in the repository."]


def test_mdx_images_are_reported_missing(make_blog):
    kiln = post("Kiln", body='<Image src="/gone.png" />\n\n<div>\n![a](/lost.png)\n</div>')
    blog, _ = make_blog({"astro.config.mjs": "", "src/content/blog/kiln.mdx": kiln})
    assert found(blog) == [f"The image /{name}.png is not in the repository." for name in ("gone", "lost")]
