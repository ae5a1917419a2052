"""URLs that are learnt or doubted, across syncs, edits, moves and changed settings."""

import json

import pytest

from tests.support import real_blogs
from tests.support.blogs import prose, sync
from tests.support.repos import post
from webapp.blogs import urls
from webapp.blogs.url_moves import foresee
from webapp.messaging import transaction
from webapp.models import Post, db

SITE = "https://pots.example"
ASTRO = {
    "astro.config.mjs": f"export default defineConfig({{ site: '{SITE}' }})",
    "src/pages/[year]/[month]/[day]/[slug].astro": "---\nconst posts = await getCollection('blog')\n---\n",
}


def dated(name, body="", extra=""):
    return post(f"On {name}", body=f"{body} {prose(name)}", extra=f"date: 2021-05-04\n{extra}")


PLAIN = {f"posts/{name}.md": dated(name) for name in ("kiln", "glaze", "clay")}


def stated():
    db.session.rollback()
    return {each.path: each.url_path for each in db.session.query(Post)}


def show(blog, urls_by_name):
    changed = urls.learn(blog, {Post.named(blog, name).id: SITE + url for name, url in urls_by_name.items()})
    transaction.commit(blog)
    return changed


def test_a_learnt_pattern_serves_every_reader_and_later_posts(client, make_blog):
    blog, repo = make_blog(PLAIN, site_url=SITE)
    assert show(blog, {"kiln": "/2021/kiln/", "glaze": "/2021/glaze/"}) == 3
    assert show(blog, {"kiln": "/2021/kiln/", "glaze": "/2021/glaze/"}) == 0
    repo.push({"posts/urn.md": dated("urn"), "posts/clay.md": dated("clay", "More.")})
    sync(client)
    assert stated()["posts/clay.md"] == "/2021/clay/"
    urn = Post.named(blog, "urn")
    assert (urn.url, urn.url_source) == (f"{SITE}/2021/urn/", "site")
    assert not foresee(urn, dated("urn", "More."))
    [moved] = foresee(urn, dated("urn").replace("2021", "2022")).moves
    assert moved.new == "/2022/urn/"


@pytest.mark.slow
def test_a_kept_url_follows_its_post_and_is_not_inherited(client, make_blog):
    blog, repo = make_blog(PLAIN, site_url=SITE)
    show(blog, {"kiln": "/p/71/", "glaze": "/p/93/"})
    repo.push({"posts/kiln.md": None, "posts/old/kiln.md": dated("kiln"), "posts/glaze.md": None})
    sync(client)
    repo.push({"posts/glaze.md": dated("something else")})
    sync(client)
    assert stated() == {"posts/old/kiln.md": "/p/71/", "posts/glaze.md": None, "posts/clay.md": None}


@pytest.mark.parametrize("linked", [["kiln"], ["kiln", "glaze", "clay"]])
def test_a_route_that_drops_the_date_from_a_name_is_never_stated_with_it(make_blog, linked):
    files = {f"src/content/blog/2021-05-04-{name}.md": dated(name) for name in ("kiln", "glaze", "clay")}
    links = " ".join(f"[a](/2021/05/04/{name}/)" for name in linked)
    make_blog({**ASTRO, **files, "src/content/blog/2021-05-04-urn.md": dated("urn", links)})
    found = stated()["src/content/blog/2021-05-04-kiln.md"]
    assert found == "/2021/05/04/kiln/" or (found is None and len(linked) == 1)


def test_links_in_a_later_post_teach_the_pattern(client, make_blog):
    _, repo = make_blog(PLAIN, site_url=SITE)
    assert "What is the permalink pattern" in client.read("/")
    repo.push({"posts/urn.md": dated("urn", f"[a](/blog/kiln) [b]({SITE}/blog/glaze)")})
    sync(client)
    assert stated()["posts/clay.md"] == "/blog/clay"
    assert "What is the permalink pattern" not in client.read("/")


