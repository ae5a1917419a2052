"""The Media page and its command, used as the owner does."""

import io
import json
import random
import re

import pytest
from PIL import Image

from tests.support import real_blogs
from tests.support.editor import Tab
from tests.support.images import opened, picture, saved
from tests.support.jobs import run_jobs
from tests.support.media import MEDIA, Review, images_wanted, library, site_of
from tests.support.repos import JEKYLL, git, post
from webapp.blogs.change import Change
from webapp.blogs.snapshot import Snapshot
from webapp.bulk.commit import commit_later
from webapp.bulk.plan import Plan
from webapp.bulk.preview import preview
from webapp.git.committing import blob_id
from webapp.git.sizes import sizes_at_hand
from webapp.media import listing
from webapp.media.alt import WriteAltText
from webapp.media.delete import DeleteImages
from webapp.media.move import MoveImage
from webapp.media.shrink import ShrinkImages
from webapp.media.upload import keep, upload_images
from webapp.models import Blog, db

A = "_posts/2020-01-01-a.md"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 7000000\n"
FILES = {
    **JEKYLL,
    A: post("Anagama", body="![](/i/pot.png)", extra="image: /i/pot.png\n"),
    "_layouts/post.html": '<img src="{{ site.baseurl }}/i/pot.png">',
    "i/pot.png": picture("PNG"),
    "i/twin.png": picture("PNG"),
    "i/stray.png": picture("PNG", colour="red"),
    "favicon.png": picture("PNG", colour="blue"),
}


def noise(size=(900, 60)):
    return saved(Image.frombytes("RGB", size, random.Random(1).randbytes(size[0] * size[1] * 3)), "JPEG", quality=100)


def tree(repo, at="main"):
    return git(repo.origin, "rev-parse", f"{at}^{{tree}}")


@pytest.fixture
def repo(make_blog, client):
    repo = make_blog(FILES)[1]
    library(client)
    return repo


def test_the_page_and_the_command_say_where_each_image_is_used(repo, client, cli):
    assert "All 4 Unused 2 Maybe used 1 Heavy 0 Duplicates 2 No alt text 1" in client.read(MEDIA)
    assert "stray.png" not in client.read(MEDIA, q="POT")
    assert "Anagama" in client.read(f"{MEDIA}/file", path="i/pot.png")
    listed = {each["path"]: each for each in json.loads(cli("media", "pots", "--json").stdout)}
    assert listed["i/pot.png"] == {
        "path": "i/pot.png",
        "bytes": len(FILES["i/pot.png"]),
        "used_by": ["_layouts/post.html", A],
    }
    assert [line.split()[0] for line in cli("media", "pots", "--unused").stdout.splitlines()] == [
        "i/stray.png",
        "i/twin.png",
    ]


def test_only_ticked_unused_images_are_deleted(repo, client):
    review = Review(client, "delete", all="show=")
    assert "Themes and browsers look for" in review.text
    review.commit(f"i/twin.png, {len(FILES['i/twin.png'])} B")
    assert repo.changed() == ["i/stray.png"]


@pytest.mark.slow
def test_an_image_that_came_into_use_after_the_preview_is_kept(repo, client):
    review = Review(client, "delete", all="show=unused")
    repo.push({"site.css": "a { background: url(i/stray.png) }"})
    review.commit()
    assert repo.changed() == ["i/twin.png"]
    assert "It was kept. site.css uses it." in client.read("/activity")


@pytest.mark.slow
def test_an_autosave_keeps_an_image_and_stops_its_move(repo, client):
    review = Review(client, "delete", image="i/stray.png")
    Tab(client, A).script("save", versions="a", body="![](/i/stray.png) ![](/i/pot.png)")
    review.commit()
    assert "i/stray.png" in repo.paths()
    assert "in an autosave" in library(client, show="doubtful")
    assert "in an autosave" in Review(client, "move", image="i/pot.png", to="i/jug.png").text


