from tests.builds.sites import ORIGIN, Site, image, layout, text

PAGE = layout(
    "{title}",
    "URL",
    "<slot />",
    "KIND",
    '{hero && <meta property="og:image" content={new URL(hero.src, Astro.site)} />}',
    '{hero && <Image src={hero} width={120} alt="" />}',
)
LAYOUT = """---
import { Image } from "astro:assets";
const { title, hero, kind } = Astro.props.frontmatter ?? Astro.props;
---
""" + PAGE.replace('"URL"', "{new URL(Astro.url.pathname, Astro.site)}").replace('"KIND"', "{kind}")


def route(collection, params):
    return f"""---
import {{ getCollection, render }} from "astro:content";
import Page from "/src/layouts/Page.astro";
export async function getStaticPaths() {{
  const posts = await getCollection("{collection}", ({{ data }}) => !data.draft);
  return posts.map((post) => ({{ params: {params}, props: post }}));
}}
const post = Astro.props;
const {{ Content }} = await render(post);
---
<Page title={{post.data.title}} hero={{post.data.heroImage}} kind="post"><Content /></Page>
"""


BELOW_A_PATH = Site(
    "astro",
    "below-a-path",
    "astro build",
    {
        "package.json": '{"type": "module", "dependencies": {"astro": "5"}}',
        "astro.config.mjs": f"""
import mdx from "@astrojs/mdx";
import sitemap from "@astrojs/sitemap";
import {{ defineConfig }} from "astro/config";

export default defineConfig({{
  site: "{ORIGIN}",
  base: "/studio",
  cacheDir: ".cache",
  vite: {{ cacheDir: ".cache/vite", resolve: {{ preserveSymlinks: true }} }},
  integrations: [mdx(), sitemap()],
}});
""",
        "src/content.config.ts": """
import { defineCollection, z } from "astro:content";
import { glob } from "astro/loaders";

const schema = ({ image }) =>
  z.object({ title: z.string(), pubDate: z.coerce.date(), heroImage: image().optional(), draft: z.any() });
const blog = defineCollection({ loader: glob({ base: "./src/content/blog", pattern: "**/[^_]*.{md,mdx}" }), schema });
const notes = defineCollection({ loader: glob({ base: "./src/content/notes", pattern: "*.md" }), schema });
export const collections = { blog, notes };
""",
        "src/layouts/Page.astro": LAYOUT,
        "src/pages/index.astro": '---\nimport Page from "../layouts/Page.astro";\n---\n<Page title="Home" />',
        "src/pages/writing/[...slug].astro": route("blog", "{ slug: post.id }"),
        "src/pages/[year]/[month]/[day]/[slug].astro": route(
            "notes",
            "{ year: post.id.slice(0, 4), month: post.id.slice(5, 7), day: post.id.slice(8, 10),"
            " slug: post.id.slice(11) }",
        ),
        "src/pages/about.md": text("title: About\nlayout: ../layouts/Page.astro"),
        "src/assets/cover.jpg": image("gold", "JPEG"),
        "src/assets/pot.png": image("blue"),
        "public/img/pot.png": image("red"),
        "src/content/blog/kiln/index.md": text(
            "title: 'Kilns: a start'\npubDate: 2021-05-04\nheroImage: ../../../assets/cover.jpg",
            "![green](./pot.png) ![blue](../../../assets/pot.png) ![red](/studio/img/pot.png)",
            "See [glazes](../glaze/#ash), [a note](/studio/2021/04/01/cones/) and [me](/studio/about/).",
        ),
        "src/content/blog/kiln/pot.png": image("green"),
        "src/content/blog/glaze.mdx": text(
            "title: Glazes\npubDate: Jun 01 2021\nheroImage: ../../assets/pot.png",
            'import { Image } from "astro:assets";\nimport shelf from "./kiln/pot.png";',
            "## Ash",
            '<Image src={shelf} alt="green" width={80} />',
            "<div>\n![red](/studio/img/pot.png)\n</div>",
        ),
        "src/content/blog/Trips/Grüße vom Töpfer.md": text("title: Grüße vom Töpfer\npubDate: 2021-07-01"),
        "src/content/blog/lids/README.md": text("title: Lids\npubDate: 2021-06-05"),
        "src/content/blog/moved.md": text("title: Moved\npubDate: 2021-08-01\nslug: else/where"),
        "src/content/blog/draft.md": text("title: Draft\npubDate: 2021-09-01\ndraft: true"),
        "src/content/blog/_scrap.md": text("title: Scrap\npubDate: 2021-09-02"),
        "src/content/notes/2021-04-01-cones.md": text("title: Cones\npubDate: 2021-04-01"),
        "src/content/notes/2021-04-02-wax.md": text("title: Wax\npubDate: 2021-04-02"),
    },
    {f"{ORIGIN}/studio": "dist"},
    posts=7,
    covers={"src/content/blog/kiln/index.md": "gold", "src/content/blog/glaze.mdx": "blue"},
    unruled=("src/content/notes/2021-04-01-cones.md", "src/content/notes/2021-04-02-wax.md"),
)

