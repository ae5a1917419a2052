import html
import io
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.heroes.samples import ASH, FLAT, HUGO, KILN, SPANISH
from tests.standins.photos import KEY
from tests.standins.server import Reply
from tests.support.images import opened, picture
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.content.lfs import POINTER
from webapp.models import Post

FORM = f"/blogs/pots/hero?path={KILN}"
SCRIPTED = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>document.title="ran"</script></svg>'


def image(client, reference, size="", **options):
    return client.get(f"/blogs/pots/image{size}", query_string={"post": ASH, "ref": reference}, **options)


def offered(reply):
    return [html.unescape(value) for value in re.findall(r'name="photo" value="([^"]+)"', reply.text)]


@pytest.mark.slow
def test_an_upload_in_chromium_shows_on_the_post_and_in_the_list(make_blog, request):
    _, repo = make_blog(HUGO)
    page = request.getfixturevalue("page")
    page.goto(f"/blogs/pots/post?path={KILN}")
    page.get_by_label("More").click()
    page.get_by_role("link", name="Add a hero image").click()
    file = {"name": "Pot One.JPG", "mimeType": "image/jpeg", "buffer": picture(size=(2000, 1000))}
    page.get_by_label("Choose, drop or paste").set_input_files(file)
    expect(page.locator(".drop img")).to_be_visible()
    page.get_by_label("Alt text", exact=False).first.fill("A pot")
    page.get_by_label("Also for 1 translation").check()
    page.get_by_role("button", name="Set the hero").click()

    expect(page.get_by_alt_text("The hero image")).to_have_js_property("naturalWidth", 1600)
    assert repo.changed() == [SPANISH, KILN, "content/posts/kiln/pot-one.jpg"]
    page.goto("/blogs/pots/posts?q=horno")
    expect(page.locator("img.thumb")).to_have_js_property("naturalWidth", 160)
    page.goto("/blogs/pots/posts?show=no-hero")
    expect(page.locator(".row.post .title")).to_have_text(["Flat"])


def test_a_photo_from_openverse_is_committed_with_its_credit(make_blog, client, photos):
    _, repo = make_blog(HUGO)
    search = f"{FORM}&from=Openverse&q=wood+kiln"
    assert len(offered(client.get(f"{search}&page=2"))) == 3
    found = offered(client.get(search))
    assert offered(client.get(search)) == found and len(photos.calls) == 2
    assert photos.calls[0].arg("license_type") == "commercial,modification"

    assert client.submit(search, {"photo": found[2], "alt": "A kiln"}).status_code == 303
    run_jobs()
    assert "image: kiln-2.jpg" in repo.text(KILN)
    assert "Photo by potter42 (https://photos.test/page/2), CC BY-SA 4.0 (https://creativecommons" in repo.text(KILN)

    client.submit(FORM, {"url": f"{photos.public}/moved?to=/photo/5.jpg"})
    run_jobs()
    assert "image: 5.jpg" in repo.text(KILN) and "potter42" not in repo.text(KILN) and "A kiln" not in repo.text(KILN)


def test_pexels_is_searched_once_its_key_is_accepted_and_the_key_is_never_shown(make_blog, client, photos):
    make_blog(HUGO)
    search = f"{FORM}&from=Pexels&q=bowl"
    assert "Pexels needs a key" in client.read(search)
    assert "refused the API key" in client.submit("/settings/pexels", {"key": "wrong"}).text
    assert client.submit("/settings/pexels", {"key": f" {KEY}\n"}).status_code == 303
    assert "glazer" in client.read(search) and "Photos provided by Pexels" in client.read(search)
    assert KEY not in client.get("/settings").text + client.get(search).text
    assert client.submit("/settings/pexels/test").status_code == 303
    client.submit("/settings/pexels/forget")
    assert "Pexels needs a key" in client.read(search)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("429", "slow down"),
        ("500", "having trouble"),
        (Reply(200, "<html>"), "understood"),
        (Reply(200, {}), "understood"),
    ],
)
def test_a_failed_search_says_why(make_blog, client, photos, fault, said):
    make_blog(HUGO)
    photos.fail(fault)
    assert said in client.read(f"{FORM}&from=Openverse&q=kiln")
    assert "No photos match" in client.read(f"{FORM}&from=Openverse&q=nothing")


def test_a_bad_choice_is_explained_and_what_was_typed_stays(make_blog, client, photos):
    _, repo = make_blog(HUGO)
    private = f"{photos.url}/photo/1.jpg"
    for form, said in [
        ({}, "Choose an image"),
        ({"image": (io.BytesIO(b"words"), "pot.png")}, "not a JPEG"),
        ({"image": (io.BytesIO(picture()), "pot.jpg"), "credit": "Me", "credit_url": "me"}, "full URL"),
        ({"url": f"{photos.public}/page"}, "not a JPEG"),
        ({"url": f"{photos.public}/gone"}, "HTTP 404"),
        ({"url": private}, "private address"),
        ({"url": f"{photos.public}/moved?to={private}"}, "private address"),
        ({"photo": "[]"}, "pick a photo"),
    ]:
        reply = client.submit(FORM, {"alt": "Typed with care", **form})
        assert reply.status_code == 422 and said in reply.text and "Typed with care" in reply.text
    run_jobs()
    assert repo.subjects() == ["Write"]
    assert "GET /photo/1.jpg" not in map(str, photos.calls)


