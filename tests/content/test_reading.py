from datetime import datetime

import pytest

from tests.content.invented_sites import KILN
from tests.content.sites import post, scan
from webapp.content.site import MAX_POST_BYTES
from webapp.errors import PermanentError

HUGO = {"hugo.toml": 'baseURL = "https://pots.dev"'}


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


def test_the_suffix_of_a_sites_only_language_is_no_part_of_the_url():
    reading = read(KILN, "content/posts/kiln/index.en.md", HUGO)
    assert (reading.url, reading.locale) == ("https://pots.dev/posts/kiln/", "")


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


def test_front_matter_that_opens_twice_is_named():
    assert "twice" in read("---\n" + KILN).problem
    assert read("---\n---\nText.\n\n---\n").problem is None


@pytest.mark.parametrize("path", ["posts/2031/05-04-kiln.md", "posts/2031/05/04/kiln.md"])
def test_plain_markdown_takes_a_date_from_folders(path):
    assert scan({path: "# Kiln\n"})[1][path].date.date().isoformat() == "2031-05-04"
