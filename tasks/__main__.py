"""The `blog-manager` command: the commands of `webapp.cli`, with the means to run jobs."""

from typing import TYPE_CHECKING

from webapp.cli import commands

if TYPE_CHECKING:
    from webapp.jobs.engine import Engine


def main() -> None:
    commands(prog_name="blog-manager", obj=load_engine)


def load_engine() -> "Engine":
    """Import all the work. That takes a while, so it is left until a command needs it."""
    from tasks import clock, runner, worker
    from webapp.jobs.engine import Engine

    return Engine(perform=runner.perform, warm_up=worker.warm_up, work=worker.work, keep_time=clock.keep_time)


if __name__ == "__main__":
    main()