def test_the_owner_chooses_the_key_and_folder(make_blog, client):
    blog, repo = make_blog(HUGO | {KILN: post("Kiln", extra="art: /old.png\n")})
    assert client.submit("/blogs/pots/hero-style", {"folder": "../up"}).status_code == 422
    client.submit("/blogs/pots/hero-style", {"key": "art", "folder": "/static/art/"})
    client.submit(f"/blogs/pots/hero?path={FLAT}", {"image": (io.BytesIO(picture()), "IMG_1.jpg")})
    run_jobs()
    assert repo.changed() == [FLAT, "static/art/flat.jpg"]
    assert [Post.at(blog, path).hero for path in (FLAT, KILN)] == ["/art/flat.jpg", "/old.png"]


def test_the_owners_style_survives_the_blogs_other_settings(make_blog, client):
    blog, repo = make_blog(HUGO)
    client.submit("/blogs/pots/hero-style", {"key": "art"})
    assert 'value="art"' in client.get("/blogs/pots/settings").text
    assert client.submit("/blogs/pots/settings", {"repository": str(repo.origin)}).status_code == 303
    run_jobs()
    assert blog.site.hero_key == "art"


def test_a_posts_page_shows_the_repositorys_images_even_with_no_mirror(make_blog, client):
    blog, _ = make_blog(HUGO)
    page = html.unescape(client.get(f"/blogs/pots/post?path={ASH}").text)
    assert f'href="/blogs/pots/post?path={KILN}"' in page and 'href="https://pots.example/posts/"' in page
    source = re.search(r'<img src="([^"]+)" alt="Ash"', page)[1]
    reply = client.get(source)
    assert (reply.mimetype, reply.data) == ("image/png", HUGO["content/posts/ash/ash.png"])
    assert client.get(source, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
    shutil.rmtree(blog.mirror_folder.parent)
    assert opened(image(client, "ash.png", "/160").data).size == (160, 80)


def test_only_images_are_served_and_only_to_the_owner(make_blog, client, app):
    make_blog(HUGO | {"static/page.html": "<p>", "static/page.png": "<p>", "static/big.png": POINTER + b"v1\n"})
    for name in ("page.html", "index.md", "../../../../x.png", "//else.example/x.png"):
        assert f"has no image at {name}" in image(client, name).text
    disguised = image(client, "/page.png")
    assert (disguised.mimetype, disguised.headers["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert image(client, "/big.png").location == "https://pots.example/big.png"
    assert image(app.test_client(), "ash.png").location.startswith("/login")


@pytest.mark.slow
def test_a_missing_image_shows_as_a_quiet_placeholder(make_blog, request):
    make_blog(HUGO | {ASH: post("Ash", extra="image: gone<&>.png\n")})
    page, errors = request.getfixturevalue("page"), []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.goto("/blogs/pots/posts")
    expect(page.locator("img.thumb")).to_have_js_property("naturalWidth", 320)
    assert errors == []


@pytest.mark.slow
def test_an_svg_shows_as_an_image_and_opens_only_as_a_download(make_blog, request):
    make_blog(HUGO | {ASH: post("Ash", body="![Drawing](a.svg)"), "content/posts/ash/a.svg": SCRIPTED})
    page = request.getfixturevalue("page")
    page.goto(f"/blogs/pots/post?path={ASH}")
    drawing = page.get_by_alt_text("Drawing")
    expect(drawing).to_have_js_property("naturalWidth", 9)
    headers = page.request.get(drawing.get_attribute("src")).headers
    assert headers["content-disposition"].startswith("attachment")
    assert headers["content-security-policy"].startswith("sandbox;")
    assert page.title().startswith("Ash")


@pytest.mark.slow
def test_the_alt_text_of_a_photo_that_failed_does_not_stick_to_the_next(make_blog, client, photos, request):
    make_blog(HUGO)
    results = client.get(f"{FORM}&from=Openverse&q=kiln").text
    page = request.getfixturevalue("page")
    page.route(re.compile(r"/hero\?"), lambda route: route.fulfill(body=results, content_type="text/html"))
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
    page.goto(FORM)
    choices, alt = page.locator("[name=photo]"), page.locator("[name=alt]")
    first, second = (choices.nth(place).get_attribute("data-description") for place in (0, 1))
    alt.fill(first)  # As a form that comes back has it.
    choices.nth(1).check(force=True)
    expect(alt).to_have_value(second)
    alt.fill("My own words")
    choices.nth(0).check(force=True)
    expect(alt).to_have_value("My own words")
