"""A new hero follows the blog's other posts, or else its generator."""

import pytest

from tests.content.heroes import hero
from tests.content.invented_sites import site_files
from tests.content.sites import post
from webapp.content.front_matter import FrontMatter
from webapp.content.hero.front_matter import Credit
from webapp.errors import PermanentError

HUGO = {"hugo.toml": 'baseURL = "https://pots.dev"'}
JEKYLL = {"_config.yml": "url: https://pots.dev"}
ASTRO = {"astro.config.mjs": ""}
STOCK = Credit("potter42", "https://photos.test/1", "openverse", "CC BY 4.0", "https://licences.test/by")


@pytest.mark.parametrize(
    ("config", "other", "lines", "image", "path", "file", "written"),
    [
        (
            HUGO,
            "content/posts/ash/index.md",
            ["cover:", "  image: images/a.png", "  relative: true"],
            "content/posts/ash/images/a.png",
            "content/posts/kiln/index.md",
            "content/posts/kiln/images/pot.jpg",
            ["cover:", "  image: images/pot.jpg", "  relative: true"],
        ),
        (
            HUGO,
            "content/posts/ash.md",
            ["image: /img/a.png"],
            "static/img/a.png",
            "content/posts/kiln/index.md",
            "content/posts/kiln/pot.jpg",
            ["image: pot.jpg"],
        ),
        (
            HUGO,
            "content/posts/ash/index.md",
            ["image: a.png"],
            "content/posts/ash/a.png",
            "content/posts/kiln.md",
            "static/images/pot.jpg",
            ["image: /images/pot.jpg"],
        ),
        (
            ASTRO,
            "src/content/blog/ash.md",
            ["heroImage: ../../assets/a.png"],
            "src/assets/a.png",
            "src/content/blog/es/kiln.md",
            "src/assets/pot.jpg",
            ["heroImage: ../../../assets/pot.jpg"],
        ),
        (
            JEKYLL,
            "_posts/2030-01-02-ash.md",
            ["header:", "  image: https://pots.dev/img/2030/01/ash/a.png"],
            "img/2030/01/ash/a.png",
            "_posts/2031-05-04-kiln.md",
            "img/2031/05/kiln/pot.jpg",
            ["header:", "  image: https://pots.dev/img/2031/05/kiln/pot.jpg"],
        ),
        (
            JEKYLL,
            "_posts/2030-01-02-ash.md",
            ["img: a.png"],
            "assets/theme/a.png",
            "_posts/2031-05-04-kiln.md",
            "assets/theme/pot.jpg",
            ["img: pot.jpg"],
        ),
        (
            JEKYLL,
            "_posts/2030-01-02-ash.md",
            ["excerpt_image: https://cdn.test/a.png"],
            "logo.png",
            "_posts/2031-05-04-kiln.md",
            "assets/images/pot.jpg",
            ["excerpt_image: /assets/images/pot.jpg"],
        ),
    ],
    ids=["bundle", "first bundle", "first flat", "relative", "dated folders", "theme's folder", "on a CDN"],
)
def test_a_hero_follows_the_other_posts(config, other, lines, image, path, file, written):
    files = {**config, other: post(*lines), image: "", path: post("title: Kiln")}
    assert hero(files, path) == (file, post("title: Kiln", *written))


@pytest.mark.parametrize(
    ("name", "file", "written"),
    [
        ("astro", "public/images/pot.jpg", "heroImage: /images/pot.jpg"),
        ("docusaurus", "blog/2031-05-01-kiln/pot.jpg", "image: ./pot.jpg"),
        ("gatsby", "content/blog/kiln/pot.jpg", "featuredImage: ./pot.jpg"),
        ("hexo", "source/images/pot.jpg", "cover: /images/pot.jpg"),
        ("hugo", "content/posts/kiln/pot.jpg", "images: [pot.jpg]"),
        ("jekyll", "assets/images/pot.jpg", "image: /assets/images/pot.jpg"),
        ("pelican", "content/images/pot.jpg", "Cover: /images/pot.jpg"),
        ("zola", "static/images/pot.jpg", '[extra]\nimage = "/images/pot.jpg"'),
    ],
)
def test_the_first_hero_follows_the_generator(name, file, written):
    stored, text = hero(*site_files(name))
    assert stored == file and written in text


def test_the_owners_key_and_folder_win():
    files = {**HUGO, "content/posts/a.md": post("image: /img/a.png"), "content/posts/kiln.md": post()}
    result = hero(files, "content/posts/kiln.md", hero_key="art.wide", hero_folder="static/art/:slug")
    assert result == ("static/art/kiln/pot.jpg", post("art:", "  wide: /art/kiln/pot.jpg"))


def test_a_stock_photo_is_credited_as_the_astro_schema_asks_and_an_upload_removes_that():
    path = "src/content/blog/kiln.md"
    _, text = hero({**ASTRO, path: post("title: Kiln")}, path, credit=STOCK)
    assert FrontMatter.parse(text).data["heroImageCredit"] == {
        "name": "potter42",
        "url": "https://photos.test/1",
        "source": "openverse",
        "licenseName": "CC BY 4.0",
        "licenseUrl": "https://licences.test/by",
    }
    _, pexels = hero({**ASTRO, path: text}, path, credit=Credit("glazer", "https://www.pexels.com/photo/7/"))
    assert list(FrontMatter.parse(pexels).data["heroImageCredit"].values())[::2] == ["glazer", "pexels"]
    assert hero({**ASTRO, path: text}, path)[1] == post("title: Kiln", "heroImage: /images/pot.jpg")
    with pytest.raises(PermanentError, match="Pexels, Unsplash or Openverse"):
        hero({**ASTRO, path: text}, path, credit=Credit("me"))


def test_what_described_the_old_image_goes_with_it():
    path = "_posts/2031-05-04-kiln.md"
    old = ["image:", "  path: /img/a.png # wide", "  alt: Ash", "  width: 800", "  lqip: data", "  caption: By me"]
    _, text = hero({**JEKYLL, path: post(*old, "credits: My cat")}, path, alt="A pot")
    assert text == post("image:", "  path: /img/pot.jpg # wide", "  alt: A pot", "  width: 16", "credits: My cat")


def test_only_the_first_of_a_list_of_images_is_replaced():
    path = "content/posts/kiln.md"
    assert hero({**HUGO, path: post("images: [/i/a.png, /i/b.png]")}, path)[1] == post("images: [/i/pot.jpg, /i/b.png]")
