import json

import pytest

from tests.support.images import picture
from tests.support.repos import post


@pytest.mark.slow
def test_connect_preview_publish_update_and_list(desk, cli):
    service, path = desk.start("devto"), desk.path("kiln")
    desk.write(kiln=post("Kiln", "wood-fire, clay, kiln, glaze, mud", "![p](/img/pot.png)", "image: pot.png\n"))
    shown = json.loads(cli("preview", "pots", path, "--to", "devto", "--json").stdout)
    assert (shown["tags"], shown["canonical_url"]) == (["woodfire", "clay", "kiln", "glaze"], desk.url())
    assert f"{desk.site.url}/img/pot.png" in shown["body"]
    assert shown["cover"].startswith(desk.site.url)
    assert "Dropped: mud" in " ".join(shown["warnings"])

    assert "No Dev.to account" in cli("publish", "pots", path, "--to", "devto", fails=True).stderr
    assert "JSON object" in cli("connect", "devto", "--stdin", stdin="key", fails=True).stderr
    cli("connect", "devto", "--stdin", stdin=json.dumps(service.settings))
    desk.site.files |= {"/img/pot.png": picture(), "/kiln/pot.png": picture()}
    assert f"{service.url}/potter/post-101" in cli("publish", "pots", path, "--to", "devto").stdout
    calls = len(service.calls)
    cli("publish", "pots", path, "--to", "devto")
    assert len(service.calls) == calls

    desk.repo.push({path: post("Kiln again")})
    cli("scan", "pots")
    [row] = json.loads(cli("crossposts", "pots", "--json").stdout)
    assert (row["path"], row["platform"], row["status"], row["error"], row["outdated"]) == (
        path,
        "devto",
        "published",
        None,
        True,
    )
    service.copies[0]["title"] = "Edited there"
    assert "--overwrite" in cli("publish", "pots", path, "--to", "devto", fails=True).stderr
    cli("publish", "pots", path, "--to", "devto", "--overwrite")
    assert [each["title"] for each in service.copies] == ["Kiln again"]


def test_a_newsletter_needs_a_yes(desk, cli):
    service = desk.connect("listmonk")
    refused = cli("publish", "pots", desk.path("kiln"), "--to", "listmonk", fails=True)
    assert "up to 40 subscribers of Readers. Nothing was sent: add --yes" in refused.stderr
    assert not service.copies


def test_an_unconfirmed_story_is_sent_again_only_when_told(desk, cli):
    service = desk.connect("medium")
    service.fail("500", on="POST")
    desk.send()
    publish = "publish", "pots", desk.path("kiln"), "--to", "medium"
    assert "--again" in cli(*publish, fails=True).stderr
    assert not service.copies
    cli(*publish, "--again")
    assert len(service.copies) == 1


def test_publish_sends_what_the_repository_holds_now(desk, cli):
    service = desk.connect("listmonk")
    publish = "publish", "pots", desk.path("kiln"), "--to", "listmonk", "--draft"
    desk.repo.push({desk.path("kiln"): post("Kiln", extra="published: false\n")})
    assert "is a draft" in cli(*publish, fails=True).stderr
    desk.repo.push({desk.path("kiln"): post("Kiln, mended")})
    cli(*publish)
    assert [each["subject"] for each in service.copies] == ["Kiln, mended"]


def test_overwrite_replaces_an_edit_that_has_not_been_seen_yet(desk, cli):
    service = desk.connect("devto")
    desk.send()
    service.copies[0]["title"] = "Edited there"
    cli("publish", "pots", desk.path("kiln"), "--to", "devto", "--overwrite")
    assert [each["title"] for each in service.copies] == ["Kiln"]