# It has the older kind of collection, a folder for each language, and no sitemap.
AS_FILES = Site(
    "astro",
    "as-files",
    "astro build",
    {
        "package.json": '{"type": "module", "dependencies": {"astro": "5"}}',
        "astro.config.mjs": f"""
export default {{
  site: "{ORIGIN}",
  trailingSlash: "never",
  build: {{ format: "file", assets: "made" }},
  i18n: {{ defaultLocale: "en", locales: ["en", "es"] }},
  cacheDir: ".cache",
  vite: {{ cacheDir: ".cache/vite", resolve: {{ preserveSymlinks: true }} }},
}};
""",
        "src/content/config.ts": """
import { defineCollection, z } from "astro:content";

const schema = ({ image }) => z.object({ title: z.string(), date: z.date(), heroImage: image().optional() });
export const collections = { posts: defineCollection({ type: "content", schema }) };
""",
        "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}}',
        "src/layouts/Page.astro": LAYOUT.replace("Astro.url.pathname", 'Astro.url.pathname.replace(".html", "")'),
        "src/layouts/Note.astro": (
            '---\nimport Page from "./Page.astro";\n---\n<Page {...Astro.props.frontmatter}><slot /></Page>'
        ),
        "src/pages/index.astro": """---
import { getCollection } from "astro:content";
const posts = await getCollection("posts");
---
<h1>Home</h1>{posts.map((post) => <a href={`/posts/${post.slug}`}>{post.data.title}</a>)}<a href="/notes/wax">Wax</a>
""",
        "src/pages/posts/[...slug].astro": route("posts", "{ slug: post.slug }"),
        "src/pages/notes/wax.md": text(
            "title: Wax\ndate: 2021-04-01\nkind: post\nlayout: ../../layouts/Note.astro", "[Kiln](../posts/en/kiln)"
        ),
        "src/assets/Big Jug.png": image("blue"),
        "src/assets/pot.png": image("red"),
        "src/assets/cover.png": image("gold"),
        "src/content/posts/en/kiln.md": text(
            "title: Kiln\ndate: 2021-05-04\nheroImage: '@/assets/cover.png'",
            "![red](@/assets/pot.png) ![blue](<../../../assets/Big Jug.png>)",
            "[Glaze](./glaze-v12)",
        ),
        "src/content/posts/es/kiln.md": text("title: El horno\ndate: 2021-05-04"),
        "src/content/posts/en/Glaze v1.2/index.md": text("title: Glaze\ndate: 2021-05-05", "[Kiln](kiln)"),
    },
    {ORIGIN: "dist"},
    posts=4,
    covers={"src/content/posts/en/kiln.md": "gold"},
)

SITES = [BELOW_A_PATH, AS_FILES]
