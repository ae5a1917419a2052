"""Each X in a sample stands in the zone that the sample is listed under, and each P in prose."""

import re

import pytest

from webapp.content.replacing.zones import Zone, Zones
from webapp.content.site import Site
from webapp.content.site_settings import SiteSettings

SAMPLES = {
    Zone.CODE: [
        "P `X` P ``X ` X`` P",
        "P\n\n```X\nX\n\nX ` <pre>\n```\nP",
        "- P\n\n  ~~~\n  X\n  ~~~\n\n    P\n\n      X\n\nP",
        "> ```\n> X\n\nP",
        "P\r\n\r\n    X\r\n\r\nP `\r\n\r\nP `",
        "P\n    P\n\n```\nX",
        "P \\`P\\` $$X$$ costs $5 P $6",
        "<pre>\nX\n\nX</pre>\n\nP <code>X</code> P `<pre>` P\n\n<script>X</script>",
        "{% highlight c %}\nX\n\n    X\nX\n{% endhighlight %}\nP",
        '{{< code file="a" >}} P {{< highlight c >}}X{{< /highlight >}} P',
        "P[^1]\n\n[^1]: P\n\n    P\n\n```\nX\n```\nP",
        ("a.mdx", "<Tabs>\n```\nX\n\nX\n```\n\n    P\n</Tabs>"),
        ("a.html", "    P `P` <code>X</code>"),
        ("a.adoc", "P `X`\n\n----\nX\n----\nP"),
        ("a.org", "P ~X~\n#+BEGIN_SRC c\nX\n#+END_SRC\nP"),
        ("a.rst", "P ``X``\n\n.. code:: c\n\n   X\n\nP"),
    ],
    Zone.LINKS: [
        '[P](/X?X#X "P") ![P](X.png) https://X.example/X. P [P](#X)',
        '<a href="/X">P</a>\n\n[P]: https://X.example',
        '[P]({{< ref "X.md" >}})',
    ],
    Zone.MARKUP: ['<div class="X">P</div> {{< X a="X" >}} P < P'],
}


@pytest.mark.parametrize(("zone", "sample"), [(zone, each) for zone, samples in SAMPLES.items() for each in samples])
def test_each_place_is_in_its_zone_and_no_other(zone, sample):
    name, text = ("a.md", sample) if isinstance(sample, str) else sample
    site, path = Site.of(SiteSettings(generator="hugo")), f"content/posts/{name}"
    zones = Zones(site, path, text, 0)
    for mark in re.finditer(r"\b[XP]\b", text):
        inside = [each for each in Zone if not zones.outside({each}, *mark.span())]
        assert inside == [zone if mark[0] == "X" else Zone.PROSE], mark


def test_a_stretch_that_reaches_into_code_is_outside_prose():
    zones = Zones(Site.of(SiteSettings(generator="hugo")), "a.md", "one `two` three", 0)
    assert zones.outside({Zone.PROSE, Zone.LINKS, Zone.MARKUP}, 0, 15) is Zone.CODE
