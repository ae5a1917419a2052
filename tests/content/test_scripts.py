import pytest

from webapp.content.scripts import Script


@pytest.mark.parametrize(
    ("script", "value"),
    [
        ("const SITE: Site = { website: 'a' }\nexport default { site: SITE.website }", "a"),
        ("export default { // site: 'b'\n site: process.env.URL || `a`, }", "a"),
        ("export default { match: /\\/*/, 'site': \"a\" as string }", "a"),
        ("export default { site: 'a' + host }", ""),
        ("export default { site: live ? 'a' : 'b' }", ""),
        ("export default { site: `https://${host}` }", ""),
        ("const site = site", ""),
    ],
)
def test_only_literals_are_read_from_a_script(script, value):
    assert Script(script).get("site").text == value
