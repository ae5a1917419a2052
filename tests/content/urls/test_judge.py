"""What the site, the blog's own links and the pattern itself show about URLs."""

import random
from datetime import date

import pytest

from tests.content.sites import Memory
from webapp.content.site import Overrides, Site, detect
from webapp.content.urls import judge
from webapp.content.urls.judge import Seen
from webapp.content.urls.learnt import LearntUrls

NAMES = ["kiln", "glaze", "clay", "wheel", "slip", "ash", "raku", "grog"]
JEKYLL = {"_config.yml": "url: https://pots.test\npermalink: /:year/:title/\n"}
NEXT = {"next.config.js": "", "app/blog/[slug]/page.tsx": ""}


def text(title="A pot", day="2031-05-04", extra=""):
    return f"---\ntitle: {title}\ndate: {day}\n{extra}---\nWords.\n"


def posts(layout="posts/{}.md", count=4):
    return {layout.format(name): text(f"On {name}", f"2031-05-0{day}") for day, name in enumerate(NAMES[:count], 1)}


def at(files, layout):
    """Where a site with this layout has each post."""
    return {path: layout.format(name=NAMES[index], day=index + 1) for index, path in enumerate(files)}


class Judged:
    def __init__(self, files, **overrides):
        self.files, self.learnt = files, LearntUrls()
        self.configure(**overrides)

    def configure(self, **overrides):
        self.settings = detect(Memory(self.files), Overrides(**{"site_url": "https://pots.test", **overrides})).settings
        self.learnt = judge.under(self.site, self.learnt)

    @property
    def site(self):
        return Site.of(self.settings, lambda: self.learnt)

    def seen(self, path, *where):
        return Seen(self.site.read_by_settings(path, self.files[path].encode()), *where)

    def on_site(self, urls):
        self.learnt = judge.by_site(self.site, self.learnt, [self.seen(*each) for each in urls.items()])
        assert {path: self.url(path) for path in urls} == urls
        return self

    def linked(self, *links):
        self.learnt = judge.by_links(self.site, self.learnt, [self.seen(*each) for each in links], post_count=40)
        return self

    def read(self, path, content=None):
        return self.site.read(path, (content or self.files.get(path) or text()).encode())

    def url(self, path, content=None):
        return self.read(path, content).url_path


@pytest.mark.parametrize(
    ("files", "site", "new", "url"),
    [
        ("posts/{}.md", "/blog/{name}/", "posts/urn.md", "/blog/urn/"),
        ("posts/{}.md", "/2031/05/0{day}/{name}.html", "posts/urn.md", "/2032/11/09/urn.html"),
        ("posts/{}.md", "/2031/5/{day}/{name}", "posts/urn.md", "/2032/11/9/urn"),
        ("posts/{}.md", "/p/2031050{day}-{name}/", "posts/urn.md", "/p/20321109-urn/"),
        ("posts/{}.md", "/on-{name}/", "posts/a-tall-urn.md", "/on-a-tall-urn/"),
        ("posts/{}/index.md", "/notes/{name}/", "posts/urn/index.md", "/notes/urn/"),
        ("posts/2031-01-17-{}.md", "/2031/01/{name}/", "posts/2032-03-01-urn.md", "/2032/03/urn/"),
        ("posts/{}/2031-01-01-index.md", "/blog/{name}/", "posts/urn/2032-03-01-index.md", "/blog/urn/"),
    ],
)
def test_a_pattern_is_learnt_from_the_site_and_serves_a_new_post(files, site, new, url):
    blog = Judged(posts(files)).on_site(at(posts(files), site))
    assert not blog.learnt.kept
    assert blog.url(new, text("A tall urn", "2032-11-09")) == url


def test_a_pattern_of_titles_is_learnt():
    files = {"posts/1.md": text("Fire & Ash"), "posts/2.md": text("Wet clay")}
    blog = Judged(files).on_site({"posts/1.md": "/fire-ash/", "posts/2.md": "/wet-clay/"})
    assert blog.read("posts/3.md", text("Tall urn")).url == "https://pots.test/tall-urn/"


@pytest.mark.parametrize(
    ("path", "extra"),
    [
        ("posts/Urn.md", ""),
        ("posts/urn.md", "slug: vase\n"),
        ("posts/urn.md", "permalink: /vase/\n"),
        ("posts/2031-05-04-urn.md", ""),
        ("posts/tall/urn.md", ""),
    ],
)
def test_what_the_evidence_leaves_open_is_unknown(path, extra):
    post = Judged(posts()).on_site(at(posts(), "/blog/{name}/")).read(path, text(extra=extra))
    assert post.url is None
    assert "leaves open" in post.url_doubt


