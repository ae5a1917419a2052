from tests.builds.sites import ORIGIN, Site, image, text

PACKAGE = '{"type": "module", "dependencies": {"nuxt": "^4.4", "@nuxt/content": "^3.16"}}'


def config(settings):
    return f"""
export default defineNuxtConfig({{
  modules: ["@nuxt/content"],
  telemetry: false,
  compatibilityDate: "2026-01-01",
  buildDir: ".nuxt",
  sourcemap: false,
  experimental: {{ payloadExtraction: false }}, // The newest unstorage refuses the key of the home page's.
  vite: {{ cacheDir: ".cache/vite" }},
  site: {{ url: "{ORIGIN}" }},
  {settings}
}});
"""


def route(collection, kind, base="", check=""):
    return f"""<script setup>
const route = useRoute();
const {{ data: page }} = await useAsyncData(route.path, () =>
  queryCollection("{collection}").path(decodeURI(route.path)).first());
if (!page.value{check}) throw createError({{ statusCode: 404 }});
useHead({{ title: page.value.title, link: [{{ rel: "canonical", href: "{ORIGIN}{base}" + page.value.path }}] }});
</script>
<template>
  <main><article class="{kind}">
    <h1>{{{{ page.title }}}}</h1><ContentRenderer class="body" :value="page" />
  </article></main>
</template>
"""


def home(*collections):
    """Nuxt builds the pages that links lead to."""
    queries = ", ".join(f'queryCollection("{name}").all()' for name in collections)
    return f"""<script setup>
const {{ data }} = await useAsyncData("all", async () =>
  (await Promise.all([{queries}])).flat().filter((each) => !each.draft).map((each) => each.path));
</script>
<template><main><NuxtLink v-for="path in data" :to="path">{{{{ path }}}}</NuxtLink></main></template>
"""


STARTER = Site(
    "nuxt",
    "starter",
    "nuxt generate",
    {
        "package.json": PACKAGE,
        "nuxt.config.ts": config(""),
        "content.config.ts": """
import { defineCollection, defineContentConfig } from "@nuxt/content";

export default defineContentConfig({
  collections: {
    blog: defineCollection({ type: "page", source: "blog/*.md" }),
    pages: defineCollection({ type: "page", source: "*.md" }),
  },
});
""",
        "app/pages/index.vue": home("blog", "pages"),
        "app/pages/[...slug].vue": route("pages", "page"),
        "app/pages/blog/[slug].vue": route("blog", "post"),
        "public/img/pot.png": image("red"),
        "public/img/cover.jpg": image("gold", "JPEG"),
        "content/about.md": text("title: About"),
        "content/blog/kiln.md": text(
            "title: 'Kilns: a start'\ndate: 2021-05-04\nimage: /img/cover.jpg",
            "![red](/img/pot.png){width=80}",
            "See [glazes](/blog/glaze#ash) and [me](/about).",
        ),
        "content/blog/glaze.md": text("title: Ash glazes\ndate: 2021-06-01", "## Ash", "[Kilns](./kiln.md)"),
        "content/blog/old/wheel.md": text("title: Wheel\ndate: 2021-08-01"),
    },
    {ORIGIN: ".output/public"},
    posts=2,
    covers={"content/blog/kiln.md": "gold"},
)

BELOW_A_PATH = Site(
    "nuxt",
    "below-a-path",
    "nuxt generate",
    {
        "package.json": PACKAGE,
        "nuxt.config.ts": config(
            """app: { baseURL: "/studio/" },
  content: { build: { pathMeta: { slugifyOptions: { lower: false } } } },"""
        ),
        "content.config.ts": """
import { defineCollection, defineContentConfig, z } from "@nuxt/content";

const schema = z.object({ date: z.string(), draft: z.boolean().optional() });
export default defineContentConfig({
  collections: {
    posts: defineCollection({
      type: "page",
      source: { include: "2.posts/**/*.md", exclude: ["**/scraps/**"], prefix: "/journal" },
      schema,
    }),
    news: defineCollection({ type: "page", source: { include: "**/*.md", cwd: "news", prefix: "/news" }, schema }),
    pages: defineCollection({ type: "page", source: { include: "pages/**", prefix: "/" } }),
  },
});
""",
        "app/pages/index.vue": home("posts", "news", "pages"),
        "app/pages/[...slug].vue": route("pages", "page", "/studio"),
        "app/pages/journal/[...slug].vue": route("posts", "post", "/studio", " || page.value.draft"),
        "app/pages/(site)/news/[slug].vue": route("news", "post", "/studio", " || page.value.draft"),
        "public/img/pot.png": image("red"),
        "public/img/a jug.png": image("green"),
        "public/img/cover.jpg": image("gold", "JPEG"),
        "news/sale.md": text("title: Sale\ndate: 2021-04-01"),
        "content/pages/1.about/index.md": text("title: About"),
        "content/2.posts/01.kiln.md": text(
            "title: Kilns\ndate: 2021-05-04\nimage: /img/cover.jpg",
            "![red](/img/pot.png) ![green](</studio/img/a jug.png>)",
            "See [glazes](/journal/2021/glaze#ash), [the sale](/news/sale) and [me](/about).",
        ),
        "content/2.posts/2021/glaze/index.md": text("title: Ash glazes\ndate: 2021-06-01", "## Ash"),
        "content/2.posts/Grüße & Töpfe.md": text("title: Grüße\ndate: 2021-07-01", "[Kilns](./01.kiln.md)"),
        "content/2.posts/益子 trip.md": text("title: 益子の旅\ndate: 2021-07-02"),
        "content/2.posts/Cone 6: hot!.md": text("title: Cone 6\ndate: 2021-07-03"),
        "content/2.posts/jugs/README.md": text("title: Jugs\ndate: 2021-07-04"),
        "content/2.posts/moved.md": text("title: Moved\ndate: 2021-08-01\npath: /journal/elsewhere\nslug: unused"),
        "content/2.posts/lids.draft.md": text("title: Lids\ndate: 2021-08-02"),
        "content/2.posts/~slip.md": text("title: Slip\ndate: 2021-08-04"),
        "content/2.posts/unfired.md": text("title: Unfired\ndate: 2021-09-01\ndraft: true"),
        "content/2.posts/scraps/wheel.md": text("title: Wheel\ndate: 2021-09-02"),
        "content/unused/slab.md": text("title: Slabs\ndate: 2021-09-03"),
    },
    {f"{ORIGIN}/studio": ".output/public"},
    posts=9,
    covers={"content/2.posts/01.kiln.md": "gold"},
)

SITES = [STARTER, BELOW_A_PATH]
