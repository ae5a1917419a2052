"""Previews and checks use one Markdown parser, and cross-posts another. A writer must not be able to tell."""

import random

import pytest

from webapp.content import quick_html
from webapp.content.portable import Origin, mail, reading
from webapp.content.portable.html_reader import parse_html
from webapp.content.portable.simplify import simplify
from webapp.content.portable.tree import Conversion

INLINES = [
    *["clay", "*wet*", "**dry**", "_a_b_", "***both***", "~~gone~~", "`a*b`", "``a`b``", "\\*", "&copy;", "a < b"],
    *["[a](/b)", '[a](</b c> "d")', "![a *b*](c.png)", "[r]", "[none]", "<https://a.example/b>", "<b>bold</b>"],
    *[
        "https://a.example/b_c.",
        "www.a.example",
        "(https://a.example/b)",
        "**窑（kiln）**和",
        "$5 or $10",
        "<!-- a -->",
    ],
]
BLOCKS = [
    *["{0}", "{0}\n{1}", "{0}  \n{1}", "{0}\\\n{1}", "## {0}", "{0}\n===", "> {0}\n{1}", "> - {0}\n>\n> {1}", "***"],
    *["- {0}\n- {1}", "3. {0}\n\n   {1}\n4. b", "- {0}\n  - {1}", "- [x] {0}\n- [ ] {1}", "```py\n{0}\n```"],
    *["~~~\n{0}\n~~~", "a\n\n    {0}", "| {0} | b |\n|:-|-:|\n| c | {1} |", "<div>\n\n{0}\n\n</div>", "a\n: {1}"],
]


@pytest.mark.parametrize("generator", ["hugo", "hexo"])
def test_both_parsers_read_a_post_alike(generator):
    origin = Origin("https://pots.example/a/", "https://pots.example", "a.md", generator)
    rng = random.Random(0)
    for _ in range(250):
        lines = ["x " + " ".join(rng.choices(INLINES, k=3)) for _ in range(2)]
        body = "\n\nOn\n\n".join(block.format(*lines) for block in rng.choices(BLOCKS, k=3)) + "\n\n[r]: /r\n"
        previewed = Conversion(origin)
        previewed.blocks = simplify(parse_html(quick_html.to_html(body, origin), previewed), previewed)
        assert mail.write(reading.read(body, origin)) == mail.write(previewed), body
