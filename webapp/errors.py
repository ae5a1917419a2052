"""Errors are classified once, where they arise. Each message is a sentence for the owner to read."""


class Failure(Exception):
    """Something went wrong in a way that we can explain."""


class TransientError(Failure):
    """Trying again may work, but not sooner than `retry_after` seconds."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class PermanentError(Failure):
    """Trying again changes nothing until the owner acts."""


class AuthError(PermanentError):
    """A key, token or password was refused."""


class RecordGone(PermanentError):
    """What a job was to work on has been removed."""


class Interruption(BaseException):
    """Ends a job's run from within. Not an `Exception`, so that no handler for one bad post swallows it."""


class Later(Interruption):
    """Run again in `seconds`, without using an attempt. The message says what the job is waiting for."""

    def __init__(self, seconds: float, reason: str) -> None:
        super().__init__(reason)
        self.seconds = seconds


class Cancelled(Interruption):
    """The owner cancelled the job while it ran."""


class Overdue(Interruption):
    """The job ran past its time limit."""
