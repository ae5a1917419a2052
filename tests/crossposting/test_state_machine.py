"""Whatever the owner and the world do, in whatever order, the promises about sending hold.

For a long run: BLOG_MANAGER_TEST_EXAMPLES=200 pytest tests/crossposting/test_state_machine.py -s --hypothesis-seed=1
"""

import math
import os
import secrets
import sys
from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import select

from tests.standins.server import Reply
from tests.support.sending_digester import Digester
from tests.support.sending_linker import Linker
from tests.support.sending_model import DRAFT, LOCK, MAIL, MAILS, UPDATED
from tests.support.sending_publisher import Publisher
from tests.support.sending_subscriber import Subscriber
from tests.support.sending_world import PLATFORMS, World
from webapp.crossposting.available import available
from webapp.crossposting.params import KINDS, Send
from webapp.crossposting.steering import crosspost_of
from webapp.models import Crosspost, Job, db, now

EXAMPLES = int(os.environ.get("BLOG_MANAGER_TEST_EXAMPLES", 0))
# In a longer round Hypothesis spends most examples on near copies, which are too dear here.
ROUND = 9
MOST_POSTS = 4
WAYS = ("send", "schedule", "draft, then send", "rule", "delayed rule", "draft")
DIGEST_WAYS = ("by hand", "by command", "by rule", "unasked")
MEDDLING = {
    "edit": lambda owner, writing: owner.change(writing),
    "rename": lambda owner, writing: owner.rename(writing, slug=True, title=True),
    "lock": lambda owner, writing: owner.change(writing, hidden_by=LOCK),
    "draft quietly": lambda owner, writing: owner.change(writing, hidden_by=DRAFT, quietly=True),
    "edit the campaign": lambda owner, writing: [owner.edit_there(writing, platform) for platform in MAILS],
    "change its lists": lambda owner, writing: owner.edit_there(writing, MAIL, ("Potters",)),
    "choose other lists": lambda owner, writing: owner.connect(MAIL, frozenset({"Potters"})),
    "stop for a day": lambda owner, writing: owner.world.skip(timedelta(days=1)),
    "link back": lambda owner, writing: owner.link_by_command(),
    "back up": lambda owner, writing: owner.back_up(),
    "nothing": lambda owner, writing: None,
}
SECOND_THOUGHTS = {
    "put it off": lambda owner, writing: owner.move_schedule(writing, 2),
    "choose again": lambda owner, writing: owner.publish(writing, {"mastodon": 15, MAIL: 0}, hours=2),
    "publish it now": lambda owner, writing: owner.publish(writing, {"devto": 0}),
    "publish it by hand": lambda owner, writing: owner.change(writing, hidden_by=""),
    "cancel": lambda owner, writing: owner.press_on_publication(writing, "cancel"),
    "retry": lambda owner, writing: owner.press_on_publication(writing, "retry"),
    "undo": lambda owner, writing: owner.press_on_publication(writing, "undo"),
    "unpublish": lambda owner, writing: owner.unpublish(writing),
    "move its URL": lambda owner, writing: owner.move_url(writing),
    "announce it again": lambda owner, writing: owner.announce_again(writing),
}
FAULTS = {
    "lost reply": {"fault": "lost reply", "on": "^(POST|PUT|PATCH)"},
    "lost second reply": {"fault": "lost reply", "on": "^(POST|PUT|PATCH)", "skip": 1},
    "error after acting": {"fault": "500 after acting", "on": "^(POST|PUT|PATCH)", "times": 2},
    "error": {"fault": "500", "on": "^(POST|PUT|PATCH)"},
    "outage": {"fault": "500", "times": 12},
    "outage halfway": {"fault": "lost reply", "skip": 2, "times": 12},
}

picks = st.integers(0, 11)  # One of whatever there is to choose from.
platforms = st.sampled_from((*PLATFORMS, MAIL))
faults = st.sampled_from((None, None, None, *FAULTS))
ways = st.tuples(*[st.sampled_from(WAYS)] * len(PLATFORMS))
meddling = st.sampled_from(tuple(MEDDLING))
second_thoughts = st.sampled_from(tuple(SECOND_THOUGHTS))
delays = st.dictionaries(platforms, st.sampled_from((0, 0, 15, 60)))
hours = st.sampled_from((1, 0, 30))
rarely = st.sampled_from((False, False, False, True))
lists = st.sampled_from((("Potters",), ("Readers",), ("Potters", "Readers")))