@pytest.mark.slow
def test_a_move_takes_every_reference_along_and_is_undone(repo, client, cli):
    before = tree(repo)
    assert "already exists" in Review(client, "move", image="i/pot.png", to="i/stray.png").text
    assert "cannot be updated" in Review(client, "move", image="favicon.png", to="i/x.png").text
    review = Review(client, "move", image="i/pot.png", to="k/jug.png")
    review.commit()
    assert repo.text(A) == FILES[A].replace("i/pot", "k/jug")
    assert repo.changed() == ["_layouts/post.html", A, "i/pot.png", "k/jug.png"]
    assert "has no image at" in Review(client, "move", image="i/pot.png", to="k/jug.png").text
    cli("undo", "pots")
    assert tree(repo) == before


@pytest.mark.slow
def test_a_move_is_refused_whole_if_a_post_came_to_use_the_image(repo, client):
    review = Review(client, "move", image="i/pot.png", to="k/jug.png")
    repo.push({"_posts/2020-01-02-b.md": post("B", body="![](/i/pot.png)")})
    review.commit()
    assert repo.subjects()[0] == "Write"
    assert "Nothing was committed" in client.read("/activity")


@pytest.mark.slow
def test_a_duplicate_gives_way_to_its_twin(repo, client):
    Review(client, "move", image="i/pot.png", to="i/twin.png").commit()
    assert repo.text(A) == FILES[A].replace("pot.png", "twin.png")
    assert "i/pot.png" not in repo.paths()


@pytest.mark.slow
def test_two_moves_in_one_commit_take_a_layout_all_the_way(repo):
    commit_later(Blog.named("pots"), [MoveImage("i/pot.png", "i/twin.png"), MoveImage("i/twin.png", "i/jug.png")])
    run_jobs()
    assert repo.text("_layouts/post.html") == FILES["_layouts/post.html"].replace("pot.png", "jug.png")


@pytest.mark.slow
def test_a_move_finds_a_post_that_spells_an_accent_in_another_way(make_blog):
    blog, repo = make_blog({**JEKYLL, A: post("A", body="![](/i/caf%C3%A9.png)"), "i/cafe\u0301.png": picture("PNG")})
    commit_later(blog, [MoveImage("i/cafe\u0301.png", "i/jug.png")])
    run_jobs()
    assert repo.text(A) == post("A", body="![](/i/jug.png)")


@pytest.mark.slow
def test_a_long_post_that_cannot_be_read_stops_the_move_of_its_image(make_blog):
    long = post("B", body="Caf\xe9. " * 50_000 + "![](/i/pot.png)").encode("latin-1")
    blog, repo = make_blog({**FILES, "_posts/2020-01-02-b.md": long})
    job = commit_later(blog, [MoveImage("i/pot.png", "i/jug.png")])
    run_jobs()
    assert "i/pot.png" in repo.paths()
    assert "2020-01-02-b.md: It could not be read" in job.message


@pytest.mark.slow
def test_upload_shrink_and_alt_text(repo, client):
    def upload(data, folder="i"):
        reply = client.submit(f"{MEDIA}/upload", {"folder": folder, "file": (io.BytesIO(data), "Pot.PNG")})
        run_jobs()
        return reply.status_code

    assert upload(b"Not an image.") == upload(picture(), "../up") == 422
    assert upload(picture("PNG", colour="green")) == 303
    assert repo.changed()[0].startswith("i/pot-")
    Review(client, "alt", of="i/pot.png", alt="A pot").commit()
    assert repo.text(A) == FILES[A].replace("![]", "![A pot]")
    repo.push({"i/big.jpg": noise()})
    client.submit("/blogs/pots/scan")
    run_jobs()
    review = Review(client, "shrink", image=["i/big.jpg", "i/gone.png"], width=800)
    assert "(900 by 60) to" in review.text
    review.commit()
    assert repo.changed() == ["i/big.jpg"]
    assert opened(repo.read("i/big.jpg")).size == (800, 53)


