"""Reading what the owner types as a repository, and logging in to it."""

import pytest

from webapp.errors import PermanentError
from webapp.git.remote import Remote


@pytest.mark.parametrize(
    ("typed", "url", "token"),
    [
        ("potter/blog", "https://github.com/potter/blog.git", ""),
        (" https://forge.example/a/b.git/ ", "https://forge.example/a/b.git", ""),
        ("https://me:s%40crt@forge.example/a/b", "https://forge.example/a/b", "me:s@crt"),
        ("git@forge.example:a/b.git", "git@forge.example:a/b.git", ""),
        ("ssh://git@forge.example:2222/a/b", "ssh://git@forge.example:2222/a/b", ""),
    ],
)
def test_a_url_is_understood_and_never_keeps_its_secret(typed, url, token):
    assert Remote.parse(typed) == Remote(url, token)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ext::sh -c id",
        "fd::3",
        "--upload-pack=x",
        "ssh://-oProxyCommand=x/y",
        "-o@host:x",
        "host:-x",
        "ftp://h/x",
        "https://h/x\ny",
        "https://",
        "/no/such/folder",
        "http://me:secret@forge.example/a/b",
    ],
)
def test_an_unsafe_url_is_refused_without_running_git(typed):
    with pytest.raises(PermanentError):
        Remote.parse(typed)


@pytest.mark.parametrize(
    ("typed", "token", "login"),
    [
        ("https://bitbucket.org/me/blog.git", "ATATT3x", "x-bitbucket-api-token-auth:ATATT3x"),
        ("https://bitbucket.org/me/blog.git", "ATCTT3x", "x-token-auth:ATCTT3x"),
        ("https://me@bitbucket.org/me/blog.git", "ATCTT3x", "x-token-auth:ATCTT3x"),
        ("https://me@bitbucket.org/me/blog.git", "x-token-auth:abc", "x-token-auth:abc"),
        ("https://me@forge.example/me/blog.git", "abc", "me:abc"),
        ("https://me@forge.example/me/blog.git", "", "x-access-token:"),
        (f"https://{'t' * 40}@github.com/me/blog.git", "", f"x-access-token:{'t' * 40}"),
    ],
)
def test_a_user_that_was_typed_wins_and_each_host_has_its_default(typed, token, login):
    remote = Remote.parse(typed, token)
    assert f"{remote.user}:{remote.password}" == login
