"""`serve` and `worker`: start the children and keep them running."""

import fcntl
import gc
import shutil
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from flask import Flask
from redis import RedisError

from webapp import settings
from webapp.app import create_app, create_core
from webapp.errors import PermanentError
from webapp.git.command import require_git
from webapp.installation import owner
from webapp.jobs.engine import Engine
from webapp.launcher import valkey, web
from webapp.launcher.children import Child, stop
from webapp.launcher.lifeline import Lifeline
from webapp.launcher.pool import Pool
from webapp.messaging import broker
from webapp.models.job import Queue
from webapp.models.locks import try_flock


def serve(engine: Engine, host: str, port: int) -> None:
    require_git()
    with claim("serve"), claim("data", fcntl.LOCK_SH), web.listen(host, port) as listener:
        app = create_app()
        url = web.url_of(host, listener)
        settings.remember_served_url(url)
        _supervise(
            app, engine, [Child("web server", lambda: web.Web(app, listener).run())], lambda: owner.greeting(url)
        )


def work(engine: Engine) -> None:
    require_git()
    with claim("data", fcntl.LOCK_SH):
        _supervise(create_core(), engine, [], lambda: "blog-manager's workers are running. Ctrl+C stops them.")


@contextmanager
def claim(guard_name: str, mode: int = fcntl.LOCK_EX) -> Iterator[None]:
    """`serve` is claimed by the one server. `data` is shared by all that run, and `restore` needs it alone."""
    with (settings.home() / f"{guard_name}.guard").open("a") as guard:
        deadline = time.monotonic() + 1  # The children of one that was just killed need a moment to go.
        while not try_flock(guard.fileno(), mode):
            if time.monotonic() > deadline:
                running = f"blog-manager is already running on the data folder {settings.home()}."
                raise PermanentError(f"{running} Stop it first.")
            time.sleep(0.05)
        yield


def _supervise(app: Flask, engine: Engine, others: list[Child], greeting: Callable[[], str]) -> None:
    """Keep the children running until a signal comes. The loop never waits on the database, which may stall."""
    if not shutil.which("git"):
        raise PermanentError("git is not installed. Install it, then start again.")
    stores = [] if settings.external_redis_url() else [Child("queue", partial(valkey.run, valkey.program()))]
    others = [*others, Child("clock", engine.keep_time)]
    pools = [Pool(queue, engine.work) for queue in Queue]
    with app.app_context():
        engine.warm_up()
    gc.freeze()  # Otherwise each child's collector would copy every shared page.

    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
            signal.signal(number, lambda received, _: signals.append(received))
    lifeline = Lifeline()
    vouched_at = 0.0
    with app.app_context():
        try:
            print(greeting(), flush=True)
            while not signals:
                for child in (*stores, *others):
                    child.keep_running(lifeline)
                with suppress(RedisError):
                    broker.redis().ping()  # Workers would only stop again while the queue is down.
                    for pool in pools:
                        pool.keep_running(lifeline)
                    if time.monotonic() - vouched_at >= 1:
                        broker.vouch_for_workers()
                        vouched_at = time.monotonic()
                time.sleep(0.05)
        finally:
            stop([*others, *(worker for pool in pools for worker in pool.children)], patience=3)
            with suppress(RedisError):
                broker.redis().delete(broker.WORKERS_KEY)
            stop(stores, patience=1)
