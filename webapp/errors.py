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
