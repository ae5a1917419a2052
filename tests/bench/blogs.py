"""The blogs that are measured."""

import itertools
import random
import subprocess
from datetime import date, timedelta

from tests.support.repos import git

POST_BYTES = 7000


def generated(posts, tags=465, seed=1):
    """A Hugo blog. Words and tags are as unevenly used as real ones; `few` is on 40 posts and `many` on 1,000."""
    rng = random.Random(seed)
    syllables = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
    words = list(dict.fromkeys("".join(rng.choices(syllables, k=rng.randint(1, 4))) for _ in range(40_000)))
    weights = list(itertools.accumulate(1 / rank for rank in range(1, len(words) + 1)))
    names = [word for word in words if len(word) > 4][: tags - 2]
    sentences = [" ".join(rng.choices(words, cum_weights=weights, k=12)).capitalize() + "." for _ in range(60_000)]
    marked = {name: set(rng.sample(range(posts), min(count, posts))) for name, count in (("few", 40), ("many", 1000))}
    yield "hugo.toml", b'baseURL = "https://bench.example/"\n'
    for number in range(posts):
        chosen = [names[number % len(names)], *rng.choices(names, cum_weights=weights[: len(names)], k=2)]
        chosen = dict.fromkeys([*chosen, *(name for name in marked if number in marked[name])])
        text = (
            f'---\ntitle: "{rng.choice(sentences)[:40]} {number}"\ndescription: "{rng.choice(sentences)}"\n'
            f"date: {date(2025, 1, 1) - timedelta(days=rng.randrange(7000))}\ntags: [{', '.join(chosen)}]\n---\n"
        )
        while len(text) < POST_BYTES:
            text += f"\n{' '.join(rng.choices(sentences, k=5))}\n"
        yield f"content/posts/post-{number}.md", text.encode()


def photos(megabytes):
    rng = random.Random(2)
    return ((f"static/photos/{number}.jpg", rng.randbytes(2**20)) for number in range(megabytes))


def create(origin, files):
    git(origin.parent, "init", "-q", "--bare", "-b", "main", origin)
    git(origin, "config", "uploadpack.allowFilter", "true")
    with subprocess.Popen(
        ["git", "-C", origin, "fast-import", "--quiet", "--depth=0"], stdin=subprocess.PIPE
    ) as process:
        process.stdin.write(b"commit refs/heads/main\ncommitter A <a@example.org> 1700000000 +0000\ndata 5\nStart\n")
        for path, content in files:
            process.stdin.write(b"M 644 inline %s\ndata %d\n%s\n" % (path.encode(), len(content), content))
    return origin
