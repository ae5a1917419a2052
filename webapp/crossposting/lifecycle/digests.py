"""Changes to what a digest is made of."""

from collections.abc import Collection

from msgspec.structs import replace

from webapp.crossposting.lifecycle.table import hold, log
from webapp.models import Crosspost


def reword_digest(crosspost: Crosspost, subject: str, intro: str, ticked_ids: Collection[int]) -> None:
    assert crosspost.digest
    crosspost.title = subject
    crosspost.digest = replace(crosspost.digest, intro=intro)
    _flag(crosspost, "is_ticked", ticked_ids)


def record_mailed(crosspost: Crosspost, post_ids: Collection[int]) -> None:
    """Record which of the digest's posts other digests have had."""
    hold(crosspost)
    assert crosspost.digest
    if found := [each.title for each in crosspost.digest.entries if each.post_id in post_ids and not each.was_mailed]:
        log(crosspost, f"Left out, as an earlier digest had them: {', '.join(found)}.")
    _flag(crosspost, "was_mailed", post_ids)


def record_contents(crosspost: Crosspost, post_ids: Collection[int]) -> None:
    """Record which posts the mail has that is about to be written."""
    _flag(crosspost, "is_written", post_ids)


def _flag(crosspost: Crosspost, name: str, post_ids: Collection[int]) -> None:
    assert crosspost.digest
    entries = tuple(replace(each, **{name: each.post_id in post_ids}) for each in crosspost.digest.entries)
    crosspost.digest = replace(crosspost.digest, entries=entries)