def test_a_pattern_that_gives_many_posts_one_url_is_doubted_until_it_no_longer_does(client, make_blog):
    _, repo = make_blog(PLAIN, site_url=SITE, permalink="/:year/:month/:day/")
    assert set(stated().values()) == {None}
    for page in ("/", "/blogs/pots/settings", "/blogs/pots/post?path=posts/kiln.md"):
        assert f"gives {SITE}/2021/05/04/ to several posts" in client.read(page)
    repo.push({f"posts/{name}.md": dated(name).replace("-04", day) for name, day in [("kiln", "-05"), ("clay", "-06")]})
    sync(client)
    assert stated()["posts/glaze.md"] == "/2021/05/04/"


@pytest.mark.slow
def test_the_site_beats_a_typed_pattern_and_the_pages_say_so(client, cli, make_blog):
    blog, _ = make_blog(PLAIN, site_url=SITE, permalink="/typed/:slug/")
    assert "3 posts by the pattern that you typed" in client.read("/blogs/pots/settings")
    show(blog, {"kiln": "/blog/kiln/", "glaze": "/blog/glaze/"})
    settings = client.read("/blogs/pots/settings")
    assert "so the site's URLs are used" in settings
    assert "follow /blog/:slug/" in settings
    page = client.read("/blogs/pots/post?path=posts/clay.md")
    assert f"{SITE}/blog/clay/" in page and "URL Known from the site" in page
    assert {each["url_source"] for each in json.loads(cli("posts", "pots", "--json").stdout)} == {"site"}


@pytest.mark.slow
def test_translations_on_hosts_of_their_own_may_share_a_path(make_blog):
    hosts = "[languages.en]\nbaseURL = 'https://pots.example/'\n[languages.fr]\nbaseURL = 'https://poterie.example/'\n"
    make_blog({"hugo.toml": hosts, "content/posts/kiln.md": dated("kiln"), "content/posts/kiln.fr.md": dated("four")})
    assert set(stated().values()) == {"/posts/kiln/"}


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_real_blogs_keep_their_urls_and_need_no_typed_pattern(make_blog, name):
    expected = {path: each["url"] for path, each in real_blogs.answers(name).items() if each.get("url")}
    host = "/".join(next(iter(expected.values())).split("/")[:3])
    make_blog(real_blogs.files(name), **({"site_url": host} if name in ("hugo", "nextjs") else {}))
    found = {each.path: each.url for each in db.session.query(Post)}
    assert {path: found[path] for path in expected} == expected


@pytest.mark.slow
def test_dated_index_files_in_eleventy_do_not_all_get_one_url(make_blog):
    files = {f"posts/{name}/2021-05-04-index.md": dated(name) for name in ("kiln", "glaze", "clay")}
    make_blog({".eleventy.js": "", "posts/posts.json": '{"permalink": "blog/{{ page.fileSlug }}/"}', **files})
    assert set(stated().values()) == {"/blog/kiln/", "/blog/glaze/", "/blog/clay/"}


def test_names_that_start_with_month_and_day_do_not_teach_a_pattern_of_titles(make_blog):
    titles = {"kiln": "Kiln", "glaze": "Glaze", "clay": "Digging my own clay"}
    links = " ".join(f"[a](/2021/5/4/{name}/)" for name in titles)
    files = {f"posts/2021/05-04-{name}.md": post(title, body=links) for name, title in titles.items()}
    make_blog(files, site_url=SITE)
    assert stated()["posts/2021/05-04-clay.md"] == "/2021/5/4/clay/"


def test_only_an_edit_that_may_bear_on_urls_has_them_reviewed(client, make_blog, monkeypatch):
    _, repo = make_blog(PLAIN, site_url=SITE, permalink="/:slug/")
    reviewed = set()
    monkeypatch.setattr(urls, "review", lambda blog, changed, has_removed: reviewed.update(changed))
    repo.push(
        {
            "posts/kiln.md": dated("kiln", extra="author: Ash\n"),
            "posts/glaze.md": dated("glaze", extra="slug: kiln\n"),
            "posts/clay.md": dated("clay", "[Kiln](/2021/kiln/)"),
        }
    )
    sync(client)
    assert reviewed == {"posts/glaze.md", "posts/clay.md"}
