"""An owner who also has the app publish, unpublish and move posts on the blog itself."""

import re
from datetime import timedelta

from tests.support.dialog import Dialog, dialog_url
from tests.support.sending_model import DRAFT, MAILS, NEVER, YES_LASTS, Change, Order, Yes, wording
from tests.support.sending_owner import Owner, lists_named
from webapp.models import Publication, now
from webapp.models.publication import OPEN


class Publisher(Owner):
    def publish(self, writing, delays, hours=0):
        """Confirm the dialog for a draft: now, or in some hours. `delays` has the minutes of each ticked platform."""
        if not self._make_ready(writing):
            return
        dialog = Dialog(self.world.client, dialog_url(writing.path))
        if "said" not in dialog.form:
            return
        at = _in_hours(hours) if hours else now()
        dialog.form |= {"when": "later" if hours else "now", "at": f"{at:%Y-%m-%dT%H:%M}"}
        dialog.form |= {f"delay-{self.world.account_id(name)}": str(minutes) for name, minutes in delays.items()}
        dialog.ticked = set(filter(None, map(self.world.account_id, delays)))
        if self._confirm(dialog):
            # A platform that had the post already may be named with "again", or not at all.
            self._order(writing, at, delays, lists_named(dialog.sentence))
            self.note_repeats(writing, dialog.sentence)
            self.counts["scheduled in the dialog" if hours else "published in the dialog"] += 1

    def schedule_by_command(self, writing, platforms, hours):
        at, to = _in_hours(hours), [word for platform in platforms for word in ("--to", platform)]
        asked = ["go-live", "pots", writing.path, "--at", at.isoformat(), "--yes", *to]
        if self._make_ready(writing) and self.world.command(*asked).returncode == 0:
            self._order(writing, at, dict.fromkeys(platforms, 0), self.lists)
            self.counts["scheduled by command"] += 1

    def move_schedule(self, writing, hours):
        key, at = self._publication_id(writing), _in_hours(hours)
        if key and self.world.accepts(f"/publications/{key}/move", {"at": f"{at:%Y-%m-%dT%H:%M}"}):
            order = self.orders[key]
            if at != order.at:
                self._take_back(order, MAILS)
            order.at = at
            for yes in order.yeses:
                yes.start = at
            self.counts["schedules moved"] += 1

    def press_on_publication(self, writing, verb):
        """Press Cancel, Retry or Undo, if the publication's page has it."""
        key = self._publication_id(writing)
        page = self.world.page(f"/publications/{key}") if key else ""
        button = re.search(rf'"(/(?:publications|commits)/\d+/{verb})"', page)
        if not button or not self.world.accepts(button[1], {"is_reviewed": "1"}):
            return
        self.counts[f"pressed {verb} on a publication"] += 1
        if verb == "cancel":
            self._take_back(self.orders.pop(key))
        elif verb == "undo":
            self.orders[f"undo {key}"] = Order(writing.number, None, now())

    def unpublish(self, writing):
        self._catch_up()
        if not writing.is_public:
            return
        dialog = Dialog(self.world.client, dialog_url(writing.path, do="unpublish"))
        if "said" in dialog.form and self._confirm(dialog):
            self.orders[self._publication_id(writing)] = Order(writing.number, Change.UNPUBLISH, now())

    def move_url(self, writing):
        self._catch_up()
        slug = f"slug-{next(self.serial)}"
        self.orders[slug] = Order(writing.number, Change.MOVE, now())
        self.world.command("move", "pots", writing.path, "--slug", slug, "--yes")

    def announce_again(self, writing):
        self.open_dialog(writing, "mastodon", "again")()

    def check_statuses(self):
        super().check_statuses()
        late = Publication.where(Publication.stage.in_(OPEN), Publication.due_at < now() - timedelta(hours=1))
        assert not late, f"These are neither done nor failed: {[(each.title, each.label) for each in late]}"

    def _make_ready(self, writing):
        """Finish a draft's text, and say whether it is still a draft once the app has it."""
        if writing.hidden_by == DRAFT and not writing.is_finished:
            self.change(writing, is_finished=True)
        self._catch_up()
        return writing.hidden_by == DRAFT and not writing.is_deleted

    def _catch_up(self):
        if self.world.tip != self.synced_tip:
            self.sync()
        self.world.work()

    def _confirm(self, dialog):
        status = dialog.press().status_code
        if status == 200:  # Without JavaScript, changed choices take a second press.
            status = dialog.press().status_code
        assert status in (303, 422), dialog.shown
        return status == 303

    def _order(self, writing, at, delays, lists):
        """Note what was asked for, in the place of what the same publication was to do."""
        key, order = self._publication_id(writing), Order(writing.number, Change.PUBLISH, at)
        if key in self.orders:
            self._take_back(self.orders[key])
        for platform, minutes in delays.items():
            yes = Yes(platform, at, NEVER, writing.number, delay=timedelta(minutes=minutes))
            if platform in MAILS:
                yes.end, yes.lists = at + yes.delay + YES_LASTS, lists
                yes.text = wording(f"{writing.title} {writing.text}")
            order.yeses.append(yes)
        self.orders[key] = order
        self.yeses += order.yeses

    def _take_back(self, order, only=None):
        gone = [yes for yes in order.yeses if only is None or yes.platform in only]
        self.yeses = [yes for yes in self.yeses if yes not in gone]

    def _publication_id(self, writing):
        post_id = self._post_id(writing)
        found = Publication.where(Publication.post_id == post_id) if post_id else []
        return found[-1].id if found else None


def _in_hours(hours):
    return (now() + timedelta(hours=hours)).replace(second=0, microsecond=0)
