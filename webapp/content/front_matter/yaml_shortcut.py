"""Read ordinary YAML with yaml-rs, which makes reading a blog's posts about 1.7 times as fast as libyaml alone.

yaml-rs gives no positions, forgets how `1.10` was written, and recurses without a limit. So it gets only text that it
is sure to read as `yaml_reader` does, and all other text, and every edit, goes to that.
"""

import re
from typing import Any

import yaml_rs

from webapp.content.front_matter.values import as_text, literal

_MAX_LENGTH = 8000
_MAX_COLLECTIONS = 200

_ADVANCED_SYNTAX = re.compile(
    r"""
    [&!?|>%<]           # An anchor, tag, explicit key, block of text, directive or merge key,
    (?<![^\s\[{,:].)    # where a value can start,
    (?<!\w\ &)          # but not the "&" of "Salt & ash".
    """,
    re.VERBOSE,
)
# Tabs, control characters and a lone carriage return, on which parsers differ.
_ODD_CHARACTER = re.compile(r"[\x00-\t\x0b-\x1f\x7f-\x9f\ufeff](?<!\r(?=\n))")
# Numbers and truth values that would not come back as they were written.
_OTHER_SPELLING = re.compile(
    r"""
    (?<![\w:.-])
    (?: [-+]?0\w | \+\d | -0 | [-+]?\d*+_       # 010, 0x1F, +1, -0, 1_000
      | T[Rr][Uu][Ee] | F[Aa][Ll][Ss][Ee] )     # True, FALSE
    """,
    re.VERBOSE,
)


def read_quickly(text: str, fold_case: bool) -> dict[str, Any] | None:
    """Return the values, or None if `yaml_reader` has to read this text."""
    if _may_nest_deeply(text) or _ADVANCED_SYNTAX.search(text) or _ODD_CHARACTER.search(text):
        return None

    def spell(value: object) -> str:
        if not isinstance(value, int) or _OTHER_SPELLING.search(text):
            raise ValueError("its spelling is lost")
        return literal(value)

    try:
        data = as_text(yaml_rs.loads(text, parse_datetime=False), fold_case, spell)
    except (ValueError, TypeError):
        return None
    return data if isinstance(data, dict) else None


def _may_nest_deeply(text: str) -> bool:
    return len(text) > _MAX_LENGTH or text.count("[") + text.count("{") + text.count("- ") > _MAX_COLLECTIONS
