"""The connection to Valkey or Redis. Nothing kept there is needed to finish a job."""

from functools import cache

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from webapp import settings

WORKERS_KEY = "blog-manager:workers"


def redis() -> Redis:
    return _connection(settings.redis_url())


def health() -> str:
    """`ok`, `no queue` or `no worker`."""
    try:
        return "ok" if redis().exists(WORKERS_KEY) else "no worker"
    except RedisError:
        return "no queue"


def vouch_for_workers() -> None:
    """RQ goes on listing a killed worker for a minute or more, so whatever watches the workers speaks for them."""
    redis().set(WORKERS_KEY, "alive", ex=4)


@cache
def _connection(url: str) -> Redis:
    # A page must not hang on a queue that is down. One retry replaces a connection that a restart left stale.
    return Redis.from_url(
        url, socket_connect_timeout=1, socket_timeout=2, retry=Retry(NoBackoff(), 1), max_connections=400
    )
