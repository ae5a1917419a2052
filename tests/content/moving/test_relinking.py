import random

import pytest

from tests.content.moving import blogs
from tests.content.moving.blogs import Blog, text
from webapp.content.moving.links import find_links
from webapp.content.moving.relinking import Relinker

KILN, OTHER = "content/posts/kiln.md", "content/posts/other.md"
# In each, @@ stands for the moved post's name.
LIVE = [
    "[a](/studio/posts/@@/)",
    '[a](/studio/posts/@@ "A title")',
    "[a](</studio/posts/@@/index.html?x=1#y>)",
    "[![a](/pot.png)](https://pots.test/studio/posts/@@/#y)",
    "[a](http://www.POTS.test/studio/posts/@@/)",
    "[a](../@@/)",
    "[a](./@@.md#y)",
    "[a](/posts/@@.md)",
    "[a][k]\n\n[k]: /studio/posts/@@/ 'A title'",
    "<a class='a>b' href='//pots.test/studio/posts/@@/?a=1&amp;b=2'>a</a>",
    "<div>\n<a\n  href=/studio/posts/@@/>a</a>\n</div>",
    "<https://pots.test/studio/posts/@@/>",
    "See https://pots.test/studio/posts/@@/.",
    "- a\n\n    [a](/studio/posts/@@/)",
    "`<!--` [a](/studio/posts/@@/) `-->`",
    '[a]({{< ref "@@" >}})',
    '[a]({{< relref "/posts/@@.md#y" >}})',
    "[a]({{% ref posts/@@ %}})",
    '[a]({{< ref path="./@@.md" lang="en" >}})',
    '{{< figure src="/pot.png" link="/studio/posts/@@/" >}}',
    '```\n{{< ref "@@" >}}\n```',  # Hugo runs it even here.
]
UNTOUCHED = [
    "`[a](/studio/posts/kiln/)`",
    "```\n[a](/studio/posts/kiln/)\n```",
    "> ~~~\n> https://pots.test/studio/posts/kiln/\n> ~~~",
    "Code:\n\n    [a](/studio/posts/kiln/)",
    '<pre><a href="/studio/posts/kiln/">a</a></pre>',
    "<!-- [a](/studio/posts/kiln/)\n\n[a](/studio/posts/kiln/) -->",
    "{{< highlight md >}}\n[a](/studio/posts/kiln/)\n{{< /highlight >}}",
    '{{</* ref "kiln" */>}}',
    "[a](/studio/posts/kiln-2/) [a](/studio/posts/kiln/more/) [a](/posts/kiln/)",
    "[a](https://clay.test/studio/posts/kiln/) https://pots.test.example/studio/posts/kiln/",
    "[a](https://web.archive.test/2020/https://pots.test/studio/posts/kiln/)",
    'A kiln, /studio/posts/kiln/ and href="/studio/posts/kiln/" are text. \ue0001\ue001',
]


def renamed(site, old, new, other, body):
    blog = Blog(site | {old: text(), other: text(body)})
    blog.rename(old, new)
    return blog[other]


@pytest.mark.parametrize("link", LIVE + UNTOUCHED)
def test_a_link_changes_in_its_own_form_and_code_does_not(link):
    found = renamed(blogs.HUGO_BELOW, KILN, "content/posts/oven.md", OTHER, link.replace("@@", "kiln"))
    assert found == text(link.replace("@@", "oven"))


@pytest.mark.parametrize("seed", range(20))
def test_only_the_links_bytes_change_in_any_mixture(seed):
    chance = random.Random(seed)
    newline, name = chance.choice(["\n", "\r\n"]), chance.choice(["oven", "益子", "kiln-kiln"])
    source = "\ufeff" * (seed % 2) + text("\n\nWörds.\n\n".join(chance.choices(LIVE + UNTOUCHED, k=8)))
    source = source.replace("\n", newline)
    blog = Blog(blogs.HUGO_BELOW | {KILN: text(), OTHER: source.replace("@@", "kiln")})
    blog.rename(KILN, f"content/posts/{name}.md")
    assert blog[OTHER] == source.replace("@@", name)
    blog.rename(f"content/posts/{name}.md", KILN)
    assert blog[OTHER] == source.replace("@@", "kiln")


