"""A plan's steps, against doing each one in turn to plain sets of tags."""

import random

from tests.support.repos import JEKYLL, post
from webapp.bulk.plan import Plan
from webapp.bulk.preview import preview
from webapp.models import Post, db
from webapp.tags import operation

NAMES = ["tea", "jam", "rye", "oats", "figs"]


def test_steps_apply_in_order_and_each_counts_the_posts_that_it_changes(make_blog):
    rng = random.Random(1)
    files = {f"_posts/2020-01-0{day}-p.md": post("P", ", ".join(rng.sample(NAMES[:4], day % 4))) for day in range(1, 7)}
    blog, _ = make_blog(JEKYLL | files)
    start = {each.id: each.tags for each in db.session.query(Post)}
    for _ in range(40):
        expected = {post_id: set(tags) for post_id, tags in start.items()}
        steps, changed = [], []
        for _ in range(rng.randint(1, 5)):
            old, new = rng.sample(NAMES, 2)
            chosen = rng.sample(sorted(start), 3)
            options = [operation.rename("tags", [old], new), operation.remove("tags", [old], chosen)]
            step = rng.choice([*options, operation.add("tags", new, chosen)])
            before = dict(expected)
            for post_id in step.post_ids or start:
                if not step.old or old in before[post_id]:
                    expected[post_id] = (before[post_id] - set(step.old)) | ({step.new} - {None})
            steps.append(step)
            changed.append({post_id for post_id in start if expected[post_id] != before[post_id]})
        plan = Plan(blog, steps)
        assert plan.reaches == changed
        edits = preview(plan).edits
        for each in plan.sources(sorted(start)):
            content = edits[each.key].content if each.key in edits else each.content
            assert sorted(blog.site.read(each.path, content).tags) == sorted(expected[each.key])
