"""The Publish dialog, used as a browser without JavaScript would use it."""

import re
from html.parser import HTMLParser
from urllib.parse import urlencode

from tests.support.client import visible
from tests.support.jobs import run_jobs


def dialog_url(path, **query):
    return "/blogs/pots/publish?" + urlencode({"path": path, **query})


class Dialog(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client = client
        self.load(client.get(url))

    def load(self, reply):
        self.reply, self.shown = reply, visible(reply.text)
        self.form, self.ticked, self.open = {}, set(), None
        if form := re.search(r'<form id="publish".*?</form>', reply.text, re.S):
            self.feed(form[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.action = given["action"]
        elif tag in ("textarea", "select"):
            self.open, self.form[given["name"]] = (tag, given["name"]), ""
        elif tag == "option" and "selected" in given:
            self.form[self.open[1]] = given["value"]
        elif tag == "input" and given["name"] == "account":
            self.ticked |= {int(given["value"])} if "checked" in given else set()
        elif tag == "input" and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            self.form[given["name"]] = given.get("value", "on")

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.form[self.open[1]] += data

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.open = None

    @property
    def sentence(self):
        return visible(re.search(r'<p id="publish-sentence".*?</p>', self.reply.text, re.S)[0])

    def tick(self, account, **entries):
        self.ticked.add(account.id)
        self.form |= {f"{name}-{account.id}": str(value) for name, value in entries.items()}
        return self

    def untick(self, account):
        self.ticked.remove(account.id)
        return self

    def at(self, typed):
        self.form |= {"when": "later", "at": typed}
        return self

    def press(self):
        """Press the main button once."""
        sent = {name: value.replace("\n", "\r\n") for name, value in self.form.items()}
        reply = self.client.post(self.action, data=sent | {"account": list(self.ticked)})
        if reply.status_code != 303:
            self.load(reply)
        return reply

    def confirm(self, run=True):
        """Press until it is done: changed choices take a second press."""
        reply = self.press()
        if reply.status_code == 200:
            reply = self.press()
        assert reply.status_code == 303, self.shown
        if run:
            run_jobs()
        return reply
