"""What becomes of release 1's approvals and doubled accounts."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.jobs import run_jobs
from webapp.blogs.sync import sync_later
from webapp.crossposting import approvals
from webapp.models import Account, Crosspost, Rule


def mail(slug):
    [crosspost] = Crosspost.where(Crosspost.path.endswith(f"-{slug}.md"), Crosspost.account.has(platform="listmonk"))
    return crosspost


@pytest.mark.slow
def test_a_yes_is_tied_to_the_mail_as_it_is_at_the_upgrade(data_folder, request):
    request.getfixturevalue("app")
    scheduled = mail("scheduled")
    run_jobs()
    assert (scheduled.approval.at, approvals.lapse(scheduled), scheduled.label) == (
        scheduled.send_at,
        None,
        "Scheduled",
    )
    assert mail("approval").approval is None
    repo = data_folder.repos["pots"]
    repo.push({scheduled.path: repo.text(scheduled.path) + "One more thing.\n"})
    sync_later(scheduled.blog)
    run_jobs()
    assert scheduled.label == "Waiting for your approval"


@pytest.mark.sqlite
def test_doubled_accounts_become_one_that_has_all_their_crossposts_and_rules(data_folder, home, request):
    with closing(sqlite3.connect(home / "blog-manager.db")) as connection, connection:
        names = ", ".join(row[1] for row in connection.execute("PRAGMA table_info(accounts)") if row[1] != "id")
        connection.execute(f"INSERT INTO accounts ({names}) SELECT {names} FROM accounts")
        counts = [
            connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("crossposts", "rules")
        ]
    request.getfixturevalue("app")
    accounts = Account.all()
    assert len(accounts) == len({(each.platform, each.blog_id) for each in accounts})
    assert [len(Crosspost.where()), len([rule for rule in Rule.all() if rule.account])] == counts
    assert all(each.job.lock == each.account.lock for each in Crosspost.where() if each.job)
