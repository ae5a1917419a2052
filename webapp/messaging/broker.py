"""The connection to Valkey or Redis. Nothing kept there is needed to finish a job."""

from enum import StrEnum
from functools import cache

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from webapp import settings

WORKERS_KEY = "blog-manager:workers"


class Health(StrEnum):
    """Whether jobs are being run. `/healthz` answers with these values."""

    OK = "ok"
    NO_QUEUE = "no queue"
    NO_WORKER = "no worker"


def redis() -> Redis:
    return _connection(settings.redis_url())


def health() -> Health:
    try:
        return Health.OK if redis().exists(WORKERS_KEY) else Health.NO_WORKER
    except RedisError:
        return Health.NO_QUEUE


def vouch_for_workers() -> None:
    """Say that workers are alive. RQ's own list will not do, as it keeps a killed one for a minute or more."""
    redis().set(WORKERS_KEY, "alive", ex=4)


@cache
def _connection(url: str) -> Redis:
    # A page must not hang on a queue that is down. One retry replaces a connection that a restart left stale.
    return Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1), max_connections=400
    )
