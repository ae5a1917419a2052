"""Whatever the steps and the ticks, the commit holds exactly the previewed bytes, and Undo brings the old ones back."""

import random

import pytest
from msgspec.structs import replace

from tests.support import real_blogs
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs.counts import term_counts
from webapp.blogs.undo import undo_later
from webapp.bulk.commit import commit_later
from webapp.bulk.editing import file_key, hit_keys
from webapp.bulk.excerpts import groups_of
from webapp.bulk.plan import Plan
from webapp.bulk.preview import preview
from webapp.bulk.replace import replacement
from webapp.bulk.step import with_hits
from webapp.content.replacing.zones import Zone
from webapp.git.committing import blob_id
from webapp.models import Post, db
from webapp.tags import operation

WORDS = ["kiln", "clay", "slip", "émail", "Kiln"]
PIECES = [*WORDS, "`kiln`", "[clay](/slip/)", "\n\n```\nclay\n```\n\n", "\n", "<b id=kiln>", "陶", "\t", "  \n"]


def random_post(rng):
    text = post(rng.choice(WORDS), ", ".join(rng.sample(WORDS, 2)), " ".join(rng.choices(PIECES, k=15)))
    return rng.choice(["", "\ufeff"]) + text.replace("\n", rng.choice(["\n", "\r\n"])).removesuffix(rng.choice("\nx"))


def random_step(rng, post_ids):
    (old, new), chosen = rng.sample(WORDS, 2), rng.sample(post_ids, 4)
    zones = rng.sample(list(Zone), rng.randint(1, len(Zone)))
    return rng.choice(
        [
            replacement(old, new, zones, ignores_case=rng.random() < 0.5, post_ids=rng.choice([None, chosen])),
            replacement(rf"({old})\s+(\w+)", r"\2\n\1", zones, is_regex=True),
            replacement(old, "a: [", zones, whole_word=True),
            operation.rename("tags", [old], new),
            operation.add("tags", new, chosen),
            operation.remove("tags", [old]),
        ]
    )


def with_some_unticked(rng, blog, steps):
    for number in range(len(steps)):
        keys = [
            each
            for key, edit in preview(Plan(blog, steps), whole=True).edits.items()
            for found in edit.passes
            if found.number == number
            for each in (file_key(key), *hit_keys(key, found.text, found.hits))
        ]
        steps[number] = replace(steps[number], skipped=rng.sample(keys, len(keys) // 6))
    return steps


def tree(repo):
    lines = git(repo.origin, "ls-tree", "-rz", "main").decode().split("\0")[:-1]
    return {path: facts[-40:] for facts, path in (line.split("\t", 1) for line in lines)}


def commit_and_undo(blog, repo, steps):
    """Check the commit against the preview, and the Undo against the start. Return the preview."""
    before, shown = tree(repo), preview(Plan(blog, steps), whole=True)
    edits = [edit for edit in shown.edits.values() if edit.differs]
    for edit in edits:
        texts = [edit.source.content.decode(), *(with_hits(each.text, each.ticked) for each in edit.passes)]
        assert ([each.text for each in edit.passes], edit.content) == (texts[:-1], texts[-1].encode())
        assert all(group.excerpts for group in groups_of(edit))
    job = commit_later(blog, steps, seen=blog.indexed_commit)
    run_jobs()
    assert tree(repo) == before | {edit.source.path: blob_id(edit.content) for edit in edits}, steps
    assert job.outcomes == shown.outcomes.by_path or not edits
    if edits:
        undo_later(job.commits[-1])
        run_jobs()
        assert tree(repo) == before
    return shown


@pytest.mark.slow
def test_random_batches(make_blog):
    rng = random.Random(1)
    blog, repo = make_blog(JEKYLL | {f"_posts/2020-01-0{day}-p{day}.md": random_post(rng) for day in range(1, 10)})
    post_ids = sorted(each.id for each in db.session.query(Post))
    changed = failed = 0
    for _ in range(15):
        steps = [random_step(rng, post_ids) for _ in range(rng.randint(1, 4))]
        shown = commit_and_undo(blog, repo, with_some_unticked(rng, blog, steps))
        changed += len(shown.changed)
        failed += len(shown.outcomes.failures)
    assert changed > 30 and failed > 3


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_real_blogs(make_blog, name):
    files = real_blogs.files(name)
    blog, repo = make_blog(files)
    links = replacement(r"https?://(github\.com)", r"https://www.\1", set(Zone), is_regex=True)
    for edit in preview(Plan(blog, [links])).edits.values():
        expected = files[edit.source.path].replace(b"http://github.com", b"https://github.com")
        assert edit.content == expected.replace(b"https://github.com", b"https://www.github.com")
    steps = [replacement("code", "cøde", whole_word=True), replacement("http://", "https://", [Zone.LINKS])]
    steps += [operation.rename("tags", [tag], "renamed") for tag in list(term_counts(blog))[:1]]
    shown = commit_and_undo(blog, repo, with_some_unticked(random.Random(3), blog, steps))
    assert shown.changed
