"""All that a run prints. It hides the secrets, whoever repeats them."""

import traceback
from contextlib import contextmanager
from pathlib import Path

from webapp.errors import Failure

# A message may have been cut short, or escaped, in the middle of a secret. So each piece this long is hidden.
PIECE = 8


class Report:
    def __init__(self, secrets):
        self.secrets = set(secrets)
        self.failures = 0
        self.left = []

    def say(self, text):
        hidden = set()
        for secret in self.secrets:
            size = min(PIECE, len(secret))
            starts = [start for start in range(len(text) - size + 1) if text[start : start + size] in secret]
            hidden.update(start + offset for start in starts for offset in range(size))
        shown = ("…" * (at - 1 not in hidden) if at in hidden else letter for at, letter in enumerate(text))
        print("".join(each if each.isprintable() or each == "\n" else " " for each in shown), flush=True)

    def passed(self, text):
        self.say(f"  ok       {text}")

    def skipped(self, text):
        self.say(f"  skipped  {text}")

    @contextmanager
    def step(self, name):
        """Report an error under this name, and go on after the block."""
        try:
            yield
        except Exception as error:
            self.failures += 1
            self.say(f"  FAILED   {name}: {error if isinstance(error, Failure) else _unexpected(error)}")


def _unexpected(error):
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}: {error}"
