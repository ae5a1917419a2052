"""Which SVGs may be uploaded."""

import pytest

from webapp.content import svg
from webapp.errors import PermanentError

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">{}</svg>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_drawing_passes_as_editors_save_it(encoding):
    doctype = '<!DOCTYPE svg [<!ENTITY red "fill:red">]>'
    assert svg.check((doctype + SVG.format('<a x:href="/kiln/"><path style="&red;"/></a>')).encode(encoding)) is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (SVG.format("<script>go()</script>"), "script"),
        (SVG.format('<g onClick="go()"/>'), "script"),
        (SVG.format('<a x:href=" java&#9;script:go()"/>'), "script"),
        (SVG.format('<set attributeName="href" to="javascript:go()"/>'), "script"),
        ('<!DOCTYPE svg [<!ENTITY s "<script/>">]>' + SVG.format("&s;"), "script"),
        ('<?xml-stylesheet href="#a"?>' + SVG.format(""), "script"),
        ("<html><body/></html>", "not an SVG"),
        (SVG.format("<g>"), "damaged"),
        ("", "damaged"),
        (" " * (svg.MAX_BYTES + 1), "at most"),
    ],
    ids=lambda value: value[-30:],
)
def test_anything_else_is_refused(text, reason):
    with pytest.raises(PermanentError, match=reason):
        svg.check(text.encode())
