from tests.builds.sites import ORIGIN, OTHER_ORIGIN, Site, image, layout, text

COVER = (
    '{{ with .Params.image }}<meta property="og:image" content="'
    '{{ with $.Resources.GetMatch . }}{{ (.Resize "120x").Permalink }}{{ else }}{{ absURL . }}{{ end }}">{{ end }}'
)
LIST = '{{ .Content }}{{ range .Pages }}<h2><a href="{{ .RelPermalink }}">{{ .Title }}</a></h2>{{ end }}'
KIND = "{{ if .Date.IsZero }}page{{ else }}post{{ end }}"
LAYOUTS = {
    "layouts/single.html": layout(
        "{{ .Title }}", "{{ .Permalink }}", "{{ .Content }}", KIND, COVER, language="{{ .Lang }}"
    ),
    "layouts/list.html": layout("{{ .Title }}", "{{ .Permalink }}", LIST, "list"),
}

BELOW_A_PATH = Site(
    "hugo",
    "below-a-path",
    "hugo",
    {
        **LAYOUTS,
        "hugo.toml": f"""
baseURL = "{ORIGIN}/blog/"
canonifyURLs = true
ignoreFiles = ["private/"]
[permalinks]
posts = "/:year/:month/:slug/"
[languages.en]
weight = 1
[languages.de]
weight = 2
[languages.de.permalinks]
posts = "/artikel/:slug/"
""",
        # As many themes do, it converts and renames the images of a bundle.
        "layouts/_markup/render-image.html": (
            '<img alt="{{ .Text }}" src="{{ with .Page.Resources.GetMatch .Destination }}'
            '{{ (.Resize "100x webp").RelPermalink }}{{ else }}{{ .Destination }}{{ end }}">'
        ),
        "static/img/pot.png": image("red"),
        "static/img/big jug.png": image("blue"),
        "static/files/cones.txt": "Cone 6",
        "content/posts/_index.md": text("title: All posts"),
        "content/posts/kiln/index.md": text(
            "title: 'Kilns: a start'\ndate: 2021-05-04T23:10:00-05:00\nimage: cover.jpg",
            '![green](shelf.png) and ![red](/img/pot.png "A pot")',
            'See [glazes]({{< ref "glaze.md#ash" >}}), [me]({{< relref "/about" >}}) and [cones](/files/cones.txt).',
            '```\n{{</* ref "nowhere.md" */>}}\n```',
        ),
        "content/posts/kiln/index.de.md": text(
            "title: Grüße vom Töpfer\ndate: 2021-05-05",
            "![green](shelf.png)",
            'Siehe [Glasur]({{< ref "glaze.md" >}}) und [Englisch]({{< ref path="glaze.md" lang="en" >}}).',
            "Auch [Datei](../glaze.md) und [Tabelle](chart.txt).",
        ),
        "content/posts/kiln/shelf.png": image("green"),
        "content/posts/kiln/chart.txt": "Cone 9",
        "content/posts/kiln/cover.jpg": image("gold", "JPEG"),
        "content/posts/kiln/notes.md": text("title: A resource\ndate: 2021-05-04"),
        "content/posts/glaze.md": text(
            "title: Glazes\ndate: 2021-06-01\nslug: Ash Glaze\nimage: img/pot.png",
            "## Ash",
            '{{< figure src="/img/pot.png" alt="red" >}}',
            "![blue](/img/big%20jug.png)",
            'Back to [kilns]({{% relref "posts/kiln" %}}), or [all posts][all].\n\n[all]: /posts/',
        ),
        "content/posts/lids/README.md": text("title: Lids\ndate: 2021-06-05"),
        "content/posts/glaze.de.md": text("title: Glasuren\ndate: 2021-06-02"),
        "content/posts/2021/陶器.md": text('title = "陶器の話"\ndate = 2021-07-01', fence="+++"),
        "content/posts/moved.md": text("title: Moved\ndate: 2021-08-01\nurl: /else/where.html\naliases: [/old/]"),
        "content/posts/draft.md": text("title: Draft\ndate: 2021-09-01\ndraft: true"),
        "content/posts/private/diary.md": text("title: Diary\ndate: 2021-09-02"),
        "content/wedging.md": text("title: Wedging\ndate: 2021-10-01\ntags: [clay]", '[Four]({{< ref "陶器" >}})'),
        "content/about.md": text("title: About"),
    },
    {f"{ORIGIN}/blog": "public"},
    posts=8,
    covers={"content/posts/kiln/index.md": "gold", "content/posts/glaze.md": "red"},
)

TWO_HOSTS = Site(
    "hugo",
    "two-hosts",
    "hugo",
    {
        **LAYOUTS,
        "config/_default/hugo.yaml": "uglyURLs: true\ndisablePathToLower: true\n",
        "config/_default/languages.yaml": (
            f"en: {{baseURL: '{ORIGIN}/', weight: 1, contentDir: content/english}}\n"
            f"fr: {{baseURL: '{OTHER_ORIGIN}/carnet/', weight: 2, contentDir: content/french}}\n"
        ),
        "static/pot.png": image("red"),
        "content/english/posts/Kiln.md": text(
            "title: Kiln\ndate: 2021-05-04", "![red](/pot.png)", '[Glaze]({{< relref "glaze" >}})'
        ),
        "content/english/posts/glaze/index.md": text("title: Glaze\ndate: 2021-05-05", "![green](glaze/ash.png)"),
        "content/english/posts/glaze/ash.png": image("green"),
        "content/english/posts/slip.md": text("title: Slip\ndate: 2021-05-06", "[Kiln](Kiln.html)"),
        "content/french/posts/Kiln.md": text(
            "title: Le four\ndate: 2021-05-04", "![red](/carnet/pot.png)", '[Émail]({{< ref "émail.md" >}})'
        ),
        "content/french/posts/émail.md": text("title: Émail\ndate: 2021-05-05", '[Four]({{< ref "/posts/Kiln" >}})'),
        "content/french/about.md": text("title: À propos"),
    },
    {ORIGIN: "public/en", f"{OTHER_ORIGIN}/carnet": "public/fr"},
    posts=5,
)

SITES = [BELOW_A_PATH, TWO_HOSTS]
