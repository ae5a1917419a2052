"""Changes to tags, as a blog's batch and a job's params store them."""

import msgspec

from webapp.content.site_settings import Taxonomy


class TagOperation(msgspec.Struct, frozen=True):
    """`old` become `new`. With no `new` they are deleted; with no `old`, `new` is added."""

    taxonomy: Taxonomy
    old: list[str]
    new: str | None
    post_ids: list[int] | None = None  # None means every post that has one of `old`.


class BatchStep(msgspec.Struct, frozen=True):
    key: str  # Tells it from an equal step elsewhere in the batch.
    operation: TagOperation
