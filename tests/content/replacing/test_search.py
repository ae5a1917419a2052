"""Finding words and expressions, and the limits of that."""

import random
import re

import pytest

from webapp.content.replacing import search
from webapp.content.replacing.search import Search
from webapp.errors import Stopped


def replaced(text, old, new, **options):
    for start, end, put in reversed(Search(old, new, **options).matches(text, 0, len(text))):
        text = text[:start] + put + text[end:]
    return text


@pytest.mark.parametrize(
    ("text", "old", "new", "options", "expected"),
    [
        ("a.c abc", "a.c", r"\1 $1", {}, r"\1 $1 abc"),
        ("Öl öl", "öl", "oil", {"ignores_case": True}, "oil oil"),
        ("C++ C++x AC++", "C++", "Go", {"whole_word": True}, "Go C++x AC++"),
        ("pot potter café", "pot|caf", "x", {"is_regex": True, "whole_word": True}, "x potter café"),
        ("1-2", r"(\d)-(?P<b>\d)(x)?", r"\g<b>-\1\3", {"is_regex": True}, "2-1"),
        ("a 1\r\nb 2\r\n", r" .*$", "!", {"is_regex": True}, "a!\r\nb!\r\n"),
        ("a\r\nb\nc\r\n", "a\nb\nc", "x\ny\nz", {}, "x\r\ny\nz\r\n"),
        ("a\rb\r", "^b", r"b\nc", {"is_regex": True}, "a\rb\rc\r"),
        ("a\r\nb\r\n", r"\r\n", r"\n", {"is_regex": True}, "a\nb\n"),
    ],
)
def test_what_is_found_and_what_takes_its_place(text, old, new, options, expected):
    assert replaced(text, old, new, **options) == expected


def test_line_ends_change_nothing_about_a_replacement_and_are_kept():
    rng = random.Random(1)
    patterns = [
        "a",
        "^a",
        "b$",
        "a.*",
        r"\s+$",
        r"a\nb",
        r"\n\n",
        r"(?<=a)b",
        r"\Aa",
        r"(a)(b)?",
        "é$",
        r"ab?é*",
        r"\ba\ {0}b",
        "aa|b",
    ]
    for _ in range(500):
        text = "".join(rng.choices("ab é\n", k=20)) + "\n"
        old, new, end = rng.choice(patterns), rng.choice(["", "x", r"x\ny", r"\g<0>\g<0>"]), rng.choice(["\r\n", "\r"])
        expected = re.sub(old, new, text, flags=re.M)
        assert replaced(text, old, new, is_regex=True) == expected
        assert replaced(text.replace("\n", end), old, new, is_regex=True) == expected.replace("\n", end)
        for ignores_case, other in ((False, text), (True, text.upper())):
            quick = Search(old, new, is_regex=True, ignores_case=ignores_case)
            assert expected == text or quick.may_be_in(other.replace("\n", end).encode())


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("", "", "Type what to find"),
        ("(a", "", "not a regular expression"),
        ("(" * 900, "", "not a regular expression"),
        ("(a)", r"\2", "replacement cannot be used"),
        ("a", r"\g<name>", "replacement cannot be used"),
        ("a", "C:\\dir", "replacement cannot be used"),
        ("a", r"\0", "Only text"),
        ("a", "\udcff", "Only text"),
        ("(?r)a", "", "backwards"),
        ("((a{999}){999}){999}", "", "counted repeats"),
        ("a" * 2001, "", "at most 2,000"),
    ],
)
def test_what_cannot_be_used_is_refused_before_any_search(old, new, reason):
    with pytest.raises(Stopped, match=reason):
        Search(old, new, is_regex=True)


def test_a_runaway_expression_is_stopped(monkeypatch):
    monkeypatch.setattr(search, "FILE_SECONDS", 0.01)
    with pytest.raises(Stopped, match="takes too long"):
        replaced("a" * 80 + "!", "(a|aa)+$", "", is_regex=True)


def test_the_limit_of_hits_counts_for_all_files(monkeypatch):
    monkeypatch.setattr(search, "MAX_MATCHES", 5)
    one = Search("a", "b")
    one.matches("aaa", 0, 3)
    with pytest.raises(Stopped, match="more than 5 hits"):
        one.matches("aaa", 0, 3)
