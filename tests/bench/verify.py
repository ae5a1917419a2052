"""Verifying a large blog against a site on loopback."""

import resource
import subprocess
import time
from statistics import median

import psutil
from sqlalchemy import delete, func, select, update

from tests.bench import blogs
from tests.bench.product import Product
from tests.standins.site import StaticSite, page
from tests.support.processes import COMMAND, environment
from webapp.content.urls.learnt import LearntUrls, UrlSource
from webapp.messaging import transaction
from webapp.models import Blog, Post, PostText, SiteVisit, db

ROUNDS = 3


def measure(folder, size):
    """Print the table. It starts its own server, and no other may be running on the data."""
    origin = blogs.create(folder / "verified.git", blogs.generated(size))
    with StaticSite() as site:
        command("add", origin, "--site-url", site.url)
        command("posts", "verified", "--search", "nothing")  # Fills the search index, which a worker would do.
        build(site)
        print(f"\n## Verifying {size:,} posts\n\n| Through | Pass | Time | CPU | Requests |\n|---|---|--:|--:|--:|")
        rows("The command alone", site, lambda: command("verify", "verified"), children_seconds)
        with Product() as product:
            product.settle()

            def press():
                product.ask("/blogs/verified/verify")
                product.settle(0.005)

            rows("The job", site, press, lambda: server_seconds(product))
            rows(
                "The command, with `serve`",
                site,
                lambda: command("verify", "verified"),
                lambda: children_seconds() + server_seconds(product),
            )
            for show in ("", "live", "not-live"):
                took = product.page_seconds(f"/blogs/verified/posts?show={show}")
                print(f"\n`/posts?show={show}`: {took * 1000:.0f} ms", end="")
            print(f"\n`/settings`: {product.page_seconds('/blogs/verified/settings') * 1000:.0f} ms")
        command("remove", "verified")


def build(site):
    posts = select(Post.url_path, Post.title, PostText.content, PostText.body_start).join(PostText)
    own = db.session.execute(posts.where(Post.blog_id == Blog.named("verified").id))
    pages = {path: page(title, f"<p>{content.decode()[start:]}</p>") for path, title, content, start in own}
    site.files |= {**pages, "/sitemap.xml": site.sitemap(pages)}
    transaction.commit()


def rows(way, site, verify, cpu_seconds):
    def timed():
        site.asked()
        started, cpu = time.perf_counter(), cpu_seconds()
        verify()
        return time.perf_counter() - started, cpu_seconds() - cpu, len(site.asked())

    passes = {"First": [], "Repeat": []}
    for _ in range(ROUNDS):
        blog = Blog.named("verified")
        blog.learnt_urls = LearntUrls(blog.learnt_urls.premise)
        db.session.execute(update(Post).where(Post.blog_id == blog.id).values(url_source=UrlSource.GENERATOR))
        db.session.execute(delete(SiteVisit).where(SiteVisit.id == blog.id))
        transaction.commit()
        for timings in passes.values():
            timings.append(timed())
        assert not db.session.scalar(select(func.count()).where(Post.blog_id == blog.id, Post.live.is_not(True)))
    for name, timings in passes.items():
        took, cpu, requests = map(median, zip(*timings, strict=True))
        print(f"| {way} | {name} | {took:.2f} s | {cpu:.2f} s | {requests} |", flush=True)


def command(*arguments):
    subprocess.run([*COMMAND, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL, env=environment())


def children_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def server_seconds(product):
    total = 0
    for process in product.server.family():
        try:
            total += sum(process.cpu_times()[:4])
        except psutil.NoSuchProcess:
            return server_seconds(product)  # Its time has just passed to its parent.
    return total
