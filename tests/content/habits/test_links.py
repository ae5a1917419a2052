import random

import pytest

from webapp.content.habits.links import Linker, Target, with_title
from webapp.content.markup import Markup
from webapp.content.portable import Origin
from webapp.content.quick_html import to_html
from webapp.content.site import Site
from webapp.content.site_settings import SiteSettings

FOLDERS = {"jekyll": "_posts/2020-01-01-", "hexo": "source/_posts/"}


def link(generator, *examples, source="new.md", others=()):
    """Return how a new post links to Kiln, where the other posts link to Ash as in `examples`."""
    site = Site.of(SiteSettings(generator=generator, static_folders=[""], base_path="/b"))
    folder = FOLDERS.get(generator, "content/posts/")
    ash, kiln = (
        Target(0, f"{folder}{n}.md", n.title(), f"https://p.example/b/{n}/", f"/b/{n}/", None) for n in ("ash", "kiln")
    )
    linker = Linker(site, [ash, kiln, *others], [(f"{folder}old.md", text) for text in examples])
    origin = Origin("", "", folder + source, generator)
    return with_title(linker.link(origin, kiln), kiln.title, origin.markup)


@pytest.mark.parametrize(
    ("generator", "habit"),
    [
        ("hugo", '[Ash]({{< ref "ash.md" >}})'),
        ("hugo", '[Ash]({{< ref "ash" >}})'),
        ("hugo", '[Ash]({{% relref "/posts/ash" %}})'),
        ("hugo", '[Ash]({{<ref "posts/ash.md">}})'),
        ("hugo", "[Ash](/b/ash/)"),
        ("hugo", "[Ash](https://p.example/b/ash/)"),
        ("jekyll", "[Ash]({% post_url 2020-01-01-ash %})"),
        ("jekyll", "[Ash]({{ site.baseurl }}{% link _posts/2020-01-01-ash.md %})"),
        ("jekyll", "[Ash]({{ site.baseurl }}/ash/)"),
        ("jekyll", "[Ash]({{ '/ash/' | relative_url }})"),
        ("zola", "[Ash](@/posts/ash.md)"),
        ("pelican", "[Ash]({filename}/posts/ash.md)"),
        ("docusaurus", "[Ash](./ash.md)"),
        ("hexo", "{% post_link ash %}"),
        ("quartz", "[[ash|Ash]]"),
    ],
)
def test_a_link_is_written_as_the_blogs_others_are(generator, habit):
    assert link(generator, f"See {habit}.") == habit.replace("ash", "kiln").replace("Ash", "Kiln")


def test_most_posts_decide_and_code_and_other_sites_have_no_vote():
    absolute, quoted = (
        "[a](https://p.example/b/ash#top)",
        "`[a](/b/ash/)`\n```\n[a](/b/ash/)\n```\n[a](https://q.example/b/ash/)",
    )
    assert link("hugo", "[a](/b/ash/) " * 9, absolute, absolute, quoted, quoted) == "[Kiln](https://p.example/b/kiln/)"


def test_with_no_habit_the_generators_own_form_serves():
    assert link("hugo") == '[Kiln]({{< relref "/posts/kiln.md" >}})'
    assert link("astro") == "[Kiln](/b/kiln/)"


def test_a_name_that_two_posts_share_is_given_its_folder():
    namesake = Target(0, "content/notes/kiln.md", "Kiln", None, None, None)
    assert link("hugo", '[a]({{< ref "ash" >}})', others=[namesake]) == '[Kiln]({{< ref "posts/kiln" >}})'


def test_another_markup_gets_its_own_kind_of_link():
    assert link("hugo", '[a]({{< ref "ash" >}})', source="new.adoc") == "link:/b/kiln/[Kiln]"


def test_any_title_stays_the_text_of_one_link():
    chance = random.Random(1)
    for _ in range(200):
        title = "".join(chance.choices([*"[]()*_`<>\\!a ", "{{", "<b>"], k=8))
        html = to_html(with_title(("[", "](/a/)"), f"x{title}x", Markup.MARKDOWN), Origin("", "", "a.md", "plain"))
        assert html.count("<") == 4 and '<a href="/a/">x' in html, title
