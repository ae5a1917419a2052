"""Adding, syncing and renaming, beside the script and git alone."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.bench.product import seconds
from tests.support.processes import TOP
from tests.support.repos import git
from webapp.blogs.counts import term_counts
from webapp.models import Blog

SCRIPT = [sys.executable, Path(__file__).with_name("script.py")]


class Comparison:
    def __init__(self, product, name, origin, url, rounds):
        self.product, self.name, self.origin, self.url, self.rounds = product, name, origin, str(url), rounds
        self.clone, self.bare = origin.with_suffix(".clone"), origin.with_suffix(".bare")

    def run(self, crier):
        print("\n| Step | blog-manager | Script | Times as fast | Git's floor |\n|---|--:|--:|--:|--:|")
        self.row("Add and first sync", self.add)
        self.row("Sync after a one-post push", self.sync)
        counts = term_counts(Blog.named(self.name))
        for tag in ["few", "many"] if self.name.startswith("posts-") else list(counts)[:1]:
            self.row(f"Rename in {counts[tag]:,} posts", lambda tag=tag: self.rename(tag))
        print(f"\nSearch was ready {self.search_seconds:.1f} s after the first sync.")
        if self.peak:  # A small blog is added before the first look.
            print(f"The largest process peaked at {self.peak:.0f} MB.")
        if crier:
            print(f"crier search --json: {self.list_with(crier):.2f} s")
        for folder in (self.clone, self.bare):
            shutil.rmtree(folder)

    def row(self, step, measure):
        ours, script, floor = map(median, zip(*(measure() for _ in range(self.rounds)), strict=True))
        print(f"| {step} | {ours:.3f} s | {script:.3f} s | {script / ours:.1f} | {floor:.3f} s |", flush=True)

    def add(self):
        if self.clone.exists():
            self.product.browser.post(f"/blogs/{self.name}/remove")
            shutil.rmtree(self.clone)
            shutil.rmtree(self.bare)
        script = seconds(git, "/", "clone", "-q", self.url, self.clone) + seconds(run, *SCRIPT, self.clone)
        floor = seconds(git, "/", "clone", "-q", "--bare", self.url, self.bare)
        floor += seconds(run, "git", "-C", self.bare, "cat-file", "--batch-all-objects", "--batch", "--unordered")
        os.sync()
        ours = []
        self.peak = self.product.peak_megabytes(
            lambda: ours.append(seconds(self.product.ask, "/add", repository=self.url))
        )
        self.search_seconds = seconds(self.product.settle)
        return ours[0], script, floor

    def sync(self):
        with (self.clone / self.product.first_post(self.name)).open("a") as file:
            file.write("\nOne more line.\n")
        self.commit_and_push()
        ours = seconds(self.product.ask, f"/blogs/{self.name}/scan")
        self.product.settle()
        return ours, seconds(run, *SCRIPT, self.clone), seconds(git, self.bare, "fetch", "-q", "origin", "main:main")

    def rename(self, tag):
        ours = seconds(
            self.product.ask_for_commit,
            self.origin,
            f"/blogs/{self.name}/tags/rename",
            **{"from": tag, "to": "renamed"},
        )
        self.product.settle()
        git(self.clone, "pull", "-q", "--ff-only")
        editing = seconds(run, *SCRIPT, self.clone, "renamed", tag)
        floor = seconds(self.commit_and_push)
        self.product.ask(f"/blogs/{self.name}/scan")
        self.product.settle()
        return ours, editing + floor, floor

    def commit_and_push(self):
        git(self.clone, "-c", "gc.auto=0", "commit", "-qam", "Change")
        git(self.clone, "push", "-q")

    def list_with(self, crier):
        folder = next(path for path in ("content/posts", "_posts", ".") if (self.clone / path).exists())
        home = {"PATH": os.environ["PATH"], "HOME": str(self.clone.parent)}
        return seconds(run, crier, "search", folder, "--json", cwd=self.clone, env=home)


def run(*command, **options):
    subprocess.run(command, check=False, stdout=subprocess.DEVNULL, **options)


def install_crier():
    environment = TOP / ".venv/crier"
    if not (environment / "bin/crier").exists():
        run(sys.executable, "-m", "venv", environment)
        run(environment / "bin/pip", "install", "--quiet", "crier", stderr=subprocess.DEVNULL)
    return environment / "bin/crier"


@contextmanager
def git_daemon(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    program = Path(git("/", "--exec-path").decode().strip(), "git-daemon")
    options = ["--listen=127.0.0.1", f"--port={port}", f"--base-path={folder}", "--export-all", "--enable=receive-pack"]
    with subprocess.Popen([program, *options]) as process:
        try:
            yield f"git://127.0.0.1:{port}"
        finally:
            process.terminate()
