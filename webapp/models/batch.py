"""A step of a bulk change, as a blog's batch and a job's params store it."""

import msgspec

StoredStep = dict[str, object]  # A step's fields and its `kind`. `webapp.bulk.kinds` makes the step from it.


class BatchStep(msgspec.Struct, frozen=True):
    key: str  # Tells it from an equal step elsewhere in the batch.
    operation: StoredStep
