"""How soon after its time a scheduled post is pushed."""

import time
from datetime import timedelta
from pathlib import Path

from tests.bench import blogs
from webapp.messaging import transaction
from webapp.models import Blog, now
from webapp.publishing import actions

DRAFTS = [f"content/posts/draft-{number}.md" for number in range(5)]


def measure(folder, product, size=10_000):
    drafts = [(path, f"---\ntitle: {Path(path).stem}\ndraft: true\n---\n\nWords.\n".encode()) for path in DRAFTS]
    # Without the site's URL, nothing is asked of any host.
    files = [(path, b"title = 'Pots'\n" if path == "hugo.toml" else content) for path, content in blogs.generated(size)]
    origin = blogs.create(folder / "scheduled.git", [*files, *drafts])
    product.ask("/add", repository=origin.as_uri())
    product.settle()
    assert not Blog.named("scheduled").site.site_url
    branch, delays = origin / "refs/heads/main", []
    for path in DRAFTS:
        before, at = branch.read_text(), now() + timedelta(seconds=2.3)
        actions.ask(Blog.named("scheduled"), path, at=at)
        transaction.commit()
        while branch.read_text() == before:
            assert now() < at + timedelta(minutes=1)
            time.sleep(0.005)
        delays.append((now() - at).total_seconds())
    print(f"\nA scheduled post among {size:,} is pushed {min(delays):.2f} to {max(delays):.2f} s after its time")
    product.browser.post("/blogs/scheduled/remove", timeout=600)
