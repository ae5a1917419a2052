"""Building a site with its real generator, serving the output, and reading from it what was published where."""

import mimetypes
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.builds.sites import HOST, OTHER_HOST, PORT, mark_of
from tests.standins.server import Reply, StandIn, route

NO_GENERATORS = "BLOG_MANAGER_TEST_GENERATORS names no folder."
VARIABLES = {
    "TZ": "UTC",
    "LC_ALL": "C.UTF-8",
    # Nothing is to call home.
    "ASTRO_TELEMETRY_DISABLED": "1",
    "ASTRO_DISABLE_UPDATE_CHECK": "true",
    "GATSBY_TELEMETRY_DISABLED": "1",
    "NO_UPDATE_NOTIFIER": "1",
    "DOCUSAURUS_NO_PERSISTENT_CACHE": "true",
}


class Published(NamedTuple):
    url: str  # As the generator states it.
    is_post: bool
    page: LexborHTMLParser


class Host(StandIn):
    """Serves folders as GitHub Pages does, at the URLs that they were built for."""

    keeps_alive = True

    def __init__(self):
        super().__init__()
        self.port = urlsplit(self.url).port
        self.folders = {}  # By URL.

    @route("GET", "(.*)")
    def show(self, call, path):
        url = f"http://{call.headers['Host']}{unquote(path)}"
        for base, folder in self.folders.items():
            if f"{url}/".startswith(f"{base}/"):
                name = f"{folder}{url.removeprefix(base)}"
                files = [f"{name}index.html"] if name.endswith("/") else [name, f"{name}.html"]
                for file in filter(os.path.isfile, files):
                    return Reply(200, Path(file).read_bytes(), {"Content-Type": mimetypes.guess_type(file)[0] or ""})
                if os.path.isfile(f"{name}/index.html"):
                    return Reply(301, "", {"Location": f"{path}/"})
        return Reply(404, "<html><h1>Not found</h1></html>", {"Content-Type": "text/html"})

    def get(self, url):
        """Request one of this host's URLs as a reader does. Any other URL is a failure."""
        parts = urlsplit(url)
        assert parts.netloc in (f"{HOST}:{self.port}", f"{OTHER_HOST}:{self.port}"), url
        with httpx.Client(
            headers={"Host": parts.netloc}, follow_redirects=True, trust_env=False, verify=False
        ) as reader:
            return reader.get(self.url + parts.path)


def build(site, folder, host, files):
    """Build these files of the site, and serve the output."""
    tools = Path(os.environ.get("BLOG_MANAGER_TEST_GENERATORS") or pytest.skip(NO_GENERATORS)).resolve()
    write(folder, files)
    if (packages := tools / site.generator / "node_modules").is_dir():
        (folder / "node_modules").symlink_to(packages)
    run(folder, *site.command.split(), places=[packages / ".bin", tools / site.generator / "bin"])
    host.folders = {url.replace(PORT, str(host.port)): folder / output for url, output in site.served.items()}


def publish(site, folder, host):
    """Build the site and serve it. Returns what was published of each source file."""
    build(site, folder, host, site.files_at(host.port))
    files = [file for output in host.folders.values() for file in output.rglob("*.html") if file.is_file()]
    pages = [file.read_text() for file in files]
    published = {}
    for path in site.files:
        if own := [html for html in pages if mark_of(path) in html]:
            # Docusaurus shows what is not translated below each language's prefix, too.
            page = min(map(LexborHTMLParser, own), key=lambda each: len(_stated_url(each)))
            url = _stated_url(page)
            assert mark_of(path) in host.get(url).text, f"The build states {url} for {path}, and does not have it there"
            published[path] = Published(url, page.css_first(site.post_page) is not None, page)
    return published


def _stated_url(page):
    return page.css_first("link[rel=canonical]").attributes["href"]


def write(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def run(folder, name, *arguments, places=()):
    path = os.pathsep.join(map(str, [*places, Path(sys.executable).parent, os.environ["PATH"]]))
    program = shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")
    done = subprocess.run(
        [program, *arguments], cwd=folder, env=os.environ | VARIABLES, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
