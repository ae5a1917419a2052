"""Changing front matter in several posts, from the page or the command to the commit at the origin."""

import random
import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from tests.support import bulk, real_blogs
from tests.support.bulk import committed
from tests.support.client import visible
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs.counts import taxonomies_of, term_counts
from webapp.blogs.key_index import key_counts
from webapp.bulk.commit import commit_later
from webapp.bulk.plan import Plan
from webapp.bulk.preview import preview
from webapp.content.key_survey import ValueType
from webapp.editing import draft_steps, key_steps
from webapp.messaging import transaction
from webapp.models import JobState, Post, Publication, Rule, db, now
from webapp.models.publication import Aim, Stage
from webapp.tags import operation

KEYS = "/blogs/pots/keys"
A, B, C = (f"_posts/2020-01-0{day}-{name}.md" for day, name in enumerate("abc", 1))
DRAFT = "_drafts/d.md"
POSTS = {
    **JEKYLL,
    A: post("A", "tea", extra="comments: true\ndisqus_id: 17\npassword: hushhush\n"),
    B: post("B", "jam", extra="comments: true\ndisqus_id: 18\nmood: stoneware\n"),
    C: post("C", "tea", extra='comments: "true"\ndisqus-id: 19\npublished: false\n'),
    DRAFT: post("D"),
}


def ids(blog, *paths):
    return ",".join(str(Post.at(blog, path).id) for path in paths)


def test_the_table_and_the_search_lead_to_the_posts(client, make_blog):
    make_blog(POSTS)
    odd = client.read(KEYS, show="odd")
    assert "comments True or false in 2 Text in 1 3" in odd
    assert "Meant as disqus_id?" in odd
    assert "mood" not in odd
    assert "1 post found with comments as text" in client.read("/blogs/pots/posts", key="comments", type="text")
    assert "mood: stoneware" in client.read("/blogs/pots/posts", q="stoneware")
    assert "1 post found" in client.read("/blogs/pots/posts", q="mood")
    assert "Nothing matches" in client.read("/blogs/pots/posts", q="hushhush")
    assert "hushhush" not in client.read(f"{KEYS}/form", key="password") + client.read(
        "/blogs/pots/posts", q="password"
    )


@pytest.mark.slow
def test_the_form_previews_refuses_and_commits(client, make_blog):
    blog, repo = make_blog(POSTS)
    chosen = {"post": ids(blog, A, C), "key": "disqus_id"}
    assert "in 2 posts" in visible(client.submit(f"{KEYS}/form", chosen).text)
    refused = client.submit(f"{KEYS}/change", {**chosen, "verb": "rename", "new": "a b"})
    assert refused.status_code == 422
    assert f'value="{chosen["post"]}"' in refused.text
    review = client.submit(f"{KEYS}/change", {**chosen, "verb": "unset", "step": "review"})
    committed(client, review)
    assert repo.changed() == [A]
    assert repo.text(A) == POSTS[A].replace("disqus_id: 17\n", "")
    assert repo.subjects()[0] == "Remove the key disqus_id from 1 post"
    assert key_counts(blog)["disqus_id"].posts == 1


@pytest.mark.slow
def test_several_are_published_and_unpublished(client, make_blog):
    blog, repo = make_blog(POSTS)
    review = client.submit(f"{KEYS}/publish", {"post": ids(blog, A, C, DRAFT), "keeps_dates": "1", "step": "preview"})
    assert "Readers will see 2 drafts" in visible(review.text)
    moved = re.search(r"moves to (\S+\.md)", review.text)[1]
    committed(client, review)
    assert last_job().state is JobState.DONE
    assert repo.text(C) == POSTS[C].replace("published: false", "published: true")
    assert moved in repo.paths()
    assert DRAFT not in repo.paths()
    review = client.submit(f"{KEYS}/unpublish", {"post": ids(blog, A), "step": "preview"})
    assert "no longer find 1 post" in visible(review.text)
    committed(client, review)
    assert Post.at(blog, A).draft


