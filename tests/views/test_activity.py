"""Every commit's files and diff, on its page in Activity."""

import html
import re
import shutil

from tests.support.commits import committed
from tests.support.images import picture
from tests.support.processes import eventually
from tests.support.repos import JEKYLL, post
from tests.support.tags import renamed, retry
from webapp.models import Blog

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "tea"), B: post("B", "tea"), C: post("a: b", "tea")}


def test_a_job_shows_its_failures_and_the_diff_of_every_attempt(client, make_blog):
    _, repo = make_blog(POSTS)
    job = renamed(client, "tea", "chai")
    assert f"1 post failed Failed {C}" in client.read(f"/activity/{job.id}")
    repo.push({C: post("C", "tea")})
    retry(client, job)
    assert client.read(f"/activity/{job.id}").count("-tags: [tea] +tags: [chai]") == 3


def test_deletions_moves_and_images_are_shown(client, make_blog):
    make_blog({**POSTS, "film.mp4": b"film"})
    job = committed({A: None, "film.mp4": None, "new/film.mp4": b"film", "pot.png": picture("PNG")})
    shown = client.read(f"/activity/{job.id}")
    assert f"Deleted {A} @@ -1,6 +0,0 @@ ---- -title: A" in shown
    assert "Moved film.mp4 to new/film.mp4 Added pot.png" in shown
    [source] = re.findall(r'<img class="added" src="([^"]+)"', client.get(f"/activity/{job.id}").text)
    assert client.get(html.unescape(source)).mimetype == "image/webp"


def test_the_page_does_not_wait_for_files_that_must_be_fetched(client, served):
    served(POSTS)
    job = renamed(client, "tea", "chai")
    shutil.rmtree(Blog.named("pots").mirror_folder)
    assert f"Fetching the files from the repository… Changed {A}" in client.read(f"/activity/{job.id}")
    eventually(lambda: "-tags: [tea] +tags: [chai]" in client.read(f"/activity/{job.id}"))
