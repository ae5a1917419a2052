"""An owner who also mails digests, and the promises about those."""

import re
from datetime import timedelta

from tests.support.digests import approval_form, digests, page_of
from tests.support.sending_model import MAIL, NEVER, YES_LASTS, Yes, is_digest, wording
from tests.support.sending_owner import lists_named
from tests.support.sending_publisher import Publisher
from webapp.models import now

AUTOMATIC = "Automatic"  # The subject of each digest whose posts the app chooses.


class Digester(Publisher):
    def __init__(self, world, counts=None):
        super().__init__(world, counts)
        self.digest_yeses = []
        self.digests_out = {}  # By the campaign's id: its tags, and the posts that readers got in it.

    def pick_digest(self, writings):
        chosen = list(filter(None, map(self._post_id, writings)))
        self.world.submit("/blogs/pots/digests", {"platform": MAIL, "post": chosen})

    def digest_by_command(self):
        self.digest_yeses.append(Yes(MAIL, now(), now() + YES_LASTS, lists=self.lists))
        since = ("--since", "2031-01-01", "--subject", AUTOMATIC)
        self.world.command("digest", "pots", *since, "--to", MAIL, "--yes", "--wait", 60)

    def turn_on_digests(self, *, mails_unasked):
        """Have one made each week, the next in an hour. It starts with every post, so that it meets mailed ones."""
        at, shown = now() + timedelta(hours=1), re.search(r'name="lists" value="([^"]*)"', self._digests_page())
        form = {"period": "week", "day_of_week": at.isoweekday(), "at": f"{at:%H:%M}", "first_day": "2031-01-01"}
        form |= {"subject": AUTOMATIC} | ({"mails_unasked": "on", "lists": shown[1]} if mails_unasked and shown else {})
        if self.world.accepts(f"/blogs/pots/digests/rules/{MAIL}", form) and mails_unasked:
            self.digest_yeses.append(Yes(MAIL, now(), NEVER, lists=self.lists))

    def approve_digests(self):
        for key in [each.id for each in digests()]:
            page = self.world.page(f"/digests/{key}/mail", question=1)
            if (form := approval_form(page)) and self.world.accepts(f"/digests/{key}/mail", form):
                titles = wording(re.search(r'aria-label="Its posts">(.*?)</ul>', page)[1])
                self.digest_yeses.append(Yes(MAIL, now(), now() + YES_LASTS, None, titles, lists_named(page)))

    def press_on_digests(self, verb):
        for page in [self.world.page(url) for url in list(map(page_of, digests()))]:
            if button := re.search(rf'formaction="([^"]+/\d+/{verb})"', page):
                self.counts[f"pressed {verb} on a digest"] += self.world.accepts(button[1])

    def check(self):
        super().check()
        for campaign in filter(is_digest, self.world.services[MAIL].copies):
            if campaign["status"] != "draft" and campaign["id"] not in self.digests_out:
                self._check_digest(campaign)

    def check_statuses(self):
        super().check_statuses()
        for digest in digests():
            assert digest.status not in ("sending", "confirming")
            if digest.status == "published":
                assert int(digest.remote_id) in self.digests_out

    def _check_digest(self, campaign):
        titles, lists = wording(campaign["body"]), frozenset(each["name"] for each in campaign["lists"])
        writings = {self.known_as[title] for title in titles}
        assert writings, "An empty digest was mailed."
        for writing in writings:
            assert now() < writing.hidden_from, f"{writing.path} is in a digest although it is not public."
            assert writing in map(self.known_as.get, self.world.site.first_shown), f"{writing.path} was not live."
        yeses = (yes for yes in self.digest_yeses if yes.start <= now() <= yes.end)
        assert any(yes.lists == lists and yes.text in (None, titles) for yes in yeses), f"{titles} went unasked."
        for tags, earlier in self.digests_out.values():
            assert tags != campaign["tags"], f"{titles} was mailed twice."
            assert campaign["subject"] != AUTOMATIC or not earlier & writings, f"{titles} repeats a post."
        self.digests_out[campaign["id"]] = campaign["tags"], writings
        self.counts["digests mailed"] += 1

    def _digests_page(self):
        return self.world.page("/blogs/pots/digests")
