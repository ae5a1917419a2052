"""The rule for which post a file is, apart from any repository."""

import random
from datetime import date
from hashlib import sha1

import pytest

from tests.support.blogs import prose
from tests.support.repos import post
from webapp.blogs import identity
from webapp.content.likeness import sketch
from webapp.models.deleted_post import Traits

OUTLINE = prose("outline", 150)
CODE = prose("code", 120)


def file(path, title, body, day=1, locale=""):
    text = post(title, body=body)
    return Traits(
        path, sha1(text.encode()).hexdigest(), title, day and date(2020, 1, day), locale, f"/{path}/", sketch(text)
    )


def issue(name, title, day):
    return file(name, title, f"{OUTLINE} {prose(title, 30)}", day)


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        (file("anagma.md", "Anagma", "Some words."), file("anagama.md", "Anagama", "Some words."), True),
        (file("a.md", "Ash", prose(1)), file("z.md", "Wood", prose(1, 60) + " " + prose(2, 30), day=9), True),
        (file("a.md", "Ash", prose(1)), file("b.md", "Ash", prose(2)), True),
        (file("a.md", "Ash", prose(1), locale="en"), file("es/a.md", "Ash!", prose(1), locale="es"), True),
        (file("_drafts/a.md", "Kiln", "It is hot now.", None), file("2020-01-01-kiln.md", "Kiln", "It is hot."), True),
        (file("_drafts/a.md", "Kiln", "It is hot now."), file("2020-01-09-kiln.md", "Kiln", "It is hot.", 9), True),
        (file("a.md", "Ash", "Some words."), file("b.md", "Bisque", "Some words."), True),
        (file("a.md", "Ash", "Some words."), file("b.md", "Bisque", "Some words.", day=2), False),
        (file("part-1.md", "Part 1", "Soon."), file("part-2.md", "Part 2", "Soon."), False),
        (file("cpp.md", "Starting with C++", prose(1)), file("cs.md", "Starting with C#", prose(2)), False),
        (file("12.md", "Links 12", prose(1)), file("13.md", "Links 13", prose(1, 50) + prose(2, 30), day=8), False),
        (
            file("a.md", "Ash", CODE + prose(1), locale="en"),
            file("es/a.md", "Ceniza", CODE + prose(2), locale="es"),
            False,
        ),
    ],
    ids=[
        "short, with a typo mended",
        "renamed, retitled, redated and reworded",
        "rewritten under its title and date",
        "moved to its true language",
        "a short draft that gets a date",
        "a short draft that gets a new date",
        "short, renamed and retitled",
        "short, and of another day",
        "numbered stubs",
        "titles that are alike",
        "the next of a series",
        "a translation that shares its code",
    ],
)
def test_one_file_goes_and_another_comes(old, new, is_same):
    assert bool(identity.match([old], [new])) == is_same


def test_a_short_post_is_not_taken_for_one_that_was_deleted_earlier():
    assert (
        identity.match([], [file("b.md", "Bisque", "Some words.")], deleted=[file("a.md", "Ash", "Some words.")]) == {}
    )


def test_wording_that_the_blogs_other_posts_share_does_not_make_two_posts_one():
    template = identity.template_of(f"{OUTLINE} {prose(month)}" for month in range(3))
    march, april = issue("march.md", "March", 1), issue("april.md", "April", 2)
    assert identity.match([march], [april], template) == {}

    archived = file("old/spring.md", "Spring", f"{OUTLINE} {prose('March', 28)}", 3)
    next_in_its_place = issue("march.md", "April", 2)
    assert identity.match([march], [next_in_its_place, archived], template) == {1: 0}


@pytest.mark.parametrize("is_retitled", [False, True])
def test_many_moves_are_each_followed_with_a_few_comparisons(monkeypatch, is_retitled):
    count = 400
    bodies = [f"{OUTLINE[:200]} {prose(number, 40) if is_retitled else ''}" for number in range(count)]
    before = [file(f"a/{n}/index.md", f"Pot {n}", body) for n, body in enumerate(bodies)]
    order = random.Random(1).sample(range(count), count)
    if is_retitled:
        after = [file(f"b/{new}.md", "Jar", bodies[old]) for new, old in enumerate(order)]
    else:
        after = [file(f"b/{old}.md", f"Pot {old}", bodies[old] + " More.") for old in order]
    compared, claim = [], identity._claim
    monkeypatch.setattr(identity, "_claim", lambda *pair: compared.append(1) or claim(*pair))
    assert identity.match(before, after) == dict(enumerate(order))
    assert len(compared) < 20 * count
