"""The `blog-manager` command: the commands of `webapp.cli`, with the means to run jobs."""

from typing import TYPE_CHECKING

from webapp.cli import commands

if TYPE_CHECKING:
    from webapp.jobs.engine import Engine


def main() -> None:
    commands(prog_name="blog-manager", obj=load_engine)


def load_engine() -> "Engine":
    """Return the means to run jobs. Each takes a while to import, so that is left until a command needs it."""
    from tasks.lazy import lazy
    from webapp.jobs.engine import Engine

    return Engine(
        perform=lazy("tasks.runner:perform"),
        warm_up=lazy("tasks.worker:warm_up"),
        work=lazy("tasks.worker:work"),
        keep_time=lazy("tasks.clock:keep_time"),
    )


if __name__ == "__main__":
    main()