def test_folders_and_languages_have_their_own_patterns():
    essays, notes, french = (
        posts("content/essays/{}.md"),
        posts("content/notes/{}.md"),
        posts("content/essays/{}.fr.md"),
    )
    blog = Judged(essays | notes | french, post_folders=["content"])
    blog.on_site(at(essays, "/2031/{name}/") | at(notes, "/n/{name}.html") | at(french, "/fr/essais/{name}/"))
    assert not blog.learnt.kept
    assert blog.url("content/essays/urn.md") == "/2031/urn/"
    assert blog.url("content/notes/urn.md") == "/n/urn.html"
    assert blog.url("content/essays/urn.fr.md") == "/fr/essais/urn/"
    assert blog.url("content/other/urn.md") is None


def test_urls_that_follow_no_pattern_are_kept_for_each_post():
    blog = Judged(posts()).on_site(at(posts(), "/p/7{day}3/"))
    assert blog.url("posts/kiln.md", text("Renamed", "2031-06-01")) == "/p/713/"
    assert blog.url("posts/kiln.md", text(extra="permalink: /new/\n")) is None
    assert "follow no pattern" in blog.read("posts/urn.md").url_doubt


def test_an_exception_is_kept_while_what_it_is_made_of_stays():
    files = posts(count=6)
    blog = Judged(files).on_site(at(files, "/blog/{name}/") | {"posts/kiln.md": "/2031/on-kiln/"})
    assert list(blog.learnt.kept) == ["posts/kiln.md"]
    assert blog.url("posts/kiln.md", files["posts/kiln.md"] + "More.") == "/2031/on-kiln/"
    assert blog.url("posts/kiln.md", text("On ovens")) != "/2031/on-kiln/"


def test_one_more_post_does_not_undo_a_pattern():
    blog = Judged(posts(count=5)).on_site(at(posts(), "/blog/{name}/")).on_site({"posts/slip.md": "/odd/"})
    assert blog.url("posts/urn.md") == "/blog/urn/"


def test_the_site_beats_a_pattern_that_is_typed_before_or_after():
    files = posts("_posts/2031-05-04-{}.md")
    before = Judged(JEKYLL | files, permalink="/typed/:title/").on_site(at(files, "/2031/{name}/"))
    after = Judged(JEKYLL | files).on_site(at(files, "/2031/{name}/"))
    assert after.learnt.findings[0].confirms
    after.configure(permalink="/typed/:title/")
    for blog in (before, after):
        post = blog.read("_posts/2031-05-04-urn.md")
        assert (post.url_path, post.url_source) == ("/2031/urn/", "site")


def test_what_was_learnt_goes_with_a_new_pattern_in_the_repository_or_another_site():
    files = posts("_posts/2031-05-04-{}.md")
    blog = Judged(JEKYLL | files).on_site(at(files, "/b/{name}/"))
    blog.files["_config.yml"] = "permalink: /new/:title/\n"
    blog.configure()
    assert blog.url("_posts/2031-05-04-kiln.md") == "/new/kiln/"
    blog.on_site(at(files, "/b/{name}/")).configure(site_url="https://urns.test")
    assert blog.url("_posts/2031-05-04-kiln.md") == "/new/kiln/"


def links(files, layout, age=0):
    return [(path, url, age) for path, url in at(files, layout).items()]


def test_links_teach_a_pattern_but_one_link_does_not():
    assert Judged(posts()).linked(*links(posts(), "/blog/{name}")[:1]).url("posts/urn.md") is None
    post = Judged(posts()).linked(*links(posts(), "/blog/{name}")[:2]).read("posts/urn.md")
    assert (post.url_path, post.url_source) == ("/blog/urn", "links")


def test_newer_links_beat_more_of_an_old_scheme_and_a_tie_is_a_doubt():
    old, new = links(posts(count=8), "/archive/{name}.html", age=30), links(posts(count=2), "/blog/{name}/")
    assert Judged(posts(count=8)).linked(*old, *new).url("posts/urn.md") == "/blog/urn/"
    post = Judged(posts()).linked(*links(posts(), "/a/{name}/"), *links(posts(), "/b/{name}/")).read("posts/urn.md")
    assert post.url is None
    assert "own links put" in post.url_doubt


def test_a_generators_config_survives_old_and_wrong_links_but_not_current_ones():
    files = posts("_posts/2031-05-04-{}.md")
    kiln = next(iter(files))
    assert Judged(JEKYLL | files).linked(*links(files, "/old/{name}/", age=30)).url(kiln) == "/2031/kiln/"
    assert Judged(JEKYLL | files).linked(*links(files, "/old/{name}/"), (kiln, "/2031/kiln")).url(kiln)
    assert Judged(JEKYLL | files).linked(*links(files, "/now/{name}/")).url(kiln) is None


def test_links_overturn_a_convention_but_not_the_owner_or_the_site():
    found = links(posts(), "/writing/{name}")
    assert Judged(NEXT | posts()).linked(found[0]).url("posts/kiln.md") == "/blog/kiln"
    assert Judged(NEXT | posts()).linked(*found[:2]).url("posts/kiln.md") is None
    assert Judged(NEXT | posts()).linked(*found).url("posts/urn.md") == "/writing/urn"
    assert Judged(posts(), permalink="/:slug/").linked(*found).url("posts/urn.md") == "/urn/"
    assert Judged(posts()).on_site(at(posts(), "/{name}/")).linked(*found).url("posts/urn.md") == "/urn/"