class Sending(RuleBasedStateMachine):
    def __init__(self, world, counts):
        super().__init__()
        self.world = world.__enter__()
        self.owner = (Subscriber if EXAMPLES else Linker)(world, counts)  # A webhook adds many jobs.
        self.stalled_for = 0
        self.open_page = None

    @initialize(ways=ways, fault=faults, meanwhile=meddling, has_builds=st.booleans(), delays=delays, hours=hours)
    def set_up(self, ways, fault, meanwhile, has_builds, delays, hours):
        if has_builds and EXAMPLES:  # Every sync is dearer over HTTP.
            self.world.use_forge()
        self.owner.set_up()
        self.owner.back_up()
        self.owner.publish(self.owner.write(DRAFT, is_finished=True), {"mastodon": 0} | delays, hours)
        self.push_and_share(ways, fault, meanwhile)

    @invariant()
    def workers_work_and_nothing_is_sent_twice_or_unasked(self):
        self.owner.counts["steps"] += 1
        if self.stalled_for:
            self.stalled_for -= 1
        else:
            self.world.work()
        self.owner.check()

    def teardown(self):
        try:
            if not sys.exception():
                self.owner.counts["examples"] += 1
                self.try_to_send_everything_again()
        finally:
            self.world.__exit__()

    def try_to_send_everything_again(self):
        self.let_time_pass(130, is_stopped=True)
        self.owner.check_statuses()
        for pick in range(len(self.owner.writings)):
            self.send_everywhere(pick)
        self.world.work()
        self.answer_questions()
        self.owner.approve_digests()
        self.owner.digest_by_command()
        self.owner.check_statuses()

    # The blog

    @rule(hidden_by=st.sampled_from(("", "", DRAFT, LOCK)), quietly=rarely)
    def push(self, hidden_by, quietly):
        if len(self.owner.writings) < MOST_POSTS:
            self.owner.write(hidden_by, quietly=quietly)

    @rule(pick=picks, quietly=rarely)
    def edit(self, pick, quietly):
        self.owner.change(self.writing(pick), quietly=quietly)

    @rule(pick=picks, parts=st.sets(st.sampled_from(("slug", "title", "day")), min_size=1), quietly=rarely)
    def rename(self, pick, parts, quietly):
        self.owner.rename(self.writing(pick), quietly=quietly, **dict.fromkeys(parts, True))

    @rule(pick=picks, line=st.sampled_from((DRAFT, LOCK)), quietly=rarely)
    def hide_or_show(self, pick, line, quietly):
        writing = self.writing(pick)
        self.owner.change(writing, hidden_by="" if writing.hidden_by else line, quietly=quietly)

    @rule(pick=picks, quietly=rarely)
    def delete_or_bring_back(self, pick, quietly):
        writing = self.writing(pick)
        self.owner.change(writing, is_deleted=not writing.is_deleted, quietly=quietly)

    @rule(pick=picks, renamed=st.booleans())
    def make_public(self, pick, renamed):
        if writing := choose([each for each in self.owner.writings if not each.is_public], pick):
            self.owner.change(writing, is_deleted=False, hidden_by="", quietly=renamed)
            if renamed:
                self.owner.rename(writing, slug=True, title=True, day=True)

    # Publishing on the blog

    @rule(
        how=st.sampled_from(("now", "later", "later", "by command")),
        delays=delays,
        fault=faults,
        before=meddling | second_thoughts,
        late=st.sampled_from((0, 0, 3, 26)),
        build=st.sampled_from(("passed", "passed", "failed", None)),
        after=meddling | second_thoughts,
    )
    def publish_a_draft_and_share_it(self, how, delays, fault, before, late, build, after):
        """Follow a draft to the site, and interfere. The app is stopped until `late` hours after its time."""
        if len(self.owner.writings) > MOST_POSTS:
            return
        writing = self.owner.write(DRAFT, is_finished=True)
        if how == "now":
            self.world.hold_deploys()
        if how == "by command":
            self.owner.schedule_by_command(writing, delays, hours=1)
        else:
            self.owner.publish(writing, delays, hours=int(how == "later"))
        (MEDDLING | SECOND_THOUGHTS)[before](self.owner, writing)
        for platform in delays:
            self.spoil(platform, fault)
        if how != "now":
            self.let_time_pass(58, is_stopped=False)
            self.world.work()
            self.world.hold_deploys()
            self.let_time_pass(2 + 60 * late, is_stopped=True)
        self.world.work()
        if build:
            self.end_build(build)
        (MEDDLING | SECOND_THOUGHTS)[after](self.owner, writing)

    @rule(pick=picks, delays=delays, hours=hours)
    def publish(self, pick, delays, hours):
        if writing := choose([each for each in self.owner.writings if each.hidden_by == DRAFT], pick):
            self.owner.publish(writing, delays, hours)

    @rule(pick=picks, first=second_thoughts, second=second_thoughts)
    def think_again(self, pick, first, second):
        for thought in (first, second):
            SECOND_THOUGHTS[thought](self.owner, self.writing(pick))

    @rule(state=st.sampled_from(("passed", "passed", "failed")))
    def end_build(self, state):
        self.world.end_build(state)
        self.world.work(timedelta(minutes=1))
        self.owner.counts["stopped by a failed build"] += "Build failed" in self.world.page("/activity")

    # Asking for sends

    @rule(ways=ways, fault=faults, meanwhile=meddling)
    def push_and_share(self, ways, fault, meanwhile):
        """Put a new post on its way to each platform, and interfere. Single steps seldom line up like this."""
        if len(self.owner.writings) >= MOST_POSTS:
            return
        for platform, way in zip(PLATFORMS, ways, strict=True):
            if way in ("rule", "delayed rule"):
                self.owner.turn_on(platform, hours=0 if way == "rule" else 2, mails_unasked=True)
        self.world.work()
        writing = self.owner.write()
        self.world.work()
        for platform, way in zip(PLATFORMS, ways, strict=True):
            if way in ("draft", "draft, then send"):
                self.owner.send(writing, platform, as_draft=True)
        self.world.work()
        for platform, way in zip(PLATFORMS, ways, strict=True):
            if way == "schedule":
                self.owner.schedule(writing, platform, 1, approved=True)
            elif way in ("send", "draft, then send"):
                self.owner.send(writing, platform)
            self.spoil(platform, fault)
        MEDDLING[meanwhile](self.owner, writing)

    @rule(platform=platforms, hours=st.sampled_from((0, 0, 2, None)), mails_unasked=st.booleans())
    def toggle_rule(self, platform, hours, mails_unasked):
        if hours is None:
            self.owner.turn_off(platform)
        else:
            self.owner.turn_on(platform, hours=hours, mails_unasked=mails_unasked)

    @rule(pick=picks, platform=platforms, fault=faults, as_draft=rarely)
    def send(self, pick, platform, fault, as_draft):
        self.spoil(platform, fault)
        self.owner.send(self.writing(pick), platform, as_draft=as_draft)

    @rule(pick=picks)
    def send_everywhere(self, pick):
        for platform in PLATFORMS:
            self.owner.send(self.writing(pick), platform)

    @rule(pick=picks, platform=platforms)
    def publish_by_command(self, pick, platform):
        self.owner.publish_by_command(self.writing(pick), platform)

    @rule(pick=picks, platform=platforms, hours=st.sampled_from((1, 30)), approved=st.booleans())
    def schedule(self, pick, platform, hours, approved):
        self.owner.schedule(self.writing(pick), platform, hours, approved=approved)

    @rule(pick=picks, at_once=rarely)
    def approve(self, pick, at_once):
        for platform in MAILS:
            for writing, _ in self.offering("approve", "publish", pick=pick, only=platform):
                self.owner.open_mail(writing, platform)(at_once)

    @rule(pick=picks, platform=st.sampled_from(MAILS))
    def open_mail_page_or_confirm_it_late(self, pick, platform):
        if self.open_page:
            self.open_page()
            self.open_page = None
        else:
            self.open_page = self.owner.open_mail(self.writing(pick), platform)

    @rule(pick=picks, platform=platforms, at_once=st.booleans())
    def share_in_the_dialog(self, pick, platform, at_once):
        if self.writing(pick).hidden_by == DRAFT:
            return  # The dialog would publish it, which `publish` tries.
        self.open_page = self.owner.open_dialog(self.writing(pick), platform)
        if at_once:
            self.open_page()
            self.open_page = None

    @rule(pick=picks)
    def cancel(self, pick):
        for writing, platform in self.offering("cancel", pick=pick):
            self.owner.press(writing, platform, "cancel")

    @rule(pick=picks)
    def press_another_button(self, pick):
        for verb in ("retry", "resume", "anyway", "update", ("overwrite", "current")[pick % 2]):
            for writing, platform in self.offering(verb, pick=pick):
                self.owner.press(writing, platform, verb)

    @rule(pick=picks, verb=st.sampled_from(("retry", "retry", "cancel")))
    def press_in_activity(self, pick, verb):
        unfinished = select(Job).where(Job.kind.in_(KINDS), Job.state != "done").order_by(Job.id)
        job = choose(db.session.scalars(unfinished).all(), pick)
        crosspost = job and crosspost_of(job)
        if not crosspost or crosspost.digest:
            return
        pair = self.owner.known_as[crosspost.path], crosspost.account.platform
        is_send = job.kind == Send.kind and job.is_open
        if self.world.accepts(f"/activity/{job.id}/{verb}"):
            self.owner.counts[f"pressed {verb} in Activity"] += 1
            if verb == "cancel" and is_send:
                self.owner.withdraw(*pair)

    @rule()
    def answer_questions(self):
        for writing, platform in self.offering("again"):
            self.owner.say_whether_it_is_there(writing, platform)
        self.owner.send_held()
        self.world.submit("/calendar/resume")

    # Digests

    @rule(how=st.sampled_from(DIGEST_WAYS), pick=picks, fault=faults, meanwhile=meddling)
    def mail_a_digest(self, how, pick, fault, meanwhile):
        if how == "by hand":
            self.owner.pick_digest([self.writing(pick), self.writing(pick + 1)])
        elif how != "by command":
            self.owner.turn_on_digests(mails_unasked=how == "unasked")
            self.let_time_pass(61, is_stopped=True)
            self.world.work(timedelta(minutes=2) if how == "by rule" else timedelta(0))
        self.owner.approve_digests()
        MEDDLING[meanwhile](self.owner, self.writing(pick))
        self.spoil(MAIL, fault)
        if how == "by command":
            self.owner.digest_by_command()

    @rule(verb=st.sampled_from(("retry", "cancel", "again", "overwrite", "discard")))
    def press_on_digests(self, verb):
        self.owner.press_on_digests(verb)

    # Links back

    @rule(how=st.sampled_from(("on", "on", "by command", "off")))
    def link_back(self, how):
        if how == "on":
            self.owner.turn_on_links()
            self.let_time_pass(3, is_stopped=False)
        elif how == "by command":
            self.owner.link_by_command()
        else:
            self.owner.turn_off_links()

    @rule(pick=picks, quietly=rarely)
    def delete_links(self, pick, quietly):
        self.owner.change(self.writing(pick), links=(), quietly=quietly)

    # The platforms

    @rule(platform=platforms, fault=st.sampled_from(tuple(FAULTS)))
    def spoil(self, platform, fault):
        if fault:
            self.world.services[platform].fail(**FAULTS[fault])

    @rule(fault=st.sampled_from(tuple(FAULTS)))
    def spoil_the_chat(self, fault):
        self.world.chat.fail(**FAULTS[fault])

    @rule()
    def deploy_late(self):
        self.world.site.fail("500", times=6)

    @rule(pick=picks, new_lists=st.none() | lists)
    def edit_there(self, pick, new_lists):
        for platform in (*UPDATED, *MAILS):
            self.owner.edit_there(self.writing(pick), platform, new_lists)

    @rule(pick=picks, platform=platforms)
    def delete_there(self, pick, platform):
        self.owner.delete_there(self.writing(pick), platform)

    @rule(chosen=lists)
    def choose_lists(self, chosen):
        self.owner.connect(MAIL, frozenset(chosen))

    # Time and the installation

    @rule(minutes=st.sampled_from((15, 70, 130, 31 * 60)), is_stopped=rarely)
    def let_time_pass(self, minutes, is_stopped):
        end = now() + timedelta(minutes=minutes)
        if not is_stopped:
            self.world.work(end - now())
        self.world.skip(max(end - now(), timedelta(0)))

    @rule(steps=st.integers(2, 5))
    def stall_workers(self, steps):
        self.stalled_for = steps

    @rule(pick=picks)
    def run_one_job(self, pick):
        self.stalled_for = max(self.stalled_for, 2)
        if job := choose(self.world.due_jobs(timedelta(minutes=10)), pick):
            self.world.run(job)

    @rule()
    def back_up(self):
        self.owner.back_up()

    @rule()
    def restore(self):
        self.owner.restore()
        self.open_page = None

    @rule(what=st.sampled_from(("account", "blog", "all data")), platform=platforms, pick=picks, renamed=rarely)
    def remove_and_add_again(self, what, platform, pick, renamed):
        if what == "account":
            self.owner.disconnect(platform)
        elif what == "blog":
            self.owner.remove_blog()
        if renamed:
            self.owner.rename(self.writing(pick), slug=True, title=True)
        if what == "account":
            self.world.services[platform].recover()
            self.owner.connect(platform)
        elif what == "blog":
            self.owner.add_blog()
        else:
            self.owner.start_afresh()
            self.open_page = None
            self.owner.turn_on(platform, mails_unasked=True)

    @rule()
    def settle(self):
        self.owner.check_statuses()

    def writing(self, pick):
        return choose(self.owner.writings, pick)

    def offering(self, *verbs, pick=None, only=None):
        """Return each post and platform whose card has such a button. `pick` keeps only one of them."""
        found = [
            (self.owner.known_as[each.path], each.account.platform)
            for each in Crosspost.where(Crosspost.post_id.is_not(None))
            if only in (None, each.account.platform) and available(each) & set(verbs)
        ]
        return [choose(found, pick)] if found and pick is not None else found


