"""Verifying a blog, as its owner sees it."""

import json
import threading
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from tests.standins.server import Reply, let_pass_for_public
from tests.standins.site import StaticSite, links, page
from tests.support.blogs import prose
from tests.support.jobs import open_jobs, run_jobs
from tests.support.processes import eventually
from webapp.blogs import manage, sample
from webapp.blogs.sync import sync_later
from webapp.messaging import transaction
from webapp.models import Job, Post, SiteVisit, db
from webapp.published.client import OutOfTime
from webapp.published.survey import Survey
from webapp.published.trust import is_vouched_for
from webapp.published.verify import verify_when_due

slow = pytest.mark.slow
NAMES = ["anagama", "bisque", "celadon", "dunting"]


def text(name, day=1, more=""):
    return f"---\ntitle: On {name}\ndate: 2021-05-{day:02}\n{more}---\n{prose(name, 12)}\n"


def publish(site, paths, listed=True):
    site.files = {path: page(f"On {name}", f"<p>{prose(name, 12)}</p>") for name, path in paths.items()}
    site.files["/"] = page("Home")
    if listed:
        site.files["/sitemap.xml"] = site.sitemap(paths.values())


def at_slugs(*names):
    return {name: f"/posts/{name}/" for name in names}


@pytest.fixture
def hugo(make_blog, site):
    """A blog whose posts are all published where Hugo puts them."""
    publish(site, at_slugs(*NAMES))
    return make_blog({"hugo.toml": "", **{f"content/posts/{n}.md": text(n) for n in NAMES}}, site_url=site.url)


@pytest.fixture
def tick(home, monkeypatch):
    """Let the clock look for what is due, and run it. Says whether anything was."""
    monkeypatch.delenv("BLOG_MANAGER_AUTO_VERIFY")

    def run(later=timedelta(0)):
        for visit in db.session.scalars(select(SiteVisit)):
            visit.due_at, visit.changed_at = visit.due_at - later, visit.changed_at - later
        verify_when_due()
        was_due = bool(open_jobs())
        run_jobs()
        return was_due

    return run


def field(name):
    transaction.commit()
    return {post.title.removeprefix("On "): getattr(post, name) for post in db.session.scalars(select(Post))}


def push(blog, repo, files):
    repo.push(files)
    sync_later(blog)
    run_jobs()


def test_each_post_is_live_not_live_or_not_looked_at(hugo, site, cli, client):
    blog, repo = hugo
    push(blog, repo, {"content/posts/bisque.md": text("bisque", more="draft: true\n")})
    publish(site, at_slugs("anagama", "bisque", "celadon"))
    said = cli("verify", "pots").stdout
    assert "3 posts live, 1 not live." in said
    assert f"content/posts/bisque.md is a draft, and is live at {site.url}/posts/bisque/" in said

    push(blog, repo, {"content/posts/engobe.md": text("engobe")})
    listed = {post["title"][3:]: post["live"] for post in json.loads(cli("posts", "pots", "--json").stdout)}
    assert listed == {"anagama": True, "bisque": True, "celadon": True, "dunting": False, "engobe": None}
    not_live = client.read("/blogs/pots/posts", show="not-live").partition("1 post found")[2]
    assert "On dunting" in not_live and "Not live" in not_live
    assert "1 post found" in client.read("/blogs/pots/posts", show="not-looked-at")
    assert "Live, although it is a draft" in client.read("/blogs/pots/post", path="bisque")
    assert "Readers can see 1 draft" in client.read("/blogs/pots/settings")


def test_the_filters_follow_each_look_at_the_site(hugo, site, cli, client):
    for missing in ("anagama", "bisque"):
        publish(site, at_slugs(*set(NAMES) - {missing}))
        cli("verify", "pots", "--all")
        assert f"On {missing}" in client.read("/blogs/pots/posts", show="not-live").partition("1 post found")[2]
        assert f"On {missing}" not in client.read("/blogs/pots/posts", show="live")
        assert "1 post found" in client.read("/blogs/pots/posts", show="live", q="celadon")
        assert "Nothing matches" in client.read("/blogs/pots/posts", show="not-live", q="celadon")


