"""The words of a post that a search finds, which never include its password."""

import re

from webapp.content.front_matter import FrontMatter
from webapp.content.key_names import dotted, in_words, leaves, without_secrets
from webapp.content.visibility import is_secret

_SETTING = re.compile(r"""([\w-]{1,60})["']? *[:=].*(?:\n[ \t]+(?![\w-]+ *[:=])\S.*)*""")
_HEAD = 4096


def front_matter_lines(front_matter: FrontMatter) -> list[str]:
    """Return each key with its value, as in "extra.series: Clay"."""
    return [
        f"{dotted(key)}: {'' if any(map(is_secret, key)) else in_words(without_secrets(value))}"
        for key, value in leaves(front_matter.data)
    ]


def unparsed_words(text: str) -> str:
    """Return a post whose front matter cannot be read, less each line at its top that seems to set a password."""
    head = _SETTING.sub(lambda found: "" if _names_secret(found[0]) else found[0], text[:_HEAD])
    return head + text[_HEAD:]


def _names_secret(line: str) -> bool:
    return any(map(is_secret, re.findall(r"""([\w-]{1,60})["']? *[:=]""", line)))
