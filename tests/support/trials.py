"""Jobs that do as a script says, and write down what happened to them."""

import os
import signal
import sys
import time
from pathlib import Path

from tasks.kinds import AREAS
from tasks.policy import Policy
from tasks.poll import Poll
from webapp import jobs
from webapp.errors import AuthError, PermanentError, Postponed, RecordGone, TransientError
from webapp.jobs.outcomes import Outcomes
from webapp.messaging import transaction

# The command, with these jobs known to it.
WITH_TRIALS = [sys.executable, "-c", "import tests.support.trials; from tasks.__main__ import main; main()"]
ERRORS = {
    "transient": TransientError("The kiln is busy."),
    "throttled": TransientError("Slow down.", retry_after=500),
    "permanent": PermanentError("The kiln <b>cracked</b>."),
    "auth": AuthError("The key was refused."),
    "gone": RecordGone("It has been removed."),
    "later": Postponed(60, "Waiting for it to cool."),
    "bug": KeyError("a secret"),
}


class Script(jobs.Params, frozen=True):
    log: str
    steps: list[str]


KINDS = {
    **{name: type(name, (Script,), {"kind": name}) for name in ("scripted", "hurried", "batch", "poll", "forgotten")},
    **{
        name: type(name, (Script, jobs.RepositoryParams), {"kind": name})
        for name in ("in_repository", "also_in_repository")
    },
}


class Trial:
    def __init__(self, folder, name="trial"):
        self.file = folder / f"{name}.log"
        self.file.touch()

    def ask(self, *steps, kind="scripted", blog=None, **options):
        """Each run does the next of `steps`; the last one repeats."""
        params = KINDS[kind](str(self.file), list(steps))
        asked = jobs.add(params, "Fire the kiln", blog=blog, lock=None if blog else "trial", **options)
        transaction.commit()
        return asked

    @property
    def events(self):
        return self.file.read_text().splitlines()


def note(script, event):
    with open(script.log, "a") as file:
        print(event, file=file)


def act(job, script):
    step = script.steps[min(Path(script.log).read_text().count("run"), len(script.steps) - 1)]
    note(script, "run")
    if step in ERRORS:
        raise ERRORS[step]
    if step == "die":
        os.kill(os.getpid(), signal.SIGKILL)
    if step == "linger":
        Path(f"{script.log}.pid").write_text(str(os.getpid()))
        while not Path(f"{script.log}.go").exists():
            time.sleep(0.02)
            jobs.stop_if_cancelled(job)
    note(script, step)


def compensate(job, script):
    note(script, f"discarded: {job.message}")
    if "bad hook" in script.steps:
        raise TransientError("The shelf is stuck.")


def each_post(job, script):
    outcomes = Outcomes(job.outcomes)
    for number, step in enumerate(script.steps):
        if not outcomes.is_done(path := f"{number}.md"):
            with outcomes.post(path):
                note(script, path)
                if step in ERRORS and (step != "transient" or job.attempt == 1):
                    raise ERRORS[step]
    jobs.record_outcomes(job, outcomes)
    transaction.commit()
    outcomes.conclude()


class Cooling(Poll):
    def is_resolved(self, script):
        return "cool" in Path(script.log).read_text().split()

    def check(self, script):
        act(None, script)
        return "It is still hot."

    def mark_failed(self, script, message):
        note(script, f"failed: {message}")


POLICIES = [
    Policy(KINDS["scripted"], act, after_discard=compensate),
    Policy(KINDS["hurried"], act, after_discard=compensate, timeout=1),
    Policy(KINDS["batch"], each_post),
    Cooling(KINDS["poll"]),
    Policy(KINDS["in_repository"], act),
    Policy(KINDS["also_in_repository"], act),
]
AREAS.append(lambda: POLICIES)
