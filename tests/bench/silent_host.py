"""Pages and a rename, while another blog's git host accepts and never answers."""

import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.bench import blogs
from tests.bench.product import seconds
from tests.support.repos import GitServer

SILENT_BLOGS = ("far-1", "far-2", "far-3")
THUMBNAILS = 50


def measure(folder, product):
    near = blogs.create(folder / "near.git", blogs.generated(1000))
    product.ask("/add", repository=str(near))
    with GitServer(folder) as host:
        for name in SILENT_BLOGS:
            images = ((f"static/{number}.jpg", b"image %d" % number) for number in range(THUMBNAILS))
            blogs.create(folder / f"{name}.git", itertools.chain(blogs.generated(100), images))
            product.ask("/add", repository=f"http://127.0.0.1:{host.server_port}/{name}.git", token=host.token)
        product.settle()

        ended = threading.Event()
        host.before = lambda request: ended.wait()
        for name in SILENT_BLOGS:
            product.browser.post(f"/blogs/{name}/scan")
        thumbnails = [f"/blogs/far-1/image/160?ref=/{number}.jpg" for number in range(THUMBNAILS)]
        with ThreadPoolExecutor(6) as tabs:
            list(tabs.map(product.browser.get, thumbnails))
        rename = seconds(product.ask_for_commit, near, "/blogs/near/tags/rename", **{"from": "few", "to": "some"})

        post = "path=content/posts/post-1.md"
        own = ("posts", "tags", "settings", "checks", f"post?{post}", f"edit?{post}", f"history?{post}", f"hero?{post}")
        urls = ["/", "/activity", thumbnails[0], *(f"/blogs/far-1/{page}" for page in own)]
        slowest = max(product.page_seconds(url) for url in urls)
        print(f"\nWith a silent host: the slowest page {slowest * 1000:.0f} ms; a rename elsewhere {rename:.2f} s")
        for name in SILENT_BLOGS:
            product.browser.post(f"/blogs/{name}/remove")  # Or their syncs would be retried for minutes.
        ended.set()
        host.shutdown()
