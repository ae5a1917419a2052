from tests.builds.sites import ORIGIN, Site, image, layout, text

URL = "{{ page.url | absolute_url }}"
COVER = '{% if page.image %}<meta property="og:image" content="{{ page.image | absolute_url }}">{% endif %}'
LIST = '{% for post in site.posts %}<h2><a href="{{ post.url | relative_url }}">{{ post.title }}</a></h2>{% endfor %}'

# It has neither a sitemap nor a feed.
BELOW_A_PATH = Site(
    "jekyll",
    "below-a-path",
    "jekyll build",
    {
        "_config.yml": f"""
url: {ORIGIN}
baseurl: /studio
timezone: Asia/Tokyo
permalink: /:categories/:year/:month/:day/:title:output_ext
exclude: [old/]
collections:
  notes: {{output: true, permalink: /n/:name/}}
defaults:
  - {{scope: {{path: ""}}, values: {{layout: default}}}}
  - {{scope: {{path: _posts/trips}}, values: {{permalink: "/trips/:slug/"}}}}
""",
        "_layouts/default.html": layout(
            "{{ page.title }}", URL, "{{ content }}", "{% if page.tags.size > 0 %}post{% endif %}", COVER
        ),
        "index.html": f"---\ntitle: Home\n---\n{LIST}{LIST.replace('site.posts', 'site.notes')}",
        "assets/pot.png": image("red"),
        "assets/Töpfe/big jug.png": image("blue"),
        "assets/cover.jpg": image("gold", "JPEG"),
        "assets/cones.txt": "Cone 6",
        "_posts/2021-05-04-kiln.md": text(
            "title: 'Kilns: a start'\ndate: 2021-05-04 23:10:00 -0500\ntags: [fire]\ncategories: Fire Wood\n"
            "image: /assets/cover.jpg",
            "![red]({{ site.baseurl }}/assets/pot.png){: width='80'}",
            "![blue]({{ '/assets/Töpfe/big jug.png' | relative_url }})",
            "See [glazes]({% post_url 2021-06-01-Grüße %}#ash), [a trip]({% post_url trips/2021-07-01-mashiko %}),"
            " [me]({% link about.md %}) and [cones]({% link assets/cones.txt %}).",
            "```\n{% raw %}{% post_url nowhere %}{% endraw %}\n```",
        ),
        "_posts/2021-06-01-Grüße.markdown": text(
            "title: Grüße vom Töpfer\ntags: glaze",
            "## Ash",
            '<img src="{{ site.url }}{{ site.baseurl }}/assets/pot.png" alt="red">',
            "| cone 6 | ![red](/studio/assets/pot.png) |\n| cone 9 | hot |",
            "Back to [kilns][k], or [home]({{ '/' | absolute_url }}).\n\n[k]: {% link _posts/2021-05-04-kiln.md %}",
        ),
        "_posts/trips/2021-07-01-mashiko.md": text("title: 益子の旅\ntags: trip", "![red](../../assets/pot.png)"),
        "_posts/2021-08-01-by-hand.html": text(
            "title: By hand\ntags: clay", '<p><a href="{% link _notes/cones.md %}">A note</a></p>'
        ),
        "_posts/2021-08-02-braces.md": text(
            "title: Braces\ntags: code\nrender_with_liquid: false\npermalink: /braces", "Write {{ name }} there."
        ),
        "clay/_posts/2021-08-03-wedging.md": text("title: Wedging\ntags: clay\nslug: How To Wedge"),
        "_notes/cones.md": text("title: Cones\ndate: 2021-08-04\ntags: [fire]"),
        "_posts/2021-09-01-hidden.md": text("title: Hidden\ntags: clay\npublished: false"),
        "_posts/undated.md": text("title: Undated\ntags: clay"),
        "_drafts/idea.md": text("title: Idea\ntags: clay"),
        "old/_posts/2020-01-01-old.md": text("title: Old\ntags: clay"),
        "about.md": text("title: About"),
        "now/index.md": text("title: Now\npermalink: /these-days/"),
    },
    {f"{ORIGIN}/studio": "_site"},
    posts=7,
    hidden_in_plain=("_notes",),
    covers={"_posts/2021-05-04-kiln.md": "gold"},
)

# Its layout completes the paths of images, as Chirpy's does.
MEDIA = '{% capture src %}src="{{ page.media_subpath | relative_url }}{% endcapture %}'
IN_A_FOLDER = Site(
    "jekyll",
    "in-a-folder",
    "jekyll build --source docs",
    {
        "README.md": "# Pots\n",
        "docs/_config.yml": f"""
url: {ORIGIN}
collections_dir: writing
permalink: /posts/:title/
defaults: [{{scope: {{path: "", type: posts}}, values: {{layout: post}}}}]
""",
        "docs/_layouts/post.html": layout(
            "{{ page.title }}", URL, MEDIA + "{{ content | replace: 'src=\"', src }}", "post"
        ),
        "docs/index.html": f"---\ntitle: Home\n---\n{LIST}",
        "docs/assets/img/kiln/pot.png": image("red"),
        "docs/assets/img/kiln/big jug.png": image("blue"),
        "docs/assets/img/kiln/cover.jpg": image("gold", "JPEG"),
        "docs/writing/_posts/2021-05-04-kiln.md": text(
            "title: Kiln\nmedia_subpath: /assets/img/kiln/\nimage: {path: cover.jpg, alt: A kiln}",
            "![red](pot.png) ![blue](big jug.png)",
            "See [glazes]({% link _posts/2021-05-05-ash_glaze.md %}) and [the same](../slip/).",
        ),
        "docs/writing/_posts/2021-05-05-ash_glaze.md": text("title: Ash glaze"),
        "docs/writing/_posts/2021-05-06-slip.md": text("title: Slip"),
        "docs/writing/_posts/2021-05-07-C# & (wax).md": text("title: Wax"),
    },
    {ORIGIN: "_site"},
    posts=4,
    covers={"docs/writing/_posts/2021-05-04-kiln.md": "gold"},
)

SITES = [BELOW_A_PATH, IN_A_FOLDER]