@pytest.mark.slow
def test_uploads_are_previewed_and_an_svg_is_kept_as_it_is(repo, client):
    drawing = b'<?xml version="1.0"?>\r\n<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>'
    files = [(io.BytesIO(drawing), "Wheel.SVG"), (io.BytesIO(noise()), "Mud.jpg")]
    review = Review(client, "upload", folder="i", file=files)
    [mud] = re.findall(r'aria-label="(i/mud.jpg: [^"]+ by 60\))"', review.reply.text)
    shown, photo = map(client.get, re.findall(r'<img src="([^"]+/pictures/[^"]+)"', review.reply.text))
    assert (shown.data, photo.mimetype) == (drawing, "image/jpeg")
    assert "sandbox" in shown.headers["Content-Security-Policy"]
    assert "attachment" in shown.headers["Content-Disposition"]
    review.commit(mud)
    assert (repo.changed(), repo.read("i/wheel.svg")) == (["i/wheel.svg"], drawing)
    library(client)
    assert "![](/i/wheel.svg)" in client.read(f"{MEDIA}/file", path="i/wheel.svg")
    assert "is there already" in Review(client, "upload", folder="i", file=(io.BytesIO(drawing), "wheel.svg")).text
    for ticket in ("x", f"{'1' * 40}/a.html", f"{'1' * 40}/../a.png"):
        assert client.submit(f"{MEDIA}/upload", {"folder": "i", "ticket": ticket}).status_code == 422


@pytest.mark.slow
def test_only_the_pages_images_are_fetched_and_measuring_keeps_none(served, client, monkeypatch):
    monkeypatch.setattr("webapp.git.sizes.AT_A_TIME", 5)
    photos = {f"i/{number:02}.jpg": picture(size=(8 + number, 8)) for number in range(60)}
    served({**JEKYLL, A: post("A"), **photos, "a.psd.png": POINTER})

    def at_hand():
        return len(sizes_at_hand(Blog.named("pots").mirror, list(map(blob_id, photos.values()))))

    library(client)
    run_jobs()
    assert at_hand() == 48
    assert "The size of 13 images is not known yet" in client.read(MEDIA, show="heavy")
    client.submit(f"{MEDIA}/measure")
    run_jobs()
    assert "7.0 MB" in client.read(MEDIA, show="heavy")
    assert at_hand() == 48


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_each_step_commits_just_what_was_previewed_and_is_undone(name, make_blog, client, cli):
    """The real blogs come without images, so some are made for what their posts refer to."""
    chance = random.Random(name)
    files = dict(real_blogs.files(name))
    files[chance.choice(sorted(real_blogs.answers(name)))] += b"\n\n![](/zqy/added.png)\n"
    wanted = sorted(images_wanted(files))
    top = site_of(files).static_folders[0]
    stray = f"{top}/zqx/{chance.randrange(10**6)}.jpg".lstrip("/")
    blog, repo = make_blog({**files, **{path: path.encode() for path in wanted}, stray: noise()})
    library(client)
    found = listing.Listing(blog).files()
    assert not [file.path for file in found if file.is_unused and file.path != stray]
    used = [file for file in found if file.used_by]
    assert len(used) >= 0.9 * len(wanted)
    doubt = listing.files_at(blog, [stray])[stray].doubt
    steps = [
        *(
            MoveImage(file.path, f"{file.path.rpartition('/')[0]}/moved/zqm.{file.path.rpartition('.')[2]}")
            for file in chance.sample(used, 1)
        ),
        WriteAltText({file.path: "A [pot]" for file in found if file.lacks_alt}),
        ShrinkImages([stray], 800),
        DeleteImages([stray], doubt),
        upload_images(blog, top, keep(blog, [("zqn.png", picture("PNG"))])),
    ]
    start = tree(repo)
    for step in steps:
        before = Snapshot(blog.mirror, blog.indexed_commit)
        change = Change(blog, before)
        preview(Plan(blog, [step]), whole=True).fill_in(change)
        assert not change.outcomes.failures
        job = commit_later(blog, [step], seen=blog.indexed_commit)
        run_jobs()
        assert job.state == "done", job.message
        expected = {
            path: blob_id(new) if isinstance(new, bytes) else new and new.blob for path, new in change.written.items()
        }
        assert {
            path: new for path, (_, new) in blog.mirror.changes(before.commit, blog.indexed_commit).items()
        } == expected
        assert expected
        cli("undo", "pots")
        assert tree(repo) == start
        db.session.expire_all()
