"""`make test-live`. It is no pytest run, whose reports show arguments and whose guard keeps to loopback."""

import os
import sys

from tests.live import accounts
from tests.live.platforms import Trial
from tests.live.report import Report
from tests.live.repository import try_repository
from webapp.errors import PermanentError
from webapp.wording import counted


def main(environ):
    """Returns the exit status: 1 if a step failed, and 2 if none was tried."""
    report = Report(accounts.secrets_in(environ))
    try:
        named = accounts.named(environ)
        if not named:
            raise PermanentError("No account is named.")
    except PermanentError as error:
        report.say(f"{error} {accounts.how_to_name()}")
        return 2

    try:
        for name, given in named.items():
            if name == accounts.GIT:
                try_repository(given, report)
            else:
                Trial(name, given, environ.get(accounts.MAIL_TO, "").strip(), report).run()
    except KeyboardInterrupt:
        report.failures += 1
        report.say("  FAILED   Stopped before the end.")
    if report.left:
        report.say("\n  ".join(["\nLeft behind, for you to delete:", *report.left]))
    report.say(f"\n{counted(report.failures, 'step')} failed." if report.failures else "\nNo step failed.")
    return 1 if report.failures else 0


if __name__ == "__main__":
    sys.exit(main(os.environ))
