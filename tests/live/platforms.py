"""The contract on a real account, as far as no reader can notice: `publish` and `update` are never called."""

import secrets
from collections import defaultdict
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from time import sleep, time

from tests.live.accounts import MAIL_TO, secret_settings, variable
from webapp.content.portable import Origin
from webapp.errors import AuthError, PermanentError, TransientError
from webapp.http import NoReply, Unreachable
from webapp.platforms import platform
from webapp.platforms.base import Ability, AccountMemory
from webapp.platforms.values import Lookup, Original, RemoteState, send_key, short_hash

TITLE = "A test by blog-manager"
BODY = """\
This draft proves that the account works. It can be deleted.

## What is easily spoilt

Café, 陶芸, 👩‍🎨, <b>bold</b> & [a link](/about/).

```text
{{ page.title }} {% if ready %} {{< figure >}} {# a note #}
```
"""
SITE = "https://example.com"
BACK_OFF = 30  # Seconds before trying again, in which a service's cache runs out.
ATTEMPTS = 3
LONGEST_WAIT = 330


class Paced(AccountMemory):
    """Keeps within the platform's limits, and has the report hide the tokens that a login gives."""

    def __init__(self, report):
        super().__init__()
        self._report = report
        self._calls = defaultdict(list)

    def keep(self, session):
        super().keep(session)
        self._report.secrets.update(filter(None, session.values()))

    def wait_for(self, limits):
        for limit in limits:
            if len(earlier := self._calls[limit]) >= limit.calls:
                sleep(max(0, earlier[-limit.calls] + limit.seconds - time()))

    def count(self, limits):
        for limit in limits:
            self._calls[limit].append(time())


class Lost(NoReply):
    """The service has carried out the call, and its reply is thrown away."""


