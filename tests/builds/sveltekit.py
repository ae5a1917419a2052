from tests.builds.sites import ORIGIN, Site, image, text

SHELL = {
    "package.json": '{"type": "module", "devDependencies": {"@sveltejs/kit": "2", "mdsvex": "0.12"}}',
    "src/app.html": (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">%sveltekit.head%</head>'
        "<body><div>%sveltekit.body%</div></body></html>"
    ),
    "src/lib/Page.svelte": """<script>
  import { page } from "$app/state";
  let { title, date, children } = $props();
</script>
<svelte:head><title>{title} | Pots</title><link rel="canonical" href={page.url.href} /></svelte:head>
<main><article class:post={date}><h1>{title}</h1><div class="body">{@render children()}</div></article></main>
""",
}
IMPORTS = """
import { resolve } from "node:path";
import adapter from "@sveltejs/adapter-static";
import { mdsvex } from "mdsvex";
"""
VITE = 'import { sveltekit } from "@sveltejs/kit/vite";\n'
MDSVEX = (
    'mdsvex({ extensions: [".md", ".svx"], layout: resolve("src/lib/Page.svelte"), layoutPropForwarding: "runes" })'
)
SHOW = "<script>let { data } = $props();</script>\n<data.content />"


def home(*paths):
    return "<h1>Home</h1>" + "".join(f'<a href="{path}">{path}</a>' for path in paths)


def loader(file, more=""):
    return f"""
import {{ error }} from "@sveltejs/kit";
{more}
export async function load({{ params }}) {{
  const post = await import(`{file}`);
  if (post.metadata.published === false) error(404);
  return {{ content: post.default }};
}}
"""


# Posts are in a folder of their own, as most tutorials have them.
IMPORTED = Site(
    "sveltekit",
    "imported",
    "vite build",
    SHELL
    | {
        "vite.config.js": VITE + "export default { plugins: [sveltekit()] };",
        "svelte.config.js": f"""{IMPORTS}
export default {{
  extensions: [".svelte", ".md"],
  preprocess: [{MDSVEX}],
  kit: {{ adapter: adapter(), prerender: {{ origin: "{ORIGIN}" }} }},
}};
""",
        "src/routes/+layout.js": "export const prerender = true;",
        "src/routes/+page.svelte": home("/blog/kiln", "/blog/glaze", "/blog/Grüße vom Töpfer", "/blog/kiln.es"),
        "src/routes/about/+page.md": text("title: About"),
        "src/routes/blog/[slug]/+page.js": loader("../../../posts/${params.slug}.md"),
        "src/routes/blog/[slug]/+page.svelte": SHOW,
        "static/img/pot.png": image("red"),
        "static/img/cover.jpg": image("gold", "JPEG"),
        "src/lib/jug.png": image("blue"),
        "src/posts/pot.png": image("green"),
        "src/posts/kiln.md": text(
            "title: 'Kilns: a start'\ndate: '2021-05-04'\ncoverImage: /img/cover.jpg\npublished: true",
            "![red](/img/pot.png)",
            "See [glazes](./glaze#ash) and [me](/about).",
        ),
        "src/posts/kiln.es.md": text("title: El horno\ndate: '2021-05-04'"),
        "src/posts/glaze.md": text(
            "title: Glazes\ndate: '2021-06-01'\nslug: unread",
            '<script>\n  import pot from "./pot.png";\n  import jug from "$lib/jug.png";\n</script>',
            '<h2 id="ash">Ash</h2>',
            '<img src={pot} alt="green" />',
            '<img src="{jug}" alt="blue" />',
        ),
        "src/posts/Grüße vom Töpfer.md": text("title: Grüße vom Töpfer\ndate: '2021-07-01'"),
        "src/posts/draft.md": text("title: Draft\ndate: '2021-09-01'\npublished: false"),
    },
    {ORIGIN: "build"},
    posts=4,
    covers={"src/posts/kiln.md": "gold"},
)

