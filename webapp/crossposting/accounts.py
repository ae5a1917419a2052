"""Connecting, testing and removing accounts."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sqlalchemy import select

from webapp import jobs
from webapp.crossposting.clients import at_once, client_for
from webapp.crossposting.updating import compare_later
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.messaging.live import broadcast_everything
from webapp.models import Account, Blog, Crosspost, Job, JobState, db
from webapp.platforms import platform
from webapp.platforms.base import Ability, Platform
from webapp.platforms.fields import differences
from webapp.platforms.values import AccountInfo


def connect(platform_name: str, given: Mapping[str, Any], blog: Blog | None = None) -> Account:
    """Test the settings, then save them as the blog's own account or the shared one. A blank secret is kept."""
    declared, blog_id = platform(platform_name), blog.id if blog else None
    account = Account.owned_by(blog, platform_name) or Account(platform=platform_name, blog_id=blog_id)
    secret_names = {each.name for each in declared.fields if each.kind == "secret"}
    kept = {name: value for name, value in _secrets_to_keep(account, given).items() if not given.get(name)}
    settings = declared.account_settings({**given, **kept})
    client = declared(settings)
    info = _check(client)
    if _is_another(account, settings, info):
        raise PermanentError(
            f"That is not the {declared.label} account that your copies are on ({account.name}). "
            "Disconnect that one first, or give this one to a single blog."
        )

    account.settings = {name: value for name, value in settings.items() if name not in secret_names}
    account.secrets = {name: value for name, value in settings.items() if name in secret_names}
    account.session, account.held_until = client.memory.session, None
    _learn(account, info)
    db.session.add(account)
    db.session.flush()
    _compare_all(account)
    return account


def test(account: Account) -> None:
    try:
        with at_once():
            _learn(account, _check(client_for(account)))
    except Failure as error:
        account.problem = str(error)
        raise
    finally:
        transaction.commit()


def set_blog_settings(account: Account, blog: Blog, given: Mapping[str, Any]) -> None:
    own = differences(account.platform_class.fields_for("any"), given, account.settings)
    account.blog_settings = account.blog_settings | {str(blog.id): own}
    _compare_all(account)


def disconnect(account: Account) -> None:
    """Forgets the account and its records. Nothing on the platform is touched."""
    if db.session.scalar(select(Job.id).where(Job.account_id == account.id, Job.state == JobState.RUNNING)):
        raise PermanentError(f"{account.label} is being called right now. Try again in a moment.")
    jobs.withdraw_all(Job.account_id == account.id)
    db.session.delete(account)
    transaction.commit()
    broadcast_everything()


def _secrets_to_keep(account: Account, given: Mapping[str, Any]) -> dict[str, str]:
    """A secret never follows the account to another address."""
    if account.id and _same_address(account, given):
        with suppress(PermanentError):  # Encrypted with a key that is lost; it has to be typed again.
            return account.secrets or {}
    return {}


def _is_another(account: Account, settings: Mapping[str, Any], info: AccountInfo) -> bool:
    """The ids in its records would mean other copies there, or none. A mail server's users all see the same ones."""
    if not account.id or (
        _same_address(account, settings) and (account.can(Ability.MAIL) or info.name == account.name)
    ):
        return False
    copies = select(Crosspost.id).where(Crosspost.account_id == account.id, Crosspost.remote_id.is_not(None))
    return db.session.scalar(copies.limit(1)) is not None


def _same_address(account: Account, given: Mapping[str, Any]) -> bool:
    addresses = [each for each in account.platform_class.fields if each.kind == "url"]
    return all(each.clean(given.get(each.name)) == account.settings.get(each.name) for each in addresses)


def _check(client: Platform) -> AccountInfo:
    try:
        return client.check()
    except (LookupError, TypeError):
        raise PermanentError(f"That address did not answer as {client.label} does.") from None


def _learn(account: Account, info: AccountInfo) -> None:
    account.name, account.facts, account.choices, account.problem = info.name, info.facts, info.choices, ""


def _compare_all(account: Account) -> None:
    if published := Crosspost.where(Crosspost.account_id == account.id, Crosspost.status == "published"):
        for crosspost in published:
            crosspost.compared_sha = ""
        compare_later(account)
