"""The date and the file name that a post gets as it is published."""

import random
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.editor import Tab
from tests.support.images import picture
from tests.support.jobs import run_jobs
from webapp.editing.new import start_post
from webapp.installation import times
from webapp.messaging import transaction
from webapp.publishing import actions
from webapp.publishing.planning import plan

slow = pytest.mark.slow
AT = datetime(2041, 3, 9, 21, 30, 15, tzinfo=UTC)
HUGO = {"hugo.toml": 'baseURL = "http://127.0.0.1:9/"\n'}
STYLES = {
    "2020-01-02": "2041-03-09",
    '"2020-01-02"': '"2041-03-09"',
    "2020-01-02T03:04:05Z": "2041-03-09T21:30:15Z",
    "2020-01-02T03:04:05+09:00": "2041-03-10T06:30:15+09:00",
    "2020-01-02 03:04": "2041-03-09 21:30",
    "2020-01-02 03:04:05 -0800": "2041-03-09 13:30:15 -0800",
    "'Jan 02 2020'": "'Mar 09 2041'",
}


def draft(date="", extra="", flag="draft: true"):
    return f"---\ntitle: Glaze\n{f'date: {date}' + chr(10) if date else ''}{extra}{flag}\n---\nWords.\n"


def styled(folder, flag="draft: true"):
    return {f"{folder}/2020-01-02-s{n}.md": draft(style, flag=flag) for n, style in enumerate(STYLES)}


def test_the_date_keeps_its_style_and_the_name_follows_it(make_blog):
    files = styled("content/posts")
    others = {
        "content/posts/2020/01/2020-01-02-jug/index.md": draft("2020-01-02"),
        "content/posts/1984/index.md": draft("2020-01-02"),
        "content/posts/later.md": draft("2050-01-01", "publishDate: 2051-01-01T00:00:00Z\n"),
        "content/about.md": draft("2020-01-02"),
    }
    blog, _ = make_blog(HUGO | files | others)
    for (path, text), (old, new) in zip(files.items(), STYLES.items(), strict=True):
        planned = plan(blog, path, at=AT)
        assert planned.text == text.replace(old, new).replace("draft: true", "draft: false")
        assert planned.path == path.replace("2020-01-02", f"{planned.date:%Y-%m-%d}")
    bundle, named_for_a_year, later, page = (plan(blog, path, at=AT) for path in others)
    assert bundle.path == "content/posts/2041/03/2041-03-09-jug/index.md"
    assert named_for_a_year.path == "content/posts/1984/index.md"
    assert "date: 2041-03-09\npublishDate: 2041-03-09T21:30:15Z" in later.text
    assert "date: 2020-01-02" in page.text

    path = next(iter(files))
    assert plan(blog, path, date="2024-05-06").path == "content/posts/2024-05-06-s0.md"
    assert "after it is published" in plan(blog, path, date="2099-01-01").problem
    assert "is not a date" in plan(blog, path, date="Someday").problem


@slow
@pytest.mark.parametrize("site_zone", ["", "America/Los_Angeles", "Pacific/Kiritimati"])
@pytest.mark.parametrize("generator", ["hugo", "jekyll"])
def test_the_generator_never_takes_the_new_date_for_the_future(make_blog, generator, site_zone):
    if generator == "hugo":
        config, files = {"hugo.toml": f'timeZone = "{site_zone}"\n'}, styled("content/posts")
    else:
        config = {"_config.yml": f"timezone: {site_zone}\n"}
        files = styled("_posts", "published: false") | {"_drafts/bare.md": draft(flag="layout: post")}
        files["_posts/2020-01-02-timed.md"] = draft("2020-01-02 03:04:05", flag="published: false")
    blog, _ = make_blog(config | files)
    chance = random.Random(14)
    for owners_zone in ("UTC", "Pacific/Auckland", "Pacific/Honolulu"):
        times.choose_zone(owners_zone)
        for path in files:
            at = AT + timedelta(minutes=chance.randrange(525_600))
            planned = plan(blog, path, at=at)
            assert planned.problem is None
            has_time = ":" in planned.text.partition("date:")[2].partition("\n")[0]
            assert timedelta(0) <= at - planned.date < timedelta(minutes=1 if has_time else 2 * 24 * 60), planned.text


@slow
def test_a_date_or_a_name_that_the_author_chose_is_kept(client, make_blog):
    blog, _ = make_blog(HUGO | {"content/posts/2020-01-02-a.md": draft("2020-01-02", flag="draft: false")})
    dated, named = start_post(blog, "Dated").path, start_post(blog, "Named", "content/posts/2019-09-09-named.md").path
    transaction.commit()
    Tab(client, dated).press("save", date="2021-02-03")
    assert plan(blog, dated, at=AT).path == "content/posts/2021-02-03-dated.md"
    assert plan(blog, named, at=AT).path == named


@slow
def test_a_translation_keeps_the_name_and_the_date_of_its_original(make_blog):
    config = {"hugo.toml": "[languages.en]\nweight = 1\n[languages.fr]\nweight = 2\n"}
    french = "content/posts/2020-01-02-a.fr.md"
    original = {"content/posts/2020-01-02-a.md": draft("2020-01-02", flag="draft: false")}
    blog, _ = make_blog(config | original | {french: draft("2020-01-02")})
    planned = plan(blog, french, at=AT)
    assert (planned.path, planned.text) == (french, draft("2020-01-02", flag="draft: false"))


@slow
def test_a_bundle_moves_whole_in_one_commit(make_blog):
    folder = "content/posts/2020-01-02-jug"
    files = {
        "hugo.toml": "title = 'Pots'\n",
        f"{folder}/index.md": draft("2020-01-02"),
        f"{folder}/a.png": picture("PNG"),
    }
    blog, repo = make_blog(files)
    actions.ask(blog, f"{folder}/index.md", date="2024-05-06")
    run_jobs()
    assert repo.paths() == ["content/posts/2024-05-06-jug/a.png", "content/posts/2024-05-06-jug/index.md", "hugo.toml"]
    assert repo.subjects() == ["Publish “Glaze”", "Write"]
