r"""File names, which are bytes to git and text everywhere else.

A byte that is not UTF-8 is spelt out, as in `caf\xe9.md`. Such a name can be stored, shown and typed like any other,
and leads back to the very same bytes.
"""

import re

_SPELT_BYTE = re.compile(rb"\\x([89a-f][0-9a-f]|5c)")


def decode_name(name: bytes) -> str:
    """Return a name as text. Git's output may be passed whole, so long as it does not quote names: use `-z`."""
    # A name that happens to look like a spelt byte gets its backslash spelt too, so that no two names become one.
    return _SPELT_BYTE.sub(rb"\\x5cx\1", name).decode(errors="backslashreplace")


def encode_name(name: str) -> bytes:
    """Return the bytes that git has for a name."""
    return _SPELT_BYTE.sub(lambda spelt: bytes([int(spelt[1], 16)]), name.encode(errors="surrogateescape"))