def choose(choices, pick):
    return choices[pick % len(choices)] if choices else None


@pytest.mark.sqlite
def test_the_steps_reach_the_site_and_the_platforms(client, home, prepared):
    """Steps that find nothing to act on pass quietly, so a changed page could otherwise leave the machine idle."""
    with World(client, home, prepared) as world:
        world.use_forge()
        owner = Publisher(world)
        owner.set_up("mastodon", MAIL)
        writing = owner.write(DRAFT, is_finished=True)
        world.hold_deploys()
        owner.publish(writing, {"mastodon": 0}, hours=1)
        owner.move_schedule(writing, 2)
        owner.press_on_publication(writing, "cancel")
        owner.publish(writing, {MAIL: 0})
        world.work()
        world.end_build("failed")
        world.work(timedelta(minutes=1))
        assert "Build failed" in world.page("/activity")
        owner.press_on_publication(writing, "undo")
        world.end_build("passed")
        owner.publish(writing, {"mastodon": 15, MAIL: 0}, hours=1)
        world.work(timedelta(hours=2))
        for step in (owner.announce_again, owner.move_url, owner.unpublish):
            step(writing)
        owner.check_statuses()
    once = (
        "schedules moved",
        "pressed cancel on a publication",
        "announced again",
        "commits to move",
        "sent to listmonk",
    )
    wanted = dict.fromkeys(once, 1) | dict.fromkeys(("commits to publish", "commits to unpublish"), 2)
    assert {what: owner.counts[what] for what in wanted} == wanted


