"""Real Hugo and real Jekyll build rewritten fixtures, and must find what we say they will."""

import json

import pytest

from tests.builds.building import run, write
from tests.content.sites import post, scan

NEW_TAGS = ["plum jam", "007", "no", "a: b", "x, y", "#1", "it's", "1.10", "中文"]
DATE = "date: 2021-05-04T23:10:00-05:00"

HUGO_POSTS = {
    "content/posts/Flow List.md": post("title: 'Hi: A/B v1.2, it''s ok?'", DATE, "tags: [tea, jam]"),
    "content/posts/block.md": post("Title: C# - and Café  Noir", DATE, "Tags:", "  - jam # keep").replace("\n", "\r\n"),
    "content/posts/2021-01-02-string.md": post("title: String", "tags: jam", "publishDate: 2021-02-03"),
    "content/posts/deep/er/toml.md": '+++\ntitle = "T"\nslug = "My Slug"\ndate = 2021-05-04\ntags = ["jam"]\n+++\n',
    "content/posts/deep/_index.md": post("title: Deep Down", "cascade:", "  tags: [given]"),
    "content/posts/deep/plain.md": post("title: Inherits", DATE),
    "content/posts/json.md": '{\n"title": "J",\n"date": "2021-05-04",\n"tags": ["jam"]\n}\nText.\n',
    "content/posts/bundle/index.md": post("title: 陶器", DATE, "tags: [jam]"),
    "content/posts/bundle/index.fr.md": post("title: Four", DATE, "tags: [jam]"),
    "content/posts/bundle/notes.md": post("title: A resource"),
    "content/posts/bundle/more/notes.md": post("title: A resource"),
    "content/posts/other.de.md": post("title: No such language", DATE),
    "content/posts/_under.MD": post("title: Under", DATE, "draft: yes"),
    "content/posts/moved.md": post("title: Moved", DATE, "url: /Else/Where"),
    "content/posts/moved.fr.md": post("title: Parti", DATE, "url: ailleurs.html"),
    "content/posts/draft.md": post("title: Draft", DATE, 'draft: "true"'),
    "content/posts/hidden/_index.md": post("title: Hidden", "draft: true"),
    "content/posts/hidden/child.md": post("title: Child", DATE),
    "content/posts/private/diary.md": post("title: Diary", DATE),
    "content/posts/unbuilt.md": post("title: Unbuilt", DATE, "build:", "  render: never"),
}
HUGO_CONFIGS = [
    "",
    "uglyURLs = true\ndisablePathToLower = true\ndefaultContentLanguageInSubdir = true",
    'removePathAccents = true\n[permalinks]\nposts = "/:year/:monthname/:02/:slug"\n'
    '[frontmatter]\ndate = [":filename", ":default"]',
    '[permalinks.page]\nposts = "/:sections[1:]/:sectionslugs/:yearday/:slugorcontentbasename/"',
    '[[permalinks]]\npattern = "/p/:title.html"\n[permalinks.target]\npath = "/posts/**"',
    'ignoreFiles = ["private$"]\n[languages.fr.permalinks]\nposts = "/billets/:title/"',
]
HUGO_LAYOUT = (
    '{{ dict "path" (print "content/" .File.Path) '
    '"url" .Permalink "tags" (.Params.tags | default slice) | jsonify | safeHTML }}'
)

