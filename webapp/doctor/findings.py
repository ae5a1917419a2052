"""What the doctor finds."""

import re
from enum import StrEnum
from typing import NamedTuple

LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]*@")


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"  # Worth knowing, but it may be as the owner wants it.
    FAULT = "fault"


class Verdict(NamedTuple):
    status: Status
    message: str
    remedy: str = ""

    def without(self, token: str) -> "Verdict":
        """Hide the token, and any login in a URL, since a server may repeat in its refusal what it was given."""
        message = LOGIN_IN_URL.sub("", self.message)
        return self._replace(message=message.replace(token, "…") if token else message)


class Finding(NamedTuple):
    check: str
    subject: str  # Which blog or account, if it is about one.
    verdict: Verdict


def ok(message: str) -> Verdict:
    return Verdict(Status.OK, message)


def warning(message: str, remedy: str) -> Verdict:
    return Verdict(Status.WARNING, message, remedy)


def fault(problem: object, remedy: str) -> Verdict:
    return Verdict(Status.FAULT, str(problem), remedy)