@pytest.mark.parametrize(
    ("site", "path", "link"),
    [
        *(
            (blogs.JEKYLL_BELOW, "_posts/2021-05-04-@@.md", link)
            for link in (
                "[a]({% post_url 2021-05-04-@@ %}#y) [a]({{ site.baseurl }}{%- post_url /2021-05-04-@@ -%})",
                "[a]({% link _posts/2021-05-04-@@.md %}) <!-- {% post_url 2021-05-04-@@ %} -->",
                "[a]({{ site.baseurl }}/@@/) [a]({{site.url}}{{site.baseurl}}/@@) [a]({{ site.url }}/studio/@@/)",
                "[a]({{ '/@@/#y' | relative_url }}) <a href=\"{{ '@@/' | absolute_url }}\">a</a>",
                "{% raw %}{% post_url 2021-05-04-kiln %} [a](/studio/@@/){% endraw %}",
                "```\n{% raw %}{% post_url 2021-05-04-kiln %}{% endraw %}\n```\n[a](/studio/@@/)",
                "{% comment %}{% post_url 2021-05-04-kiln %} [a](/studio/kiln/){% endcomment %} [a](/studio/@@/)",
                "{% highlight md %}\n[a](/studio/kiln/)\n{% endhighlight %}",
            )
        ),
        (
            blogs.HEXO,
            "source/_posts/@@.md",
            "{% post_link @@ 'A kiln' %} {% post_path \"@@\" %} `{% post_link kiln %}`",
        ),
        (blogs.HEXO, "source/_posts/@@.md", "{% codeblock %}\n[a](/kiln/)\n{% endcodeblock %}\n[a](/@@/)"),
        (blogs.ZOLA, "content/posts/@@.md", "[a](@/posts/@@.md#y)"),
        (blogs.PELICAN, "content/@@.md", "[a]({filename}/@@.md) [a]({filename}@@.md#y) [a](|filename|./@@.md)"),
        (blogs.MKDOCS, "docs/blog/posts/@@.md", "[a](@@.md) [a](../posts/@@.md)"),
        (blogs.DOCUSAURUS, "blog/@@.md", '[a](./@@.md) <Link to="/blog/@@">a</Link> {/* [a](./kiln.md) */}'),
        (blogs.QUARTZ, "content/posts/@@.md", "[[@@]] ![[posts/@@#Heat|a kiln]] [a](@@.md) %% [[kiln]] %%"),
    ],
)
def test_each_generators_own_links_follow_a_file(site, path, link):
    old, new, other = (path.replace("@@", name) for name in ("kiln", "oven", "other"))
    assert renamed(site, old, new, other, link.replace("@@", "kiln")) == text(link.replace("@@", "oven"))


def test_a_link_stays_as_encoded_as_it_was():
    body = "[a](/posts/益子/) [a](/posts/%E7%9B%8A%E5%AD%90/) [a](%e7%9b%8a%e5%ad%90.md) [a](益子.md)"
    assert renamed(blogs.HUGO, "content/posts/益子.md", "content/posts/grü ße.md", OTHER, body) == text(
        "[a](/posts/grü-ße/) [a](/posts/gr%C3%BC-%C3%9Fe/) [a](gr%C3%BC%20%C3%9Fe.md) [a](grü%20ße.md)"
    )


def test_a_ref_means_the_translation_in_the_posts_own_language():
    french, body = "content/posts/other.fr.md", '{{< ref "kiln.md" >}}'
    files = {KILN: text(), "content/posts/kiln.fr.md": text(), OTHER: text(body), french: text(body)}
    blog = Blog(blogs.HUGO_IN_TWO | files)
    blog.rename(KILN, "content/posts/oven.md")
    assert (blog[OTHER], blog[french]) == (text('{{< ref "oven.md" >}}'), text(body))


def test_a_name_that_is_no_longer_unique_gets_its_folder():
    blog = Blog(
        blogs.HUGO | {KILN: text(), "content/notes/oven.md": text(), "content/a.md": text('{{< ref "kiln" >}}')}
    )
    blog.rename(KILN, "content/posts/oven.md")
    assert blog["content/a.md"] == text('{{< ref "posts/oven" >}}')


def test_a_bundles_images_follow_its_url():
    index, body = (
        "content/posts/kiln/index.md",
        "![a](pot.png) ![a](missing.png) ![a](/posts/@@/pot.png) [a](../other/)",
    )
    files = {index: text(body.replace("@@", "kiln")), OTHER: text("![a](../kiln/pot.png)")}
    blog = Blog(blogs.HUGO | files | {"content/posts/kiln/pot.png": ""})
    blog.move(index, "oven")
    assert blog[index].endswith(body.replace("@@", "oven") + "\n")
    assert blog[OTHER] == text("![a](../oven/pot.png)")


def test_a_moved_posts_own_relative_links_lead_where_they_did():
    old, new = "_posts/2021-05-04-kiln.md", "clay/_posts/2021-05-04-kiln.md"
    blog = Blog(
        {"_config.yml": "permalink: /:categories/:title/", old: text("![a](../pot.png) [a](#y)"), new + "x": ""}
    )
    blog.rename(old, new)
    assert blog[new] == text("![a](../../pot.png) [a](#y)")


def test_a_moved_posts_own_files_are_found_from_its_new_folder():
    body = "import Pot from '{0}pot'\n\n![a]({0}pot.png) [a]({0}other.md)"
    files = {"blog/kiln.mdx": text(body.format("./"), "image: ./pot.png"), "blog/other.md": text()}
    blog = Blog(blogs.DOCUSAURUS | files | {"blog/pot.png": "", "blog/pot.js": ""})
    blog.rename("blog/kiln.mdx", "blog/old/kiln.mdx")
    assert blog["blog/old/kiln.mdx"] == text(body.format("../"), "image: ../pot.png")


def test_the_links_to_a_post_are_listed():
    source = text('[a](/posts/kiln/#y) ![a](/pot.png) {{< ref "kiln" >}} `[a](/posts/kiln/)`')
    blog = Blog(blogs.HUGO | {KILN: text(), OTHER: source})
    relinker = Relinker(blog.site, blog.files.paths, {"/posts/kiln/": ""}, {KILN: ""})
    assert [link.target for link in relinker.links_to(OTHER, source.encode())] == ["/posts/kiln/", "kiln"]
    found = [(source[link.start : link.end], link.is_image) for link in find_links(blog.site, OTHER, source)]
    assert found == [("/posts/kiln/", False), ("/pot.png", True), ("kiln", False)]
