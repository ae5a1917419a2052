"""Release 1's rules and alerts, in states that the stored installation lacks."""

import pytest
from sqlalchemy import NullPool, create_engine, select

from webapp import settings
from webapp.automation import rules
from webapp.messaging import transaction
from webapp.models import Account, Blog, PendingAlert, Rule, db

RULE = """
    INSERT INTO rules (blog_id, account_id, since, tags, locale, delay_minutes, mails_unasked, recent, departed)
    SELECT {blog}, {account}, since, tags, locale, {delay}, true, '[1800000000.5]', departed FROM rules WHERE id = 1
"""
# Account 2 is the shared one on Medium, 6 is blog 2's own there, and 3 is on Listmonk.
CHANGES = [
    RULE.format(blog=2, account=6, delay=60),
    RULE.format(blog=2, account=2, delay=0),
    RULE.format(blog=1, account=3, delay=0),
    """UPDATE jobs SET kind = 'tasks.automation.tell', params = '{"text": "It failed.", "cause": "abc"}'
        WHERE kind = 'tasks.automation.schedule_many'""",
]


@pytest.mark.slow
def test_rules_at_work_carry_on_and_an_undelivered_alert_is_still_due(data_folder, request):
    with create_engine(settings.database_url(), poolclass=NullPool).begin() as connection:
        for change in CHANGES:
            connection.exec_driver_sql(change)
    request.getfixturevalue("app")

    found = [(rule.platform, rule.active_account.id, rule.delay_minutes, rule.approved_lists) for rule in Rule.all()]
    assert found == [("mastodon", 4, 5, None), ("medium", 6, 60, None), ("listmonk", 3, 0, (1,))]
    assert Rule.all()[-1].recent_sends[0].timestamp() == 1800000000.5
    assert db.session.scalars(select(PendingAlert)).one().job.state == "failed"
    transaction.commit(rules.turn_on(Blog.get(1), Account.get(1), rules.RuleOptions([])))
