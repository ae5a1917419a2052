"""What SvelteKit's real builds showed, in repositories that need no build."""

import re

import pytest

from tests.content.invented_sites import KILN
from tests.content.sites import scan, urls
from webapp.content.portable import Origin, for_mail
from webapp.content.site import Role

SITE = "https://pots.dev"
CONFIG = {"svelte.config.js": f"export default {{ kit: {{ prerender: {{ origin: '{SITE}' }} }} }}"}
ALWAYS, NEVER = "export const trailingSlash = 'always'", "export const trailingSlash = 'never'"
BY_NAME = "await import(`$lib/posts/${params.slug}.md`)"
BUNDLE = "await import(`$lib/posts/${params.slug}/index.md`)"
LOOK_UP = "await posts[`/src/lib/posts/${params.slug}.md`]()"


def test_vites_config_may_be_the_only_one():
    config = f"""import {{ sveltekit }} from "@sveltejs/kit/vite";
        export default {{ server: {{ origin: "https://dev.pots.dev" }},
        plugins: [sveltekit({{ paths: {{ base: "/b" }}, prerender: {{ origin: "{SITE}" }} }})] }}"""
    path = "src/routes/blog/kiln/+page.md"
    assert urls({"vite.config.ts": config, path: KILN}) == {path: f"{SITE}/b/blog/kiln"}


def test_another_tools_vite_config_is_not_sveltekits():
    files = {"vite.config.ts": "import { kit } from 'other'", "src/routes/index.tsx": "", "posts/kiln.md": KILN}
    assert scan(files)[0].generator == "plain"


@pytest.mark.parametrize(
    ("scripts", "name", "slash"),
    [
        ({"(site)/+layout.ts": ALWAYS}, "+page.md", "/"),
        ({"(other)/+layout.ts": ALWAYS}, "+page.md", ""),
        ({"+layout.js": ALWAYS, "(site)/blog/+layout.server.js": NEVER}, "+page.md", ""),
        ({"+layout.js": ALWAYS, "(site)/blog/+page.js": NEVER}, "+page.md", "/"),
        ({"(site)/blog/kiln/+page.js": ALWAYS, "(site)/blog/kiln/+page.server.js": NEVER}, "+page.md", "/"),
        ({"(site)/+layout.ts": ALWAYS}, "+page@.md", ""),
        ({"(site)/+layout.ts": ALWAYS, "(site)/blog/+layout.ts": NEVER}, "+page@(site).md", "/"),
    ],
)
def test_the_nearest_setting_decides_the_trailing_slash(scripts, name, slash):
    path = f"src/routes/(site)/blog/kiln/{name}"
    files = {f"src/routes/{script}": text for script, text in scripts.items()}
    assert urls(CONFIG | files | {path: KILN}) == {path: f"{SITE}/blog/kiln{slash}"}


@pytest.mark.parametrize(
    ("route", "code", "file", "url"),
    [
        ("p/[slug]", BY_NAME, "kiln.es.md", "/p/kiln.es"),
        ("p/[slug]", BY_NAME, "old/kiln.md", None),
        ("p/[slug]", BY_NAME, "kiln/index.md", None),
        ("p/[slug]", BY_NAME, "kiln.svx", None),
        ("p/[slug]", BUNDLE, "kiln.md", None),
        ("p/[slug]", f"{BY_NAME}.catch(() => {BUNDLE})", "kiln/index.md", "/p/kiln"),
        ("p/[slug]", f"{ALWAYS}; {BY_NAME}", "kiln.md", "/p/kiln/"),
        ("p/[slug=word]", BY_NAME, "kiln.md", "/p/kiln"),
        ("es/[slug]", BY_NAME, "kiln.md", "/es/kiln"),
        ("p/[...slug]", BY_NAME, "old/kiln.md", None),
        ("p/[...slug]", LOOK_UP, "es/kiln.md", "/p/es/kiln"),
        ("p/[slug]", LOOK_UP, "es/kiln.md", None),
    ],
)
def test_a_post_has_a_url_only_if_its_route_can_import_it(route, code, file, url):
    path = f"src/lib/posts/{file}"
    assert urls(CONFIG | {f"src/routes/{route}/+page.js": code, path: KILN}) == {path: url and SITE + url}


def test_a_first_post_is_named_as_its_route_imports_it():
    site, _ = scan(CONFIG | {"src/routes/[slug]/+page.js": BUNDLE})
    assert site.rules.first_names(site, "kiln", None) == ["kiln/index.md"]


def test_a_file_that_the_page_beside_it_imports_is_no_post():
    folder = "src/routes/blog/kiln"
    page = KILN + '<script>import Aside from "./aside.md"</script>'
    site, posts = scan(CONFIG | {f"{folder}/+page.md": page, f"{folder}/aside.md": "Hot.", f"{folder}/ash.md": KILN})
    assert set(posts) == {f"{folder}/+page.md", f"{folder}/ash.md"}
    assert site.verdict_on(f"{folder}/aside.md").role is Role.LEFT_OUT
    assert site.depends_on(f"{folder}/new.md")


@pytest.mark.parametrize(
    ("body", "url"),
    [
        ("![a]({base}/pot.png)", "/b/pot.png"),
        ('<img src="{base}/pot.png" alt="a">', "/b/pot.png"),
        ('<img src={asset("/pot.png")} alt="a">', "/b/pot.png"),
        ('<img src="{pot}" alt="a">', "/pot.png"),
        ('<enhanced:img src="/pot.png" alt="a" />', "/pot.png"),
        ("[a]({base}/about)", "/b/about"),
        ("<a href={resolve('/about')}>a</a>", "/b/about"),
        ("<a href={resolve('/(site)/about')}>a</a>", "/b/kiln"),
        ("[a]({assets}/about)", "/b/kiln"),
    ],
)
def test_paths_that_a_post_builds_are_followed_or_lead_to_the_original(body, url):
    script = '<script>\nimport { asset, base, resolve } from "$app/paths"\nimport pot from "/pot.png"\n</script>\n\n'
    origin = Origin(f"{SITE}/b/kiln", f"{SITE}/b", "src/posts/kiln.md", "sveltekit")
    assert re.findall(r'(?:src|href)="([^"]+)"', for_mail(script + body, origin).body) == [SITE + url]
