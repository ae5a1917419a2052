import random

import pytest

from tests.content.sites import Memory, post
from webapp.content.markup import MARKUPS, Markup
from webapp.content.site import Overrides, Role, detect

DATED = post("title: Kiln", "date: 2031-05-04", "tags: [clay]")
ONLY_DATED = post("title: Kiln", "date: 2031-05-04")
UNDATED = post("title: Studio")
HUGO = {"hugo.toml": 'baseURL = "https://pots.test/"', "content/posts/a.md": DATED, "content/posts/b.md": DATED}
ZOLA = {"config.toml": 'base_url = "https://pots.test"', "content/posts/a.md": DATED, "content/posts/b.md": DATED}
JEKYLL = {"_config.yml": "url: https://pots.test", "_posts/2031-05-04-a.md": DATED}
NEXT = {"next.config.js": "", "posts/a.md": DATED}


def site_of(files, **overrides):
    return detect(Memory(files), Overrides(**overrides))


def read(files, path, text, **overrides):
    return site_of(files | {path: text}, **overrides).read(path, text.encode())


def roles(files, **overrides):
    site = site_of(files, **overrides)
    return {path: site.read(path, text.encode()).verdict.role for path, text in files.items() if site.verdict_on(path)}


@pytest.mark.parametrize("blog", [HUGO, ZOLA])
@pytest.mark.parametrize(
    ("path", "text", "role"),
    [
        ("content/kiln.md", DATED, Role.POST),
        ("content/kiln/index.md", DATED, Role.POST),
        ("content/kiln.md", ONLY_DATED, Role.POST),
        ("content/kiln.md", post("title: Kiln", "path: 2031/05/04/kiln"), Role.POST),
        ("content/kiln.md", post("draft: true", "tags: [clay]"), Role.POST),
        ("content/links.md", DATED, Role.POST),
        ("content/notes/kiln.md", ONLY_DATED, Role.POST),
        ("content/posts/about.md", UNDATED, Role.POST),
        ("content/about.md", UNDATED, Role.PAGE),
        ("content/about.md", ONLY_DATED, Role.PAGE),
        ("content/now/index.md", ONLY_DATED, Role.PAGE),
        ("content/studio.md", UNDATED, Role.PAGE),
        ("content/studio.md", post("date: 2031-05-04", "layout: page"), Role.PAGE),
        ("content/docs/firing.md", DATED, Role.PAGE),
        ("content/_index.md", DATED, Role.PAGE),
        ("content/posts/_index.md", DATED, Role.PAGE),
    ],
)
def test_front_matter_tells_posts_from_pages_beside_a_section(blog, path, text, role):
    assert read(blog, path, text).verdict.role is role


@pytest.mark.parametrize(("blog", "path"), [(HUGO, "content/kiln.md"), (NEXT, "journal/kiln.md")])
def test_a_slip_in_its_front_matter_does_not_end_a_post(blog, path):
    reading = read(blog, path, DATED.replace("[clay]", "[clay"))
    assert (reading.verdict.role, reading.readable) == (Role.POST, False)


@pytest.mark.parametrize(
    ("path", "text", "role"),
    [
        ("posts/kiln.njk", DATED, Role.POST),
        ("posts/by-year.njk", UNDATED, Role.PAGE),
        ("posts/feed.xml.njk", DATED, Role.LEFT_OUT),
        ("posts/by-tag.njk", "---js\nconst title = run();\n---\n", Role.LEFT_OUT),
    ],
)
def test_a_template_among_the_posts_is_one_only_with_a_date(path, text, role):
    assert read({"eleventy.config.js": "", "posts/a.md": DATED}, path, text).verdict.role is role


def test_a_folder_named_for_pages_holds_pages_where_code_decides():
    assert read(NEXT, "content/pages/studio.md", UNDATED).verdict.role is Role.PAGE


def test_a_site_with_no_sections_has_pages_too():
    files = {"hugo.toml": "", "content/kiln.md": DATED, "content/glaze.md": DATED, "content/studio.md": UNDATED}
    assert roles(files) == {"content/kiln.md": "post", "content/glaze.md": "post", "content/studio.md": "page"}


