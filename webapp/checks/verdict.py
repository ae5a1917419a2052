"""What the checks make of one link, image or post."""

from typing import NamedTuple

from webapp.models.checkup import CheckKind, Fix


class Verdict(NamedTuple):
    reason: str = ""  # Empty unless something is known to be amiss.
    kind: CheckKind = CheckKind.LINK
    question: str = ""  # The path, with any anchor, about which the blog's own site may know better.
    fix: Fix | None = None
    fixed: str = ""  # A URL, an anchor, or the path of a post's file.
    is_safe: bool = False


FINE = Verdict()
