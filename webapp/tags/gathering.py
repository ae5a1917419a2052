"""Operations set aside to become one commit."""

from dataclasses import asdict

from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.tags.operation import Operation

MOST = 200


def gathered(blog: Blog) -> list[Operation]:
    return [Operation(**stored) for stored in blog.gathered]


def gather(blog: Blog, operations: list[Operation]) -> None:
    present = gathered(blog)
    if len(present) + len(operations) > MOST:
        raise PermanentError(f"One commit can gather at most {MOST} changes. Commit these first.")
    blog.gathered = [*blog.gathered, *(asdict(operation) for operation in operations if operation not in present)]
    transaction.commit(blog)


def drop(blog: Blog, keys: list[str]) -> None:
    """Not saved yet, so that a commit can go with it."""
    blog.gathered = [asdict(operation) for operation in gathered(blog) if operation.key not in keys]
