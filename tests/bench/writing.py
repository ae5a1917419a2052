"""The editor in Chromium: how soon it can be used, and how long a key takes to paint."""

import os
import shutil
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from tests.bench import blogs
from tests.support.processes import PASSWORD

SECTION = (
    "## A heading\n\n"
    + ("Ten words, *some* of them [linked](https://example.org), make **one** sentence. " * 5 + "\n\n") * 4
    + "- An item with `code` in it\n- Another item of the same list\n\n```python\nprint('two words')\n```\n\n"
)
# Notes the click, and on the next page the first frame that has the editor in it.
WATCH_OPENING = """
addEventListener("click", () => sessionStorage.clicked = performance.timeOrigin + performance.now(), true);
window.opened = new Promise((done) => new MutationObserver((_, observer) => {
  if (!document.querySelector("#writing.ready")) return;
  observer.disconnect();
  const taken = () => performance.timeOrigin + performance.now() - sessionStorage.clicked;
  requestAnimationFrame(() => setTimeout(() => done(taken())));
}).observe(document, { subtree: true, attributeFilter: ["class"] }));
"""
# From the key until the frame is drawn. The wait for the screen's next refresh is idle, and is not counted.
WATCH_KEYS = """() => {
  window.keys = [];
  const afterwards = (then) => scheduler.postTask(then, { priority: "user-blocking" });
  let pressed;
  addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), true);
  addEventListener("beforeinput", () => {
    let handled;
    afterwards(() => (handled ??= performance.now()));
    requestAnimationFrame(() => {
      const [from, frame] = [pressed, performance.now()];
      handled ??= frame;
      afterwards(() => keys.push(handled - from + performance.now() - frame));
    });
  }, true);
}"""


def measure(folder, product):
    chromium = shutil.which(os.environ.get("BLOG_MANAGER_TEST_CHROMIUM", "chromium"))
    if not chromium:
        return
    posts = {f"content/posts/{words}.md": _post(words) for words in (1500, 50_000)}
    product.ask("/add", repository=str(blogs.create(folder / "writing.git", [*blogs.generated(100), *posts.items()])))
    product.settle()
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[only_loopback])
        page = browser.new_page(base_url=product.server.url, viewport={"width": 1400, "height": 900})
        page.add_init_script(WATCH_OPENING)
        page.goto("/login")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        page.wait_for_url("/")
        print("\n| Words | First opening | Later openings | A key, median | 95th percentile | Slowest |")
        print("|--:" * 6 + "|")
        for path in posts:
            first, *later = (_opening(page, path) for _ in range(6))
            keys = _keys(page)
            figures = (first, median(later), median(keys), quantiles(keys, n=20)[-1], max(keys))
            print(f"| {int(Path(path).stem):,} | {' | '.join(f'{each:.0f} ms' for each in figures)} |")


def _post(words):
    return f"---\ntitle: {words} words\ndate: 2025-06-01\n---\n\n{SECTION * (words // 215 + 1)}".encode()


def _opening(page, path):
    page.goto(f"/blogs/writing/post?path={path}")
    page.get_by_role("link", name="Edit", exact=True).click()
    page.wait_for_url(lambda url: "/edit?" in url)
    return page.evaluate("opened")


def _keys(page):
    """Type at the start and at the end, at 120 words a minute, while autosave runs."""
    page.evaluate(WATCH_KEYS)
    for place in ("Control+Home", "Control+End"):
        page.get_by_label("Markdown").press(place)
        page.wait_for_timeout(1500)
        page.keyboard.type("The quick brown fox jumps over the lazy dog, and back. " * 2, delay=100)
    return page.evaluate("keys")
