"""The promises about sending, judged by the model and the stand-ins alone."""

import re
from collections import Counter

from tests.support.repos import git
from tests.support.sending_model import (
    DRAFT,
    MAILS,
    NEVER,
    SECRET,
    UPDATED,
    Change,
    sightings,
    wording,
)
from tests.support.sending_world import PLATFORMS
from webapp.models import now


class Witness:
    def __init__(self, world, counts=None):
        self.world = world
        self.counts = Counter() if counts is None else counts
        self.writings = []
        self.known_as = {}  # Each post by every path and title that it has had.
        self.yeses = []
        self.delivered = {}  # By platform and id: the post that readers got, even if that has been deleted since.
        self.forgotten = set()  # The platforms and ids of what went out, but that the app has lost its record of.
        self.vouched_for = set()  # The platforms and posts where the app has taken the owner's word.
        self.removed_as = {}  # By platform and id: the post's path when its blog or account was removed.
        self.orders = {}  # By the id of their publication, if they have one.
        self.repeats = Counter()  # By platform and post: how often the owner has asked for another announcement.
        self.sent_anyway = set()  # The posts that the owner has said need not be on the site.
        self.seen_tip = world.tip
        world.after_each_job = self.check

    def check(self):
        self.check_commits()
        self.check_platforms()

    def check_commits(self):
        """See that each commit of the app's was asked for and due, and bring the model up to date with it."""
        tip, origin = self.world.tip, self.world.repo.origin
        if tip == self.seen_tip:
            return
        for sha in git(origin, "rev-list", "--reverse", f"{self.seen_tip}..{tip}").decode().split():
            self.check_commit(sha)
        self.seen_tip = tip

    def check_commit(self, sha):
        [path] = self.written_by(sha)
        self._check_change(path, self.world.repo.text(path, sha))

    def written_by(self, sha):
        options = ("--format=", "--name-only", "--no-renames", "--diff-filter=d")
        return git(self.world.repo.origin, "show", *options, sha).decode().split()

    def on(self, platform, writing):
        return [each for each in sightings(platform, self.world.services[platform]) if self._whose(each) is writing]

    def check_platforms(self):
        for platform, service in self.world.services.items():
            there = sightings(platform, service)
            for each in there:
                writing = self._whose(each)
                assert SECRET not in each.text, f"{platform} has text of {writing.path} that is not for readers."
                copies = sum(self._whose(other) is writing for other in there)
                assert copies <= 1 + self.repeats[platform, writing], f"{platform} has it twice: {there}"
                if each.is_out and (platform, each.id) not in self.delivered:
                    self._check_delivery(platform, writing, each)

    def check_listing(self, rows):
        """Compare the output of `crossposts --json` with what the platforms have."""
        for writing in self.writings:
            for platform in filter(self.world.account_id, PLATFORMS):
                own = [row for row in rows if row["platform"] == platform and self.known_as[row["path"]] is writing]
                if not writing.is_deleted:
                    current = [row for row in own if row["path"] == writing.path] or [{"status": "unsent"}]
                    self._check_status(platform, writing, current[-1])

    def _check_change(self, path, text):
        writing, is_draft = self.known_as[re.search(r"Title\d+x", text)[0]], DRAFT in text
        assert wording(text) == wording(writing.text), f"{path} lacks the latest text."
        change = Change.MOVE
        if is_draft != (writing.hidden_by == DRAFT):
            change = Change.UNPUBLISH if is_draft else Change.PUBLISH
            writing.hidden_by, writing.hidden_from = (DRAFT, now()) if is_draft else ("", NEVER)
            writing.is_finished = True
        orders = [order for order in self.orders.values() if order.covers(writing, change)]
        assert orders, f"{path} got a commit to {change.name} it at {now()}, with only {self.orders}."
        orders[-1].is_done = True
        writing.day, writing.slug = re.fullmatch(r"_posts/(.{10})-(.+)\.md", path).groups()
        self.known_as[path] = writing
        self.counts[f"commits to {change.name.lower()}"] += 1

    def _check_delivery(self, platform, writing, sighting):
        shown = [at for mark, at in self.world.site.first_shown.items() if self.known_as.get(mark) is writing]
        assert shown or writing in self.sent_anyway, f"{writing.path} went to {platform} before it was live."
        live_from = min(shown, default=now())
        assert now() < writing.hidden_from, f"{writing.path} went to {platform} although it is not public."
        assert any(yes.covers(platform, writing, sighting, live_from) for yes in self.yeses), (
            f"{writing.path} went to {platform} at {now()} as {sighting}, with only {self.yeses}."
        )
        self.delivered[platform, sighting.id] = writing
        assert self._times_mailed(writing, platform) <= 1, f"{writing.path} was mailed twice."
        self.counts[f"sent to {platform}"] += 1
        self.counts["announced again"] += len(self.on(platform, writing)) > 1

    def _check_status(self, platform, writing, row):
        status, there = row["status"], self.on(platform, writing)
        sent = {key for key, whose in self.delivered.items() if whose is writing and key[0] == platform}
        is_out = bool(sent) if platform in MAILS else any(each.is_out for each in there)
        is_vouched_for = (platform, writing) in self.vouched_for
        is_old_doubt = "after the backup" in (row.get("error") or "")
        claim = f"{writing.path} is shown as {row}, and {platform} has {there}."
        self.counts[f"shown as {status}"] += 1
        assert status not in ("sending", "confirming"), claim
        if status == "published":
            # Medium's feed has only the latest stories, so a story's absence proves nothing.
            assert is_out or (sent and (platform == "medium" or is_vouched_for)), claim
        elif is_out and not self.repeats[platform, writing]:  # Else the status is that of the latest announcement.
            has_moved = any(self.removed_as.get(key, writing.path) != writing.path for key in sent)
            assert sent & self.forgotten or has_moved or (status == "unconfirmed" and (not there or is_old_doubt)), (
                claim
            )
        elif status in ("draft", "approval"):
            assert there, claim
        if platform in UPDATED and status == "published" and writing.is_public and not is_vouched_for:
            is_current = wording(there[0].text) == wording(f"{writing.title} {writing.text}")
            assert is_current or row["outdated"] or row["edited_there"], claim

    def _whose(self, sighting):
        return self.known_as[re.search(r"Title\d+x", sighting.text)[0]]

    def _times_mailed(self, writing, platform):
        mailed = [whose for (name, _), whose in self.delivered.items() if name == platform and name in MAILS]
        return mailed.count(writing)
