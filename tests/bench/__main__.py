"""The benchmark. docs/performance.md has its method and its figures."""

import argparse
import compileall
import itertools
import os
import tempfile
from pathlib import Path

from tests.bench import blogs, features, links, media, replace, scheduling, silent_host, verify, writing
from tests.bench.comparison import Comparison, git_daemon, install_crier
from tests.bench.product import Product, command_seconds, seconds, use_home
from tests.support import real_blogs
from tests.support.processes import TOP
from tests.support.repos import git
from webapp.app import create_core
from webapp.models import Blog

PARTS = ["script", "features", "server", "photos", "writing", "replace", "media", "scheduling", "silent-host"]
PARTS += ["verify", "links", "crier"]
QUICK_PARTS = ["script", "features", "server"]


def main():
    options = read_options()
    for package in ("webapp", "tasks"):
        compileall.compile_dir(TOP / package, quiet=1)  # As installing does, whatever this environment says.
    with tempfile.TemporaryDirectory() as scratch, git_daemon(scratch) as daemon:
        folder = Path(scratch)
        use_home(folder)
        size = min(max(options.sizes, default=100), 10_000)
        with create_core().app_context(), Product() as product:
            for name, origin in origins(folder, options):
                measure_blog(product, name, origin, f"{daemon}/{name}.git" if options.remote else origin, options)
            parts = {
                "server": lambda: measure_server(product),
                "photos": lambda: measure_photos(folder, product, daemon),
                "writing": lambda: writing.measure(folder, product),
                "replace": lambda: replace.measure(folder, product, size),
                "media": lambda: media.measure(folder, product),
                "scheduling": lambda: scheduling.measure(folder, product, size),
                "silent-host": lambda: silent_host.measure(folder, product),
            }
            for part, measure in parts.items():
                if part in options.parts:
                    measure()
        # These two run commands with no server.
        if "verify" in options.parts:
            with create_core().app_context():
                verify.measure(folder, size)
        if "links" in options.parts:
            links.measure(folder)


def read_options():
    parser = argparse.ArgumentParser(prog="make bench ARGS=")
    parser.add_argument("--quick", action="store_true", help="two minutes: fewer parts and rounds, at 10,000 posts")
    parser.add_argument("--parts", nargs="+", choices=PARTS, help="only these")
    parser.add_argument("--sizes", type=int, nargs="*", help="of the generated blogs; default: 100 10000 100000")
    parser.add_argument("--blog", type=Path, action="append", default=[], help="a repository; only a copy is changed")
    parser.add_argument("--remote", action="store_true", help="reach each blog over git's protocol, not as a folder")
    options = parser.parse_args()
    options.parts = options.parts or (QUICK_PARTS if options.quick else PARTS)
    options.has_real_blog = options.sizes is None and not options.quick and "BLOG_MANAGER_TEST_BLOGS" in os.environ
    if options.sizes is None:
        options.sizes = [10_000] if options.quick else [100, 10_000, 100_000]
    return options


def origins(folder, options):
    """Make each blog's bare repository as its turn comes."""
    if not {"script", "features"}.intersection(options.parts):
        return
    for size in options.sizes:
        yield f"posts-{size}", blogs.create(folder / f"posts-{size}.git", blogs.generated(size))
    if options.has_real_blog:
        yield "jekyll-large", blogs.create(folder / "jekyll-large.git", real_blogs.files("jekyll-large").items())
    for number, repository in enumerate(options.blog, 1):
        origin = folder / f"own-{number}.git"
        git(folder, "init", "-q", "--bare", "-b", "main", origin)
        git(origin, "fetch", "-q", "--update-shallow", repository.resolve(), "HEAD:main")
        yield origin.stem, origin


def measure_blog(product, name, origin, url, options):
    print(f"\n## {name}")
    rounds = 1 if name.endswith("00000") else 3 if options.quick else 5
    if "script" in options.parts:
        Comparison(product, name, origin, url, rounds).run(install_crier() if "crier" in options.parts else None)
    else:
        product.ask("/add", repository=str(url))
        product.settle()
    if "features" in options.parts:
        features.measure(product, name, 1 if options.quick else min(rounds, 3))
    print(f"\nAll processes, idle with this blog: {product.megabytes():.0f} MB (PSS)")
    product.browser.post(f"/blogs/{name}/remove", timeout=600)


def measure_server(product):
    product.ask("/sample")
    product.settle()
    print(f"\nHealthy in {product.start_seconds:.2f} s")
    print(f"A change reaches 100 tabs in {product.live_seconds() * 1000:.0f} ms")
    print(f"Autosave and preview of 10,000 words: {product.preview_seconds() * 1000:.0f} ms")
    print(f"doctor: {command_seconds('doctor'):.2f} s")
    print(f"--help: {command_seconds('--help'):.2f} s")


def measure_photos(folder, product, daemon):
    blogs.create(folder / "photos.git", itertools.chain(blogs.generated(100), blogs.photos(1024)))
    took = seconds(product.ask, "/add", repository=f"{daemon}/photos.git")
    stored = sum(file.stat().st_size for file in Blog.named("photos").mirror.folder.rglob("*"))
    print(f"\n1 GB of images: added in {took:.2f} s, {stored / 2**20:.1f} MB fetched")


main()
