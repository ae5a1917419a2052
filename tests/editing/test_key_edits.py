"""Setting and renaming a key in one post."""

import random

import pytest

from webapp.content.front_matter import FrontMatter, Plain
from webapp.content.key_survey import ValueType, keys_of
from webapp.content.searchable import front_matter_lines, unparsed_words
from webapp.content.site import Site
from webapp.content.site_settings import SiteSettings
from webapp.editing.key_edits import fitting_type, key_in, renamed, with_exact_type, with_value
from webapp.errors import PermanentError

JEKYLL, HUGO, PELICAN = (Site.of(SiteSettings(name)) for name in ("jekyll", "hugo", "pelican"))


def parse(text, site=HUGO):
    return FrontMatter.parse(text, site.dialect)


def rename(text, old, new, site=HUGO, overwrites=False):
    post = parse(text, site)
    return renamed(post, key_in(post, old), key_in(post, new), overwrites=overwrites).text


@pytest.mark.parametrize(
    ("site", "text", "old"),
    [
        (JEKYLL, "---\r\na: 1\r\nOLD :  007  # Why\r\nz: 2\r\n---\r\nText", "OLD"),
        (JEKYLL, "---\n'OLD':\n  - a\n  - b\n---\n", "OLD"),
        (JEKYLL, "---\ncover: {OLD: 1, b: 2}\n---\n", "cover.OLD"),
        (HUGO, "+++\na = 1\nOLD   = 2020-01-01\n+++\n", "OLD"),
        (HUGO, "+++\n[extra]\nOLD.a = 1\nOLD.b = 2\n+++\n", "extra.OLD"),
        (HUGO, "+++\n[OLD]\na = 1\n[ OLD.inner ]\nb = 2\n[[OLD.list]]\nc = 3\n+++\n", "OLD"),
        (HUGO, "+++\nx = { OLD = 1 }\n+++\n", "x.OLD"),
        (HUGO, '{\n  "OLD": 1.10,\n  "z": []\n}\nText', "OLD"),
        (PELICAN, "Title: A\nOLD: one, two\n\nText", "OLD"),
    ],
)
def test_a_rename_changes_only_the_name(site, text, old):
    assert rename(text, old, old.replace("OLD", "Fresh"), site) == text.replace("OLD", "Fresh")


def test_a_key_that_moves_to_another_parent_keeps_its_type():
    text = '+++\nn = 3\ns = "3"\n[extra]\na = true\n+++\n'
    assert rename(rename(text, "n", "extra.n"), "s", "extra.s") == '+++\n[extra]\na = true\nn = 3\ns = "3"\n+++\n'
    assert rename("---\ncover: a.png\n---\n", "cover", "cover.image") == "---\ncover:\n  image: a.png\n---\n"


def test_a_rename_overwrites_only_when_asked():
    text = "---\nold: 1\nnew: 2\n---\n"
    with pytest.raises(PermanentError, match="has new already"):
        rename(text, "old", "new")
    assert rename(text, "old", "new", overwrites=True) == "---\nnew: 1\n---\n"
    assert rename(text.replace("2", "1"), "old", "new") == "---\nnew: 1\n---\n"


def test_capitals_can_be_changed_where_the_site_ignores_them():
    assert rename("---\nshowtoc: true\n---\n", "showtoc", "ShowToc") == "---\nShowToc: true\n---\n"


@pytest.mark.parametrize(
    ("before", "typed", "usual", "after"),
    [
        ("a: 1", "false", None, "a: 1\nk: false"),
        ("k: Yes", "false", ValueType.FLAG, "k: No"),
        ("a: 1", "12", None, "a: 1\nk: 12"),
        ("a: 1", "007", None, 'a: 1\nk: "007"'),
        ("a: 1", "no", None, 'a: 1\nk: "no"'),
        ("k: 'x'  # Why", "12", ValueType.TEXT, "k: '12'  # Why"),
        ("a: 1", "2024-05-04", None, "a: 1\nk: 2024-05-04"),
        ("a: 1", "a: b", None, 'a: 1\nk: "a: b"'),
        ("k:\n- a\n- b", "b, c", ValueType.LIST, "k:\n- b\n- c"),
        ("k: [a]", "one, two", ValueType.TEXT, 'k: ["one, two"]'),
        ("a: 1", "[x, z]", None, "a: 1\nk: [x, z]"),
    ],
)
def test_a_value_gets_a_fitting_type_in_the_posts_style(before, typed, usual, after):
    post = parse(f"---\n{before}\n---\n", JEKYLL)
    edited = with_value(JEKYLL, post, ("k",), typed, fitting_type("k", typed, usual), None)
    assert edited.text == f"---\n{after}\n---\n"


def test_a_value_that_does_not_fit_the_key_is_refused():
    with pytest.raises(PermanentError, match="true or false"):
        fitting_type("draft", "maybe", ValueType.FLAG)


def test_a_chosen_type_mends_a_quoted_flag():
    post = parse('---\nk: "true"\n---\n')
    assert [key.type for key in keys_of(post)] == [ValueType.TEXT]
    mended = with_exact_type(post, ("k",), "true", ValueType.FLAG)
    assert mended.text == "---\nk: true\n---\n"
    assert with_exact_type(mended, ("k",), "true", ValueType.TEXT).text == post.text


def test_no_password_is_searched_or_listed():
    text = "---\nPass_Word: hush\nparams:\n  encrypt: {key: hush}\nusers:\n- {name: al, pwd: hush}\n---\n"
    found = f"{front_matter_lines(parse(text))} {list(keys_of(parse(text)))}"
    assert "name: al" in found
    assert "hush" not in found
    assert unparsed_words("---\ntitle: [A\npassword: hush\n---\nText") == "---\ntitle: [A\n\n---\nText"


@pytest.mark.parametrize("seed", range(30))
def test_renaming_back_and_removing_what_was_set_restore_every_byte(seed):
    chance = random.Random(seed)
    newline = chance.choice(["\n", "\r\n"])
    site, start = chance.choice(
        [
            (JEKYLL, "---\ntitle: A # Why\n---\nText\n"),
            (HUGO, "+++\ntitle = 'A'\n+++\nText\n"),
            (HUGO, '{\n  "title": "A"\n}\nText\n'),
            (PELICAN, "Title: A\n\nText\n"),
        ]
    )
    post = parse(start.replace("\n", newline), site)
    values = ["a: b", "ü #1", "007", True, Plain("3"), ["x", "y z"]]
    keys = [("one",), ("two",)] + ([] if site is PELICAN else [("extra", "deep"), ("extra", "er")])
    for key in chance.sample(keys, len(keys)):
        post = post.set(key, chance.choice(values))
    key = chance.choice(keys)
    there = post.rename(key, (*key[:-1], "other"))
    assert there.rename((*key[:-1], "other"), key).text == post.text
    typed = chance.choice(["no", "true", "1.10", "it's", "[a, b]", "- x"])
    added = with_value(site, post, ("fresh",), typed, fitting_type("fresh", typed, None), None)
    assert added.remove(("fresh",)).text == post.text