# It has no svelte.config.js. Some posts are routes, and each part of the site ends its URLs in its own way.
BELOW_A_PATH = Site(
    "sveltekit",
    "below-a-path",
    "vite build",
    SHELL
    | {
        "vite.config.ts": f"""{VITE}{IMPORTS}
export default {{
  plugins: [
    sveltekit({{
      extensions: [".svelte", ".svx", ".md"],
      preprocess: [{MDSVEX}],
      adapter: adapter(),
      paths: {{ base: "/studio" }},
      prerender: {{ origin: "{ORIGIN}" }},
    }}),
  ],
}};
""",
        "src/params/word.js": "export const match = (text) => /^[\\w-]+$/.test(text);",
        "src/routes/+layout.ts": "export const prerender = true;",
        "src/routes/+page.svelte": home(
            *(f"/studio/{path}" for path in ("blog/kiln/", "blog/glaze/", "blog/2021/Töpfer/", "blog/wax")),
            *(f"/studio/{path}" for path in ("notes/cones/", "trips/2021/coast", "trips/es/costa")),
        ),
        "src/routes/about/+page.svx": text("title: About"),
        "src/routes/(site)/+layout.ts": 'export const trailingSlash = "always";',
        "src/routes/(site)/blog/kiln/+page.svx": text(
            "title: Kilns\ndate: '2021-05-04'\nimage: /studio/img/cover.png",
            '<script>\n  import pot from "./pot.png";\n  import Aside from "./aside.md";\n</script>',
            '<img src={pot} alt="green" />',
            "<Aside />",
            "![red](/studio/img/pot.png) ![red](../../img/pot.png)",
            "See [glazes](../glaze/#ash) and [me](/studio/about).",
        ),
        "src/routes/(site)/blog/kiln/pot.png": image("green"),
        "src/routes/(site)/blog/kiln/aside.md": "---\nlayout: false\n---\nFire slowly.\n",
        "src/routes/(site)/blog/glaze/+page.md": text(
            "title: Glazes\ndate: '2021-06-01'",
            '<script>\n  import { asset, base, resolve } from "$app/paths";\n</script>',
            '<h2 id="ash">Ash</h2>',
            '<img src="{base}/img/pot.png" alt="red" />',
            "![red]({base}/img/pot.png)",
            """<img src={asset("/img/pot.png")} alt="red" />""",
            """See <a href="{resolve('/blog/wax')}">wax</a>.""",
            'See [kilns]({base}/blog/kiln/) and <a href="{base}/about">me</a>.',
        ),
        "src/routes/(site)/blog/2021/Töpfer/+page@(site).md": text("title: Töpfer\ndate: '2021-07-01'"),
        "src/routes/(site)/blog/wax/+page.md": text("title: Wax\ndate: '2021-08-01'"),
        "src/routes/(site)/blog/wax/+page.js": 'export const trailingSlash = "never";',
        "src/routes/(site)/notes/[slug=word]/+page.ts": loader("$lib/posts/${params.slug}/index.md"),
        "src/routes/(site)/notes/[slug=word]/+page.svelte": SHOW,
        "src/lib/posts/cones/index.md": text("title: Cones\ndate: '2021-04-01'", "[Wax](../../blog/wax)"),
        "src/routes/trips/[...path]/+page.js": """
const posts = import.meta.glob("/src/trips/**/*.md");
export const load = async ({ params }) => ({ content: (await posts[`/src/trips/${params.path}.md`]()).default });
""",
        "src/routes/trips/[...path]/+page.svelte": SHOW,
        "src/trips/2021/coast.md": text("title: The coast\ndate: '2021-04-02'"),
        "src/trips/es/costa.md": text("title: La costa\ndate: '2021-04-03'"),
        "static/img/pot.png": image("red"),
        "static/img/cover.png": image("gold"),
    },
    {f"{ORIGIN}/studio": "build"},
    posts=7,
    covers={"src/routes/(site)/blog/kiln/+page.svx": "gold"},
)

SITES = [IMPORTED, BELOW_A_PATH]
