"""The outside world of a stored installation, under the same names each time, though its ports and folders differ."""

import socket
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from tests import standins
from tests.standins.site import Site

PLATFORMS = ("devto", "medium", "listmonk", "mastodon", "bluesky")
PASSWORD = "chosen in release one"


def repository_url(name):
    return f"git://git.localhost/{name}.git"


@contextmanager
def world(repositories):
    """Yield a stand-in for each platform and the site, at `http://NAME.localhost`, and lead git to `repositories`."""
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        services = {name: stack.enter_context(standins.for_platform(name)) for name in PLATFORMS}
        services["site"] = stack.enter_context(Site())
        ports = {}
        for name, service in services.items():
            ports[f"{name}.localhost"] = urlsplit(service.url).port
            service.url = f"http://{name}.localhost"
        look_up = socket.getaddrinfo

        def look_up_standin(host, port, *more, **options):
            address = ("127.0.0.1", ports[host]) if host in ports else (host, port)
            return look_up(*address, *more, **options)

        patch.setattr(socket, "getaddrinfo", look_up_standin)
        config = repositories / "gitconfig"
        config.write_text(f'[url "file://{repositories}/"]\n\tinsteadOf = git://git.localhost/\n')
        patch.setenv("GIT_CONFIG_GLOBAL", str(config))
        yield services
