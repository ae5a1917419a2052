"""The commands that change tags."""

import json
import os
import pty
import subprocess
import termios

import pytest

from tests.support.processes import COMMAND, environment
from tests.support.repos import JEKYLL, post

A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
POSTS = {**JEKYLL, A: post("A", "tea,  jam"), B: post("B", "jam, ci/cd"), C: post("C", "tea")}


def test_commands_rename_with_no_server_and_fail_when_a_post_does(cli, make_repo):
    repo = make_repo({**POSTS, C: post("a: b", "tea")})
    no_queue = {"BLOG_MANAGER_REDIS_URL": None}
    assert "3 posts, 1 with a problem" in cli("add", repo.origin, **no_queue).stdout
    dry = cli("rename-tag", "pots", "--from", "jam", "--to", "honey", "--dry-run", **no_queue).stdout
    assert "-tags: [tea,  jam]\n+tags: [tea,  honey]" in dry
    assert "2 posts would change" in dry
    assert repo.subjects() == ["Write"]

    assert "Changed 2 posts." in cli("rename-tag", "pots", "--from", "jam", "--to", "honey", **no_queue).stdout
    failed = cli("rename-tag", "pots", "--from", "tea", "--to", "chai", fails=True, **no_queue)
    assert f"1 of 2 posts failed:\n{C}" in failed.stderr
    assert "Committed" in failed.stdout
    assert json.loads(cli("tags", "pots", "--json").stdout) == [
        {"name": "honey", "count": 2},
        {"name": "chai", "count": 1},
        {"name": "ci/cd", "count": 1},
    ]
    assert "no blog named “pans”" in cli("tags", "pans", "--json", fails=True).stderr


@pytest.mark.slow
def test_a_command_shows_a_progress_bar_on_a_terminal(cli, make_repo):
    repo = make_repo(POSTS)
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run([*COMMAND, "add", repo.origin], stderr=theirs, env=environment(), check=True)
    assert b"Sync: " in os.read(ours, 4096)


def test_control_characters_in_a_tag_are_text_in_commits_json_and_errors(cli, make_blog):
    tag = "a\x1b[31m\nb\x9b"
    _, repo = make_blog({**JEKYLL, A: post("A", r'"a\e[31m\nb\x9b"')})
    printed = cli("tags", "pots", "--json").stdout
    assert printed.rstrip("\n").isprintable()
    assert json.loads(printed) == [{"name": tag, "count": 1}]
    cli("rename-tag", "pots", "--from", tag, "--to", "ab")
    assert repo.subjects()[0] == r'Rename tag "a\x1b[31m\nb\x9b" to "ab"'
    for more in ([], ["--dry-run"]):
        assert r"the tag “x\x1b[31m\ny”." in cli("delete-tag", "pots", "x\x1b[31m\ny", *more, fails=True).stderr
    assert r"named “\x1b[2J”" in cli("tags", "\x1b[2J", fails=True).stderr
