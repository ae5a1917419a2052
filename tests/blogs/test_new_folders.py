"""Posts that turn up outside the known folders."""

import pytest

from tests.support.blogs import sync
from tests.support.jobs import last_job
from tests.support.repos import post

DATE = "date: 2020-05-04\n"


@pytest.mark.slow
@pytest.mark.parametrize("path", ["content/essays/ash.md", "content/firings/ash.md", "content/ash.md"])
def test_a_sync_finds_a_new_folder_of_posts_and_reads_no_other_post(client, served, path):
    posts = {f"content/posts/{name}.md": post(name, "clay", extra=DATE) for name in ("kiln", "glaze")}
    repo = served({"hugo.toml": 'baseURL = "https://pots.test/"', **posts})
    repo.push({path: post("Wood ash", "fire", extra=DATE)})
    assert "Wood ash" in sync(client)
    assert last_job().message == "Synced 1 post."