@pytest.mark.slow
def test_publishing_tells_of_auto_share_and_leaves_what_is_scheduled(desk, client):
    desk.write(one=post("One", extra="published: false\n"), two=post("Two", extra="published: false\n"))
    desk.connect("devto")
    db.session.add(Rule(blog=desk.blog, platform="devto", account=desk.account))
    one, two = desk.post("one"), desk.post("two")
    about = {"blog_id": desk.blog.id, "post_id": two.id, "path": two.path, "title": two.title}
    db.session.add(Publication(**about, aim=Aim.PUBLISH, stage=Stage.SCHEDULED, due_at=now() + timedelta(days=2)))
    transaction.commit()
    for url, fields in (("publish", {}), ("change", {"verb": "unset", "key": "published"})):
        page = visible(client.submit(f"{KEYS}/{url}", {"post": f"{one.id},{two.id}", "step": "review", **fields}).text)
        assert "Auto-share may then send 1 post to Dev.to" in page
        assert f"{two.path}: It has a publication that is scheduled" in page
    page = visible(bulk.review(client, "published: false", "published: true", **{"in": "header"}).text)
    assert "Auto-share may then send 1 post to Dev.to" in page
    assert f"{two.path}: It has a publication that is scheduled" in page


@pytest.mark.slow
def test_a_key_that_would_publish_drafts_is_not_committed_unseen(client, make_blog):
    _, repo = make_blog(POSTS)
    reply = client.submit(f"{KEYS}/change", {"verb": "unset", "key": "published"})
    assert "Readers will see 1 draft" in visible(reply.text)
    committed(client, reply)
    assert repo.changed() == [C]


@pytest.mark.slow
def test_the_commands(cli, make_blog):
    _, repo = make_blog(POSTS)
    assert "Choose the posts" in cli("set", "pots", "toc", "true", fails=True).stderr
    assert "+weight: -1" in cli("set", "pots", "weight", "-1", "--tag", "tea", "--dry-run").stdout
    assert len(repo.subjects()) == 1
    cli("set", "pots", "cover.alt", "A pot", "--search", "stoneware")
    assert repo.changed() == [B]
    assert "cover:\n  alt: A pot\n" in repo.text(B)
    assert "has comments already" in cli("rename-key", "pots", "mood", "comments", "--all", fails=True).stderr
    cli("rename-key", "pots", "disqus-id", "disqus_id", "--all")
    assert repo.text(C) == POSTS[C].replace("disqus-id", "disqus_id")
    cli("unset", "pots", "comments", "--path", "a")
    assert repo.changed() == [A]
    assert "has the key" in cli("unset", "pots", "nothing", "--all", fails=True).stderr
    assert "may be a password" in cli("set", "pots", "password", "x", "--all", fails=True).stderr


@pytest.mark.slow
def test_a_chosen_post_that_was_deleted_since_is_named(client, make_blog):
    blog, repo = make_blog(POSTS)
    review = client.submit(f"{KEYS}/change", {"post": ids(blog, A, B), "key": "toc", "value": "true", "step": "review"})
    repo.push({A: None})
    assert list(committed(client, review).untouched) == [A]
    assert repo.changed() == [B]


@pytest.mark.slow
def test_a_preview_tries_only_what_it_shows_unless_a_url_or_a_draft_is_at_stake(client, make_blog, monkeypatch):
    monkeypatch.setattr("webapp.bulk.preview.ALWAYS_TRIED", 0)
    blog, repo = make_blog({**POSTS, "_config.yml": "permalink: /:mood/:title/\n"})
    for step in (
        key_steps.set_key(blog, "comments", "true", None, ValueType.FLAG),
        key_steps.set_key(blog, "disqus_id", "17", None, among=key_steps.Among.HAVING),
        key_steps.set_key(blog, "disqus_id", "1", None, among=key_steps.Among.LACKING),
        key_steps.unset_key("comments", None),
        key_steps.rename_key("disqus_id", "thread", None),
    ):
        quick = preview(Plan(blog, [step]))
        assert quick.untried == quick.changed == preview(Plan(blog, [step]), whole=True).changed != set()
    for step in (
        *(key_steps.unset_key(key, None) for key in ("published", "title", "mood")),
        key_steps.rename_key("disqus_id", "slug", None),
    ):
        assert not preview(Plan(blog, [step])).untried

    review = client.submit(f"{KEYS}/change", {"key": "comments", "verb": "unset", "step": "review"})
    assert "1 unticked" in visible(bulk.press(client, review, [f"Change {B}"], step="review").text)
    committed(client, review, [f"Change {B}"])
    assert repo.changed() == [A, C]


