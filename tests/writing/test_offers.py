"""What the text area is told: links, blocks, images, and what is broken."""

import re
from urllib.parse import urlsplit

import pytest

from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post
from webapp.app import TOP
from webapp.views.writing import PACKAGES

KILN = "_posts/2020-05-04-kiln.md"
FILES = {
    **JEKYLL,
    KILN: post("Kiln", body="[Ash]({% post_url 2020-05-01-ash %}) ![](/assets/pot.jpg) {% include film.html id=3 %}"),
    "_posts/2020-05-01-ash.md": post("Wood [ash]", body="Sieve it twice."),
    "_posts/2020-05-02-gres.md": post("Grès", extra="redirect_from: /2020/old/\n"),
    "_posts/2999-01-01-later.md": post("Later"),
    "_drafts/wet.md": post("Wet", extra="date: 2020-06-01\n"),
    "assets/pot.jpg": picture(),
    "assets/big (2).png": picture("PNG"),
    "_unserved/a.png": picture("PNG"),
}


def ask(client, what, path=KILN, **query):
    return client.get(f"/blogs/pots/writing/{what}", query_string={"path": path, **query}).json


def underlined(client, body):
    units = body.encode("utf-16-le")
    found = client.submit(f"/blogs/pots/writing/broken?path={KILN}", {"body": body}).json["broken"]
    return [(units[each["start"] * 2 : each["end"] * 2].decode("utf-16-le"), each["reason"]) for each in found]


def test_posts_blocks_and_images_are_offered_as_the_blog_writes_them(make_blog, client):
    make_blog(FILES)
    assert [each["title"] for each in ask(client, "posts")["choices"]] == ["Grès", "Wood [ash]"]
    assert [each["title"] for each in ask(client, "posts", q="GRES")["choices"]] == ["Grès"]
    (ash,) = ask(client, "posts", q="sieve")["choices"]
    assert ash["link"] == r"[Wood \[ash\]]({% post_url 2020-05-01-ash %})"
    assert ask(client, "posts", q='"(*')["note"] == "No published post matches."
    assert ask(client, "insertions")["choices"][-1]["template"] == "{% include film.html id=${id} %}"
    pot, big = ask(client, "images")["choices"]
    assert (pot["reference"], big["reference"]) == ("/assets/pot.jpg", "/assets/big%20%282%29.png")
    assert client.get(pot["thumbnail"]).mimetype == "image/webp"
    assert ask(client, "images", q="big")["choices"] == ask(client, "images", offset=1)["choices"] == [big]
    assert "no post at" in ask(client, "posts", path="gone.md")["note"]


def test_what_is_broken_is_placed_exactly_and_follows_the_blog(make_blog, client):
    _, repo = make_blog(FILES)
    body = "🏺 [a](/2020/glaze/#top) `[b](/2020/glaze/)` [c](/2020/ash/) [d](/2020/old/) [e](https://else.example/2020/x/)\n"
    body += "\n![](/assets/cup.jpg) ![](/assets/pot.jpg) [f]({% post_url 2020-01-01-no %})"
    assert underlined(client, body) == [
        ("/2020/glaze/", "No post has the URL /2020/glaze/#top."),
        ("/assets/cup.jpg", "The image /assets/cup.jpg is not in the repository."),
        ("2020-01-01-no", "The repository has no page at 2020-01-01-no."),
    ]
    repo.push({"_posts/2020-06-01-glaze.md": post("Glaze"), "assets/cup.jpg": picture()})
    client.submit("/blogs/pots/scan")
    run_jobs()
    assert [text for text, _ in underlined(client, body)] == ["2020-01-01-no"]
    assert ask(client, "posts")["choices"][0]["title"] == "Glaze"


@pytest.mark.slow
def test_images_that_the_blog_serves_from_elsewhere_by_habit_are_not_underlined(make_blog, client):
    make_blog({**FILES, "_posts/2020-01-01-a.md": post("A", body=" ".join(f"![](/cdn/{n}.jpg)" for n in range(11)))})
    assert [text for text, _ in underlined(client, "![](/cdn/new.jpg) ![](/cnd/new.jpg)")] == ["/cnd/new.jpg"]


@pytest.mark.slow
def test_a_bundles_own_images_come_first_and_anothers_go_by_its_url(make_blog, client):
    own = "content/posts/ash/index.md"
    files = {
        "hugo.toml": 'baseURL = "https://pots.example/shop/"',
        own: post("Ash"),
        "content/posts/kiln/index.md": post("Kiln"),
    }
    make_blog(
        files | dict.fromkeys(["content/posts/ash/a.jpg", "content/posts/kiln/b.jpg", "static/c.jpg", "d.jpg"], b"x")
    )
    found = [each["reference"] for each in ask(client, "images", path=own)["choices"]]
    assert found == ["./a.jpg", "/shop/c.jpg", "/shop/posts/kiln/b.jpg"]


@pytest.mark.slow
def test_only_the_editor_has_the_scripts_and_a_nonce(make_blog, client):
    make_blog({**JEKYLL, KILN: post("Kiln")})
    first, second = (client.get(f"/blogs/pots/edit?path={KILN}") for _ in range(2))
    nonce = re.search('importmap" nonce="([^"]+)"', first.text)[1]
    assert f"script-src 'self' 'nonce-{nonce}';" in first.headers["Content-Security-Policy"]
    assert nonce not in second.text
    posts = client.get("/blogs/pots/posts")
    assert "writing" not in " ".join(urlsplit(url).path for url in re.findall('"(/static/[^"]+)', posts.text))
    assert "nonce" not in posts.headers["Content-Security-Policy"]


def test_every_import_is_in_the_map_and_every_package_has_its_licence():
    ours = list(TOP.glob("static/writing/*.js"))
    vendored = [TOP / "static/vendor" / file for file in PACKAGES.values()]
    imported = {
        name
        for file in ours + vendored
        for name in re.findall(r"""^import .* from ['"](.*)['"]""", file.read_text(), re.M)
    }
    assert imported == set(PACKAGES) | {f"writing/{file.stem}" for file in ours} - {"writing/start", "writing/main"}
    assert all(file.with_name("LICENSE").exists() for file in vendored)
