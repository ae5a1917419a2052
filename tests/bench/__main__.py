import argparse
import itertools
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.bench import blogs, media, replace, scheduling, silent_host, verify, writing
from tests.bench.product import Product, seconds, use_home
from tests.support import real_blogs
from tests.support.processes import COMMAND, TOP
from tests.support.repos import git
from webapp.app import create_core
from webapp.blogs.counts import term_counts
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.tags.duplicates import find_duplicates

SCRIPT = [sys.executable, Path(__file__).with_name("script.py")]


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("--sizes", type=int, nargs="*", default=[100, 10_000, 100_000])
    parser.add_argument("--tags", type=int, default=465)
    parser.add_argument("--photos", type=int, default=1024, metavar="MB", help="for the blog full of images")
    parser.add_argument("--local", action="store_true", help="add each blog as a folder, not over git's protocol")
    parser.add_argument("--no-crier", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, git_daemon(scratch) as daemon:
        folder = Path(scratch)
        use_home(folder)
        crier = None if options.no_crier else install_crier()
        with create_core().app_context(), Product() as product:
            cases = [(f"posts-{size}", blogs.generated(size, options.tags), ["few", "many"]) for size in options.sizes]
            if os.environ.get("BLOG_MANAGER_TEST_BLOGS"):
                cases.append(("jekyll-large", real_blogs.files("jekyll-large").items(), ["code"]))
            for name, files, tags in cases:
                origin = blogs.create(folder / f"{name}.git", files)
                Comparison(product, name, origin, origin if options.local else f"{daemon}/{name}.git", crier).run(tags)
            if options.photos:
                blogs.create(folder / "photos.git", itertools.chain(blogs.generated(100), blogs.photos(options.photos)))
                took = seconds(product.ask, "/add", repository=f"{daemon}/photos.git")
                stored = sum(file.stat().st_size for file in Blog.named("photos").mirror.folder.rglob("*"))
                print(f"\n{options.photos} MB of images: added in {took:.2f} s, {stored / 2**20:.1f} MB fetched")
            product.ask("/sample")
            product.settle()
            print(f"\nHealthy in {product.start_seconds:.2f} s; idle now at {product.megabytes():.0f} MB (PSS)")
            print(f"A change reaches 100 tabs in {product.live_seconds() * 1000:.0f} ms")
            print(f"Autosave and preview of 10,000 words: {product.preview_seconds() * 1000:.0f} ms")
            print(f"--help: {command_seconds('--help'):.2f} s")
            writing.measure(folder, product)
            replace.measure(folder, product, min(max(options.sizes, default=100), 10_000))
            media.measure(folder, product)
            scheduling.measure(folder, product, min(max(options.sizes, default=100), 10_000))
            silent_host.measure(folder, product)
        with create_core().app_context():
            verify.measure(folder, min(max(options.sizes, default=100), 10_000))


class Comparison:
    def __init__(self, product, name, origin, url, crier):
        self.product, self.name, self.origin, self.url, self.crier = product, name, origin, str(url), crier
        self.clone, self.bare = origin.with_suffix(".clone"), origin.with_suffix(".bare")
        self.rounds = 1 if name.endswith("00000") else 5

    def run(self, tags):
        print(
            f"\n## {self.name}\n\n| Step | blog-manager | Script | Times as fast | Git's floor |\n|---|--:|--:|--:|--:|"
        )
        self.row("Add and first sync", self.add)
        self.row("Sync after a one-post push", self.sync)
        counts = term_counts(Blog.named(self.name))
        for tag in tags:
            self.row(f"Rename in {counts[tag]:,} posts", lambda tag=tag: self.rename(tag))
        print(
            f"\nSearch was ready {self.search_seconds:.1f} s after the first sync, which peaked at {self.peak:.0f} MB."
        )
        if self.crier:
            print(f"crier search --json: {median(self.list_with_crier() for _ in range(min(self.rounds, 3))):.2f} s")
        print(f"Likely duplicates among {len(counts):,} tags: {seconds(find_duplicates, counts) * 1000:.0f} ms")
        commands = [("posts", self.name, "--json"), ("tags", self.name, "--json"), ("crossposts", self.name)]
        print("Commands:", ", ".join(f"{command[0]} {command_seconds(*command):.2f} s" for command in commands))
        self.pages(next(iter(counts)))
        self.product.browser.post(f"/blogs/{self.name}/remove", timeout=600)
        for folder in (self.origin, self.clone, self.bare):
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

    def list_with_crier(self):
        folder = next(path for path in ("content/posts", "_posts") if (self.clone / path).exists())
        home = {"PATH": os.environ["PATH"], "HOME": str(self.clone.parent)}
        return seconds(run, self.crier, "search", folder, "--json", cwd=self.clone, env=home)

    def pages(self, tag):
        blog, path = f"/blogs/{self.name}", self.product.first_post(self.name)
        ranked = Counter(word for word in (self.clone / path).read_text().split() if word.isalpha()).most_common()
        common, rare = ranked[0][0], max((word for word, _ in ranked), key=len)
        listed = [
            "",
            "?page=999999",
            "?sort=title",
            f"?tag={tag}",
            "?show=published",
            "?show=no-hero",
            "?show=untagged",
        ]
        searched = [f"?q={words}" for words in (rare, rare[:3], common, f"{common}+{rare}")]
        others = ["tags", "settings", "checks", "copies", f"post?path={path}", f"edit?path={path}"]
        print("\n| Page | 95th percentile |\n|---|--:|")
        for address in [
            "/",
            "/activity",
            *(f"{blog}/posts{q}" for q in listed + searched),
            *(f"{blog}/{o}" for o in others),
        ]:
            print(f"| `{address.removeprefix(blog)[:40]}` | {self.product.page_seconds(address) * 1000:.0f} ms |")
        transaction.commit()


def run(*command, **options):
    subprocess.run(command, check=False, stdout=subprocess.DEVNULL, **options)


def command_seconds(*arguments):
    return median(seconds(run, *COMMAND, *arguments) for _ in range(5))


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


main()
