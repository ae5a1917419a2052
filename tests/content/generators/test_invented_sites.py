"""Each generator's invented site is read as that generator would read it."""

from datetime import UTC, datetime

import pytest

from tests.content.invented_sites import SITES, site_files
from tests.content.sites import post, scan, urls
from webapp.content.front_matter import FrontMatter
from webapp.content.site import GENERATORS


def test_every_generator_has_an_invented_site():
    assert SITES.keys() == GENERATORS.keys()


@pytest.mark.parametrize("folder", ["", "apps/web/"])
@pytest.mark.parametrize("name", SITES)
def test_a_site_is_read_with_no_settings(name, folder):
    files, path = site_files(name, folder)
    site, posts = scan(files)
    assert (site.generator, list(posts)) == (name, [path])
    read = posts[path]
    assert (read.title, read.tags, read.draft, read.problem) == ("Firing the Kiln", ["clay", "wood fire"], False, None)
    assert read.date == datetime(2031, 5, 4, tzinfo=UTC)
    assert read.url == (SITES[name][2] and "https://pots.dev" + SITES[name][2])
    assert bool(site.questions) == (name == "plain")


@pytest.mark.parametrize("name", SITES)
def test_files_saved_on_windows_read_the_same(name):
    files, _ = site_files(name)
    saved = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in files.items()}
    assert scan(saved)[0] == scan(files)[0]
    assert urls(saved) == urls(files)


@pytest.mark.parametrize("name", SITES)
def test_a_rename_changes_only_the_tag(name):
    files, path = site_files(name)
    site, _ = scan(files)
    data = files[path].encode()
    assert site.retag(path, data, "tags", rename={"clay": "slip"}) == data.replace(b"clay", b"slip")
    assert site.retag(path, data, "tags", rename={"absent": "slip"}, add=["clay"]) is data


@pytest.mark.parametrize("name", SITES)
def test_a_post_becomes_a_draft_and_back_in_its_generators_way(name):
    files, path = site_files(name)
    site, _ = scan(files)
    draft = site.set_draft(FrontMatter.parse(files[path], site.dialect), True)
    assert site.read(path, draft.text.encode()).draft
    assert not site.read(path, site.set_draft(draft, False).text.encode()).draft


@pytest.mark.parametrize("name", SITES)
def test_ordinary_posts_and_images_leave_the_site_as_it_is(name):
    files, path = site_files(name)
    site, _ = scan(files)
    folder = site.post_folders[0]
    added = [f"{folder}/2032-01-01-glaze.md", f"{folder}/2032/2032-01-01-ash.md", f"{folder}/slip/pot.png"]
    added += [f"{folder}/2032-01-01-slip/index.md"] if site.rules.bundles else []
    assert scan(files | dict.fromkeys(added, files[path]))[0] == site
    assert [each for each in [path, *added] if site.depends_on(each)] == []


@pytest.mark.parametrize("name", SITES)
def test_a_site_depends_on_each_file_whose_loss_would_change_it(name):
    files, path = site_files(name)
    site, _ = scan(files)
    for lost in files.keys() - {path}:
        assert site.depends_on(lost) or scan({each: files[each] for each in files if each != lost})[0] == site


@pytest.mark.parametrize("name", SITES)
def test_the_owners_overrides_win(name):
    files, _ = site_files(name)
    files["elsewhere/2031-05-04-ash.md"] = post("title: Ash Glaze", "date: 2031-05-04", "code: A7")
    found = urls(files, post_folders=["elsewhere/"], site_url="mud.dev/x/", permalink="/:year/:i_month/:code/")
    assert {path: url.lower() for path, url in found.items()} == {
        "elsewhere/2031-05-04-ash.md": "https://mud.dev/x/2031/5/a7/"
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", SITES)
def test_a_site_depends_on_each_page_whose_edit_would_change_it(name):
    files, path = site_files(name)
    beside = scan(files)[0].post_folders[0].rpartition("/")[0]
    pages = [f"{beside}/{page}.md".lstrip("/") for page in ("about", "about/index", "docs/clay", "shelf/urn")]
    files |= dict.fromkeys(pages, "---\ntitle: A page\n---\n")
    site, _ = scan(files)
    for page in pages:
        assert site.depends_on(page, in_place=True) or scan(files | {page: files[path]})[0] == site


def test_an_edit_of_a_page_leaves_the_site_as_it_is():
    site, _ = scan(site_files("hugo")[0])
    assert not site.depends_on("content/about.md", in_place=True)
    assert site.depends_on("content/_index.md", in_place=True)
