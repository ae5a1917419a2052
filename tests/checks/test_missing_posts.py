"""A link to a post that does not exist is found, whatever makes the blog's URLs."""

import pytest

from tests.standins.site import Site
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.checks import checkup, findings
from webapp.models.checkup import CheckKind

JEKYLL, HUGO = "_posts/2020-01-02-{}.md", "content/posts/{}.md"
BLOGS = [
    ({"_config.yml": "title: Pots\n"}, JEKYLL, "/clay/2020/01/02/{}.html"),
    ({"_config.yml": "permalink: pretty\n"}, JEKYLL, "/clay/2020/01/02/{}/"),
    ({"_config.yml": "permalink: /:title/\n"}, JEKYLL, "/{}/"),
    ({"_config.yml": "permalink: /:title\n"}, JEKYLL, "/{}"),
    ({"_config.yml": "permalink: /:categories/:title.html\n"}, JEKYLL, "/clay/{}.html"),
    ({"_config.yml": "permalink: /archive/:year/:title.aspx\n"}, JEKYLL, "/archive/2020/{}.aspx"),
    ({"_config.yml": "permalink: /:year-:month-:day-:title/\n"}, JEKYLL, "/2020-01-02-{}/"),
    ({"_config.yml": "permalink: /:title/:year/\n"}, JEKYLL, "/{}/2020/"),
    ({"_config.yml": "permalink: /:title/read/\n"}, JEKYLL, "/{}/read/"),
    ({"_config.yml": "permalink: /:short_month/:title/\n"}, JEKYLL, "/Jan/{}/"),
    ({"hugo.toml": 'title = "Pots"\n'}, HUGO, "/posts/{}/"),
    ({"hugo.toml": "uglyURLs = true\n"}, HUGO, "/posts/{}.html"),
    ({"hugo.toml": '[permalinks]\nposts = "/:year/:filename/"\n'}, HUGO, "/2020/{}/"),
    ({"config.toml": 'base_url = "/"\ncompile_sass = false\n', "templates/page.html": ""}, HUGO, "/posts/{}/"),
]


@pytest.mark.slow
@pytest.mark.parametrize("knows_site", [False, True])
@pytest.mark.parametrize(("config", "path", "url"), BLOGS, ids=[url for _, _, url in BLOGS])
def test_on_any_pattern(make_blog, config, path, url, knows_site):
    body = f"[a]({url.format('glaze')}) [b]({url.format('salt-firing')}) [c](/) [d](/tags/tea/)"
    extra = "date: 2020-01-02\ncategories: [clay]\n"
    posts = {path.format(name): post(name.title(), body=body, extra=extra) for name in ("kiln", "glaze")}
    with Site() as site:
        site.files["/tags/tea/"] = "<h1>Tea</h1>"
        blog, _ = make_blog(config | posts, site_url=site.url if knows_site else "")
        checkup.check_later(blog)
        run_jobs()
    assert [each.target for each in findings.of(blog, [CheckKind.LINK])] == [url.format("salt-firing")] * 2