def test_notes_without_dates_are_all_posts():
    assert set(roles({"kiln.md": "Text.", "glaze.md": UNDATED, "slip.md": UNDATED, "ash.md": DATED}).values()) == {
        "post"
    }


@pytest.mark.parametrize(
    ("config", "shape", "folder"),
    [
        ("next.config.js", "public/{}/index.md", "public"),
        ("next.config.js", "journal/2031/{}.mdx", "journal"),
        ("gatsby-config.js", "src/diary/{}.md", "src/diary"),
    ],
)
def test_posts_in_an_odd_place_are_found_by_their_front_matter(config, shape, folder):
    posts = [shape.format(name) for name in ("kiln", "glaze")]
    files = {config: "", "README.md": "# Pots", "docs/setup.md": DATED} | dict.fromkeys(posts, DATED)
    assert site_of(files).post_folders == [folder]
    assert [path for path, role in roles(files).items() if role is Role.POST] == posts


def test_a_post_outside_the_post_folders_does_not_borrow_their_url():
    files = NEXT | {"app/posts/[slug]/page.js": ""}
    assert read(files, "posts/a.md", DATED).url_path == "/posts/a"
    stray = read(files, "journal/kiln.md", DATED)
    assert (stray.verdict.role, stray.url_path) == (Role.POST, None)
    assert read(files, "journal/kiln.md", DATED, permalink="/:slug/").url_path is None
    chosen = read(files, "journal/kiln.md", DATED, permalink="/:slug/", folder_roles={"journal": Role.POST})
    assert chosen.url_path == "/kiln/"


def test_a_blog_in_asciidoc_alone_has_its_post_folder():
    assert site_of({"README.md": "# Pots", "posts/kiln.adoc": DATED}).post_folders == ["posts"]


@pytest.mark.parametrize(
    ("blog", "path", "text", "reason", "is_missed"),
    [
        (HUGO, "old/kiln.md", DATED, "outside the folders of posts and pages", True),
        (HUGO, "themes/clay/exampleSite/content/posts/kiln.md", DATED, "belongs to a theme", False),
        (HUGO, "archetypes/default.md", DATED, "a template", False),
        (HUGO, "README.md", "# Pots", "about the repository", False),
        (HUGO, "content/posts/README.md", "# Posts", "about the repository", False),
        (HUGO, "content/posts/kiln/README.md", "# The code", "about the repository", False),
        (HUGO | {"content/posts/kiln/index.md": DATED}, "content/posts/kiln/README.md", DATED, "repository", True),
        (NEXT, "tools/kiln/README.md", UNDATED, "has no date", False),
        (HUGO, "content/posts/kiln.org", "#+TITLE: Kiln\n", "no YAML or TOML front matter", True),
        (HUGO, "content/posts/kiln/chart.html", "<p>Hot</p>", "no YAML or TOML front matter", False),
        (HUGO, "content/posts/kiln/data.ipynb", '{"cells": []}', "Jupyter notebook", False),
        (JEKYLL, "_posts/2031-05-05-kiln.ipynb", '{"cells": []}', "Jupyter notebook", True),
        (JEKYLL, "_posts/kiln.md", DATED, "does not start with a date", True),
        (NEXT, "posts/_old/kiln.md", DATED, "hidden folder _old", True),
        (NEXT, "docs/kiln.md", DATED, "outside the folders", True),
        (NEXT, "todo.md", post("title: ["), "cannot be read", False),
        (NEXT, "todo.md", "Glaze.", "has no date", False),
        (NEXT, "examples/basic/kiln.md", DATED, "an example", False),
        (NEXT, ".github/ISSUE_TEMPLATE/bug.md", UNDATED, "hidden folder .github", False),
    ],
)
def test_a_left_out_file_has_its_reason(blog, path, text, reason, is_missed):
    reading = read(blog, path, text)
    assert reading.verdict.role is Role.LEFT_OUT
    assert reason in reading.verdict.reason
    assert reading.looks_like_post == is_missed


