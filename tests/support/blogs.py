"""A blog of two posts, and the buttons that add and sync it."""

import random
from string import ascii_lowercase

from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, post

A = "_posts/2020-01-01-a.md"
B = "_posts/2020-01-02-b.md"
POSTS = {**JEKYLL, A: post("Anagama", "fire"), B: post("Bisque", "fire, clay")}


def add(client, repository, **more):
    return client.submit("/add", {"repository": str(repository), **more})


def sync(client):
    client.submit("/blogs/pots/scan")
    run_jobs()
    return client.read("/blogs/pots/posts")


def prose(seed, words=80):
    """Return made-up words, which have nothing in common with those of another seed."""
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(ascii_lowercase, k=5)) for _ in range(words))
