import random

import pytest

from webapp.content.habits.blocks import TEXT, Sort, blocks_in
from webapp.content.portable import Origin
from webapp.content.site import Site
from webapp.content.site_settings import SiteSettings


def learnt(generator, *texts, path="blog/2020/a.md"):
    return blocks_in(Site.of(SiteSettings(generator=generator)), [(path, text) for text in texts])


@pytest.mark.parametrize(
    ("generator", "text", "template"),
    [
        ("hugo", '{{< figure src="a b.png" width=3 >}}', '{{< figure src="${src}" width=${width} >}}'),
        ("hugo", "{{% box %}}\r\nHot\r\n{{% /box %}}", "{{% box %}}\nTEXT\n{{% /box %}}"),
        ("zola", '{% quote(by="Me", year=3) %}a{% end %}', '{% quote(by="${by}", year=${year}) %}\nTEXT\n{% end %}'),
        ("eleventy", '{% image "a.png", "A pot" %}', '{% image "${value1}", "${value2}" %}'),
        ("hexo", "{% note info %}a{% endnote %}", "{% note ${value} %}\nTEXT\n{% endnote %}"),
        ("jekyll", "> Hot\n{: .prompt-tip }", "> TEXT\n{: .prompt-tip }"),
        ("mkdocs", '!!! danger "Hot"', "!!! danger\n\n    TEXT"),
        ("nuxt", '::card{icon="a"}\nHot\n::', '::card{icon="${icon}"}\nTEXT\n::'),
        ("docusaurus", '<Film id="a" wide size={{a: 1}} />', '<Film id="${id}" wide size={${size}} />'),
    ],
)
def test_what_a_post_uses_is_offered_with_blanks(generator, text, template):
    assert learnt(generator, text)[-1].template == template.replace("TEXT", TEXT)


@pytest.mark.parametrize(
    ("generator", "text"),
    [
        ("hugo", '`{{< a >}}` {{</* b */>}} [c]({{< ref "c" >}})\n~~~\n{{< d >}}\n~~~\n<!-- {{< e >}} -->'),
        ("jekyll", "{% raw %}{% a %}{% endraw %} {% if b %}{% endif %} {% post_url c %} <Film />"),
        ("docusaurus", "List<String>\n\nexport const Own = () => 1;\n\n<Own />"),
    ],
)
def test_code_links_and_logic_are_not_offered(generator, text):
    assert {block.sort for block in learnt(generator, text)} == {Sort.ADMONITION}


def test_a_component_brings_an_import_that_works_from_the_new_post():
    text = "import Film from '../../parts/Film.astro'\nimport {\nTab as Leaf, B } from \"@ui\";\n\n<Film /><Leaf />"
    _, film, leaf = learnt("astro", text, path="blog/2020/a.mdx")
    assert film.statement("blog/b.mdx") == "import Film from '../parts/Film.astro';"
    assert leaf.statement("blog/b.mdx") == "import { Tab as Leaf } from '@ui';"
    assert film.works_in(Origin("", "", "b.mdx", "astro")) and not film.works_in(Origin("", "", "b.md", "astro"))


def test_any_text_can_be_learnt_from():
    chance = random.Random(1)
    pieces = [
        "{{<",
        ">}}",
        "{%",
        "%}",
        "{{",
        "}}",
        " a",
        "(",
        ")",
        "=",
        '"',
        "<A",
        "/>",
        "\n",
        "import ",
        " from 'x'",
        "{",
        ",",
    ]
    for generator in ("hugo", "zola", "jekyll", "docusaurus"):
        texts = ["".join(chance.choices(pieces, k=30)) for _ in range(200)]
        assert all(block.name and block.template for block in learnt(generator, *texts))
