"""What a site's config keeps out of the build is left out, with the setting as the reason."""

from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.content.invented_sites import KILN
from tests.content.sites import scan
from webapp.content.exclusions import anywhere, gitignore, glob, ignored_by_globby, is_usable, reason_for
from webapp.content.site import Role
from webapp.content.site_settings import Exclusion

MOUNT = '[[module.mounts]]\nsource = "content"\ntarget = "content"\n'
HEXO = "new_post_name: :title.md\n"
MKDOCS = "plugins: [blog]\n"
LOADER = "const blog = defineCollection({loader: glob({base: './src/content/blog', pattern: %s})})"
ASTRO = {"astro.config.mjs": ""}
NUXT_2 = {"package.json": '{"dependencies": {"@nuxt/content": "^2.13"}}'}
DATED = "2031-05-04-"

# The config, the posts' folder, a file that is built, one that is not, and a word of the reason.
CASES = [
    ({"hugo.toml": 'ignoreFiles = ["private/"]'}, "content/posts", "private.md", "private/diary.md", "ignoreFiles"),
    ({"hugo.toml": "ignoreFiles = ['old$', '^content']"}, "content/posts", "older/a.md", "old/a.md", "ignoreFiles"),
    ({"hugo.toml": MOUNT + 'excludeFiles = "posts/x*"'}, "content/posts", "a.md", "x.md", "mount"),
    ({"hugo.toml": MOUNT + 'files = ["**/xa.md", "! **/x*", "**"]'}, "content/posts", "xa.md", "xb.md", "mount"),
    ({"hugo.toml": "[languages.en]\n[languages.fr]\ndisabled = true"}, "content/posts", "a.md", "a.fr.md", "disabled"),
    ({"hugo.toml": ""}, "content/posts", "a/index.md", "a/notes.md", "bundle"),
    ({"_config.yml": "exclude: ['*.tmp.md']"}, "_posts", DATED + "a.md", DATED + "a.tmp.md", "exclude"),
    ({"_config.yml": "exclude: [_posts/old]"}, "_posts", DATED + "a.md", f"older/{DATED}a.md", "exclude"),
    ({"_config.yml": HEXO + "skip_render: _posts/raw/*"}, "source/_posts", "raw/b/a.md", "raw/a.md", "skip_render"),
    ({"_config.yml": HEXO + "exclude: ['**/x.md']"}, "source", "_posts/x.md", "about/x.md", "exclude"),
    ({"_config.yml": HEXO + "ignore: ['**/old', a.md]"}, "source/_posts", "a.md", "old/a.md", "ignore"),
    ({"_config.yml": HEXO + "post_asset_folder: true"}, "source/_posts", "a.md", "a/b.markdown", "only .md"),
    ({"zola.toml": 'ignored_content = ["*/wip-*"]'}, "content/blog", "a.md", "wip-a.md", "ignored_content"),
    (
        {"mkdocs.yml": MKDOCS + "exclude_docs: |\n  x*.md # no\n  !xa.md"},
        "docs/blog/posts",
        "xa.md",
        "xb.md",
        "exclude",
    ),
    ({"mkdocs.yml": MKDOCS + "draft_docs: |\n  wip/\n  /a.md"}, "docs/blog/posts", "a.md", "wip/a.md", "draft_docs"),
    ({"pelicanconf.py": "IGNORE_FILES = ['wip*']"}, "content", "a.md", "wip-2/a.md", "IGNORE_FILES"),
    ({"pelicanconf.py": "ARTICLE_EXCLUDES = ['old']"}, "content", "older/a.md", "old/a.md", "ARTICLE_EXCLUDES"),
    ({"docusaurus.config.js": ""}, "blog", "a.md", "_parts/a.md", "“_”"),
    ({"docusaurus.config.js": "x = {blog: {exclude: ['old/**']}}"}, "blog", "_a.md", "old/a.md", "exclude"),
    ({"docusaurus.config.js": "x = {blog: {include: ['*.mdx']}}"}, "blog", "a.mdx", "a.md", "include"),
    ({".eleventy.js": "", ".eleventyignore": "# x\nposts/old\na.md"}, "posts", "a.md", "old/a.md", ".eleventyignore"),
    ({".eleventy.js": "", ".gitignore": "**/x.md"}, "posts", "_a.md", "x.md", ".gitignore"),
    ({".eleventy.js": "config.ignores.add('./posts/x*')"}, "posts", "a.md", "x.md", "config ignores"),
    (ASTRO, "src/content/blog", "a.md", "_old/a.md", "“_”"),
    (ASTRO, "src/pages/posts", "a.md", "_a.md", "“_”"),
    (ASTRO | {"src/content.config.ts": LOADER % "'**/*.md'"}, "src/content/blog", "_a.md", "a.mdx", "pattern"),
    (ASTRO | {"src/content.config.ts": LOADER % "'**/[^_]*.md'"}, "src/content/blog", "_b/a.md", "_a.md", "pattern"),
    (ASTRO | {"src/content.config.ts": LOADER % "['**', '!x/**']"}, "src/content/blog", "a.md", "x/a.md", "pattern"),
    ({"gatsby-config.js": "x = {options: {ignore: [`**/x*`]}}"}, "content/blog", "a.md", "x.md", "ignore"),
    ({"quartz.config.ts": "x = {ignorePatterns: ['private']}"}, "content", "a.md", "private/b/a.md", "ignorePatterns"),
    ({"quartz.config.ts": "x = {ignorePatterns: ['**/!(a*)']}"}, "content", "b/a.md", "a/b.md", "ignorePatterns"),
    ({"_quarto.yml": "project: {render: ['*.qmd', '!old/']}"}, "posts", "a.qmd", "old/a.qmd", "render"),
    ({"_quarto.yml": "project: {render: ['*.qmd']}"}, "posts", "a.qmd", "a.md", "render"),
    ({".vitepress/config.ts": "x = {srcExclude: ['**/x*']}"}, "posts", "_a.md", "x.md", "srcExclude"),
    ({".vitepress/config.ts": ""}, "posts", "a.md", "[tag].md", "dynamic route"),
    (NUXT_2 | {"nuxt.config.ts": ""}, "content/blog", "a.md", "a.draft.md", "draft"),
    (NUXT_2 | {"nuxt.config.ts": "x = {content: {ignores: ['/x']}}"}, "content/blog", "a.md", "x.md", "ignores"),
    (
        {"nuxt.config.ts": "", "content.config.ts": "x = {source: {include: '**', exclude: ['blog/x*']}}"},
        *("content/blog", "_a.md", "x.md", "excludes"),
    ),
]


