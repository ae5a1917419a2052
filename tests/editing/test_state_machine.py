"""Writing, in any order: no typed word, used image or public URL is lost, and only what was asked for differs.

For a long run: BLOG_MANAGER_TEST_EXAMPLES=100 pytest tests/editing/test_state_machine.py -s --hypothesis-seed=1
"""

import os
import sys
from collections import Counter
from itertools import chain

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.editing.posts_model import SITES, TAGS
from tests.editing.world import World

EXAMPLES = int(os.environ.get("BLOG_MANAGER_TEST_EXAMPLES", 0))

slots = st.sampled_from([0, 0, 1])
numbers = st.sampled_from([0, 0, 0, 1, 1, 2, 3])
lines = st.sampled_from(["One", "One", "Last", "Two"])
places = st.sampled_from(["One", "One", "Last", "Two", "title", "tags"])
tags = st.sampled_from(TAGS)
paces = st.sampled_from(["all", "all", "none", "one", "lose reply"])


def step(name, *arguments):
    """A call of one of the world's methods."""
    return st.tuples(st.just(name), *arguments)


typing = step("type", slots, numbers, places)
translating = step("translate", slots, numbers)
writing = typing | translating | step("paste", slots, numbers) | step("reuse_image", slots, numbers, numbers)
readdressing = step("readdress", slots, numbers, st.sampled_from(["slug", "new_path"]))
moving = step("move_by_command", numbers, st.sampled_from(["--slug", "--file"]), st.booleans())
committing = step("commit", slots, st.sampled_from(["both", "mine", "theirs"]), st.booleans(), st.booleans())
pushing = step("push", st.sampled_from(["edit", "edit", "edit", "rename", "rename", "delete", "break"]), numbers, lines)
reviewing = step("review", st.sampled_from(["squash", "merge", "rebase", "close", "reopen"]), numbers)
undoing = step("press", st.just("undo"), numbers, st.booleans()) | step("undo_by_command", numbers, st.booleans())
pressing = step("press", st.sampled_from(["undo", "cancel", "retry", "propose"]), numbers)
# Hypothesis leaves out some rules in each example, so what may come between any two steps is part of every rule.
meanwhile = st.lists(
    st.one_of(
        typing,
        readdressing,
        pushing,
        reviewing,
        pressing,
        step("press", st.just("cancel|retry"), numbers),
        step("sync"),
        step("open_tab", st.just(1), numbers),
    ),
    max_size=3,
)