@pytest.mark.parametrize(
    ("blog", "path", "text", "role"),
    [
        (HUGO, "content/posts/kiln/README.md", DATED, Role.POST),
        (HUGO, "content/posts/kiln/readme.md", post("date: 2031-05-04", "title: ["), Role.POST),
        (HUGO, "content/studio/README.md", UNDATED, Role.PAGE),
        (NEXT, "journal/kiln/README.md", DATED, Role.POST),
        ({}, "2031/kiln/README.md", DATED, Role.POST),
        ({}, "README.md", DATED, Role.LEFT_OUT),
    ],
)
def test_a_readme_with_front_matter_is_the_text_of_its_own_folder(blog, path, text, role):
    assert read(blog, path, text).verdict.role is role


@pytest.mark.parametrize("path", ["node_modules/x/posts/a.md", "content/posts/a.png", "public/index.html", "org"])
def test_what_is_no_content_is_not_read(path):
    assert site_of(HUGO | {path: DATED}).verdict_on(path) is None


def test_the_owners_choice_holds_down_to_the_next_folder_with_a_rule():
    files = HUGO | {"content/kiln.md": DATED, "content/docs/a.md": UNDATED, "old/2030/a.md": UNDATED}
    assert roles(files, folder_roles={"content": Role.LEFT_OUT, "old/": Role.POST, "content/docs": Role.PAGE}) == {
        "content/posts/a.md": "post",
        "content/posts/b.md": "post",
        "content/kiln.md": "left_out",
        "content/docs/a.md": "page",
        "old/2030/a.md": "post",
    }


def test_the_owners_choice_does_not_publish_what_the_generator_leaves_out():
    verdict = read(JEKYLL, "_posts/kiln.md", DATED, folder_roles={"_posts": Role.POST}).verdict
    assert (verdict.role, verdict.movable) == (Role.LEFT_OUT, False)


def test_no_post_is_looked_for_outside_the_post_folders_that_the_owner_set():
    assert read(HUGO, "content/kiln.md", DATED, post_folders=["content/posts"]).verdict.role is Role.PAGE
    assert "that you set" in read(NEXT, "journal/kiln.md", DATED, post_folders=["posts"]).verdict.reason


@pytest.mark.parametrize("fenced", ["---\ntags: [clay]\n---\n", '+++\ntags = ["clay"]\n+++\n'])
@pytest.mark.parametrize(
    ("extension", "markup"),
    [
        ("qmd", Markup.QUARTO),
        ("Rmd", Markup.R_MARKDOWN),
        ("mdoc", Markup.MARKDOC),
        ("svx", Markup.MDSVEX),
        ("html", Markup.HTML),
        ("adoc", Markup.ASCIIDOC),
        ("org", Markup.ORG),
    ],
)
def test_any_text_with_front_matter_is_a_post_whose_tags_can_be_renamed(extension, markup, fenced):
    path = f"posts/kiln.{extension}"
    data = f"{fenced}<p>clay</p>\n".encode()
    site = site_of(NEXT | {path: data})
    reading = site.read(path, data)
    assert (reading.verdict.role, reading.format, reading.tags) == (Role.POST, markup, ["clay"])
    assert site.retag(path, data, "tags", rename={"clay": "mud"}) == data.replace(b"clay", b"mud", 1)
    assert site.find({path}, "kiln") == path


@pytest.mark.parametrize(
    ("blog", "source", "made"),
    [
        (HUGO, "content/posts/kiln.Rmd", "content/posts/kiln.html"),
        (HUGO, "content/posts/kiln/index.qmd", "content/posts/kiln/index.md"),
        (JEKYLL, "_R/2031-05-05-kiln.Rmd", "_posts/2031-05-05-kiln.md"),
    ],
)
def test_r_markdown_and_what_is_made_from_it_are_one_post(blog, source, made):
    assert site_of(blog | {source: DATED}).depends_on(made)
    reading = read(blog | {made: DATED}, source, DATED)
    assert "made from it" in reading.verdict.reason
    assert not reading.looks_like_post
    assert read(blog | {source: DATED}, made, DATED).verdict.role is Role.POST


