"""Buttondown's API of 2026-04-01. Subjects and bodies run as real Django templates, and through Python-Markdown."""

import copy
import re
import secrets
from datetime import UTC, datetime
from functools import cache
from itertools import count

from tests.standins.server import Reply, StandIn, route

MODE = re.compile(r"<!-- buttondown-editor-mode: (\w+) -->")
EXTENSIONS = ["smarty", "tables", "footnotes", "fenced_code", "pymdownx.tilde"]
EMBED = re.compile(r"(?m)^https://(?:www\.youtube\.com|twitter\.com|vimeo\.com|gist\.github\.com)/\S+$")
WRITABLE = {
    "subject",
    "body",
    "description",
    "canonical_url",
    "image",
    "status",
    "metadata",
    "filters",
    "archival_mode",
}


@cache
def _engine():
    from django.conf import settings
    from django.template import Engine

    settings.configure(USE_I18N=False)
    return Engine()


def run_template(source):
    from django.template import Context

    return _engine().from_string(source).render(Context({"subscriber": {"email": "reader@example.com"}}))


def run_markdown(body):
    import markdown

    mode = MODE.match(body)
    if mode and mode[1] == "fancy":
        return body
    return markdown.markdown(EMBED.sub("<div>An embed</div>", MODE.sub("", body, 1)), extensions=EXTENSIONS)


def refusal(status, code, detail):
    return Reply(status, {"code": code, "detail": detail, "metadata": {}})


