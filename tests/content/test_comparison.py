import random

import pytest

from webapp.content.comparison import MAX_PASSAGES, compare
from webapp.content.front_matter import Dialect
from webapp.content.word_diff import Mark, marked_up

SIGNS = {Mark.SAME: "{}", Mark.REMOVED: "[-{}]", Mark.ADDED: "[+{}]"}


def shown(before, after, dialect=None):
    passages = compare(before, after, dialect).passages
    return ["".join(SIGNS[mark].format(text) for mark, text in passage) for passage in passages]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("Fire teh kiln.", "Fire the kiln.", "Fire [-teh][+the] kiln."),
        ("A very slow kiln", "A rather quick kiln", "A [-very slow][+rather quick] kiln"),
        ("It isn't hot", "It wasn't hot!", "It [-isn't][+wasn't] hot[+!]"),
        ("我们在窑里烧陶", "我们在炉里烧陶", "我们在[-窑][+炉]里烧陶"),
        ("用Python写", "用Ruby写", "用[-Python][+Ruby]写"),
        ("यह किताब है", "यह किताबें है", "यह [-किताब][+किताबें] है"),
        ("Hi 👍🏽", "Hi 👍🏿", "Hi [-👍🏽][+👍🏿]"),
        ("One\r\nTwo\r\n", "One\r\nToo\r\n", "One\n[-Two][+Too]"),
    ],
)
def test_only_the_changed_words_are_marked(before, after, expected):
    assert shown(before, after) == [expected]


def test_the_pieces_make_both_texts():
    chance = random.Random(1)
    parts = ["clay", "kiln", " ", " ", "  ", "\n", "\n\n", "窑", ".", "é", "'", "\t", "\u200d"]
    for _ in range(400):
        old = chance.choices(parts, k=chance.randrange(40))
        new = [chance.choice(["", *parts]) if chance.random() < 0.2 else part for part in old]
        before, after = "".join(old), "".join(new)
        pieces = marked_up(before, after)
        assert "".join(text for mark, text in pieces if mark is not Mark.ADDED) == before
        assert "".join(text for mark, text in pieces if mark is not Mark.REMOVED) == after
        assert bool(compare(before, after).passages) == (before != after)


def test_far_changes_are_separate_passages_with_a_little_around_each():
    text = "\n\n".join(f"Part {number} is short." for number in range(100)) + "\n\n" + "word " * 500 + "last one"
    first, second = shown(text, text.replace("Part 3 ", "Bit 3 ").replace("last", "final"))
    assert first == "Part 2 is short.\n\n[-Part][+Bit] 3 is short."
    assert second.startswith("…word word")
    assert second.endswith("[-last][+final] one")
    assert len(second) < 200


def test_front_matter_is_compared_key_by_key():
    before = '+++\ntitle = "Old"\ndraft = true\n[taxonomies]\ntags = ["a"]\n+++\nText\n'
    after = '+++\ntitle = "New"\n[taxonomies]\ntags = ["a", "b"]\n[extra]\nshowToc = true\n+++\nText\n'
    comparison = compare(before, after, Dialect())
    assert comparison.keys == [
        ("Title", "Old", "New"),
        ("Tags", "a", "a, b"),
        ("Show TOC", None, "true"),
        ("Draft", "true", None),
    ]
    assert not comparison.passages
    assert '+title = "New"' in comparison.lines


def test_front_matter_that_cannot_be_read_is_compared_as_text():
    assert shown("---\na: [\n---\n", "---\na: b\n---\n", Dialect()) == ["---\na: [-[][+b]\n---"]


def test_what_is_left_out_is_counted():
    text = "".join(f"Line {number} old. {'Filler. ' * 50}\n" for number in range(MAX_PASSAGES + 3))
    assert compare(text, text.replace("old", "new")).more_passages == 3
