"""File names as text."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.git.names import decode_name, encode_name

PIECES = [b"\\", b"x", b"e9", b"5c", b"\xe9", b"\xc3", b"\xa9", b"a", b"/", b"\xed\xa0\x80"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_any_name_comes_back_from_storage_as_the_same_bytes(name):
    stored = json.dumps(decode_name(name), ensure_ascii=False).encode()
    assert encode_name(json.loads(stored)) == name


def test_an_ordinary_name_is_left_as_it_is():
    assert decode_name("café/索引 \\x.md".encode()) == "café/索引 \\x.md"
