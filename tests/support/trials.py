"""Jobs that do as a script says, and write down what happened to them."""

import os
import signal
import time
from pathlib import Path

from tasks.policy import job
from tasks.poll import Poll
from webapp import queue
from webapp.batch import Batch
from webapp.errors import AuthError, Later, PermanentError, RecordGone, TransientError
from webapp.models import db

ERRORS = {
    "transient": TransientError("The kiln is busy."),
    "throttled": TransientError("Slow down.", retry_after=500),
    "permanent": PermanentError("The kiln <b>cracked</b>."),
    "auth": AuthError("The key was refused."),
    "gone": RecordGone("It has been removed."),
    "later": Later(60, "Waiting for it to cool."),
    "bug": KeyError("a secret"),
}


class Trial:
    def __init__(self, folder, name="trial"):
        self.file = folder / f"{name}.log"
        self.file.touch()

    def ask(self, *script, kind="scripted", lock="trial", **options):
        """Each run does the next step of `script`; the last one repeats."""
        asked = queue.later(
            f"{__name__}.{kind}", "Fire the kiln", lock=lock, log=str(self.file), script=script, **options
        )
        queue.save()
        return asked

    @property
    def events(self):
        return self.file.read_text().splitlines()


def note(log, event):
    with open(log, "a") as file:
        print(event, file=file)


def act(row, log, script):
    step = script[min(Path(log).read_text().count("run"), len(script) - 1)]
    note(log, "run")
    if step in ERRORS:
        raise ERRORS[step]
    if step == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if step == "linger":
        Path(f"{log}.pid").write_text(str(os.getpid()))
        while not Path(f"{log}.go").exists():
            time.sleep(0.02)
            queue.stop_if_cancelled(row)
    note(log, step)


def compensate(row, log, script):
    note(log, f"discarded: {row.message}")
    if "bad hook" in script:
        raise TransientError("The shelf is stuck.")


def each_post(row, log, script):
    batch = Batch(row.outcomes)
    for number, step in enumerate(script):
        if not batch.is_done(path := f"{number}.md"):
            with batch.post(path):
                note(log, path)
                if step in ERRORS and (step != "transient" or row.attempt == 1):
                    raise ERRORS[step]
    row.outcomes = batch.outcomes
    db.session.commit()
    batch.conclude()


class Cooling(Poll):
    def is_resolved(self, log, script):
        return "cool" in Path(log).read_text().split()

    def check(self, log, script):
        act(None, log, script)
        return "It is still hot."

    def mark_failed(self, message, log, script):
        note(log, f"failed: {message}")


scripted = job(after_discard=compensate)(act)
other_kind = job()(act)
hurried = job(after_discard=compensate, timeout=1)(act)
batch = job()(each_post)
poll = Cooling()
