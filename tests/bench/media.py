"""The media library with 20,000 images, of which 15,000 are used."""

import time

from tests.bench import blogs

POSTS, IMAGES = 1500, 20_000
QUERIES = ("", "?page=400", "?show=unused", "?show=heavy", "?show=duplicate", "?show=no-alt", "?q=photo-19")


def _files():
    paths = [f"img/{2010 + number % 15}/photo-{number}.jpg" for number in range(IMAGES)]
    yield from ((f"static/{path}", b"%d" % (number % 19_000)) for number, path in enumerate(paths))
    for number, (path, text) in enumerate(blogs.generated(POSTS), -1):
        shown = paths[number * 10 : number * 10 + 10] if number >= 0 else []
        yield path, text + "".join(f"\n![{'A pot' if number % 10 else ''}](/{each})\n" for each in shown).encode()


def measure(folder, product):
    product.ask("/add", repository=str(blogs.create(folder / "media.git", _files())))
    product.settle()
    started = time.perf_counter()
    product.browser.get("/blogs/media/media").raise_for_status()
    product.settle()
    print(f"\nThe survey of {POSTS:,} posts and {IMAGES:,} images took {time.perf_counter() - started:.1f} s.")
    assert "Unused 5,000" in product.browser.get("/blogs/media/media").text
    print("\n| Page | 95th percentile |\n|---|--:|")
    for query in QUERIES:
        print(f"| media{query} | {product.page_seconds(f'/blogs/media/media{query}', 20) * 1000:.0f} ms |")