@pytest.mark.parametrize("seed", range(12))
def test_a_post_that_the_site_has_not_shown_is_right_or_unknown(seed):
    chance = random.Random(seed)
    start = chance.choice(["/", "/blog/", "/{0:%Y}/", "/b/{0:%Y/%m/%d}/", "/{0:%Y-%m}-"])
    layout = start + chance.choice(["{1}", "{2}", "{3}"]) + chance.choice(["", "/", ".html"])
    files, urls = {}, {}
    for index in range(16):
        day = date(2031 + index % 2, chance.randint(1, 12), index + 1)
        name = f"{chance.choice([*NAMES, 'Tall'])}-{index}"
        slug = chance.choice(["", "", "", f"own-{index}"])
        path = f"posts/{name}.md"
        files[path] = text(f"Thoughts {index}", f"{day:%Y-%m-%d}", slug and f"slug: {slug}\n")
        urls[path] = layout.format(day, name, name.lower(), slug or name)
    blog = Judged(files).on_site(dict(list(urls.items())[:6]))
    assert all(blog.url(path) in (url, None) for path, url in urls.items())
    assert sum(blog.url(path) is not None for path in urls) > 6


def test_what_links_show_of_one_section_is_not_taken_for_the_others():
    linked, other = posts("posts/links/2031/{}.md"), posts("posts/notes/{}.md")
    blog = Judged(linked | other).linked(*links(linked, "/links/2031/05/{name}/"))
    assert blog.url("posts/links/2031/urn.md") == "/links/2031/05/urn/"
    assert blog.url("posts/notes/kiln.md") is None


def test_links_replace_a_rule_that_gives_their_posts_one_url():
    files = posts("_posts/2031-05-04-{}.md")
    blog = Judged({"_config.yml": "permalink: /:year/"} | files).linked(*links(files, "/blog/{name}/", age=30))
    assert blog.url("_posts/2031-05-04-urn.md") == "/blog/urn/"


def test_a_doubt_about_one_language_spares_one_that_links_confirm():
    english, french, german = (posts(f"posts/{{}}{suffix}.md") for suffix in ("", ".fr", ".de"))
    blog = Judged(NEXT | english | french | german)
    stated = [(path, blog.url(path)) for path in english]
    blog.linked(*stated, *links(french, "/carnet/{name}"))
    assert [blog.url(f"posts/kiln{suffix}.md") for suffix in ("", ".fr", ".de")] == [stated[0][1], "/carnet/kiln", None]


@pytest.mark.parametrize(
    ("years", "post_count", "is_doubted"),
    [("11", 40, False), ("111", 40, True), ("1122", 40, False), ("1122", 9, True)],
)
def test_posts_that_share_a_url_by_a_slip_keep_it_and_by_the_pattern_do_not(years, post_count, is_doubted):
    files = {f"posts/{name}.md": text(day=f"203{year}-05-04") for name, year in zip(NAMES, years, strict=False)}
    blog = Judged(files, permalink="/:year/")
    blog.learnt = judge.by_itself(blog.learnt, map(blog.read, files), post_count)
    assert (blog.url("posts/kiln.md") is None) == is_doubted


@pytest.mark.parametrize("key", ["aliases", "redirect_from"])
def test_links_through_a_posts_own_redirects_say_nothing_of_where_it_is(key):
    files = {f"_posts/2031-05-04-{name}.md": text(extra=f"{key}: [old/{name}/]\n") for name in NAMES[:4]}
    blog = Judged(JEKYLL | files).linked(*at(files, "/old/{name}").items())
    assert blog.url("_posts/2031-05-04-kiln.md") == "/2031/kiln/"


def test_a_learnt_pattern_stops_at_a_folder_with_a_permalink_of_its_own():
    data = {
        ".eleventy.js": "",
        "posts/posts.json": '{"permalink": "/log/{{ page.fileSlug | tidy }}/"}',
        "posts/2032/2032.json": '{"permalink": "/log/{{ page.fileSlug | tidy }}/"}',
        "posts/firings/firings.json": '{"permalink": "/log/firings/{{ page.fileSlug | tidy }}/"}',
    }
    blog = Judged(data | posts()).linked(*at(posts(), "/log/{name}/").items())
    assert (blog.url("posts/2032/urn.md"), blog.url("posts/firings/urn.md")) == ("/log/urn/", None)


@pytest.mark.parametrize("odd_one", range(4))
@pytest.mark.parametrize(("usual", "rare"), [("/", ""), ("", "/")])
def test_a_pattern_from_links_ends_as_most_of_them_do(odd_one, usual, rare):
    links = at(posts(), "/log/{name}").items()
    links = [(path, url + (rare if index == odd_one else usual)) for index, (path, url) in enumerate(links)]
    assert Judged(posts()).linked(*links).url("posts/urn.md") == "/log/urn" + usual
