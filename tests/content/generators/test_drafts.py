import pytest

from tests.content.invented_sites import KILN
from tests.content.sites import post, scan

PLACES = ["src/content/blog/a.md", "content/posts/a.md", "docs/blog/posts/a.md", "source/_posts/a.md"]
SCHEMA = "const blog = {schema: z.object({title: z.string(), %s\n})}"


@pytest.mark.parametrize(
    ("shared", "path", "publishing", "leaving_out"),
    [
        ("astro.config.mjs", "src/content.config.ts", SCHEMA % "// no draft", SCHEMA % "draft: z.boolean()"),
        ("astro.config.mjs", "src/pages/[id].astro", "getCollection('blog')", "posts.filter((p) => !p.data.draft)"),
        ("", ".eleventy.js", "title = 'A rough draft'", "if (data.draft) return false"),
        ("gatsby-config.js", "gatsby-node.js", "", "posts.filter((post) => !post.frontmatter.draft)"),
        ("", "contentlayer.config.ts", "", "const fields = {draft: {type: 'boolean'}}"),
        ("", "hugo.toml", "buildDrafts = true", ""),
        ("", "_config.yml", "source: source\nunpublished: true", "source: source"),
        ("", "_config.yml", "render_drafts: true", ""),
        ("", "mkdocs.yml", "plugins: [blog: {draft: true}]", "plugins: [blog]"),
        ("", "pelicanconf.py", "", "DRAFT_SAVE_AS = ''"),
        ("", "quartz.config.ts", "filters: []", "filters: [Plugin.RemoveDrafts()]"),
        ("", "_quarto.yml", "website: {draft-mode: unlinked}", ""),
        ("nuxt.config.ts", "pages/[...slug].vue", "", "if (page.draft) throw createError()"),
        ("svelte.config.js", "src/routes/[slug]/+page.ts", "", "if (!post.metadata.published) error(404)"),
    ],
)
def test_a_site_is_trusted_with_drafts_only_if_it_shows_that_it_leaves_them_out(shared, path, publishing, leaving_out):
    files = dict.fromkeys(PLACES, KILN) | ({shared: ""} if shared else {})
    assert scan(files | {path: publishing})[0].ignores_drafts
    assert not scan(files | {path: leaving_out})[0].ignores_drafts


def test_plain_markdown_is_not_trusted_with_drafts_once_it_has_a_site():
    assert not scan({"a.md": KILN})[0].ignores_drafts
    assert scan({"a.md": KILN}, site_url="https://pots.dev")[0].ignores_drafts


@pytest.mark.parametrize(
    ("files", "text", "draft"),
    [
        ({"_quarto.yml": "website: {drafts: [content/posts/a.md]}"}, KILN, True),
        ({"_quarto.yml": "", "content/posts/_metadata.yml": "draft: true"}, KILN, True),
        ({"_quarto.yml": "", "content/posts/_metadata.yml": "draft: true"}, post("draft: false"), False),
        ({"quartz.config.ts": ""}, post("published: false"), False),
    ],
)
def test_a_draft_is_what_the_generator_takes_for_one(files, text, draft):
    assert scan(files | {"content/posts/a.md": text})[1]["content/posts/a.md"].draft == draft


def test_vitepress_builds_every_draft():
    assert scan({".vitepress/config.ts": "posts.filter((post) => !post.draft)", "posts/a.md": KILN})[0].ignores_drafts