@slow
@pytest.mark.parametrize("lists", ["feed", "sitemap", "index"])
def test_plain_markdown_gets_every_url_from_the_site_alone(make_blog, site, cli, lists):
    names = [f"pot-{letter}" for letter in "abcdefghijklm"]
    paths = {name: f"/notes/2021/05/{day:02}/{name}.html" for day, name in enumerate(names, 1)}
    publish(site, paths, listed=lists == "sitemap")
    titles = {path: f"On {name}" for name, path in reversed(paths.items())}
    if lists == "feed":  # Nothing leads to the oldest posts but the pattern of the latest ten.
        site.files["/feed.xml"] = site.feed(dict(list(titles.items())[:10]))
    elif lists == "index":
        site.files |= {"/": page("Home", '<a href="/archive/">All</a>'), "/archive/": page("All", links(titles))}
    files = {f"posts/{name}.md": text(name, day) for day, name in enumerate(names, 1)}
    make_blog(files, site_url=site.url, generator="plain")
    assert "13 posts live." in cli("verify", "pots").stdout
    assert field("url") == {name: site.url + path for name, path in paths.items()}


@slow
def test_pages_are_found_and_urls_that_fit_no_pattern_are_kept(make_blog, site, cli):
    paths = {"anagama": "/p/81f/", "bisque": "/p/c07/", "about": "/who/"}
    publish(site, paths)
    files = {f"content/posts/{name}.md": text(name) for name in NAMES[:2]}
    about = f"---\ntitle: On about\n---\n{prose('about', 12)}\n"
    make_blog({"hugo.toml": "", "content/about.md": about, **files}, site_url=site.url)
    cli("verify", "pots")
    assert field("url_path") == paths
    assert json.loads(cli("posts", "pots", "--pages", "--json").stdout)[0]["live"] is True


@slow
def test_a_language_is_looked_for_on_its_own_host(make_blog, site, cli, monkeypatch):
    let_pass_for_public(monkeypatch, "poterie.test")
    with StaticSite() as french:
        publish(site, at_slugs("kiln"))
        publish(french, {"four": "/posts/kiln/"})
        french_url = french.url.replace("127.0.0.1", "poterie.test")
        config = f'[languages.en]\nweight = 1\n[languages.fr]\nbaseURL = "{french_url}/"\n'
        files = {"hugo.toml": config, "content/posts/kiln.md": text("kiln"), "content/posts/kiln.fr.md": text("four")}
        make_blog(files, site_url=site.url)
        cli("verify", "pots")
    assert field("live") == {"kiln": True, "four": True}
    assert field("url")["four"] == f"{french_url}/posts/kiln/"


@slow
@pytest.mark.parametrize(
    ("everywhere", "reason"),
    [
        (Reply(503), "answers 503"),
        (Reply(403), "turning robots away"),
        (None, "There is no site at"),
        (page("This domain is for sale"), "shows none of the posts that it had"),
    ],
)
def test_a_site_in_trouble_changes_nothing_and_says_so(hugo, site, cli, client, everywhere, reason):
    cli("verify", "pots")
    known, files = (field("live"), field("url")), site.files
    site.files, site.catch_all = {}, everywhere
    assert reason in cli("verify", "pots", fails=True).stderr
    assert (field("live"), field("url")) == known
    assert reason in client.read("/blogs/pots/settings")

    site.files, site.catch_all = files, None
    client.submit("/blogs/pots/verify")
    assert "Verifying" in client.read("/blogs/pots/settings")
    run_jobs()
    assert reason not in client.read("/blogs/pots/settings") + client.read("/")


@slow
def test_a_site_that_does_not_exist_is_mentioned_only_in_settings_and_tried_ever_less_often(client, tick):
    sample.add_sample()
    run_jobs()
    assert tick()
    assert "homelab.example could not be found" in client.read("/blogs/sample/settings")
    assert "could not" not in client.read("/") + client.read("/activity") + client.read("/blogs/sample/posts")
    assert [tick(timedelta(minutes=minutes)) for minutes in (14, 60, 70, 10)] == [False, True, False, True]


