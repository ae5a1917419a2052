import json

import pytest

from tests.support.digests import MAILERS, digests, mailed
from tests.support.jobs import run_jobs
from tests.support.repos import post
from webapp.blogs import manage
from webapp.crossposting import accounts
from webapp.models import KnownPost, db

SINCE = ("digest", "pots", "--since", "2024-05-01", "--to")


def forget_everything(desk):
    """Leave the app as an empty data folder would, once the blog and the account are added again."""
    platform = desk.account.platform
    accounts.disconnect(desk.account)
    manage.remove(desk.blog)
    db.session.query(KnownPost).delete()
    desk.blog, _ = manage.add(manage.Details(str(desk.repo.origin), site_url=desk.site.url))
    desk.account = accounts.connect(platform, desk.service.settings)
    run_jobs()


def test_a_dry_run_needs_no_account_and_has_the_fields_of_a_preview(desk, cli):
    desk.push({"_posts/2024-04-30-old.md": post("Old"), desk.path("secret"): post("Secret", extra="password: x\n")})
    done = cli(*SINCE, "listmonk", "--dry-run", "--json", "--subject", "News")
    shown = json.loads(done.stdout)
    assert shown.keys() == json.loads(cli("preview", "pots", "kiln", "--to", "listmonk", "--json").stdout).keys()
    assert (shown["title"], desk.url() in shown["body"], shown["body"].count("<h2")) == ("News", True, 1)
    assert "Left out _posts/2024-05-04-secret.md: The post is locked" in done.stderr
    assert "sends none" in cli(*SINCE, "devto", "--dry-run", fails=True).stderr


@pytest.mark.parametrize("platform", MAILERS)
@pytest.mark.slow
def test_it_needs_a_yes_and_mails_once(desk, cli, platform):
    service = desk.connect(platform)
    assert "add --yes" in cli(*SINCE, platform, fails=True).stderr
    assert (digests(), service.copies) == ([], [])
    first = json.loads(cli(*SINCE, platform, "--yes", "--json").stdout)
    assert (first["status"], first["posts"]) == ("published", [desk.path("kiln")])
    assert "nothing to mail" in cli(*SINCE, platform, "--yes").stdout
    assert mailed(service) == [["kiln"]]


@pytest.mark.parametrize("platform", MAILERS)
@pytest.mark.slow
def test_an_empty_data_folder_mails_no_post_again(desk, cli, platform):
    service = desk.connect(platform)
    cli(*SINCE, platform, "--yes")
    desk.write(glaze=post("Glaze", body="All about glaze."))
    forget_everything(desk)
    cli(*SINCE, platform, "--yes")
    assert mailed(service) == [["kiln"], ["glaze"]]

    desk.push({desk.path("kiln"): None, desk.path("oven"): post("Kiln", "clay")})
    forget_everything(desk)
    for _ in range(2):
        assert "nothing to mail" in cli(*SINCE, platform, "--yes").stdout
    assert (len(service.copies), digests()) == (2, [])


@pytest.mark.slow
def test_a_mail_that_was_tidied_away_is_remembered_past_its_account(desk, cli):
    service = desk.connect("listmonk")
    cli(*SINCE, "listmonk", "--yes")
    service.campaigns.clear()
    accounts.disconnect(desk.account)
    accounts.connect("listmonk", service.settings)
    assert "nothing to mail" in cli(*SINCE, "listmonk", "--yes").stdout


@pytest.mark.slow
def test_running_it_again_finishes_what_failed(desk, cli):
    service = desk.connect("listmonk")
    service.smtp_accepts = 0
    assert "SMTP" in cli(*SINCE, "listmonk", "--yes", fails=True).stderr
    service.smtp_accepts = 100
    assert "Listmonk: mailed." in cli(*SINCE, "listmonk", "--yes", "--subject", "At last").stdout
    assert (len(digests()), mailed(service), service.copies[0]["subject"]) == (1, [["kiln"]], "At last")


@pytest.mark.slow
def test_the_list_of_crossposts_has_it(desk, cli):
    desk.connect("listmonk")
    cli(*SINCE, "listmonk", "--subject", "News", "--yes")
    assert cli("crossposts", "pots").stdout.split()[:4] == ["Digest", "“News”", "listmonk", "Mailed"]
    [row] = json.loads(cli("crossposts", "pots", "--json").stdout)
    assert (row["path"], row["title"], row["status"]) == (None, "News", "published")
