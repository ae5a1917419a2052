"""Small blogs in which one post links to another."""

from tests.support.repos import post

KILN, GLAZE = "content/posts/kiln.md", "content/posts/glaze.md"
LINKS = "See [the kiln](/2020/first-firing/#heat).\n\n```\n[code](/2020/first-firing/)\n```"
HUGO = {
    "hugo.toml": 'baseURL = "https://pots.example/"\n[permalinks]\nposts = "/:year/:slug/"\n',
    KILN: post("First firing", "clay", "It was hot, and the cones bent at last.", "date: 2020-05-04\n"),
    GLAZE: post("Glaze", "clay, slip", LINKS, "date: 2020-06-01\n"),
}

URN, JUG = "_posts/2020-01-01-urn.md", "_posts/2020-01-02-jug.md"
# It has no plugin and no host that could redirect.
BARE = {
    "_config.yml": "url: https://pots.example\n",
    URN: post("Urn", "clay", "Tall and round.", "categories: [clay]\n"),
    JUG: post("Jug", "clay", "Like [the urn]({% post_url 2020-01-01-urn %}) at [its page](/clay/2020/01/01/urn.html)."),
}
