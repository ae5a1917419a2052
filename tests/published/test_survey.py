"""Finding posts on a site, and asking for no more than that takes."""

import gzip

import pytest

from tests.standins.server import Reply
from tests.standins.site import links, page

FRONT = ["/robots.txt", "/", "/sitemap.xml"]


def test_a_sitemap_that_a_sample_bears_out_is_believed_and_a_repeat_only_asks_whether_it_changed(blog, site):
    blog.write_many(60, "/p/pot-{}/", "/p/pot-{}/")
    blog.list_all("/tags/clay/")
    assert list(blog.visit().values()) == list(blog.titles)
    assert len(site.calls) == len(FRONT) + 1 + 20
    assert len(site.connections) <= 4

    assert all(blog.visit().values())
    assert site.statuses == {404: 1, 304: 2}
    assert site.asked() == FRONT

    blog.write("new", "/p/new/", "/p/new/")
    blog.list_all()
    assert blog.visit()["new"] == "/p/new/"
    assert [path for path in site.asked() if path.startswith("/p/") and "no-such" not in path] == ["/p/new/"]


def test_a_sitemap_that_lists_missing_pages_is_not_believed(blog, site):
    blog.write_many(30, "/pot-{}/", "/pot-{}/")
    blog.list_all()
    for number in range(1, 30, 2):
        del site.files[f"/pot-{number}/"]
    assert [bool(found) for found in blog.visit().values()] == [True, False] * 15


def test_absence_from_the_sitemap_proves_nothing(blog, site):
    blog.write("listed", "/listed/", "/listed/")
    blog.list_all()
    blog.write("unlisted", "/unlisted/", "/unlisted/")
    blog.write("absent", "/absent/")
    blog.write("nowhere")
    assert blog.visit() == {"listed": "/listed/", "unlisted": "/unlisted/", "absent": False, "nowhere": None}


def test_a_post_that_leaves_the_sitemap_is_looked_at_again(blog, site):
    blog.write_many(3, "/pot-{}/", "/pot-{}/")
    blog.list_all()
    blog.visit()
    del site.files["/pot-0/"]
    site.files["/sitemap.xml"] = site.sitemap(["/pot-2/"])
    assert blog.visit() == {"pot-0": False, "pot-1": "/pot-1/", "pot-2": "/pot-2/"}


def test_robots_txt_leads_to_an_index_of_gzipped_and_plain_sitemaps_which_may_name_itself(blog, site):
    blog.write_many(2, None, "/x/pot-{}/")
    site.files |= {
        "/robots.txt": f"Sitemap: {site.url}/maps.xml",
        "/maps.xml": site.sitemap(["/a.xml.gz", "/b.txt", "/maps.xml"], "sitemapindex", "sitemap"),
        "/a.xml.gz": gzip.compress(site.sitemap(["/x/pot-0/"]).encode()),
        "/b.txt": f"{site.url}/x/pot-1/\n",
    }
    assert list(blog.visit().values()) == list(blog.titles)


@pytest.mark.parametrize("stated", [None, "/wrong/{}/"])
def test_posts_are_matched_by_their_slugs_without_opening_each(blog, site, stated):
    blog.write_many(40, stated, "/2031/05/pot-{}.html")
    blog.list_all()
    assert list(blog.visit().values()) == list(blog.titles)
    assert len(site.calls) < 30


def test_urls_that_say_nothing_are_matched_by_their_pages(blog, site):
    blog.write_many(6, None, "/p/a{}f3/")
    blog.write("cafe", at="/p/陶/", title="陶器: a café")
    blog.list_all("/tags/a/", "/about/")
    assert list(blog.visit().values()) == [*list(blog.titles)[:6], "/p/%E9%99%B6/"]


@pytest.mark.parametrize("has_feed", [True, False])
@pytest.mark.parametrize("next_page", ["/page/{}/", "/?page={}"])
def test_with_no_sitemap_the_sites_own_index_pages_lead_to_every_post(blog, site, has_feed, next_page):
    blog.write_many(14, None, "/x{}y/")
    titles = list(blog.titles.items())
    for number in range(3):
        shown = links(dict(titles[number * 5 :][:5])) + f'<a href="{next_page.format(number + 1)}">Older</a>'
        site.files[next_page.format(number) if number else "/"] = page("Pots", shown)
    if has_feed:
        site.files["/feed.xml"] = site.feed(dict(titles[:10]))
    assert list(blog.visit().values()) == list(blog.titles)
    blog.visit()
    assert set(site.asked()) <= {"/robots.txt", "/", "/feed.xml"}


def test_a_new_post_is_found_on_an_index_page_below_an_unchanged_home_page(blog, site):
    site.files["/"] = page("Home", '<a href="/blog/">Blog</a>')
    for name in ("kiln", "glaze"):
        blog.write(name, at=f"/b/{name[::-1]}/")
        site.files["/blog/"] = page("Blog", links(blog.titles))
        assert list(blog.visit().values()) == list(blog.titles)