@slow
def test_a_change_is_looked_for_until_its_deploy_lands_and_then_daily(hugo, site, tick):
    assert tick()
    assert not tick(timedelta(hours=1))
    push(*hugo, {"content/posts/engobe.md": text("engobe")})
    assert tick()
    assert field("live")["engobe"] is False
    assert not tick()
    publish(site, at_slugs(*NAMES, "engobe"))
    assert tick(timedelta(seconds=31))
    assert field("live")["engobe"] is True
    assert [tick(timedelta(hours=13)) for _ in range(2)] == [False, True]


@slow
def test_a_moved_post_is_not_given_its_old_url_back_while_the_deploy_is_on_its_way(hugo, site, cli):
    cli("verify", "pots")
    push(*hugo, {"content/posts/bisque.md": text("bisque", more="slug: biscuit\n")})
    assert field("live")["bisque"] is None
    for _ in range(2):
        cli("verify", "pots")
        assert (field("live")["bisque"], field("url_path")["bisque"]) == (False, "/posts/biscuit/")
    publish(site, at_slugs(*NAMES) | {"bisque": "/posts/biscuit/"})
    assert "4 posts live." in cli("verify", "pots").stdout


@slow
def test_a_page_that_vanished_without_a_sign_is_noticed_by_opening_all(hugo, site, cli):
    cli("verify", "pots")
    del site.files["/posts/bisque/"]
    assert "3 posts live, 1 not live." in cli("verify", "pots", "--all").stdout


@slow
def test_another_site_url_forgets_what_the_first_one_showed(hugo, cli):
    cli("verify", "pots")
    with StaticSite() as other:
        details = manage.Details.of(hugo[0])
        details.site_url = other.url
        manage.update(hugo[0], details)
        run_jobs()
        assert "0 posts live, 4 not live." in cli("verify", "pots").stdout


@slow
def test_adding_a_blog_asks_nothing_of_its_site(make_repo, site, cli):
    cli("add", make_repo({"posts/a.md": text("a")}).origin, "--site-url", site.url, BLOG_MANAGER_AUTO_VERIFY=None)
    assert site.calls == []


@slow
def test_without_a_site_url_the_owner_is_asked_for_one(make_blog, cli, client, tick):
    make_blog({"posts/a.md": text("a")})
    assert not tick()
    assert "The site's URL is not known" in cli("verify", "pots", fails=True).stderr
    assert "Type the site URL" in client.read("/blogs/pots/settings")


@slow
def test_under_serve_a_stalled_site_holds_up_no_rename_and_a_post_may_be_deleted_meanwhile(hugo, site, start, cli):
    go_on = threading.Event()
    site.fail(lambda: go_on.wait(60), on="/sitemap.xml")
    start("serve", "--port", 0, BLOG_MANAGER_AUTO_VERIFY=None).wait_until_healthy()
    eventually(lambda: any(call.path == "/sitemap.xml" for call in site.calls))
    hugo[1].push({"content/posts/bisque.md": None, "content/posts/anagama.md": text("anagama", more="tags: [a]\n")})
    cli("scan", "pots")
    cli("rename-tag", "pots", "--from", "a", "--to", "b")
    go_on.set()
    eventually(lambda: field("live") == {"anagama": True, "celadon": True, "dunting": True})
    assert not db.session.scalar(select(func.count()).where(Job.needing_attention()))


@slow
def test_a_site_url_from_the_config_is_vouched_for_once_a_post_is_live_there(make_blog, site, cli, monkeypatch):
    let_pass_for_public(monkeypatch, "pots.test")
    publish(site, at_slugs("kiln"))
    config = f'baseURL = "{site.url.replace("127.0.0.1", "pots.test")}/"'
    blog, _ = make_blog({"hugo.toml": config, "content/posts/kiln.md": text("kiln")})
    assert not is_vouched_for(blog)
    cli("verify", "pots")
    assert is_vouched_for(blog)


@slow
def test_a_visit_that_runs_out_of_time_keeps_what_it_has_seen(hugo, site, cli, monkeypatch):
    def out_of_time(survey):
        raise OutOfTime("The site was not read to the end.")

    publish(site, at_slugs(*NAMES[:3]))
    monkeypatch.setattr(Survey, "_search", out_of_time)
    assert "not read to the end" in cli("verify", "pots", fails=True).stderr
    assert field("live") == {"anagama": True, "bisque": True, "celadon": True, "dunting": False}
