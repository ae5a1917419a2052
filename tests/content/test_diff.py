import random
from difflib import unified_diff

import pytest
from rapidfuzz.distance import Levenshtein

from webapp.content.diff import changes, diff_lines, lines_of


def edited(rng, lines, edits):
    lines = list(lines)
    for _ in range(edits):
        at = rng.randint(0, len(lines))
        lines[at : at + rng.randint(0, 2)] = rng.choices(["ash\n", "\n", "slip\n"], k=rng.randint(0, 2))
    return lines


def patched(old, found):
    lines, position = [], 0
    for change in found:
        assert position <= change.start and (change.lines or change.end > change.start)
        lines += [*old[position : change.start], *change.lines]
        position = change.end
    return lines + old[position:]


def test_the_changes_turn_any_text_into_the_other():
    for seed in range(500):
        rng = random.Random(seed)
        old = [f"{rng.randint(0, rng.choice([2, 50]))}\n" for _ in range(rng.randint(0, 40))]
        new = edited(rng, old, rng.randint(0, 8)) if seed % 3 else rng.sample(old, len(old) // 2)
        assert patched(old, changes(old, new)) == new


def test_hunks_are_numbered_as_in_a_unified_diff():
    for seed in range(200):
        rng = random.Random(seed)
        old = [f"{number}\n" for number in range(rng.randint(0, 30))]
        new = edited(rng, old, rng.randint(0, 5))
        context = rng.randint(0, 3)
        expected = [line.rstrip("\n") for line in unified_diff(old, new, n=context)][2:]
        assert diff_lines("".join(old), "".join(new), context) == expected


def test_only_line_feeds_end_a_line():
    assert lines_of("a\fb\r\nc") == ["a\fb\r\n", "c"]


@pytest.mark.parametrize("kinds", [1, 2, 10**9], ids=["equal lines", "two kinds of line", "prose"])
def test_a_long_post_with_many_edits_takes_linear_work_and_shows_only_the_edits(kinds, monkeypatch):
    compared = []
    editops = Levenshtein.editops
    monkeypatch.setattr(Levenshtein, "editops", lambda a, b: compared.append(len(a) * len(b)) or editops(a, b))
    rng = random.Random(1)
    old = [f"{rng.randrange(kinds)}\n" for _ in range(60_000)]
    new = edited(rng, old, 1000)
    found = changes(old, new)
    assert patched(old, found) == new
    assert sum(len(change.lines) + change.end - change.start for change in found) < 4000
    assert sum(compared) < 5000 * len(old)
