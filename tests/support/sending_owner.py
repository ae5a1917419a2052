"""A blog's owner, who acts through pages and commands and holds the app to its promises.

The database is read only to find a page or a button. What is true comes from the model and the stand-ins.
"""

import copy
import html
import json
import re
from datetime import datetime, timedelta
from itertools import count

from sqlalchemy import select

from tests.support.client import visible
from tests.support.dialog import Dialog, dialog_url
from tests.support.sending_model import (
    MAIL,
    MAILS,
    NEVER,
    YES_LASTS,
    Writing,
    Yes,
    title_numbered,
    wording,
)
from tests.support.sending_witness import Witness
from tests.support.sending_world import PLATFORMS
from webapp.models import Blog, Post, db, now

LISTS = {"Readers": 1, "Potters": 2}
UNANNOUNCED = timedelta(minutes=11)  # How long the app may take to notice a push that it is not told of.


class Owner(Witness):
    def __init__(self, world, counts=None):
        super().__init__(world, counts)
        self.serial = count(1)
        self.rules = {}  # By platform: the rule's yes, which is also among `yeses`, and its delay.
        self.lists = frozenset({"Readers"})
        self.backup = None
        self.synced_tip = None

    # Writing

    def write(self, hidden_by="", *, quietly=False, is_finished=False):
        number = next(self.serial)
        self.writings.append(Writing(number, title_numbered(number), f"slug-{number}", f"{now():%Y-%m-%d}"))
        self.change(self.writings[-1], quietly=quietly, hidden_by=hidden_by, is_finished=is_finished)
        return self.writings[-1]

    def change(self, writing, *, quietly=False, **changes):
        """Push a new edition. Unless that is done `quietly`, the app is told, as by a webhook."""
        before = writing.path if writing.path in self.known_as and not writing.is_deleted else None
        if writing.is_deleted and changes.get("is_deleted", True):
            return
        vars(writing).update(changes, edition=next(self.serial))
        files = {before: None} if before else {}
        if not writing.is_deleted:
            files[writing.path] = writing.text
        self.known_as[writing.path] = self.known_as[writing.title.split()[0]] = writing
        self.world.push(files)
        self.seen_tip = self.world.tip
        writing.hidden_from = NEVER if writing.is_public else min(writing.hidden_from, now() + UNANNOUNCED)
        if not quietly:
            self.sync()

    def rename(self, writing, *, slug=False, title=False, day=False, quietly=False):
        number = next(self.serial)
        changes = {"slug": f"slug-{number}"} if slug else {}
        changes |= {"title": title_numbered(number)} if title else {}
        changes |= {"day": f"{now():%Y-%m-%d}"} if day else {}
        self.change(writing, quietly=quietly, **changes)

    def sync(self):
        if self.world.accepts("/blogs/pots/scan"):
            self.synced_tip = self.world.tip
            for writing in self.writings:
                if not writing.is_public:
                    writing.hidden_from = min(writing.hidden_from, now())

    # Setting up

    def set_up(self, *platforms):
        self.add_blog()
        for platform in platforms or PLATFORMS:
            self.connect(platform)
        self.world.work()

    def start_afresh(self, *platforms):
        """Set up again in an empty data folder."""
        if any(platform in MAILS and not self.on(platform, whose) for (platform, _), whose in self.delivered.items()):
            return  # With the campaign and the app's record both gone, nothing could know of the mail.
        self.world.recover()
        self.world.empty()
        self.world.skip(timedelta(minutes=20))
        self.yeses, self.rules, self.orders = [], {}, {}
        self.forgotten |= self.delivered.keys()
        self.counts["fresh starts"] += 1
        self.set_up(*platforms)

    def add_blog(self):
        self.world.submit("/add", self.world.blog_settings)

    def remove_blog(self):
        paths = {writing: self._listed(writing)[1] for writing in self.writings}
        if self.world.accepts("/blogs/pots/remove"):
            self.counts["removals"] += 1
            self._note_removal(paths, *PLATFORMS)
            self.yeses, self.rules, self.orders = [], {}, {}

    def connect(self, platform, lists=frozenset({"Readers"})):
        form = self.world.services[platform].settings | {"updates_itself": "on"}
        if platform == MAIL:
            form["list_ids"] = [LISTS[name] for name in lists]
        if self.world.accepts(f"/connect/{platform}", form) and platform == MAIL:
            self.lists = lists

    def disconnect(self, platform):
        paths = {writing: self._listed(writing)[1] for writing in self.writings}
        if self.world.accepts(f"/accounts/{self.world.account_id(platform)}/remove"):
            self.counts["removals"] += 1
            self._note_removal(paths, platform)
            self.yeses = [yes for yes in self.yeses if yes.platform != platform]

    def turn_on(self, platform, *, hours=0, mails_unasked=False):
        form = {"delay": hours, "unit": "hours"} | ({"mails_unasked": "on"} if mails_unasked else {})
        if not self.world.accepts(f"/blogs/pots/rules/{self.world.account_id(platform)}", form):
            return
        public = {each.number for each in self.writings if each.is_public}
        but_not = self._end_rule(platform).but_not if platform in self.rules else public
        yes = Yes(platform, now(), lists=self.lists if mails_unasked else None, but_not=but_not)
        self.yeses.append(yes)
        self.rules[platform] = yes, timedelta(hours=hours)

    def turn_off(self, platform):
        if self.world.accepts(f"/blogs/pots/rules/{platform}/off") and platform in self.rules:
            self._end_rule(platform)

    def back_up(self):
        self.world.back_up()
        self.backup = copy.deepcopy((self.yeses, self.rules, self.orders, self.lists, set(self.delivered)))

    def restore(self):
        if self.backup:
            self.world.restore()
            self.yeses, self.rules, self.orders, self.lists, delivered = copy.deepcopy(self.backup)
            self.synced_tip = None
            self.forgotten |= self.delivered.keys() - delivered
            self.counts["restores"] += 1
            self.counts["restores that forget a send"] += self.delivered.keys() != delivered

    # Sending

    def send(self, writing, platform, *, as_draft=False):
        pair = self._pair(writing, platform)
        if pair and platform in MAILS and not as_draft:
            self.open_mail(writing, platform)()
        elif pair and self.world.accepts(f"{pair}/send", {"goal": "draft" if as_draft else "publish"}):
            self.yeses += [] if as_draft else [Yes(platform, now(), number=writing.number)]

    def publish_by_command(self, writing, platform):
        campaigns = [each for each in self.on(platform, writing) if not each.is_out]
        text = wording(f"{writing.title} {writing.text}")
        yeses = [Yes(platform, now(), now() + YES_LASTS, writing.number, text, self.lists)]
        # With --yes the owner also accepts the campaign as they have left it.
        yeses += [Yes(platform, now(), now() + YES_LASTS, writing.number, wording(c.text), c.lists) for c in campaigns]
        self.yeses += yeses if platform in MAILS else [Yes(platform, now(), number=writing.number)]
        self.world.command("publish", "pots", writing.path, "--to", platform, "--yes", "--wait", 60)

    def open_mail(self, writing, platform=MAIL):
        """Read the page that asks about a mail. Return a function that presses its first button, or its last."""
        pair = self._pair(writing, platform)
        page = self.world.page(f"{pair}/mail", question=1) if pair else ""
        form = dict(re.findall(r'<input type="hidden" name="(text|lists|edit)" value="([^"]*)"', page))
        if not form:
            return lambda at_once=False: None
        text = self._previewed(writing)
        if "That version is mailed" in page:
            (text,) = [wording(each.text) for each in self.on(platform, writing)]
        lists = lists_named(page)
        dated = re.search(r'name="at" value="([^"]+)"', page)

        def confirm(at_once=False):
            at = {"at": html.unescape(dated[1])} if dated and not at_once else {}
            start = datetime.fromisoformat(at["at"]) if at else now()
            if self.world.accepts(f"{pair}/mail", form | at):
                self.yeses.append(Yes(platform, start, start + YES_LASTS, writing.number, text, lists))
                self.counts["approvals"] += 1

        return confirm

    def schedule(self, writing, platform, hours, *, approved=False):
        post_id, account_id = self._post_id(writing), self.world.account_id(platform)
        at = (now() + timedelta(hours=hours)).replace(second=0, microsecond=0)
        form = {"posts": post_id or "", "account": account_id or 0, "start": f"{at:%Y-%m-%dT%H:%M}", "zone": "UTC"}
        page = self.world.submit("/blogs/pots/schedule", form).text
        shown = re.search(r'name="confirm" value="(\w+)"', page)
        if not shown:
            return
        form |= {"confirm": shown[1]} | ({"approved": account_id} if approved and 'name="approved"' in page else {})
        if self.world.accepts("/blogs/pots/schedule", form):
            self.counts["scheduled"] += 1
            if platform not in MAILS:
                self.yeses.append(Yes(platform, at, number=writing.number))
            elif "approved" in form:
                text, lists = self._previewed(writing), lists_named(page)
                self.yeses.append(Yes(platform, at, at + YES_LASTS, writing.number, text, lists))

    def press(self, writing, platform, verb):
        """Press a button on the cross-post's page, if it is there."""
        button = re.search(rf'<button[^>]*formaction="(/copies/\d+/{verb})"[^>]*>', self._card(writing, platform))
        seen = dict(re.findall(r'name="(seen)" value="([^"]*)"', button[0])) if button else {}
        if not button or not self.world.accepts(button[1], seen):
            return
        self.counts[f"pressed {verb}"] += 1
        if verb == "cancel":
            self.withdraw(writing, platform)
        elif verb == "anyway":
            self.sent_anyway.add(writing)
        elif verb == "current":
            self.vouched_for.add((platform, writing))

    def open_dialog(self, writing, platform, do="share"):
        """Open the Publish dialog for one account. Return a function that confirms it as it was shown."""
        account_id, path = self.world.account_id(platform), self._listed(writing)[1]
        dialog = Dialog(self.world.client, dialog_url(path, do=do, account=account_id or 0))
        assert dialog.reply.status_code in (200, 404), dialog.shown
        # For a draft, it offers to publish the post too, which this owner did not come for.
        if account_id not in dialog.ticked or "will be published on" in dialog.sentence:
            return lambda at_once=False: None
        text, lists = self._previewed(writing), lists_named(dialog.sentence)

        def confirm(at_once=False):
            status = dialog.press().status_code
            assert status < 500, dialog.shown
            if status == 303:
                for_mail = (now() + YES_LASTS, writing.number, text, lists)
                self.yeses.append(Yes(platform, now(), *(for_mail if platform in MAILS else (NEVER, writing.number))))
                self.note_repeats(writing, dialog.sentence)
                self.counts["shares confirmed"] += 1

        return confirm

    def note_repeats(self, writing, sentence):
        """Allow a second copy only if the owner knew of the first, and not where they said that none had arrived."""
        if "announced again on Mastodon" in sentence and self.on("mastodon", writing):
            self.repeats["mastodon", writing] += 1

    def withdraw(self, writing, platform):
        self.yeses = [yes for yes in self.yeses if (yes.platform, yes.number) != (platform, writing.number)]

    def say_whether_it_is_there(self, writing, platform):
        """Answer the app's doubt truthfully."""
        card = self._card(writing, platform)
        if not re.search("(send|Share) again…", card):
            return
        self.counts["doubts answered"] += 1
        out = [each.url for each in self.on(platform, writing) if each.is_out]
        if not out and not self._times_mailed(writing, platform):
            self.open_dialog(writing, platform, "again")()
        elif self.world.accepts(f"{self._pair(writing, platform)}/address", {"url": (*out, "http://a.test/mail")[0]}):
            self.vouched_for.add((platform, writing))

    def send_held(self):
        """Say "Send" to all that Auto-share asks about."""
        page = self.world.page("/blogs/pots/rules")
        for url, inside in re.findall(r'<form id="held-\d+"[^>]*action="([^"]+)">(.*?)</form>', page, re.DOTALL):
            account_id = int(re.search(r'name="account" value="(\d+)"', inside)[1])
            platform = next(name for name in PLATFORMS if self.world.account_id(name) == account_id)
            rule, delay = self.rules[platform]
            for title in wording(inside):
                end = now() + delay + YES_LASTS if platform in MAILS else NEVER
                self.yeses.append(Yes(platform, now(), end, self.known_as[title].number, lists=rule.lists))
                self.counts["held posts sent"] += 1
            self.world.submit(url, {"post": re.findall(r'name="post" value="(\d+)"', inside)})

    # On the platforms

    def edit_there(self, writing, platform, lists=None):
        service = self.world.services[platform]
        for each in self.on(platform, writing):
            aside = f" aside{next(self.serial)}x"
            if platform == "devto":
                service.articles[int(each.id)]["body_markdown"] += aside
            elif platform == "hashnode":
                (service.posts | service.drafts)[each.id]["content"]["markdown"] += aside
            elif platform not in MAILS or each.is_out:
                continue
            elif platform == "buttondown":
                service.emails[each.id]["body"] += aside
            elif lists:
                service.campaigns[int(each.id)]["lists"] = [{"id": LISTS[name], "name": name} for name in lists]
            else:
                service.campaigns[int(each.id)]["body"] += aside
            self.counts["edits there"] += 1

    def delete_there(self, writing, platform):
        service = self.world.services[platform]
        for each in self.on(platform, writing):
            if platform in MAILS and each.is_out:
                if (platform, each.id) in self.forgotten:
                    continue  # As in `start_afresh`.
                self.backup = None
            if platform == "medium":
                next(story for story in service.stories if story["id"] == each.id)["publishStatus"] = "deleted"
            elif platform == "mastodon":
                del service.posted[each.id]
            elif platform == "buttondown":
                del service.emails[each.id]
            elif platform == "hashnode":
                del (service.posts if each.is_out else service.drafts)[each.id]
            else:
                del (service.campaigns if platform == MAIL else service.articles)[int(each.id)]
            self.counts["deletions there"] += 1

    # The promises

    def check_statuses(self):
        """Let all that is under way end, read the platforms, and compare what the app says with what they have."""
        self.world.recover()
        self.sync()
        self.world.work(timedelta(minutes=30))
        self.world.skip(timedelta(minutes=11))
        self.world.submit("/blogs/pots/copies/refresh")
        self.world.work()
        listed = self.world.command("crossposts", "pots", "--json")
        if listed.returncode:
            assert not Blog.all(), listed.stderr
        else:
            self.check_listing([row for row in json.loads(listed.stdout) if row["path"]])  # A digest has none.

    def _note_removal(self, paths, *platforms):
        """Note what is removed. If its post then comes back under another URL, the app finds it only at a send."""
        for key, writing in self.delivered.items():
            if key[0] in platforms:
                self.removed_as[key] = paths[writing]

    def _end_rule(self, platform):
        """End a rule's yes. What it has asked for by now still goes."""
        yes, delay = self.rules.pop(platform)
        yes.end = now() + delay + YES_LASTS if platform in MAILS else NEVER
        return yes

    def _post_id(self, writing):
        return self._listed(writing)[0]

    def _listed(self, writing):
        """Return the id and path under which the app lists the post. It may not have heard of a move yet."""
        listed = db.session.execute(select(Post.id, Post.path)).all()
        return next((each for each in listed if self.known_as[each.path] is writing), (None, ""))

    def _pair(self, writing, platform):
        account_id, post_id = self.world.account_id(platform), self._post_id(writing)
        return f"/posts/{post_id}/accounts/{account_id}" if post_id and account_id else None

    def _card(self, writing, platform):
        return self.world.page("/blogs/pots/copy", path=self._listed(writing)[1], to=platform)

    def _previewed(self, writing):
        return wording(self.world.page("/blogs/pots/copy/body", path=self._listed(writing)[1], to=MAIL))


def lists_named(page):
    audiences = re.findall(r"subscribers? of ([\w, ]+)", visible(page))
    # The first that has lists: a sentence may name a newsletter without any before it.
    named = (frozenset(name for name in LISTS if name in each) for each in audiences)
    return next(filter(None, named), frozenset())
