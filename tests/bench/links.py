"""The outside check beside lychee, on a loopback farm of 5,000 links."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections import defaultdict
from datetime import timedelta

from sqlalchemy import select

from tests.bench import blogs
from webapp.app import create_core
from webapp.checks.outside.asking import HOSTS_AT_ONCE, INTERVAL, TIMEOUT
from webapp.messaging import transaction
from webapp.models import OutsideLink, db

HOSTS = [f"127.0.1.{number}" for number in range(1, 101)]
LINKS_PER_HOST, LINKS_PER_POST = 50, 10
LATENCY = 0.03
STATUSES = {"page": 200, "gone": 404, "removed": 410, "shy": 403, "moved": 301}
# Of each host's links. The rest work.
KINDS = {7: "gone", 19: "gone", 23: "removed", 31: "shy", 41: "moved"}
# The command, with the private-address guard letting the farm through and refusing all else.
COMMAND = f"""
import os, runpy
from webapp import http

def farm_only(host):
    if host not in {HOSTS!r}:
        raise http.PrivateHost(host)
    return host

http.public_address = farm_only
if archive := os.environ.get("FARM_ARCHIVE"):
    from webapp.checks.outside import wayback
    wayback.AVAILABILITY, wayback.REPLAY, wayback.INTERVAL = archive + "/available", archive, 0
runpy.run_module("tasks", run_name="__main__")
"""


class Farm:
    """A server on each address, which notes when it was asked for what."""

    def __init__(self):
        self.requests = defaultdict(list)
        loop = asyncio.new_event_loop()
        servers = [loop.run_until_complete(asyncio.start_server(self.serve, host, 0)) for host in HOSTS]
        self.origins = ["http://{}:{}".format(*server.sockets[0].getsockname()) for server in servers]
        threading.Thread(target=loop.run_forever, daemon=True).start()
        self.links = [f"{origin}/{KINDS.get(n, 'page')}/{n}" for n in range(LINKS_PER_HOST) for origin in self.origins]

    async def serve(self, reader, writer):
        try:
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
                self.requests[writer.get_extra_info("sockname")].append(time.monotonic())
                kind = path.split("/")[1]
                status, body = STATUSES.get(kind, 404), "<p>Clay.</p>" * 200
                if kind.startswith("available"):
                    status, body = 200, '{"archived_snapshots": {}}'
                elif kind in STATUSES:
                    await asyncio.sleep(LATENCY)
                onward = f"Location: {path.replace('moved', 'page')}\r\n" if status == 301 else ""
                writer.write(f"HTTP/1.1 {status} X\r\n{onward}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    def run(self, name, command, folder, **variables):
        """Run a checker with no proxy, print what it took, and return its JSON."""
        self.requests.clear()
        environment = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
        started, before = time.perf_counter(), os.times()
        done = subprocess.run(command, cwd=folder, env=environment | variables, capture_output=True, check=False)
        took, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])
        rates = [(len(times) - 1) / (times[-1] - times[0]) for times in self.requests.values() if len(times) > 10]
        pace = f", at most {max(rates):.1f} a second to a host" if rates and not variables else ""
        print(f"{name:24}{took:6.2f} s ({cpu:.2f} s of CPU)  {sum(map(len, self.requests.values())):,} requests{pace}")
        assert done.stdout, done.stderr
        return json.loads(done.stdout)


def posts(links):
    yield "_config.yml", b"title: Farm\n"
    for start in range(0, len(links), LINKS_PER_POST):
        body = "\n\n".join(f"[A link]({link})" for link in links[start : start + LINKS_PER_POST])
        yield f"_posts/2020-01-01-{start}.md", f"---\ntitle: Post {start}\n---\n{body}\n".encode()


def find_lychee(folder):
    if found := shutil.which("lychee"):
        return found
    subprocess.run([sys.executable, "-m", "webapp.launcher.conda", "lychee", folder / "lychee"], check=True)
    return folder / "lychee/bin/lychee"


def let_a_day_pass():
    with create_core().app_context():
        for link in db.session.scalars(select(OutsideLink).where(OutsideLink.failed_at.is_not(None))):
            link.due_at -= timedelta(days=1)
            link.failed_at -= timedelta(days=1)
        transaction.commit()


def measure(folder):
    farm, lychee = Farm(), find_lychee(folder)
    origin = blogs.create(folder / "farm.git", posts(farm.links))
    subprocess.run([sys.executable, "-m", "tasks", "add", origin], check=True, capture_output=True)
    (folder / "links.txt").write_text("\n".join(farm.links))  # All that lychee is given.

    politeness = ["--host-concurrency=1", f"--host-request-interval={INTERVAL * 1000:.0f}ms", f"--timeout={TIMEOUT}"]
    options = [*politeness, f"--max-concurrency={HOSTS_AT_ONCE}", "--no-progress", "--format=json"]
    report = farm.run("lychee", [lychee, *options, "links.txt"], folder)
    failed = [each for entries in report["error_map"].values() for each in entries]
    theirs = {each["url"] for each in failed if each["status"].get("code") in (404, 410)}

    check = [sys.executable, "-c", COMMAND, "check", "farm", "--external", "--json"]
    first = farm.run("First run", check, None)
    farm.run("Repeat", check, None)
    let_a_day_pass()
    later = farm.run("The next day, and copies", check, None, FARM_ARCHIVE=farm.origins[0])

    def targets(findings, kind):
        return {each["target"] for each in findings if each["kind"] == kind}

    dead = {link for link in farm.links if "/gone/" in link or "/removed/" in link}
    assert targets(first, "dead") == set()
    assert targets(first, "failing") == targets(later, "dead") == theirs == dead
    print(
        f"Both found the same {len(dead)} dead links. lychee also fails {len(failed) - len(dead)} that refuse robots."
    )
