"""Commands when `serve` is not running."""

import socket

from tests.support.blogs import POSTS
from webapp import settings


def test_a_command_runs_its_own_job_without_loading_the_queues_libraries(cli_process, make_repo):
    origin = make_repo(POSTS).origin
    done = cli_process("add", origin, BLOG_MANAGER_REDIS_URL=None, PYTHONPROFILEIMPORTTIME=1)
    assert "2 posts" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"sqlalchemy", "redis", "rq"} == {"sqlalchemy"}


def test_a_command_runs_its_own_job_beside_the_socket_of_a_queue_that_was_killed(cli, make_repo, monkeypatch):
    monkeypatch.delenv("BLOG_MANAGER_REDIS_URL")
    with socket.socket(socket.AF_UNIX) as left_behind:
        left_behind.bind(str(settings.redis_socket()))
    try:
        assert "2 posts" in cli("add", make_repo(POSTS).origin).stdout
    finally:
        settings.redis_socket().unlink()
