"""What a content file is to its blog."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    POST = "post"
    PAGE = "page"
    LEFT_OUT = "left_out"


class Verdict(NamedTuple):
    role: Role
    reason: str = ""  # Why it is left out. It follows "because".
    movable: bool = True  # Whether the owner's choice for its folder would change its role.
    final: bool = True  # False for a verdict on the path alone that the front matter may overturn.


POST = Verdict(Role.POST)
PAGE = Verdict(Role.PAGE)