@pytest.mark.parametrize(("config", "folder", "built", "skipped", "reason"), CASES)
def test_what_the_generator_does_not_build_is_left_out(config, folder, built, skipped, reason):
    built, skipped = f"{folder}/{built}", f"{folder}/{skipped}"
    for root in ("", "web/"):
        site, posts = scan({root + path: text for path, text in (config | {built: KILN, skipped: KILN}).items()})
        assert list(posts) == [root + built]
        verdict = site.verdict_on(root + skipped)
        assert (verdict.role, verdict.movable) == (Role.LEFT_OUT, False)
        assert reason in verdict.reason


def test_a_pattern_that_would_backtrack_for_ever_is_matched():
    slow = f"content/posts/{'a' * 200}.md"
    assert list(scan({"hugo.toml": "ignoreFiles = ['(a+)+b', '(.*a){30}x']", slow: KILN})[1]) == [slow]


@pytest.mark.parametrize("pattern", ["(", "(?!x)", "(a{1000}){1000}", "a" * 200_000], ids=range(4))
def test_a_pattern_that_cannot_be_matched_is_asked_about(pattern):
    site, posts = scan({"hugo.toml": f"baseURL = 'pots.dev'\nignoreFiles = ['{pattern}']", "content/posts/a.md": KILN})
    assert posts
    assert ["ignoreFiles" in question for question in site.questions] == [True]


def matches(pattern, path, unless=""):
    return bool(reason_for([Exclusion("", pattern, "x", unless)], path))


@pytest.mark.parametrize(
    ("text", "yes", "no"),
    [
        ("*.{md,mdx}", "a.mdx", "b/a.md"),
        ("**/a.md", "a.md", "ba.md"),
        ("a/**/b", "a/b", "ab"),
        ("a/**", "a/b/c", "ab"),
        ("@(a|b{1,2}).md", "b2.md", "b.md"),
        ("[!a-c]?", "é陶", "ab"),
        (r"a\*", "a*", "ab"),
        ("a+b.md", "a+b.md", "aab.md"),
    ],
)
def test_globs(text, yes, no):
    assert matches(glob(text), yes)
    assert not matches(glob(text), no)


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("ab.*?", min_size=1, max_size=6), st.text("ab./", min_size=1, max_size=6))
def test_a_glob_whose_stars_cross_folders_agrees_with_fnmatch(text, path):
    assert matches(glob(text, crosses_folders=True), path) == fnmatchcase(path, text)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("a/\\*?!@+|,{}()[]^$-é\n", min_size=1, max_size=12))
def test_any_text_is_a_pattern_or_is_refused(text):
    for pattern in (*ignored_by_globby(text), anywhere(text), *(each for each, _ in gitignore([text + "a"]))):
        if is_usable(pattern):
            matches(pattern, "a/\udc80.md")


@pytest.mark.parametrize("code", ["if (dev) { f(); %s }", "if (live) {} else { %s }", "if (dev) %s", "dev && %s"])
def test_what_eleventy_ignores_only_sometimes_stays(code):
    config = "export default (c) => { " + code % "c.ignores.add('posts/a.md')" + "; c.ignores.add('posts/b.md') }"
    assert list(scan({".eleventy.js": config, "posts/a.md": KILN, "posts/b.md": KILN})[1]) == ["posts/a.md"]
