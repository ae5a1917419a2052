import msgspec
import pytest

from tests.content.invented_sites import SITES, site_files
from tests.content.sites import post, scan
from webapp.content.front_matter import FrontMatter

HEXO = "new_post_name: :title.md\nencrypt:\n  tags:\n  - {name: diary, password: swordfish}"
QUARTZ = "export default {configuration: {ignorePatterns: ['private', '**/*.tmp.md']}, plugins: {filters: [\n%s]}}"
QUARTZ_5 = "plugins:\n- source: github:quartz-community/encrypted-pages\n  options: {passwordField: key}"


def read(*lines, path="posts/kiln.md", files=None):
    site, posts = scan({**(files or {}), path: post("title: Kiln", *lines)})
    assert b"swordfish" not in msgspec.json.encode(site.settings)
    assert "swordfish" not in (posts[path].locked or "")
    return posts[path]


@pytest.mark.parametrize("name", SITES)
def test_a_password_locks_a_post_on_every_generator(name):
    files, path = site_files(name)
    site, posts = scan(files)
    assert (posts[path].locked, posts[path].unlisted) == (None, None)
    locked = FrontMatter.parse(files[path], site.dialect).set(("password",), "swordfish")
    assert site.read(path, locked.text.encode()).locked == "it has a password"


@pytest.mark.parametrize(
    "line",
    [
        *["password: 0", "Password: no", "password: [swordfish]", "extra: {password: swordfish}", "encrypted: true"],
        *["encrypt: swordfish", "encrypt: {key: swordfish}", "private: yes", "publish: false", "dg-publish: false"],
        *["visibility: members", "params: {private: true}"],
    ],
)
def test_a_themes_key_locks_a_post(line):
    assert read(line).locked


@pytest.mark.parametrize(
    "line",
    [
        *["unlisted: true", "stealth: true", "hidden: true", "hide: true", "robotsNoIndex: true", "searchHidden: true"],
        *["hiddenInRss: true", "hiddenInHomeList: true", "sitemap: false", "sitemap: {disable: true}", "noindex: true"],
        *["build: {list: never}", "_build: {list: false}", "robots: noindex, nofollow", "status: hidden"],
        "eleventyExcludeFromCollections: true",
    ],
)
def test_a_themes_key_unlists_a_post(line):
    reading = read(line)
    assert reading.unlisted and not reading.locked


@pytest.mark.parametrize(
    "line",
    [
        *["password:", "password: ''", "encrypted: false", "private: no", "hidden: false", "hide: [toc]", "hide: toc"],
        *["sitemap: {priority: 0.5}", "cover: {hidden: true}", "publish: true", "robots: all", "tags: [password]"],
    ],
)
def test_a_key_that_hides_nothing_leaves_a_post_public(line):
    reading = read(line)
    assert (reading.locked, reading.unlisted) == (None, None)


@pytest.mark.parametrize(
    ("config", "text", "path", "line", "is_locked"),
    [
        ("_config.yml", HEXO, "source/_posts/a.md", "tags: [clay, diary]", True),
        ("_config.yml", HEXO, "source/_posts/a.md", "tags: [clay]", False),
        ("_config.yml", HEXO, "source/_posts/a.md", "tags: diary\npassword: ''", False),
        ("_config.yml", HEXO + "\n\tbroken", "source/_posts/a.md", "tags: [diary]", True),
        ("_config.yml", "defaults: [{values: {password: swordfish}}]", "_posts/2031-05-04-a.md", "", True),
        ("hugo.yaml", "cascade: {params: {Password: swordfish}}", "content/posts/a.md", "", True),
        ("mkdocs.yml", "plugins: [blog, encryptcontent]", "docs/blog/posts/a.md", "level: friends", True),
        ("mkdocs.yml", "plugins: [blog]", "docs/blog/posts/a.md", "level: beginner", False),
        ("mkdocs.yml", "plugins: [blog, encryptcontent: {global_password: x}]", "docs/blog/posts/a.md", "", True),
        ("quartz.config.ts", QUARTZ % "// Plugin.ExplicitPublish()\n", "content/a.md", "", False),
        ("quartz.config.ts", QUARTZ % "Plugin.ExplicitPublish()", "content/a.md", "", True),
        ("quartz.config.ts", QUARTZ % "Plugin.ExplicitPublish()", "content/a.md", "publish: true", False),
        ("quartz.config.yaml", QUARTZ_5, "content/a.md", "key: swordfish", True),
    ],
)
def test_a_sites_config_can_lock_a_post(config, text, path, line, is_locked):
    assert bool(read(line, path=path, files={config: text}).locked) == is_locked


def test_a_directory_data_file_locks_its_posts():
    assert read(files={".eleventy.js": "", "posts/posts.json": '{"password": "swordfish"}'}).locked


def test_a_post_can_undo_a_default_that_unlists_it():
    where = {"path": "_posts/2031-05-04-a.md", "files": {"_config.yml": "defaults: [{values: {sitemap: false}}]"}}
    assert read(**where).unlisted == "it has “sitemap: false”"
    assert read("sitemap: true", **where).unlisted is None
