"""Errors are classified once, where they arise. Each message is a sentence for the owner to read."""

from enum import StrEnum


class Remedy(StrEnum):
    """What the owner can do about an error, besides trying again. Pages offer it as a button."""

    FIX_CREDENTIALS = "fix_credentials"
    OPEN_PULL_REQUEST = "open_pull_request"
    SEND_ANYWAY = "send_anyway"
    OVERWRITE = "overwrite"
    APPROVE = "approve"
    CHOOSE_IMAGES = "choose_images"
    BREAK_URL = "break_url"
    RESTORE_POST = "restore_post"


class Failure(Exception):
    """Something went wrong in a way that we can explain."""

    remedy: Remedy | None = None


class TransientError(Failure):
    """Trying again may work, but not sooner than `retry_after` seconds."""

    def __init__(self, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class StillFetching(TransientError):
    """A page needs something that is being fetched from the repository. It shows a placeholder and asks again."""


class StorageError(TransientError):
    """The disk or the database is at fault, whatever was asked for."""


class PermanentError(Failure):
    """Trying again changes nothing until the owner acts."""


class AuthError(PermanentError):
    """A key, token or password was refused."""

    remedy = Remedy.FIX_CREDENTIALS


class RecordGone(PermanentError):
    """What a job was to work on has been removed."""


class Interruption(BaseException):
    """Ends a job's run from within. Not an `Exception`, so that no handler for one bad post swallows it."""


class Postponed(Interruption):
    """Run the job again in `seconds`, without using an attempt. The message says what it is waiting for."""

    def __init__(self, seconds: float, reason: str, remedy: Remedy | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds
        self.remedy = remedy


class NotYet(Postponed):
    """A wait that does use up an attempt."""


class Cancelled(Interruption):
    """The owner cancelled the job while it ran."""


class Overdue(Interruption):
    """The job ran past its time limit."""


class Stopped(PermanentError):
    """Work on many posts cannot go on at all, as opposed to one post's failing."""
