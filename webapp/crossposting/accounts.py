"""Connecting, testing and removing accounts."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import func, select

from webapp import jobs
from webapp.crossposting import health, known_posts, lifecycle
from webapp.crossposting.clients import StoredMemory, at_once
from webapp.crossposting.uncompared import COMPARED
from webapp.crossposting.updating import compare_later
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.messaging.live import broadcast_everything
from webapp.models import Account, Blog, Crosspost, Job, JobState, db
from webapp.models.crosspost import Status
from webapp.models.upsert import insert_if_missing
from webapp.platforms import platform
from webapp.platforms.fields import differences
from webapp.platforms.values import AccountInfo


@dataclass(frozen=True)
class Usage:
    """What hangs on an account, for the owner to read before they leave it."""

    account: Account
    scheduled: int
    others: int  # Cross-posts in any other status.


def connect(platform_name: str, given: Mapping[str, object], blog: Blog | None = None) -> Account:
    """Test the settings, then save them as the blog's own account or the shared one. A blank secret is kept."""
    declared = platform(platform_name)
    stored = _secrets_to_keep(Account.owned_by(blog, platform_name), given)
    kept = {name: value for name, value in stored.items() if not given.get(name)}
    settings = declared.account_settings({**given, **kept})
    client = declared(settings)
    info = health.check(client)

    account = _find_or_add(platform_name, blog)
    if _has_remote_posts(account) and not _is_same_login(account, settings, info):
        raise PermanentError(
            f"That is not the {declared.label} account that your cross-posts are on ({account.name}). "
            "Disconnect that one first, or give this one to a single blog."
        )
    secret_names = {each.name for each in declared.fields if each.kind == "secret"}
    account.settings = {name: value for name, value in settings.items() if name not in secret_names}
    account.secrets = {name: str(value) for name, value in settings.items() if name in secret_names}
    account.session = client.memory.session
    account.held_until = None
    health.record_info(account, info)
    _compare_all(account)
    if not account.calls:
        StoredMemory(account).count(declared.limits)  # Another data folder may have made a call a moment ago.
    return account


def test(account: Account) -> None:
    with at_once():
        health.test(account)


def set_blog_settings(account: Account, blog: Blog, given: Mapping[str, object]) -> None:
    own = differences(account.platform_class.fields_for("any"), given, account.settings)
    account.blog_settings = account.blog_settings | {str(blog.id): own}
    _compare_all(account)


def usage(account: Account, blog: Blog | None = None) -> Usage:
    """Count the account's cross-posts, or those of one blog."""
    query = select(Crosspost.status, func.count()).where(
        Crosspost.account_id == account.id, Crosspost.status != Status.UNSENT
    )
    if blog:
        query = query.where(Crosspost.blog_id == blog.id)
    counts = dict(db.session.execute(query.group_by(Crosspost.status)).all())
    scheduled = counts.pop(Status.SCHEDULED, 0)
    return Usage(account, scheduled, sum(counts.values()))


def left_behind(blog: Blog | None, platform_name: str) -> Usage | None:
    """Return what the blog would leave with the shared account by getting one of its own, if it has none yet."""
    shared = Account.owned_by(None, platform_name)
    if blog is None or shared is None or Account.owned_by(blog, platform_name):
        return None
    return usage(shared, blog)


def disconnect(account: Account) -> None:
    """Forget the account, but not what was sent with it. Nothing on the platform is touched."""
    if db.session.scalar(select(Job.id).where(Job.account_id == account.id, Job.state == JobState.RUNNING)):
        raise PermanentError(f"{account.label} is being called right now. Try again in a moment.")
    jobs.withdraw_all(Job.account_id == account.id)
    known_posts.archive(Crosspost.account_id == account.id)
    db.session.delete(account)
    transaction.commit()
    broadcast_everything()


def _find_or_add(platform_name: str, blog: Blog | None) -> Account:
    """Return the one row for this platform and blog, however many ask for it at once."""
    if account := Account.owned_by(blog, platform_name):
        return account
    insert_if_missing(Account, platform=platform_name, blog_id=blog.id if blog else None)
    account = Account.owned_by(blog, platform_name)
    assert account
    return account


def _secrets_to_keep(account: Account | None, given: Mapping[str, object]) -> dict[str, str]:
    """Return the stored secrets, unless the account's URL changes. A secret never follows it to another server."""
    if account and _has_same_url(account, given):
        with suppress(PermanentError):  # Encrypted with a key that is lost; it has to be typed again.
            return account.secrets or {}
    return {}


def _has_remote_posts(account: Account) -> bool:
    made = select(Crosspost.id).where(Crosspost.account_id == account.id, Crosspost.remote_id.is_not(None))
    return db.session.scalar(made.limit(1)) is not None


def _is_same_login(account: Account, settings: Mapping[str, object], info: AccountInfo) -> bool:
    """Say whether the stored ids would still mean the same posts."""
    return _has_same_url(account, settings) and (account.platform_class.users_share_posts or info.name == account.name)


def _has_same_url(account: Account, given: Mapping[str, object]) -> bool:
    urls = [each for each in account.platform_class.fields if each.kind == "url"]
    return all(each.clean(given.get(each.name)) == account.settings.get(each.name) for each in urls)


def _compare_all(account: Account) -> None:
    crossposts = Crosspost.where(Crosspost.account_id == account.id, Crosspost.status.in_(COMPARED))
    for crosspost in crossposts:
        lifecycle.expire_comparison(crosspost)
    if crossposts:
        compare_later(account)
