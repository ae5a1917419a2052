"""Which image on a page is which image of the post."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.content.portable import WrittenImage
from webapp.published.image_matching import match
from webapp.published.page import Page
from webapp.published.page_images import shown_images

HOST = "https://pots.example"


def found(html, *written, spoken_for=()):
    """The best URL for each of `written`, which are "reference" or "reference=alt"."""
    parts = [each.partition("=") for each in written]
    images = [WrittenImage(reference, alt, f"{HOST}/kiln/{reference}", False) for reference, _, alt in parts]
    matches = match(images, shown_images(Page(f"{HOST}/kiln/", html)), spoken_for)
    urls = [matches[each.reference].shown.urls if each.reference in matches else None for each in images]
    return [each and each[0].removeprefix(HOST) for each in urls]


@pytest.mark.parametrize(
    "built",
    [
        "/_astro/pot.Bx9_aK-2_Z1mNoP.webp",
        "/static/9f8e7d6c5b4a/5a190/pot.png",
        "/assets/images/pot-0123456789abcdef0123456789abcdef.png",
        "/_next/static/media/pot.1a2b3c4d.png",
        "/kiln/pot_hu_8c1f2a.webp",
        "/assets/pot-Dk3_x9Qa.png",
        "/img/Pot-800x600.jpg",
    ],
)
def test_a_built_file_is_known_by_its_name(built):
    others = '<img src="/pot-2.png"><img src="/pot-overhead.png"><img src="/potter.png">'
    assert found(f'{others}<img src="{built}">', "pot.png") == [built]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ('<img src="data:image/gif;base64,AA" data-src="/a/pot.png">', "/a/pot.png"),
        ('<img src="/wait.gif" data-srcset="/s/pot.png 1x,/l/pot.png 2x">', "/l/pot.png"),
        ('<img src="/s/pot.png" srcset="/s/pot.png 300w, /m/pot.png 1200w, /l/pot.png 5000w">', "/m/pot.png"),
        ('<picture><source srcset="/a/pot.avif"><img src="/a/pot.jpg"></picture>', "/a/pot.jpg"),
        ('<picture><source srcset="/a/pot.webp 9w"><img></picture>', "/a/pot.webp"),
        ('<img src="/_next/image?url=%2Fimg%2Fpot.png&amp;w=640">', "/img/pot.png"),
        ('<img data-src="/a/pot.png"><noscript><img src="/a/pot.png"></noscript>', "/a/pot.png"),
        ('<base href="/b/"><img src="pot.png">', "/b/pot.png"),
        ('<main><img src="/a/pot.png"><a href="/glaze/"><img src="/glaze/pot.png"></a></main>', "/a/pot.png"),
        ('<img src="data:image/png;base64,AA" alt="A pot">', ()),
        ('<footer><img src="/theme/pot.png"></footer>', None),
        ('<img src="/a/pot.png"><img src="/b/pot.png">', None),
    ],
)
def test_an_image_is_found_however_the_page_spells_it(html, expected):
    assert found(html, "pot.png=A pot") == [expected]


def test_where_names_are_lost_alt_text_and_order_decide():
    tags = '<img src="/i/aB3dE5fG7h-600.webp" alt="Jug"><img src="/i/Zx81Qw-6.webp"><img src="/i/Yy72Er-6.webp">'
    html = f'<header><img src="/i/Lo90Go-6.webp"></header><main><img src="/me.png">{tags}</main>'
    assert found(html, "a.png", "jug.png=Jug", "b.png") == [None, "/i/aB3dE5fG7h-600.webp", None]
    assert found(html, "jug.png=Jug", "a.png", "b.png")[1:] == ["/i/Zx81Qw-6.webp", "/i/Yy72Er-6.webp"]
    assert found(html, "a.png") == [None]


def test_a_page_that_is_not_deployed_yet_does_not_pass_the_old_image_for_the_new():
    html = '<img src="/i/Zx81Qw.webp" alt="Jug">'
    assert found(html, "new.png=Jug", spoken_for={f"{HOST}/i/Zx81Qw.webp"}) == [None]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(["pot", "jug", "aB3dE5", "//[", ""]), st.sampled_from(["", "a"])), max_size=5)
)
def test_no_image_on_the_page_stands_for_two(shown):
    html = "".join(
        f'<img src="{name}{"/" * n}/{name}.png" srcset="{name}" alt="{alt}">' for n, (name, alt) in enumerate(shown)
    )
    urls = [each for each in found(html, "a/pot.png", "b/pot.png=a", "c.png") if each]
    assert len(urls) == len(set(urls))