@pytest.mark.sqlite
@pytest.mark.slow
def test_digests_repeat_no_post_after_a_restore_or_a_fresh_start(client, home, prepared):
    with World(client, home, prepared) as world:
        owner = Digester(world)
        owner.set_up(MAIL)
        first = owner.write()
        world.work()
        owner.turn_on_digests(mails_unasked=True)
        owner.back_up()
        world.skip(timedelta(hours=2))
        world.work(timedelta(minutes=5))
        assert owner.counts["digests mailed"] == 1

        second = owner.write()
        owner.restore()
        world.work(timedelta(minutes=5))
        owner.approve_digests()
        world.work(timedelta(minutes=5))
        owner.rename(first, slug=True, title=True)
        third = owner.write()
        owner.start_afresh(MAIL)
        owner.digest_by_command()
        owner.pick_digest([first, third])
        owner.approve_digests()
        owner.check_statuses()
    assert [posts for _, posts in owner.digests_out.values()] == [{first}, {second}, {third}, {first, third}]


@pytest.mark.sqlite
@pytest.mark.slow
def test_a_chat_hears_nothing_twice_after_a_restore_or_a_fresh_start(client, home, prepared):
    with World(client, home, prepared) as world:
        owner = Subscriber(world)
        owner.set_up("mastodon")
        owner.turn_on("mastodon")
        world.work()
        world.chat.fail(Reply(429, "", {"Retry-After": 600}))
        first = owner.write()
        world.work()
        owner.back_up()  # It holds a delivery that is still to be made.
        second = owner.write()
        world.work(timedelta(minutes=20))
        for forget in (owner.restore, lambda: owner.start_afresh("mastodon")):
            forget()
            world.work(timedelta(minutes=20))
        third = owner.write()
        world.work()
    expected = [(opening, each) for opening in ("New post", "Shared on Mastodon") for each in (first, second)]
    assert owner.heard == Counter([*expected, ("New post", third)])