class Trial:
    def __init__(self, name, given, mail_to, report):
        self.name, self.given, self.mail_to, self.report = name, given, mail_to, report
        self.declared = platform(name)
        self.memory = Paced(report)

    def run(self):
        self.report.say(self.declared.label)
        with self.report.step("Logging in"):
            self.log_in()
            with self.report.step("A wrong key"):
                self.try_wrong_key()
            with self.report.step("Searching"):
                self.search()
                self.go_as_far_as_drafts()

    def client(self):
        """A new one for each attempt, as in a job."""
        return self.declared(self.settings, self.memory)

    def log_in(self):
        self.settings = self.declared.account_settings(self.given)
        self.info = patiently(lambda: self.client().check())
        self.settings = self.info.facts | self.settings
        self.report.passed(f"The account is {self.info.name}.")
        # The same in each run, so that a draft that cannot be deleted serves again.
        url = f"{SITE}/blog-manager-test/{short_hash(self.info.name)}/"
        self.post = Original(TITLE, BODY, Origin(url, SITE, "test.md", "plain"), ["test"], "It can be deleted.")
        now = datetime.now(UTC)
        self.lookup = Lookup(send_key(url), now, TITLE, (url,), dated=now)

    def try_wrong_key(self):
        wrong = {name: secrets.token_hex(16) for name in secret_settings(self.declared) if name in self.given}
        if not wrong:
            return
        logged_out = copy(self.memory)  # It shares the count of calls.
        logged_out.keep({})
        try:
            patiently(lambda: self.declared(self.settings | wrong, logged_out).check())
        except AuthError:
            self.report.passed("A wrong key is refused, and is called wrong.")
        else:
            raise PermanentError("The server took a key that was made up.")

    def search(self):
        found = patiently(lambda: self.client().search(self.lookup))
        if found.match and found.match.state is not RemoteState.DRAFT:
            raise PermanentError(f"An earlier test's post is no longer a draft. Delete it first: {found.match.url}")
        self.report.passed("The account can be searched for a post, as before every send.")
        live = {each.id for each in [each for each in found.others if each.state is RemoteState.LIVE][:3]}
        if live and Ability.READ in self.declared.abilities:
            if {each.id for each in patiently(lambda: list(self.client().read(live)))} != live:
                raise PermanentError("A post that the search showed could not be read.")
            self.report.passed("Its posts and their results can be read.")

    def go_as_far_as_drafts(self):
        if Ability.DRAFT not in self.declared.abilities:
            self.report.skipped(f"Writing, as {self.declared.label} would show it to readers at once.")
            return
        try:
            with self.report.step("Drafting"):
                self.require_lists()
                draft = self.rewrite(self.draft_despite_lost_replies())
                if Ability.MAIL in self.declared.abilities:
                    with self.report.step("The test mail"):
                        self.mail(draft)
        finally:
            self.clean_up()

    def require_lists(self):
        if self.declared.has_lists() and "list_ids" not in self.settings:
            lists = ", ".join(f"{key} ({name})" for key, name in self.info.choices["list_ids"].items())
            raise PermanentError(f"A draft needs a list. Set {variable(self.name, 'list_ids')} to one of: {lists}.")

    def draft(self, post, losing=None):
        """Search and then write, as each attempt of a send does."""
        client = self.client() if losing is None else losing_reply(self.client(), losing)
        earlier = client.find(self.lookup)
        if earlier and earlier.state is not RemoteState.DRAFT:
            raise PermanentError(f"The test's post is not a draft. Look at it now: {earlier.url}")
        return client.draft(client.compose(post), self.lookup, earlier)

    def draft_despite_lost_replies(self):
        """Lose the first attempt's first reply, the second one's second, and so on, until none is left to lose."""
        for number in count():
            try:
                draft = patiently(lambda number=number: self.draft(self.post, losing=number))
                break
            except Lost:
                sleep(BACK_OFF)
        if [each.id for each in self.made()] != [draft.id]:
            raise PermanentError("After lost replies, a search does not find exactly the one draft.")
        self.report.passed(f"With each of {number} replies lost in turn, there is one draft.")
        return draft

    def rewrite(self, draft):
        word = f"rewritten{secrets.token_hex(4)}"
        again = patiently(lambda: self.draft(replace(self.post, body=f"{BODY}\n{word}\n")))
        if again.id != draft.id or again.state is not RemoteState.DRAFT:
            raise PermanentError("Writing it again did not give the same draft.")
        if again.article and word not in again.article.body:
            raise PermanentError("The draft does not hold its new text.")
        self.report.passed("The draft can be rewritten.")
        return again

    def mail(self, draft):
        self.report.passed(f"A real mail would go to {patiently(lambda: self.client().count_audience(draft))}.")
        if not self.mail_to:
            self.report.skipped(f"The test mail, as {MAIL_TO} is not set.")
            return
        client = self.client()
        client.send_test(client.compose(self.post), draft, self.mail_to)  # Only once, whatever the answer.
        self.report.passed(f"A test mail is on its way to {self.mail_to}. See that it arrives.")

    def made(self):
        """Each remote post that has the test's own URL."""
        found = {}
        while match := patiently(lambda: self.client().find(replace(self.lookup, rejected=tuple(found)))):
            if match.id in found:
                break
            found[match.id] = match
        return list(found.values())

    def clean_up(self):
        unsure = f"{self.declared.label}: perhaps a draft called “{TITLE}”"
        self.report.left.append(unsure)
        with self.report.step("Cleaning up"):
            for each in self.made():
                if each.state is RemoteState.DRAFT and self.client().withdraw(each):
                    self.report.passed("The draft is deleted.")
                else:
                    self.report.left.append(f"{self.declared.label}: “{TITLE}”, {each.state.name.lower()}, {each.url}")
            self.report.left.remove(unsure)


def losing_reply(client, number):
    call, numbers = client.call, count()

    def spoilt(*arguments, **options):
        reply = call(*arguments, **options)
        if next(numbers) == number:
            raise Lost("The reply was lost on purpose.")
        return reply

    client.call = spoilt
    return client


def patiently(work):
    """Wait out a service's own trouble, as a job would."""
    for _ in range(ATTEMPTS - 1):
        try:
            return work()
        except TransientError as error:
            if isinstance(error, Lost | Unreachable) or error.retry_after > LONGEST_WAIT:
                raise
            sleep(error.retry_after or BACK_OFF)
    return work()