def test_a_maze_of_pages_is_followed_only_so_far_and_only_once(blog, site):
    blog.write("lost")
    site.files |= {f"/{n}a/": page("Maze", f'<a href="/{n + 1}a/">On</a>') for n in range(200)}
    site.files["/"] = site.files["/0a/"]
    assert blog.visit() == {"lost": None}
    assert len(site.asked()) < 70
    blog.visit()
    assert len(site.asked()) < 12


@pytest.mark.parametrize("lists_at", ["/tags/kiln/", "/labels/kiln/", "/kiln/"])
def test_a_list_that_is_named_like_a_post_and_holds_it_is_not_its_page(blog, site, lists_at):
    blog.write("kiln", at="/p/7/", title="Kiln")
    site.files[lists_at] = page("Kiln", links(blog.titles) + blog.bodies[0])
    site.files["/sitemap.xml"] = site.sitemap([lists_at])
    assert blog.visit() == {"kiln": "/p/7/"}


def test_posts_with_one_title_are_told_apart_by_their_text(blog, site):
    for name, at in (("a", "/p/2/"), ("b", "/p/1/"), ("unpublished", None)):
        blog.write(name, at=at, title="Weekly notes")
    blog.list_all()
    assert blog.visit() == {"a": "/p/2/", "b": "/p/1/", "unpublished": None}


def test_a_url_that_shows_another_post_is_that_ones(blog, site):
    blog.write("a", "/a/", "/b/")
    blog.write("b", "/b/", "/a/")
    blog.list_all()
    assert blog.visit() == {"a": "/b/", "b": "/a/"}


def test_translations_each_get_their_own_page(blog, site):
    blog.write("kiln", at="/posts/kiln/", title="Raku", locale="en")
    blog.write("kiln.fr", at="/fr/posts/kiln/", title="Raku", locale="fr")
    blog.list_all()
    assert blog.visit() == {"kiln": "/posts/kiln/", "kiln.fr": "/fr/posts/kiln/"}


@pytest.mark.parametrize("has_sitemap", [True, False])
def test_a_host_that_answers_any_url_with_a_home_page_that_holds_the_post_is_recognised(blog, site, has_sitemap):
    blog.write("there", "/there/", "/there/")
    blog.write("absent", "/absent/")
    site.catch_all = site.files["/"] = page("Pots", f"<h2>On absent</h2><p>{blog.bodies[1]}</p>")
    if has_sitemap:
        blog.list_all("/absent/")
    assert blog.visit() == {"there": "/there/", "absent": False}
    assert blog.survey.recogniser.answers_anything


def test_on_a_site_that_scripts_fill_in_only_the_sitemap_counts(blog, site):
    blog.write("listed", "/listed/")
    blog.write("unlisted", "/unlisted/")
    site.catch_all = site.files["/"] = "<html><title>Pots</title><div id=app></div></html>"
    blog.list_all("/listed/")
    assert blog.visit() == {"listed": "/listed/", "unlisted": None}


def test_a_draft_is_live_only_if_its_page_shows_it_and_is_looked_at_until_it_is_gone(blog, site):
    blog.write("leaked", "/leaked/", "/leaked/", public=False)
    blog.write("blank", "/blank/", public=False)
    site.files["/blank/"] = "<html></html>"
    blog.list_all("/blank/")
    assert blog.visit() == {"leaked": "/leaked/", "blank": False}
    assert blog.visit()["leaked"] == "/leaked/"
    del site.files["/leaked/"]
    assert blog.visit()["leaked"] is False


@pytest.mark.parametrize(
    "old", [Reply(301, "", {"Location": "/new/"}), '<html><meta http-equiv="Refresh" content="0; url=/new/"></html>']
)
def test_a_post_is_where_its_url_forwards_to(blog, site, old):
    blog.write("kiln", "/old/", "/new/")
    site.files["/old/"] = old
    assert blog.visit() == {"kiln": "/new/"}


def test_a_url_that_forwards_to_the_home_page_is_not_live(blog, site):
    blog.write("kiln", "/kiln/")
    site.files |= {"/kiln/": Reply(302, "", {"Location": "/"}), "/": page("Pots", "<h2>On kiln</h2>")}
    assert blog.visit() == {"kiln": False}


def test_a_site_in_a_folder_is_read_there_and_its_neighbours_are_left_alone(blog, site):
    blog.site_url = f"{site.url}/pots"
    blog.write("kiln", at="/pots/k/")
    site.files["/pots/"] = page("Pots", links({"/slides/": "On kiln"}))
    site.files["/pots/sitemap.xml"] = site.sitemap(["/pans/kiln/", "/pots/k/"])
    assert blog.visit() == {"kiln": "/pots/k/"}
    assert [path for path in site.asked() if not path.startswith("/pots/")] == ["/robots.txt"]


def test_a_sitemap_that_was_built_for_another_host_only_suggests_paths_here(blog, site):
    blog.write("kiln", at="/p/kiln/")
    blog.write("glaze")
    site.files["/sitemap.xml"] = site.sitemap(["https://pots.example/p/kiln/", "https://pots.example/p/glaze/"])
    assert blog.visit() == {"kiln": "/p/kiln/", "glaze": None}
