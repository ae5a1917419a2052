"""A post that was deleted under release 1 is known when it comes back."""

import json

import pytest

from tests.support.repos import git

OLD = "_posts/2024-05-04-deleted.md"


@pytest.mark.slow
def test_it_gets_its_cross_post_back(data_folder, cli):
    repo = data_folder.repos["pots"]
    deletion = git(repo.origin, "log", "-1", "--format=%H", "main", "--", OLD).decode().strip()
    back = OLD.replace("_posts/", "_posts/back/")
    repo.push({back: repo.read(OLD, at=f"{deletion}^")})
    cli("scan", "pots")
    listed = json.loads(cli("crossposts", "pots", "--json").stdout)
    assert [each["status"] for each in listed if each["path"] == back] == ["published"]
