import random

import pytest

from webapp.content.merge import Conflict, merge, regions


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("a\nb\nc\n", "A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"),
        ("a\r\nb\nc", "a\r\nB\nc", "a\r\nb\nC", "a\r\nB\nC"),
        ("a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n", "A\nb\nC\n"),
        ("a\nb\n", "a\nnew\nb\n", "a\nB\n", "a\nnew\nB\n"),
        ("a\nb\nc\n", "a\nc\n", "a\nb\nC\n", "a\nC\n"),
        ("", "a\n", "", "a\n"),
        ("a b\n", "A b\n", "a B\n", None),
        ("a\nb\n", "a\n", "a\nB\n", None),
        ("a\n", "a\nb\n", "a\nc\n", None),
        ("a\n", "a", "a\nb\n", None),
        ("a\nz\n", "A\nb\nz\n", "a\nb\nz\n", None),
    ],
)
def test_changes_merge_unless_they_touch_the_same_line(base, ours, theirs, merged):
    assert merge(base, ours, theirs) == merge(base, theirs, ours) == merged


def test_a_conflict_holds_both_sides_and_the_rest_is_merged():
    found = regions("a\nb\nc\nd\n", "a\nmine\nc\nd\n", "a\ntheirs\nc\nD\n")
    assert [region for region in found if region] == ["a\n", Conflict("mine\n", "theirs\n"), "c\n", "D\n"]


def test_no_new_line_is_ever_lost():
    for seed in range(500):
        rng = random.Random(seed)
        base = [rng.choice([f"{number}\n", f"{number}\r\n", "\n"]) for number in range(12)]
        sides = [list(base), list(base)]
        for number, side in enumerate(sides * 2):
            at = rng.randrange(len(side))
            side[at : at + rng.randint(0, 2)] = [f"new {number}\n"] * rng.randint(0, 1)
        old, ours, theirs = map("".join, (base, *sides))
        assert merge(old, ours, old) == merge(old, ours, ours) == ours
        shown = "".join("".join(region) for region in regions(old, ours, theirs))
        assert all(shown.count(line) == 1 for side in sides for line in side if line.startswith("new"))
