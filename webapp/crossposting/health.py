"""Whether an account works, as last seen by a test, a send or a read."""

from contextlib import suppress

from webapp.crossposting.clients import client_for
from webapp.errors import Failure, PermanentError, Remedy
from webapp.messaging import transaction
from webapp.models import Account, Job
from webapp.platforms.base import Platform
from webapp.platforms.values import AccountInfo


def check(client: Platform) -> AccountInfo:
    try:
        return client.check()
    except (LookupError, TypeError):
        raise PermanentError(f"That URL did not answer as {client.label} does.") from None


def test(account: Account) -> None:
    """Try the account and commit what was found. Raise what is wrong with it."""
    try:
        record_info(account, check(client_for(account)))
    except Failure as error:
        account.problem = str(error)
        account.remedy = error.remedy
        raise
    finally:
        transaction.commit()


def check_again(account: Account) -> None:
    """Find out whether an account's problem is over. If not, the account goes on showing it."""
    with suppress(Failure):
        test(account)


def record_info(account: Account, info: AccountInfo) -> None:
    account.name = info.name
    account.facts = info.facts
    account.choices = info.choices
    record_success(account)


def record_success(account: Account) -> None:
    account.problem = ""
    account.remedy = None


def notice_failure(job: Job) -> None:
    """Mark the account of a job that was given up because its credentials were refused."""
    if job.account_id and job.remedy is Remedy.FIX_CREDENTIALS:
        account = Account.get(job.account_id)
        account.problem = job.message.partition("\n")[0]
        account.remedy = job.remedy
