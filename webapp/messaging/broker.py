"""The connection to Valkey or Redis. Nothing kept there is needed to finish a job.

The client is slow to import, so a command that runs without `serve` does without it.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from webapp import settings

if TYPE_CHECKING:
    from redis import Redis

T = TypeVar("T")

WORKERS_KEY = "blog-manager:workers"


class Health(StrEnum):
    """Whether jobs are being run. `/healthz` answers with these values."""

    OK = "ok"
    NO_QUEUE = "no queue"
    NO_WORKER = "no worker"


def redis() -> "Redis":
    return _connection(settings.redis_url())


def if_up(action: Callable[[], T]) -> T | None:
    """Return what an action on the queue returns, or None if the queue is down."""
    if not (settings.external_redis_url() or settings.redis_socket().exists()):
        return None
    from redis import RedisError

    try:
        return action()
    except RedisError:
        return None


def health() -> Health:
    return if_up(lambda: Health.OK if redis().exists(WORKERS_KEY) else Health.NO_WORKER) or Health.NO_QUEUE


def vouch_for_workers() -> None:
    """Say that workers are alive. RQ's own list will not do, as it keeps a killed one for a minute or more."""
    redis().set(WORKERS_KEY, "alive", ex=4)


@cache
def _connection(url: str) -> "Redis":
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    # A page must not hang on a queue that is down. One retry replaces a connection that a restart left stale.
    return Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1), max_connections=400
    )
