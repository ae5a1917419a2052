"""Operations set aside to become one commit."""

import msgspec

from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.models.tag_batch import BatchStep, TagOperation
from webapp.tags.operation import Operation

MOST = 200


def gathered(blog: Blog) -> list[Operation]:
    return [Operation(**msgspec.structs.asdict(step.operation)) for step in blog.tag_batch]


def gather(blog: Blog, operations: list[Operation]) -> None:
    present = gathered(blog)
    if len(present) + len(operations) > MOST:
        raise PermanentError(f"One commit can gather at most {MOST} changes. Commit these first.")
    blog.tag_batch = blog.tag_batch + [_step(operation) for operation in operations if operation not in present]
    transaction.commit(blog)


def drop(blog: Blog, keys: list[str]) -> None:
    """Not saved yet, so that a commit can go with it."""
    blog.tag_batch = [_step(operation) for operation in gathered(blog) if operation.key not in keys]


def _step(operation: Operation) -> BatchStep:
    return BatchStep(operation.key, TagOperation(**vars(operation)))
