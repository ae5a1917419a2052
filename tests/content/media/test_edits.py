"""Renaming and alt text change just the references and the gaps."""

import random

import pytest

from tests.support.images import opened, picture
from tests.support.media import site_of
from tests.support.repos import JEKYLL, post
from webapp.content import images
from webapp.content.front_matter.spans import Splice, spliced
from webapp.content.media.alt_text import gaps_in
from webapp.content.media.mentions import Finder
from webapp.content.media.renaming import Renamer, check_destination
from webapp.errors import PermanentError

SITE = site_of(JEKYLL)
HUGO = site_of({"hugo.toml": 'baseURL = "https://pots.example/"'})
POST = "_posts/2020-01-01-a.md"
IMAGES = ["i/pot.png", "j/pot.png", "i/old-pot.png"]
FORMS = [
    "![A](/@)",
    '![A](/@ "A title")',
    "![A]({{ site.baseurl }}/@)",
    "![A]({{ '/@' | relative_url }})",
    "![A]({% link @ %})",
    "[ref]: https://pots.example/@",
    "<img src=/@>",
    '<a href="/@?x#y">',
    '{% include figure.html src="@" %}',
]
BYSTANDERS = [
    "![B](/j/pot.png)",
    "![C](/i/old-pot.png)",
    "`/i/pot.png`",
    "Save as pot.png.",
    "https://x.example/i/pot.png",
]


@pytest.mark.parametrize("seed", range(12))
def test_a_move_changes_the_references_and_nothing_else(seed):
    chance = random.Random(seed)
    new = chance.choice(["i/jug.png", "k/l/pot.png", "i/2020/krüg.png"])
    text = post("A", body="\n\n".join(chance.choices(FORMS + BYSTANDERS, k=10)), extra="image: /@\n")
    text = text.replace("\n", chance.choice(["\n", "\r\n"]))
    before = text.replace("@", "i/pot.png")
    after = spliced(before, Renamer(SITE, IMAGES, {}, "i/pot.png", new).rewrite(POST, before).splices)
    assert after == text.replace("@", new)


def test_an_image_leaves_a_bundle_only_where_a_link_can_follow():
    old, user = "content/posts/kiln/my pot.png", "content/posts/kiln/index.md"
    renamer = Renamer(HUGO, [old], {"/kiln": "content/posts/kiln"}, old, "static/i/my pot.png")
    text = post("A", body="![](my%20pot.png) ![](/kiln/my%20pot.png)")
    assert spliced(text, renamer.rewrite(user, text).splices).count("(/i/my%20pot.png)") == 2
    with pytest.raises(PermanentError, match="cannot be updated"):
        renamer.rewrite(user, post("A", extra="cover: my pot.png\n"))


def test_a_reference_that_may_mean_another_image_stops_a_move():
    with pytest.raises(PermanentError, match="cannot be updated"):
        Renamer(SITE, IMAGES, {}, "i/pot.png", "i/jug.png").rewrite("_layouts/a.html", "{{ folder }}/pot.png")


def test_a_name_that_is_broken_over_two_lines_stops_a_move():
    renamer = Renamer(SITE, ["i/my pot.png"], {}, "i/my pot.png", "i/jug.png")
    with pytest.raises(PermanentError, match="cannot be updated"):
        renamer.rewrite(POST, post("A", extra="image: /i/my\n  pot.png\n"))


@pytest.mark.parametrize("new", ["i/pot.png", "i/pot.jpg", "i/a b.png", "../pot.png", "_i/pot.png", "i//pot.png", ""])
def test_a_bad_destination_is_refused(new):
    with pytest.raises(PermanentError):
        check_destination("i/pot.png", new)


@pytest.mark.parametrize(
    "before, after",
    [
        ("![](/i/pot.png)", r'![A "\[b\]" &#123;](/i/pot.png)'),
        ("![ ]({{ '/i/pot.png' | relative_url }})", "![A \"\\[b\\]\" &#123;]({{ '/i/pot.png' | relative_url }})"),
        ("![][p]\n\n[p]: /i/pot.png", '![A "\\[b\\]" &#123;][p]\n\n[p]: /i/pot.png'),
        (
            '<img title="no alt" src="/i/pot.png">',
            '<img alt="A &quot;[b]&quot; &#123;" title="no alt" src="/i/pot.png">',
        ),
        ('<img src="/i/pot.png"\nalt="" id="a">', '<img src="/i/pot.png"\nalt="A &quot;[b]&quot; &#123;" id="a">'),
        ('{{< figure src="/i/pot.png" >}}', r'{{< figure alt="A \"[b]\" {" src="/i/pot.png" >}}'),
        ('![Has](/i/pot.png) <img alt="Has" src="/i/pot.png"> `![](/i/pot.png)` [](/i/pot.png)', None),
    ],
)
def test_alt_text_fills_only_the_gaps(before, after):
    text = post("A", body=before)
    gaps = gaps_in(SITE, POST, text, list(Finder(SITE, IMAGES).mentions(POST, text)))
    filled = spliced(text, [Splice(gap.start, gap.end, gap.filled('A "[b]" {')) for gap in gaps])
    assert filled == post("A", body=after or before)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF"])
def test_shrinking_keeps_the_format(kind):
    shrunk = opened(images.shrink(picture(kind, (64, 48)), 32).data)
    assert (shrunk.format, shrunk.size) == (kind, (32, 24))


def test_shrinking_keeps_which_way_is_up():
    exif = opened(picture()).getexif()
    exif[0x0112] = 6
    sideways = picture(exif=exif)
    assert images.size_of(sideways) == (48, 64)
    assert images.size_of(images.shrink(sideways, 24).data) == (24, 32)
