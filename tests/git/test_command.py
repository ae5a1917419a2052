"""Running git, and telling its failures apart."""

import pytest

from webapp.errors import AuthError, TransientError
from webapp.git import command
from webapp.git.diagnosis import Rejected, diagnose


@pytest.mark.parametrize(
    ("output", "kind"),
    [
        (" ! [remote rejected] abc -> main (Internal Server Error)", TransientError),
        (" ! [remote rejected] abc -> main (failure)", TransientError),
        (" ! [remote rejected] abc -> main (protected branch hook declined)", Rejected),
        ("ERROR: The key you are authenticating with has been marked as read only.", AuthError),
    ],
)
def test_a_hosts_own_fault_is_temporary_and_its_refusal_is_not(output, kind):
    assert type(diagnose(output)) is kind


@pytest.mark.parametrize("arguments", [("serve", "--port", 0), ("add", "/")])
def test_a_git_that_is_too_old_is_named(cli, tmp_path, monkeypatch, arguments):
    (tmp_path / "git").write_text("#!/bin/sh\necho git version 2.30.2\n")
    (tmp_path / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    command.require_git.cache_clear()
    assert "git 2.30, and blog-manager needs 2.31" in cli(*arguments, fails=True).stderr