JEKYLL_POSTS = {
    "_posts/2021-05-04-Flow List.md": post("tags: [tea, jam]", "categories: Hot Things"),
    "_posts/2021-05-04-string.aspx.markdown": post("tags: tea, jam", "category: Hot Things", "categories: [a]"),
    "_posts/old/21-5-4-block.md": post("tags:", "- jam # keep").replace("\n", "\r\n"),
    "_posts/2021-05-04-singular.md": post("tag: jam", "tags: [unseen]", "slug: My Slug!"),
    "_posts/2021-05-04-offset.md": post("date: 2021-05-04 23:10:00 -0900"),
    "_posts/2021-05-04-timestamp.md": post("date: 2021-05-04 01:10:00"),
    "_posts/2021-05-04-quoted.md": post('date: "2021-05-04 01:10:00"'),
    "_posts/2021-05-04-minutes.md": post("date: 2021-05-04 01:10"),
    "_posts/2021-05-04-words.md": post("date: May 6th, 2021 11:30 pm"),
    "_posts/2021-02-30-陶器.md": post("title: Rolled over"),
    "_posts/2021-05-04-moved.md": post("permalink: /else/:year/where"),
    "_posts/2021-05-04-hidden.md": post("published: no"),
    "_posts/2021-05-04-shown.md": post("draft: true"),
    "_posts/2021-05-04-headless.md": "No header.\n",
    "_drafts/idea.md": post("tags: jam"),
    "Fire/wood/_posts/2021-05-04-ash.md": post("categories: [glaze]"),
    "notes/_posts/2021-05-04-given.md": post("title: Inherits"),
    "notes/_posts/2021-05-04-own.md": post("tags: jam", "categories: mine"),
    "_posts/2021-05-04-scrap.tmp.md": post("tags: jam"),
    "skipped/_posts/2021-05-04-excluded.md": post("tags: jam"),
}
JEKYLL_CONFIG = """
url: https://pots.dev
exclude: [skipped/, "*.tmp.md"]
defaults:
  - {scope: {path: notes, type: posts}, values: {tags: [given], categories: [short], permalink: "/:categories/:slug/"}}
  - {scope: {path: "", type: pages}, values: {tags: [never]}}
"""
JEKYLL_CONFIGS = ["", "timezone: America/New_York\nbaseurl: /site\npermalink: pretty", "permalink: /:y_day/:year_:name"]
JEKYLL_PAGE = """---
---
[{% for post in site.posts %}{"path": {{ post.path | jsonify }}, "url": {{ post.url | absolute_url | jsonify }},
"tags": {{ post.tags | jsonify }}}{% unless forloop.last %},{% endunless %}{% endfor %}]"""


@pytest.mark.parametrize("config", HUGO_CONFIGS)
@pytest.mark.slow
def test_hugo_reads_the_new_tags_and_agrees_on_urls(tmp_path, config):
    config = f'baseURL = "https://pots.dev/site/"\ndisableKinds = ["term"]\n{config}\n[languages.en]\n[languages.fr]'
    files = {**HUGO_POSTS, "hugo.toml": config, "layouts/_default/single.html": HUGO_LAYOUT}
    ours = write_retagged(tmp_path, files)
    run(tmp_path, "hugo")
    pages = [path.read_text() for path in (tmp_path / "public").rglob("*.html") if path.is_file()]
    assert ours == found([json.loads(page) for page in pages if page.startswith("{")])


@pytest.mark.parametrize("config", JEKYLL_CONFIGS)
@pytest.mark.slow
def test_jekyll_reads_the_new_tags_and_agrees_on_urls(tmp_path, config):
    ours = write_retagged(tmp_path, {**JEKYLL_POSTS, "_config.yml": JEKYLL_CONFIG + config, "all.json": JEKYLL_PAGE})
    run(tmp_path, "jekyll", "build")
    assert ours == found(json.loads((tmp_path / "_site/all.json").read_text()))


def write_retagged(folder, files):
    """Rename `jam` to something awkward in each post, and return the URL and tags that we then read."""
    site, posts = scan(files)
    files = {path: text.encode() for path, text in files.items()}
    for at, path in enumerate(posts):
        files[path] = site.retag(path, files[path], "tags", rename={"jam": NEW_TAGS[at % 9]}, add=NEW_TAGS[at % 9 :])
    write(folder, files)
    posts = scan(files)[1]
    assert all(NEW_TAGS[-1] in read.tags and "jam" not in read.tags for read in posts.values())
    return {path: (read.url, read.tags) for path, read in posts.items() if not read.draft}


def found(pages):
    return {page["path"]: (page["url"], page["tags"]) for page in pages}
