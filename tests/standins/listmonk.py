"""Listmonk. Its five-second scan happens here each time campaigns are read."""

import json
import re
from datetime import UTC, datetime
from html import escape, unescape

from tests.standins.server import Reply, StandIn, route

ACTION = re.compile(r'\{\{((?:"(?:[^"\\]|\\.)*"|[^"])*?)\}\}|\{\{')
LITERAL = re.compile(r' (?:Safe )?("(?:[^"\\]|\\.)*") ')
STARTS_FROM = {"running": ("draft", "paused"), "paused": ("running",), "cancelled": ("running", "paused")}


def refuse(message, status=400):
    return Reply(status, {"message": message})


class Listmonk(StandIn):
    def __init__(self):
        super().__init__()
        self.token = "listmonk-token-91c2"
        self.version = "v6.2.0"
        self.permissions = ["campaigns:get", "campaigns:manage", "campaigns:send", "templates:get", "lists:get_all"]
        self.lists = {
            1: {"name": "Readers", "optin": "double", "subscriber_statuses": {"confirmed": 40, "unconfirmed": 5}},
            2: {"name": "Potters", "optin": "single", "subscriber_statuses": {"unconfirmed": 9, "unsubscribed": 3}},
        }
        self.campaigns = {}
        self.tests = []
        self.smtp_accepts = 10**6  # mails per campaign
        self.per_sync = 10**6
        self._last_id = 0

    @property
    def settings(self):
        return {"url": self.url, "user": "robot", "token": self.token, "list_ids": [1]}

    @property
    def copies(self):
        return list(self.campaigns.values())

    @property
    def delivered(self):
        return [each for each in self.copies if each["sent"] or each["status"] == "running"]

    def add(self, subject, body, **fields):
        """A campaign that the author made and sent."""
        self._last_id += 1
        done = {"id": self._last_id, "status": "finished", "sent": 40, "to_send": 40, "tags": [], "altbody": ""}
        self.campaigns[self._last_id] = done | {"subject": subject, "body": body, "lists": [], **fields}
        return self.campaigns[self._last_id]

    def revoke(self):
        self.token += "x"

    def mail(self, campaign):
        """What a reader sees: the subject, the HTML and the text part."""
        return render(campaign["subject"]), render(campaign["body"]), render(campaign["altbody"], as_html=True)

    def admit(self, call):
        if call.headers.get("Authorization") != f"token robot:{self.token}":
            raise refuse("invalid API credentials", 403)

    @route("GET", "/api/profile")
    def profile(self, call):
        return {
            "data": {"username": "robot", "user_role": {"id": 2, "name": "Sender", "permissions": self.permissions}}
        }

    @route("GET", "/api/config")
    def config(self, call):
        return {"data": {"version": self.version}}

    @route("GET", "/api/lists")
    def all_lists(self, call):
        return _page(call, [{"id": number, **each} for number, each in self.lists.items()])

    @route("GET", "/api/templates")
    def templates(self, call):
        self._need("templates:get")
        return {"data": [{"id": 1, "name": "Plain", "type": "campaign"}, {"id": 2, "name": "Receipt", "type": "tx"}]}

    @route("GET", "/api/campaigns")
    def search(self, call):
        found = [each for each in reversed(self.copies) if set(call.query.get("tag", [])) <= set(each["tags"])]
        page = _page(call, [each | {"body": ""} for each in found])
        for campaign in self.copies:
            self._sync(campaign)
        return page

    @route("GET", r"/api/campaigns/(\d+)")
    def show(self, call, number):
        return {"data": self._get(number)}

    @route("GET", r"/api/campaigns/(\d+)/preview")
    def preview(self, call, number):
        return self.mail(self._get(number))[1]

    @route("POST", "/api/campaigns")
    def create(self, call):
        blank = {"status": "draft", "started_at": None, "send_at": None, "tags": [], "altbody": "", "template_id": 1}
        campaign = blank | dict.fromkeys(("sent", "to_send", "views", "clicks"), 0) | self._valid(call.json)
        self._last_id += 1
        self.campaigns[self._last_id] = campaign | {"id": self._last_id}
        return {"data": self.campaigns[self._last_id]}

    @route("PUT", r"/api/campaigns/(\d+)")
    def update(self, call, number):
        campaign = self._get(number)
        if campaign["status"] not in ("draft", "scheduled", "paused"):
            return refuse("Cannot update a running or a finished campaign.")
        campaign.update(self._valid(call.json))
        return {"data": campaign}

    @route("POST", r"/api/campaigns/(\d+)/test")
    def test(self, call, number):
        self._get(number)
        if "messenger" not in call.json:
            return refuse("Unknown messenger .")
        if call.json["subscribers"] != ["reader@example.com"]:
            return refuse("No known subscribers to test.")
        self.tests.append(self.mail(self._valid(call.json)))
        return {"data": True}

    @route("PUT", r"/api/campaigns/(\d+)/status")
    def set_status(self, call, number):
        self._need("campaigns:manage" if self.version < "v6.1" and self.version[0] == "v" else "campaigns:send")
        campaign, status = self._get(number), call.json["status"]
        if campaign["status"] not in STARTS_FROM[status]:
            return refuse("Only paused campaigns and drafts can be started.")
        campaign["status"] = "scheduled" if status == "running" and campaign["send_at"] else status
        return {"data": campaign | {"status": status}}

    @route("DELETE", r"/api/campaigns/(\d+)")
    def delete(self, call, number):
        del self.campaigns[self._get(number)["id"]]
        return {"data": True}

    def _sync(self, campaign):
        if campaign["status"] != "running":
            return
        counts = [self.lists[each["id"]] for each in campaign["lists"]]
        campaign["to_send"] = sum(
            each["subscriber_statuses"].get(status, 0)
            for each in counts
            for status in (["confirmed", "unconfirmed"] if each["optin"] == "single" else ["confirmed"])
        )
        if campaign["to_send"]:
            campaign["started_at"] = campaign["started_at"] or datetime.now(UTC).isoformat()
        try:
            self.mail(campaign)
            reachable = min(campaign["to_send"], self.smtp_accepts)
        except Reply:
            reachable = 0
        campaign["sent"] = min(reachable, campaign["sent"] + self.per_sync)
        if campaign["sent"] == reachable:
            campaign["status"] = "finished"

    def _valid(self, fields):
        if not 0 < len(fields["name"].encode()) <= 2000:
            raise refuse("Invalid length for name.")
        if not fields.get("lists"):
            raise refuse("Invalid list IDs.")
        assert fields["content_type"] == "html", "any other type is rewritten by Listmonk"
        for part in ("subject", "body", "altbody"):
            for action in ACTION.finditer(fields.get(part, "")):
                code = action[1] or ""
                if not (LITERAL.fullmatch(code) or code.strip().startswith(".") or code == " UnsubscribeURL "):
                    raise refuse("Error compiling campaign body: function not defined")
        lists = [
            {"id": number, "name": self.lists[number]["name"]} for number in fields["lists"] if number in self.lists
        ]
        return fields | {"lists": lists, "template_id": 1 if fields.get("template_id", 1) == 1 else None}

    def _get(self, number):
        if int(number) not in self.campaigns:
            raise refuse("Campaign not found")
        return self.campaigns[int(number)]

    def _need(self, permission):
        if permission not in self.permissions:
            raise refuse(f"permission denied: {permission}", 403)


def _page(call, results):
    size = None if call.arg("per_page") == "all" else int(call.arg("per_page", 20))
    return {"data": {"results": results[:size], "total": len(results)}}


def render(template, as_html=False):
    """Run a Go template. A text part that has any action is run as HTML, which escapes what is not marked safe."""
    if as_html and "{{" in template and "<" in ACTION.sub("", template):
        raise refuse("Error rendering message: ends in a non-text context")

    def run(action):
        if literal := LITERAL.fullmatch(action[1]):
            text = json.loads(re.sub(r"\\(\\)|\\x(..)", lambda m: "\\\\" if m[1] else f"\\u00{m[2]}", literal[1]))
            return escape(text) if as_html and not action[1].startswith(" Safe") else text
        if action[1] == " UnsubscribeURL ":
            return "https://news.example/subscription/1/2"
        if action[1].strip() == ".Subscriber.Email":
            return "reader@example.com"
        raise refuse(f"Error rendering message: can't evaluate {unescape(action[1])}")

    return ACTION.sub(run, re.sub(r"(https?://[^\s\"]*)@TrackLink", r"\1?tracked", template))


STANDIN = Listmonk