def test_a_batched_step_counts_its_posts_and_shows_wherever_it_can_be_added(client, make_blog):
    make_blog(POSTS)
    client.submit(f"{KEYS}/change", {"key": "disqus_id", "verb": "unset", "step": "gather"})
    for page in ("keys", "posts", "checks"):
        assert "Remove the key disqus_id from 2 posts" in client.read(f"/blogs/pots/{page}")
    review = client.submit(f"{KEYS}/change", {"key": "disqus_i", "verb": "unset", "step": "review"})
    assert "No post has the key “disqus_i”" in visible(review.text)


def random_steps(blog, chance, most):
    """One step of each kind, each for some of the posts."""
    everyone = sorted(db.session.scalars(select(Post.id).where(Post.blog_id == blog.id, Post.readable)))
    moving = ("title", "date", "slug", "url", "path", "permalink", "categories", "category", "published", "draft")
    names = [name for name in key_counts(blog) if name.lower() not in moving and name != "password"][:4]

    def some():
        return chance.sample(everyone, min(most, len(everyone)))

    steps = [
        key_steps.set_key(blog, chance.choice(["fresh", "extra.fresh"]), chance.choice(["no", "3", "[a, b]"]), some()),
        key_steps.unset_key(chance.choice(names), some()),
        key_steps.rename_key(chance.choice(names), chance.choice(["other", "extra.other"]), some()),
        draft_steps.Unpublish(post_ids=some()),
        draft_steps.publish(blog, everyone, now(), keeps_dates=chance.random() < 0.5),
    ]
    return chance.sample(steps, len(steps))


def commit_as_previewed_and_undo(client, blog, repo, steps):
    start = git(repo.origin, "rev-parse", "main").decode().strip()
    plan = Plan(blog, steps)
    tried = preview(plan, whole=True)
    assert not [reason for reason in tried.outcomes.failures.values() if "Unexpected" in reason]
    if not tried.does_something:
        return
    moves = dict(re.fullmatch(r"(.+) moves to (.+)\.", each).groups() for each in plan.effects)
    expected = {edit.source.path: edit.content for edit in tried.edits.values() if edit.differs}
    job = commit_later(blog, steps, may_break=True)
    transaction.commit()
    run_jobs()
    assert {path: repo.read(moves.get(path, path)) for path in expected} == expected
    if not moves:
        assert sorted(repo.changed()) == sorted(expected)
    client.submit(f"/commits/{job.commits[-1].id}/undo", {"may_break": "on", "is_reviewed": "1"})
    run_jobs()
    assert git(repo.origin, "diff", start, "main").decode() == "", last_job().message


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_each_step_and_a_batch_commit_the_previewed_bytes_and_undo_restores_them(client, make_blog, seed):
    blog, repo = make_blog({path: text.replace("\n", "\r\n") if seed else text for path, text in POSTS.items()})
    steps = random_steps(blog, random.Random(seed), 3)
    for each in [*([step] for step in steps), steps]:
        commit_as_previewed_and_undo(client, blog, repo, each)


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_so_they_do_on_a_real_blog(client, make_blog, name):
    blog, repo = make_blog(real_blogs.files(name))
    steps = random_steps(blog, random.Random(name), 12)
    for taxonomy in taxonomies_of(blog)[2:]:
        steps += [operation.rename(taxonomy, [old], "Renamed") for old in list(term_counts(blog, taxonomy))[-1:]]
    commit_as_previewed_and_undo(client, blog, repo, steps)
