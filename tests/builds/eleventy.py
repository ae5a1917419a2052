from tests.builds.sites import ORIGIN, Site, image, layout, text

LIST = '{% for post in collections.posts %}<h2><a href="{{ post.url }}">{{ post.data.title }}</a></h2>{% endfor %}'


def files(config, site_url):
    page = layout(
        "{{ title }}",
        "{{ site.url }}{{ page.url }}",
        "{{ content | safe }}",
        "{{ 'post' if tags and 'posts' in tags }}",
    )
    return {
        "package.json": '{"type": "module", "devDependencies": {"@11ty/eleventy": "3"}}',
        "eleventy.config.js": config,
        "src/_data/site.json": f'{{"url": "{site_url}"}}',
        "src/_includes/base.njk": page,
        "src/index.njk": f"---\ntitle: Home\nlayout: base.njk\n---\n{LIST}",
        "src/about.md": text("title: About\nlayout: base.njk"),
    }


# As the starter blog does, it renames every image, adds its base path to links, and takes links to source files.
WITH_PLUGINS = Site(
    "eleventy",
    "with-plugins",
    "eleventy",
    {
        **files(
            """
import { HtmlBasePlugin, InputPathToUrlTransformPlugin } from "@11ty/eleventy";
import { eleventyImageTransformPlugin } from "@11ty/eleventy-img";

export default function (eleventyConfig) {
  eleventyConfig.addPlugin(HtmlBasePlugin);
  eleventyConfig.addPlugin(InputPathToUrlTransformPlugin);
  eleventyConfig.addPlugin(eleventyImageTransformPlugin, {
    formats: ["webp", "auto"], widths: [80, "auto"], htmlOptions: { imgAttributes: { loading: "lazy" } },
  });
  eleventyConfig.addPreprocessor("drafts", "*", (data) => (data.draft ? false : undefined));
}

export const config = { dir: { input: "src" }, pathPrefix: "/studio/", markdownTemplateEngine: "njk" };
""",
            f"{ORIGIN}/studio",
        ),
        ".eleventyignore": "src/posts/private\n",
        "src/posts/posts.json": '{"layout": "base.njk", "tags": "posts", "permalink": "blog/{{ page.fileSlug }}/"}',
        "src/posts/kiln/2021-05-04-index.md": text(
            "title: 'Kilns: a start'",
            "![green](./shelf.png) ![blue](jug.png) ![red](/img/pot.png)",
            "See [glazes](../glaze.md#ash), [me](/about/) and [me again](/about.md).",
        ),
        "src/posts/kiln/shelf.png": image("green"),
        "src/posts/kiln/jug.png": image("blue"),
        "src/img/pot.png": image("red"),
        "src/posts/glaze.md": text("title: Glazes\ndate: 2021-06-01", "## Ash", "Back to [kilns](/blog/kiln/)."),
        "src/posts/slip.md": text('{ title: "Slip", date: "2021-06-02" }').replace("---", "---js", 1),
        "src/posts/lids/README.md": text("title: Lids\ndate: 2021-06-05"),
        "src/posts/moved.md": text("title: Moved\ndate: 2021-06-03\npermalink: /else/where.html"),
        "src/posts/draft.md": text("title: Draft\ndate: 2021-09-01\ndraft: true"),
        "src/posts/private/diary.md": text("title: Diary\ndate: 2021-09-02"),
    },
    {f"{ORIGIN}/studio": "_site"},
    posts=5,
)

CASCADE = Site(
    "eleventy",
    "cascade",
    "eleventy",
    {
        **files(
            """
export default function (eleventyConfig) {
  eleventyConfig.addPassthroughCopy({ "src/static": "/" });
  return { dir: { input: "src", output: "dist" } };
}
""",
            ORIGIN,
        ),
        "src/static/img/pot.png": image("red"),
        "src/static/img/cover.jpg": image("gold", "JPEG"),
        "src/_includes/note.njk": (
            '---\nlayout: base.njk\npermalink: "/notes/{{ page.fileSlug }}/"\n---\n{{ content | safe }}'
        ),
        "src/notes/notes.json": '{"layout": "note.njk", "tags": "posts"}',
        "src/notes/2021/cones.md": text("title: Cones\ndate: 2021-04-01\nimage: /img/cover.jpg"),
        "src/posts/posts.json": (
            '{"layout": "base.njk", "tags": "posts",'
            ' "permalink": "/{{ page.date | date: \'%Y/%m\' }}/{{ title | slugify }}/"}'
        ),
        "src/posts/greetings.md": text(
            "title: Grüße vom Töpfer\ndate: 2021-05-04",
            "![red]({{ '/img/pot.png' | url }})",
            "See [cones]({{ '/notes/cones/' | url }}) and [me]({{ site.url }}/about/).",
        ),
        "src/posts/node.md": text("title: Pots and Node.js\ndate: 2021-05-05\npermalink: '/{{ title | slug }}/'"),
        "src/posts/russian.md": text("title: Обжиг глины\ndate: 2021-05-06"),
        "src/posts/camel.md": text("title: Why myKiln & I don't agree\ndate: 2021-05-07"),
        "src/posts/unbuilt.md": text(
            "title: Unbuilt\ndate: 2021-05-08\npermalink: false\neleventyExcludeFromCollections: true"
        ),
        "src/articles/articles.11tydata.js": (
            'export default { layout: "base.njk", tags: "posts",'
            " permalink: (data) => `/a/${data.page.fileSlug.length}-${data.page.fileSlug}/` };"
        ),
        "src/articles/wedging.md": text("title: Wedging\ndate: 2021-06-01"),
    },
    {ORIGIN: "dist"},
    posts=6,
    covers={"src/notes/2021/cones.md": "gold"},
    unruled=("src/posts/russian.md", "src/articles/wedging.md"),
)

SITES = [WITH_PLUGINS, CASCADE]
