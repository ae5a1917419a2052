"""How alike two texts are."""

import random

import pytest

from webapp.content.likeness import likeness, mostly_same

STORY = "We fired the wood kiln for three days, and the ash settled on every shoulder of every jar."
CHINESE = "我们把柴窑烧了三天三夜，灰落在每一个罐子的肩上。"


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (STORY, STORY.upper().replace(" ", "\n"), True),
        (STORY, STORY.replace("three", "four") + " It was worth it.", True),
        (STORY, "The electric kiln is ready in a day, and every jar comes out the same.", False),
        (CHINESE, CHINESE.replace("三", "四"), True),
        (CHINESE, "电窑一天就好，每个杯子都一样。", False),
        ("", "", False),
    ],
)
def test_texts_that_say_mostly_the_same(one, other, expected):
    assert mostly_same(one, other) == mostly_same(other, one) == expected


@pytest.mark.parametrize("kept", [0, 0.25, 0.5, 0.75, 1])
def test_a_long_text_is_judged_fairly_by_a_sample(kept):
    chance = random.Random(1)
    old, new = ([f"w{chance.randrange(10**6)}" for _ in range(4000)] for _ in range(2))
    cut = int(kept * 4000)
    assert likeness(" ".join(old), " ".join(old[:cut] + new[cut:])) == pytest.approx(kept, abs=0.1)
