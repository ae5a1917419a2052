"""The one factory for platform clients. Nothing else reads an account's credentials."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from webapp import jobs
from webapp.errors import Postponed, TransientError
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, now
from webapp.platforms.base import AccountMemory, Limit, Platform
from webapp.platforms.values import Settings, Value

# A longer wait gives the worker back.
LONGEST_SLEEP = 3.0
LONGEST_HOLD = 24 * 3600


def client_for(account: Account, crosspost: Crosspost | None = None, *, choices: Settings | None = None) -> Platform:
    """Return a client with the settings of the cross-post, or else the account. `choices` beat both."""
    settings = settings_of(crosspost) if crosspost else settings_for(account)
    return account.platform_class({**settings, **(choices or {}), **(account.secrets or {})}, StoredMemory(account))


def detached_client(account: Account) -> Platform:
    """Return a client that stores nothing. It logs in by itself, since renewing the stored login would spend that."""
    return account.platform_class({**settings_for(account), **(account.secrets or {})})


def settings_for(account: Account, blog_id: int | None = None) -> dict[str, Value]:
    """Return the account's settings, with the blog's choices in place of its own."""
    return {**account.facts, **account.settings, **account.blog_settings.get(str(blog_id), {})}


def settings_of(crosspost: Crosspost) -> dict[str, Value]:
    """Return the settings for one cross-post, whose choices beat its blog's."""
    return settings_for(crosspost.account, crosspost.blog_id) | crosspost.overrides


@contextmanager
def at_once() -> Iterator[None]:
    """Turn a wait for the rate limit into an error. It is for calls made outside a job, which cannot be put off."""
    try:
        yield
    except Postponed as wait:
        raise TransientError(f"{wait} Try again in {wait.seconds:.0f} seconds.") from None


class StoredMemory(AccountMemory):
    """Keeps pace in the account's row, so that it holds across workers, machines and restarts."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.session = account.session or {}

    def keep(self, session: dict[str, str]) -> None:
        self.session = self.account.session = session
        transaction.commit()

    def hold(self, seconds: float) -> None:
        self.account.held_until = now() + timedelta(seconds=min(seconds, LONGEST_HOLD))
        transaction.commit()

    def wait_for(self, limits: Sequence[Limit]) -> None:
        wait = self._wait(limits)
        if wait > LONGEST_SLEEP:
            # Until half of the allowance is free: a job that starts over must get further than it did.
            wait = self._wait([replace(limit, calls=limit.calls // 2 + 1) for limit in limits])
            self._put_off(wait, "".join(limit.why for limit in limits))
        transaction.commit()  # What was decided is saved before the call, and no write lock is held during it.
        time.sleep(wait)

    def _wait(self, limits: Sequence[Limit]) -> float:
        free_at = [self.account.held_until.timestamp() if self.account.held_until else 0]
        for limit in limits:
            recent = self.account.calls.get(_name(limit), [])
            if len(recent) >= limit.calls:
                free_at.append(recent[-limit.calls] + limit.seconds)
        return max(0.0, max(free_at) - time.time())

    def _put_off(self, wait: float, why: str) -> None:
        # The jobs behind this one would only wake to find the same wait.
        jobs.put_off(self.account.lock, now() + timedelta(seconds=wait + 1))
        transaction.commit()
        raise Postponed(wait, why or f"Keeping within {self.account.label}'s rate limit.")

    def count(self, limits: Sequence[Limit]) -> None:
        calls, moment = dict(self.account.calls), time.time()
        for limit in limits:
            recent = [at for at in calls.get(_name(limit), []) if at > moment - limit.seconds]
            calls[_name(limit)] = [*recent, moment]
        self.account.calls = calls
        transaction.commit()


def _name(limit: Limit) -> str:
    return f"{'+'.join(limit.methods)} {limit.seconds:g}"