class Buttondown(StandIn):
    def __init__(self):
        super().__init__()
        self.key = secrets.token_hex(8)
        self.username = "kiln-notes"
        self.other_newsletters = []
        self.lacks = set()  # Of the key's permissions.
        self.test_mode = False
        self.is_stalled = False  # Otherwise a send is over when emails are next listed.
        self.page_size = 100
        self.subscribers = ["regular", "regular", "premium", "unactivated", "unsubscribed"]
        self.emails = {}
        self.delivered = []  # Each time that an email went to the subscribers: its subject and HTML.
        self.tests = []
        self._answers = {}
        self._ids = count(1)

    @property
    def settings(self):
        return {"api_key": self.key, "url": self.url}

    @property
    def copies(self):
        return list(self.emails.values())

    def revoke(self):
        self.key = secrets.token_hex(8)

    def add(self, subject, body="", **fields):
        """Make an email as Buttondown's own editor, or one of its feeds, would."""
        email_id = f"em_{next(self._ids):026}"
        self.emails[email_id] = {
            "id": email_id,
            "subject": subject,
            "body": body,
            "absolute_url": f"{self.url}/{self.username}/archive/{email_id}/",
            "canonical_url": "",
            "description": "",
            "image": "",
            "archival_mode": "enabled",
            "filters": {"filters": [], "groups": [], "predicate": "and"},
            "metadata": {},
            "publish_date": None,
            "analytics": None,
        }
        return self._change(self.emails[email_id], {"status": "about_to_send"} | fields)  # The real default.

    def render(self, email):
        from django.template import TemplateSyntaxError

        try:
            return {"subject": run_template(email["subject"]), "html": run_markdown(run_template(email["body"]))}
        except TemplateSyntaxError as error:
            raise refusal(400, "body_invalid", str(error)) from None

    def admit(self, call):
        if call.headers.get("Authorization") != f"Token {self.key}":
            raise refusal(401, "authentication_invalid", "Invalid token.")
        assert call.headers.get("X-API-Version") == "2026-04-01"
        if wait := self.over_limit("calls", 600, 60):
            raise Reply(429, {"detail": "Too many requests."}, {"Retry-After": int(wait) + 1})
        if answer := self._answers.get(call.headers.get("X-Idempotency-Key")):
            raise answer

    @route("GET", "/v1/newsletters")
    def list_newsletters(self, call):
        self._require("administrivia_access")
        own = {"username": self.username, "api_key": self.key, "test_mode": self.test_mode}
        return self._page(call, [*self.other_newsletters, own])

    @route("GET", "/v1/subscribers")
    def list_subscribers(self, call):
        self._require("subscriber_access")
        return self._page(call, [{"type": each} for each in self.subscribers if each in call.query.get("type", [each])])

    @route("GET", "/v1/emails")
    def list_emails(self, call):
        self._require("email_access")
        self._send_on()
        left_out = call.query.get("excluded_fields", [])
        listed = [
            {name: value for name, value in email.items() if name not in left_out}
            for email in self.emails.values()
            if email["status"] in call.query.get("status", ["sent"])
            and email["id"] in call.query.get("ids", self.emails)
        ]
        return self._page(call, listed)

    @route("POST", "/v1/emails")
    def create(self, call):
        self._require("email_access")
        return self._remember(call, 201, self.add(**self._valid(call.json)))

    @route("GET", r"/v1/emails/(\w+)")
    def get(self, call, email_id):
        return self._email(email_id)

    @route("PATCH", r"/v1/emails/(\w+)")
    def update(self, call, email_id):
        return self._remember(call, 200, self._change(self._email(email_id), self._valid(call.json)))

    @route("DELETE", r"/v1/emails/(\w+)")
    def delete(self, call, email_id):
        del self.emails[self._email(email_id)["id"]]
        return Reply(204)

    @route("GET", r"/v1/emails/(\w+)/renders")
    def renders(self, call, email_id):
        assert call.arg("target") in ("email", "html")
        return {"content": self.render(self._email(email_id))["html"]}

    @route("POST", r"/v1/emails/(\w+)/send-draft")
    def send_draft(self, call, email_id):
        self._require("sending_access")
        self.tests.append(self.render(self._email(email_id)) | {"to": call.json["recipients"]})
        return Reply(200)

    @route("POST", r"/v1/emails/(\w+)/publish")
    def publish(self, call, email_id):
        """No guard against a second send is documented, so there is none."""
        self._require("sending_access")
        email = self._change(self._email(email_id), self._valid(call.json) | {"status": "about_to_send"})
        return self._remember(call, 200, email)

    def _change(self, email, fields):
        email.update(fields)
        if fields.get("status") == "about_to_send":
            email["publish_date"] = datetime.now(UTC).isoformat()
            if not self.test_mode:
                self.delivered.append(self.render(email))
        return email

    def _send_on(self):
        for email in self.emails.values():
            if email["status"] == "about_to_send" and not self.is_stalled:
                email.update(status="sent", analytics={"recipients": 3, "deliveries": 3, "opens": 0, "clicks": 0})

    def _valid(self, fields):
        assert fields.keys() <= WRITABLE
        for name in ("subject", "canonical_url"):
            if len(fields.get(name, "")) > 2000:
                problem = {"type": "string_too_long", "loc": ["body", "payload", name], "msg": "String is too long"}
                raise Reply(422, {"detail": [problem]})
        if re.match(r"---\n\w+:", fields.get("body", "")):
            raise refusal(400, "body_contains_frontmatter", "The body starts with front matter.")
        return fields

    def _remember(self, call, status, email):
        answer = Reply(status, copy.deepcopy(email))
        if key := call.headers.get("X-Idempotency-Key"):
            assert len(key) <= 200
            self._answers[key] = answer
        return answer

    def _email(self, email_id):
        self._require("email_access")
        if email_id not in self.emails:
            raise Reply(404, {"detail": "Not found."})
        return self.emails[email_id]

    def _require(self, permission):
        if permission in self.lacks:
            raise refusal(403, "forbidden", f"This key lacks {permission}.")

    def _page(self, call, items):
        end = int(call.arg("page", 1)) * self.page_size
        later = f"{self.url}{call.path}?page={end // self.page_size + 1}" if end < len(items) else None
        return {"results": items[end - self.page_size : end], "count": len(items), "next": later}


STANDIN = Buttondown
