"""The editor, used as a browser without JavaScript would use it."""

from html.parser import HTMLParser

from tests.support.client import visible
from tests.support.jobs import run_jobs

KILN = "_posts/2031-05-04-kiln.md"
TEXT = "\ufeff---\r\ntitle: Kiln # keep\r\nlayout: post\r\ntags: [clay,  mud]\r\n---\r\n"
TEXT += "\r\nOne  \nTwo\r\n{{< a >}} teh\r\nLast"


class Tab(HTMLParser):
    """The editor's form, read and sent as a browser without JavaScript would."""

    def __init__(self, client, path=KILN):
        super().__init__()
        self.client = client
        self.load(client.get("/blogs/pots/edit", query_string={"path": path}))

    def load(self, reply):
        while reply.location:
            reply = self.client.get(reply.location)
        self.reply, self.shown, self.form, self.area = reply, visible(reply.text), {}, None
        self.feed(reply.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("id") == "editor":
            self.action = given["action"]
        elif tag == "textarea" and "name" in given:
            self.area, self.form[given["name"]] = given["name"], ""
        elif (
            tag == "input"
            and "name" in given
            and (given.get("type") not in ("checkbox", "radio") or "checked" in given)
        ):
            self.form[given["name"]] = given.get("value", "on")

    def handle_data(self, data):
        if self.area:
            self.form[self.area] += data

    def handle_endtag(self, tag):
        if self.area:
            self.form[self.area], self.area = self.form[self.area].removeprefix("\n"), None

    def type(self, old, new, field="body"):
        assert old in self.form[field]
        self.form[field] = self.form[field].replace(old, new, 1)
        return self

    def press(self, button="commit", **values):
        sent = {name: value.replace("\n", "\r\n") for name, value in (self.form | values).items()}
        reply = self.client.post(self.action, data=sent | {"do": button})
        run_jobs()
        self.load(reply)
        return self

    def script(self, address, **values):
        return self.client.post(self.action.replace("?", f"/{address}?"), data=self.form | values)


def sync(client):
    client.submit("/blogs/pots/scan")
    run_jobs()
