"""Two sets of changes to one post merge tag by tag and key by key."""

import random

import pytest

from tests.content.sites import Memory
from webapp.content.front_matter import FrontMatter
from webapp.content.post_merge import merge_front_matter, merge_post, merge_terms
from webapp.content.site import detect

PATH = "_posts/2031-05-04-kiln.md"
SITE = detect(Memory({"_config.yml": "", PATH: ""}))


def merged(*sides):
    text = merge_post(SITE, PATH, *(f"---\n{side}\n---\nText\n" for side in sides))
    return text and text.removeprefix("---\n").removesuffix("\n---\nText\n")


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "expected"),
    [
        ("tags: [x,  b]", "tags: [a,  b]", "tags: [x,  b,  c] # new", "tags: [a,  b,  c] # new"),
        ("tags: b", "tags: a b", "tags: b c", "tags: a b c"),
        ("tags:\n- a", "tags:\n- a\n- b", "tags:\n- a\n- c", "tags:\n- a\n- c\n- b"),
        ("a: 1", "a: 1\ntoc: true # mine", "a: 1\nimage: 'x.png'", "a: 1\nimage: 'x.png'\ntoc: true # mine"),
        ("a: 1\nb: 2", "c: 3\na: 1\nb: 2", "a: 1\nb: 2\nc: 3", "a: 1\nb: 2\nc: 3"),
        ("c: {a: 1, b: 2}", "c: {a: 5, b: 2}", "c: {a: 1, b: 6}", "c: {a: 5, b: 6}"),
        ("a: 1", "a: 2", "a: 3", None),
        ("a: 1\nb: 2", "c: 3\na: 1\nb: 2", "a: 1\nb: 2\nc: 4", None),
        ("a: 1", "a: 1 # mine", "a: 1 # theirs", None),
    ],
)
def test_only_changes_to_one_key_conflict(base, ours, theirs, expected):
    assert merged(base, ours, theirs) == expected


def test_a_term_that_comes_back_takes_its_old_place():
    assert merge_terms(["b"], ["a", "b"], ["b", "c"]) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "text", ["---\na: x\nb: x\n---\n", '+++\na = "x"\nb = "x"\n+++\n', '{\n"a": "x",\n"b": "x"\n}\n']
)
def test_changes_to_different_keys_always_merge(text):
    base = FrontMatter.parse(text)
    for seed in range(40):
        rng = random.Random(seed)
        keys = rng.sample([("a",), ("b",), ("c",), ("d",), ("e", "f"), ("e", "g")], 4)
        sides, both = [base, base], base
        for number, key in enumerate(keys):
            side, removes = sides[number % 2], key == ("a",) and rng.random() < 0.5
            sides[number % 2] = side.remove(key) if removes else side.set(key, f"v{number}")
            both = both.remove(key) if removes else both.set(key, f"v{number}")
        assert merge_front_matter(base, *sides, pytest.fail).data == both.data, seed
