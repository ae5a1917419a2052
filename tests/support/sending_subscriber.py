"""An owner whose webhook posts to a chat, where any repeat would show, and the promises about that."""

import re
from collections import Counter

from tests.standins.receiver import PATHS, SECRET
from tests.support.sending_linker import Linker
from tests.support.sending_world import PLATFORMS
from webapp.automation.webhooks.events import LABELS
from webapp.automation.webhooks.noticing import find_when_due
from webapp.messaging import transaction
from webapp.models import now
from webapp.platforms import platform

SHARED_ON = {f"Shared on {platform(name).label}": name for name in PLATFORMS}


class Subscriber(Linker):
    def __init__(self, world, counts=None):
        super().__init__(world, counts)
        self.heard = Counter()  # By what a message begins with, and its post.
        self.announced = {}  # By post: how often the app had lost its memory when it was announced as new.
        self.withdrawn = set()  # The posts that have been out of sight since then.
        self.losses = 0

    def set_up(self, *platforms):
        form = {"url": self.world.chat.url + PATHS["slack"], "secret": SECRET, "event": list(LABELS)}
        assert self.world.accepts("/settings/webhooks", form)
        super().set_up(*platforms)

    def add_blog(self):
        self.losses += 1
        super().add_blog()

    def restore(self):
        self.losses += bool(self.backup)
        super().restore()

    def check(self):
        super().check()
        for message in self.world.chat.messages[self.heard.total() :]:
            self._check_message(message.partition(":")[0], self.known_as[re.search(r"Title\d+x", message)[0]])
        self.withdrawn |= {each for each in self.announced if not each.is_public}
        find_when_due()
        transaction.commit()

    def _check_message(self, opening, writing):
        assert now() < writing.hidden_from, f"The chat heard of {writing.path} although it is not public."
        self.heard[opening, writing] += 1
        self.counts[f"told the chat: {opening}"] += 1
        if opening == "New post":
            assert writing in map(self.known_as.get, self.world.site.first_shown), f"{writing.path} was not live."
            # With its memory lost, the app cannot know that a draft was once public.
            is_forgotten = writing in self.withdrawn and self.announced[writing] < self.losses
            assert writing not in self.announced or is_forgotten, f"{writing.path} was announced twice."
            self.announced[writing] = self.losses
            self.withdrawn.discard(writing)
        elif opening in SHARED_ON:
            sent = sum(name == SHARED_ON[opening] and whose is writing for (name, _), whose in self.delivered.items())
            is_vouched_for = (SHARED_ON[opening], writing) in self.vouched_for
            assert self.heard[opening, writing] <= max(sent, is_vouched_for), f"{opening} too often: {writing.path}"