@pytest.mark.sqlite
@pytest.mark.slow
def test_links_back_stay_true_and_send_nothing_after_a_restore_or_a_fresh_start(client, home, prepared):
    with World(client, home, prepared) as world:
        owner = Linker(world)
        owner.set_up("devto", "mastodon", MAIL)
        writing = owner.write()
        world.work()
        owner.turn_on_links()
        owner.back_up()
        for platform in ("devto", "mastodon", MAIL):
            owner.send(writing, platform)
        world.work(timedelta(minutes=3))
        world.skip(timedelta(minutes=3))
        world.work()
        assert len(writing.links) == 2

        owner.delete_there(writing, "devto")
        owner.check_statuses()
        owner.link_by_command()
        owner.restore()
        owner.rename(writing, slug=True, title=True)
        owner.start_afresh("mastodon")
        owner.send(writing, "mastodon")
        owner.check_statuses()
        owner.link_by_command()
        [announcement] = owner.on("mastodon", writing)
    assert writing.links == (announcement.url,)
    assert owner.counts["commits to link"] == 2


@pytest.mark.sqlite
def test_nothing_is_sent_twice_or_unasked_and_each_status_is_true(client, home, prepared, pytestconfig):
    counts = Counter()
    chosen = settings(
        max_examples=ROUND if EXAMPLES else 1,
        stateful_step_count=25 if EXAMPLES else 7,
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # Shrinking would take an hour.
        suppress_health_check=list(HealthCheck),
    )
    base = pytestconfig.getoption("hypothesis_seed") or secrets.randbelow(10**6)
    try:
        for number in range(math.ceil(EXAMPLES / ROUND) or 1):

            def machine():
                return Sending(World(client, home, prepared), counts)

            run_state_machine_as_test(seed(f"{base} {number}")(machine) if EXAMPLES else machine, settings=chosen)
    finally:
        print(*(f"{count:6} {what}" for what, count in sorted(counts.items())), sep="\n")
        print(f"--hypothesis-seed={base}" if EXAMPLES else "")
    if EXAMPLES >= 50:
        assert all(counts[what] for what in ("sent to listmonk", "restores that forget a send", "doubts answered"))
        assert counts["digests mailed"] and counts["links written"] and counts["told the chat: New post"]
