"""Running one of the product's commands to its end."""

import contextvars
import gc
import subprocess

from click.testing import CliRunner
from flask import has_app_context

from tasks.__main__ import load_engine
from tests.support.processes import COMMAND, environment
from webapp.cli import commands
from webapp.messaging import transaction


def run(way, *arguments, fails=False, stdin="", **variables):
    """A variable that is None is removed from the environment."""
    if has_app_context():
        transaction.commit()
    done = way([str(each) for each in arguments], stdin, variables)
    assert (done.returncode != 0) == fails, done.stdout + done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def in_this_process(arguments, stdin, variables):
    changes = {name: None if value is None else str(value) for name, value in variables.items()}
    runner = CliRunner(env=changes, catch_exceptions=False)
    result = contextvars.Context().run(runner.invoke, commands, arguments, stdin, obj=load_engine)
    gc.unfreeze()
    return subprocess.CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)


def in_new_process(arguments, stdin, variables):
    command = [*COMMAND, *arguments]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=environment(**variables), timeout=180
    )
