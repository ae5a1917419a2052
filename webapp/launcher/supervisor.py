"""`serve` and `worker`: start the children, keep them running, and keep the clock."""

import fcntl
import gc
import shutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pkgutil import resolve_name

from flask import Flask
from redis import RedisError

from webapp import broker, owner, settings
from webapp.app import create_app, create_core
from webapp.errors import PermanentError
from webapp.launcher import valkey, web
from webapp.launcher.children import Child, stop
from webapp.launcher.lifeline import Lifeline
from webapp.models.locks import try_flock

# Each worker's queues. Two never take a service's job, so that a slow service cannot hold up a rename.
WORKERS = [["blogs"], ["blogs"], ["services"], ["services"]]


def serve(host: str, port: int) -> None:
    with claim("serve"), claim("data", fcntl.LOCK_SH), web.listen(host, port) as listener:
        app = create_app()
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        address = settings.public_url() or f"http://{shown}:{listener.getsockname()[1]}"
        _supervise(app, [Child("web server", lambda: web.Web(app, listener).run())], lambda: owner.greeting(address))


def work() -> None:
    with claim("data", fcntl.LOCK_SH):
        _supervise(create_core(), [], lambda: "blog-manager's workers are running. Ctrl+C stops them.")


@contextmanager
def claim(guard_name: str, mode: int = fcntl.LOCK_EX) -> Iterator[None]:
    """`serve` is claimed by the one server. `data` is shared by all that run, and `restore` needs it alone."""
    with (settings.home() / f"{guard_name}.guard").open("a") as guard:
        deadline = time.monotonic() + 1  # The children of one that was just killed need a moment to go.
        while not try_flock(guard.fileno(), mode):
            if time.monotonic() > deadline:
                raise PermanentError(f"blog-manager is already running on the data folder {settings.home()}.")
            time.sleep(0.05)
        yield


def _supervise(app: Flask, others: list[Child], greeting: Callable[[], str]) -> None:
    if not shutil.which("git"):
        raise PermanentError("git is not installed. Install it, then start again.")
    stores = [] if settings.external_redis_url() else [Child("queue", partial(valkey.run, valkey.program()))]
    workers = [Child("worker", partial(resolve_name("tasks.worker.work"), queues)) for queues in WORKERS]
    resolve_name("tasks.worker.preload")()
    clock = resolve_name("tasks.clock.Clock")()
    gc.freeze()  # Otherwise each child's collector would copy every shared page.

    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: signals.append(received))
    lifeline, next_tick = Lifeline(), 0.0
    with app.app_context():
        try:
            print(greeting(), flush=True)
            while not signals:
                for child in (*stores, *others):
                    child.keep_running(lifeline)
                if time.monotonic() >= next_tick and broker.health() != "no queue":
                    next_tick = time.monotonic() + 1
                    _tend(workers, lifeline)
                    clock.tick()
                time.sleep(0.05)
        finally:
            stop([*others, *workers], patience=3)
            with suppress(RedisError):
                broker.redis().delete(broker.WORKERS_KEY)
            stop(stores, patience=1)


def _tend(workers: list[Child], lifeline: Lifeline) -> None:
    for worker in workers:
        worker.keep_running(lifeline)
    if any(worker.is_alive() for worker in workers):
        with suppress(RedisError):
            broker.vouch_for_workers()