def test_r_markdown_is_the_post_where_it_makes_a_finished_page():
    assert roles({"posts/a.Rmd": DATED, "posts/a.html": "<html>"}) == {
        "posts/a.Rmd": "post",
        "posts/a.html": "left_out",
    }


@pytest.mark.parametrize(
    ("blog", "path", "is_content"),
    [
        ({"hugo.toml": ""}, "content", True),
        (HUGO, "content/notes", True),
        ({"next.config.js": ""}, "data/posts", True),
        (HUGO, "themes/blog", False),
        (HUGO, "public", False),
        (HUGO, "content/posts", False),
        (JEKYLL, "assets/lib", False),
    ],
)
def test_a_submodule_of_content_is_noticed(blog, path, is_content):
    site = site_of(blog | {".gitmodules": f'[submodule "x"]\n\tpath = {path}\n\turl = ../x.git\n'})
    assert site.submodules == [path] * is_content
    assert site.depends_on(".gitmodules")


def test_a_new_folder_of_posts_leaves_the_others_as_they_were_read():
    old = site_of(HUGO)
    new = site_of(HUGO | {"content/essays/kiln.md": DATED})
    assert old.depends_on("content/essays/kiln.md")
    assert old.differs_by_folder(new)
    assert old.reads_like(new, "content/posts/a.md")
    assert not old.reads_like(new, "content/essays/kiln.md")
    assert not old.differs_by_folder(site_of(HUGO, site_url="https://other.test"))


def test_every_file_has_one_account_and_reads_alike_where_that_is_claimed():
    rng = random.Random(3)
    folders = ["content", "posts", "_posts", "blog", "docs", "themes", "public", "fr", "2031", "_drafts", "kiln"]
    names = ["index", "_index", "about", "kiln", "2031-05-04-kiln", "README"]

    def some_files(count):
        paths = ("/".join([*rng.choices(folders, k=rng.randint(0, 3)), rng.choice(names)]) for _ in range(count))
        texts = [DATED, DATED, UNDATED, "Text.", "---\n[\n---\n"]
        return {f"{path}.{rng.choice([*MARKUPS, *['md'] * 30])}": rng.choice(texts) for path in paths}

    for _ in range(40):
        files = rng.choice([HUGO, ZOLA, JEKYLL, NEXT, {}]) | some_files(12)
        old = site_of(files)
        new = site_of(files | some_files(3), folder_roles={rng.choice(folders): rng.choice(list(Role))})
        for path in filter(old.verdict_on, files):
            reading = old.read(path, files[path].encode())
            assert reading.verdict.final
            assert bool(reading.verdict.reason) == (reading.verdict.role is Role.LEFT_OUT)
            assert not old.verdict_on(path).final or old.verdict_on(path) == reading.verdict
            if old.differs_by_folder(new) and old.reads_like(new, path):
                again = new.read(path, files[path].encode())
                reading.facts = again.facts = None
                assert again == reading


def test_a_blog_folder_that_has_its_own_posts_folder_holds_pages_too():
    files = {"blog/studio.md": UNDATED, "blog/old.md": DATED, "blog/posts/kiln.md": UNDATED}
    assert roles(files) == {"blog/studio.md": Role.PAGE, "blog/old.md": Role.POST, "blog/posts/kiln.md": Role.POST}


def test_an_astro_site_without_collections_has_its_posts_in_content():
    posts = {"content/2031/kiln.md": DATED, "content/reports/may.md": DATED}
    files = {"astro.config.mjs": "", "content/studio.md": UNDATED} | posts
    assert roles(files) == dict.fromkeys(posts, Role.POST) | {"content/studio.md": Role.PAGE}


def test_djot_posts_without_front_matter_are_not_passed_over_in_silence():
    reading = read({}, "content/posts/2031-05-04-kiln.dj", "# Kiln\n")
    assert (reading.verdict.reason, reading.looks_like_post) == ("it has no YAML or TOML front matter", True)


def test_zolas_page_template_does_not_make_a_dated_post_a_page():
    text = '+++\ntitle = "Kiln"\ndate = 2031-05-04\ntemplate = "old/page.html"\n+++\nText.\n'
    assert read(ZOLA, "content/old/kiln.md", text).verdict.role is Role.POST
