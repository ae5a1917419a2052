"""The running server, driven as a browser would."""

import html
import os
import re
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from statistics import median

import psutil
from simple_websocket import Client
from sqlalchemy import func, select

from tests.support.processes import COMMAND, PASSWORD, Running, environment, eventually, log_in
from webapp.messaging import live, transaction
from webapp.models import Job, db
from webapp.models.job import OPEN


def seconds(action, *arguments, **options):
    started = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - started


def command_seconds(*arguments, rounds=5):
    """The median time of a command. `check` and `doctor` may fail, which they do when they find a fault."""

    def run():
        ended = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, env=environment())
        assert ended.returncode == 0 or arguments[0] in ("check", "doctor"), ended.stderr

    return median(seconds(run) for _ in range(rounds))


def use_home(folder):
    """Have this process and those that it starts use new data, and leave the blogs' sites alone unless asked."""
    for name in ("DATABASE_URL", "REDIS_URL", "URL"):
        os.environ.pop(f"BLOG_MANAGER_{name}", None)
    os.environ.update(
        BLOG_MANAGER_HOME=f"{folder}/home",
        BLOG_MANAGER_PASSWORD=PASSWORD,
        BLOG_MANAGER_AUTO_VERIFY="off",
        BLOG_MANAGER_BACKUPS="off",
        GIT_CONFIG_GLOBAL=os.devnull,
    )


class Product(ExitStack):
    def __init__(self):
        super().__init__()
        started = time.perf_counter()
        self.server = Running("serve", "--port", 0).wait_until_healthy()
        self.start_seconds = time.perf_counter() - started
        self.callback(self.server.stop)
        self.browser = self.enter_context(log_in(self.server.url))

    def ask(self, address, **form):
        """Post a form, and wait until its job has ended, as Activity would show it."""
        last = db.session.scalar(select(func.max(Job.id))) or 0
        assert self.browser.post(address, data=form).status_code == 303
        state = select(Job.state, Job.message).where(Job.id > last, ~Job.quiet).order_by(Job.id).limit(1)
        started = time.perf_counter()
        while (job := db.session.execute(state).one()).state in OPEN:
            time.sleep(max(0.004, (time.perf_counter() - started) / 100))  # Looking must not take a core.
        assert job.state == "done", job.message

    def ask_for_commit(self, origin, address, **form):
        """Post a form, and wait until the branch has moved at the origin."""
        branch = origin / "refs/heads/main"
        before = branch.read_text()
        assert self.browser.post(address, data=form).status_code == 303
        deadline = time.monotonic() + 120
        while branch.read_text() == before:
            assert time.monotonic() < deadline
            time.sleep(0.002)

    def settle(self, pause=0.05):
        while db.session.scalar(select(func.count()).where(Job.state.in_(OPEN))):
            time.sleep(pause)

    def page_seconds(self, address, times=40):
        """The 95th percentile."""
        self.browser.get(address).raise_for_status()
        return sorted(seconds(self.browser.get, address) for _ in range(times))[int(times * 0.95) - 1]

    def live_seconds(self, tabs=100):
        """From a record's change until the last of the tabs has its fragment; the median of nine."""
        cookie = "; ".join(f"{name}={value}" for name, value in self.browser.cookies.items())
        headers = {"Cookie": cookie, "Origin": "http://127.0.0.1"}  # This client's Host has no port.
        sockets = [Client.connect(self.server.url.replace("http", "ws") + "/ws", headers=headers) for _ in range(tabs)]
        job = db.session.scalar(select(Job).where(~Job.quiet).order_by(Job.id.desc()))

        def change(mark):
            job.message = mark
            transaction.commit(job)
            for socket in sockets:
                while mark not in socket.receive(10):
                    pass

        live.broadcast(job)
        timings = sorted(seconds(change, f"mark-{number}") for number in range(9))
        for socket in sockets:
            socket.close()
        return timings[4]

    def preview_seconds(self):
        """One pause in typing, in a post of the sample blog; the median of nine."""
        page = self.browser.get("/blogs/sample/edit?path=src/content/blog/roles.md").text
        editor = page[page.index('id="editor"') : page.index('name="body"')]
        form = {name: html.unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', editor)}
        body = "Ten words, *some* of them [linked](https://example.org), make one sentence.\n\n" * 1000

        def pause(number):
            reply = self.browser.post(
                "/blogs/sample/edit/save", data={**form, "body": f"{body}{number}", "previewing": "on"}
            )
            form["version"] = reply.raise_for_status().json()["version"]

        return sorted(seconds(pause, number) for number in range(9))[4]

    def megabytes(self):
        try:
            return sum(process.memory_full_info().pss for process in self.server.family()) / 2**20
        except psutil.NoSuchProcess:
            return self.megabytes()  # The last job's process was still ending.

    def peak_megabytes(self, action):
        """The most memory that any one of the server's processes holds, not counting mapped files."""
        peak, done = 0, threading.Event()

        def watch():
            nonlocal peak
            while not done.wait(0.25):
                for process in self.server.family():
                    with suppress(psutil.Error):
                        memory = process.memory_info()
                        peak = max(peak, memory.rss - memory.shared)

        threading.Thread(target=watch).start()
        try:
            action()
        finally:
            done.set()
        return peak / 2**20

    def first_post(self, name):
        return eventually(lambda: re.search(r"/post\?path=([^\"]+)", self.browser.get(f"/blogs/{name}/posts").text))[1]
