"""Log lines that say which job and blog they are about."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_subject: ContextVar[str] = ContextVar("subject", default="")


def to_stderr(level: int) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_add_subject)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(subject)s%(message)s", handlers=[handler], level=level)
    # httpx would log each address that it calls, and a webhook's address is a secret.
    for noisy in ("httpx", "alembic"):
        logging.getLogger(noisy).setLevel(logging.WARNING)


@contextmanager
def about(subject: str) -> Iterator[None]:
    before = _subject.set(f"[{subject}] ")
    try:
        yield
    finally:
        _subject.reset(before)


def _add_subject(record: logging.LogRecord) -> bool:
    record.subject = _subject.get()
    return True