class Writing(RuleBasedStateMachine):
    def __init__(self, make_world):
        super().__init__()
        self.make_world = make_world
        self.world = None

    def take(self, *steps):
        for name, *arguments in steps:
            self.world.take(name, *arguments)

    @initialize(site=st.sampled_from(list(SITES)), is_github=st.booleans(), pull_requests=st.booleans())
    def add_blog(self, site, is_github, pull_requests):
        self.world = self.make_world(site, is_github)
        if pull_requests:
            self.take(["switch_mode"])

    @rule(text=writing, then=meanwhile)
    def write(self, text, then):
        self.take(text, *then)

    @rule(text=writing, before=meanwhile, commit=committing, pace=paces, then=meanwhile)
    def write_and_commit(self, text, before, commit, pace, then):
        self.take(text, *before, ["commit", text[1], *commit[2:]], ["work", pace], *then)

    @rule(post=numbers, place=places, line=lines, commit=committing, syncs=st.booleans(), then=meanwhile)
    def write_where_another_does(self, post, place, line, commit, syncs, then):
        slot = commit[1]
        self.take(["open_tab", slot, post], ["type", slot, post, place], ["push", "edit", post, line])
        self.take(["sync"] if syncs else commit, ["work", "all"], ["open_tab", slot, post], commit, *then)

    @rule(first=writing, second=places, pace=paces, then=meanwhile)
    def cancel_a_commit_and_retry_it_after_the_next(self, first, second, pace, then):
        _, slot, post, *_ = first
        self.take(first, ["commit", slot], ["press", "cancel", 0], ["work", "all"])
        self.take(["type", slot, post, second], ["commit", slot], ["work", pace], ["press", "retry", 0], *then)

    @rule(post=numbers, other=numbers, verdict=reviewing, undoes_first=st.booleans(), pace=paces)
    def share_an_image_and_undo_it(self, post, other, verdict, undoes_first, pace):
        self.take(["paste", 0, post], ["commit", 0], ["work", "all"], verdict, ["sync"])
        undo = ["press", "undo", 0]
        reuse = ["reuse_image", 1, other, -1]
        self.take(*([undo, ["work", pace], reuse] if undoes_first else [reuse, undo]), ["commit", 1], ["work", "all"])

    @rule(slot=slots, then=meanwhile)
    def discard(self, slot, then):
        self.take(["discard", slot], *then)

    @rule(start=step("new_post", slots) | translating, pace=paces, then=meanwhile)
    def start_post(self, start, pace, then):
        self.take(start, *then, ["commit", start[1]], ["work", pace])

    @rule(slot=slots, post=numbers, before=meanwhile, saves_draft=st.booleans(), pace=paces, then=meanwhile)
    def schedule_a_draft(self, slot, post, before, saves_draft, pace, then):
        self.take(["new_post", slot], ["publish", post, True], *before, *[["commit", slot]] * saves_draft)
        self.take(["reach_its_time"], ["work", pace], ["type", slot, post, "Two"], *then)

    @rule(text=writing | readdressing, post=numbers, pace=paces, then=meanwhile, undo=st.lists(undoing, max_size=1))
    def publish(self, text, post, pace, then, undo):
        self.take(text, ["publish", post], ["work", pace], *then, *undo, ["work", "all"])

    @rule(wish=readdressing, before=meanwhile, commit=committing, pace=paces, then=meanwhile)
    def change_an_address(self, wish, before, commit, pace, then):
        self.take(wish, *before, ["commit", wish[1], *commit[2:]], ["work", pace], *then)

    @rule(moves=st.lists(moving, min_size=1, max_size=2), then=meanwhile, undo=undoing)
    def move_and_undo(self, moves, then, undo):
        self.take(*moves, *then, undo, ["work", "all"])

    @rule(change=st.sampled_from(["set_hero", "set_hero", "delete"]), post=numbers, pace=paces, then=meanwhile)
    def change_post(self, change, post, pace, then):
        self.take([change, post], ["work", pace], *then)

    @rule(
        changes=st.lists(st.tuples(st.sampled_from(["rename", "add", "remove"]), tags, tags, numbers), max_size=3),
        pace=paces,
        then=meanwhile,
    )
    def retag(self, changes, pace, then):
        self.take(["retag", *changes], ["work", pace], *then)

    @rule(post=numbers, old=tags, new=tags, before=meanwhile, pace=paces, then=meanwhile)
    def rename_a_tag_while_a_post_is_broken(self, post, old, new, before, pace, then):
        self.take(["push", "break", post], ["rename_by_command", old, new], *before)
        self.take(["push", "mend", 0], ["press", "retry", 0], ["work", pace], *then)

    @rule(verdict=reviewing, undo=undoing, pace=paces, then=meanwhile)
    def review_and_undo(self, verdict, undo, pace, then):
        self.take(verdict, ["sync"], undo, ["work", pace], *then)

    @rule(then=meanwhile)
    def switch_mode(self, then):
        self.take(["switch_mode"], *then)

    def teardown(self):
        if self.world:
            try:
                if not sys.exception():
                    self.world.finish()
            finally:
                self.world.end()


def test_the_steps_reach_conflicts_merges_undos_and_retries(client, tmp_path):
    """Steps that find nothing to act on pass quietly, so a changed page could otherwise leave the machine idle."""
    seen = Counter()
    world = World(client, tmp_path, "hexo", True, seen)
    tour = [
        [("paste", 0, 0), ("type", 0, 0, "One"), ("push", "edit", 0, "One"), ("sync",), ("commit", 0, "both")],
        [("type", 0, 0, "Last"), ("push", "rename", 0), ("work", "all")],
        [("reuse_image", 1, 1, 0), ("commit", 1), ("work", "lose reply"), ("work", "all")],
        [("push", "break", 1), ("rename_by_command", "clay", "kiln"), ("push", "mend", 0), ("press", "retry", 0)],
        [("work", "all"), ("readdress", 0, 0, "slug"), ("commit", 0), ("work", "all"), ("press", "undo", 0)],
        [("sync",), ("switch_mode",), ("translate", 0, 1), ("commit", 0), ("work", "all")],
        [("review", "squash", 0), ("sync",), ("press", "undo", 0), ("work", "all")],
        [("new_post", 0), ("publish", -1, True), ("type", 0, 0, "Two"), ("reach_its_time",), ("work", "all")],
    ]
    try:
        for each in chain(*tour):
            world.take(*each)
    finally:
        world.end()
    wanted = {"conflict", "image reused", "reply lost", "commit by a later attempt", "count checked", "translation"}
    wanted |= {"URL redirected", "undo reviewed", "scheduled"}
    assert not {*wanted, "merged by squash", "time reached", "commit for UndoRequest"}.difference(+seen)


def test_writing_in_any_order_keeps_the_promises(client, tmp_path_factory):
    seen = Counter()

    def make_world(site, is_github):
        seen["examples"] += 1
        return World(client, tmp_path_factory.mktemp("host"), site, is_github, seen)

    options = settings(
        max_examples=EXAMPLES or 3,
        stateful_step_count=12 if EXAMPLES else 6,
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # Shrinking would take hours, and a failure's steps are printed.
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    try:
        run_state_machine_as_test(lambda: Writing(make_world), settings=options)
    finally:
        print(dict(sorted(seen.items())))
