"""Receivers of webhooks: Discord, Slack and a workflow. Each verifies the signature with the official library."""

import re
from html import unescape

from standardwebhooks import Webhook, WebhookVerificationError

from tests.standins.server import Reply, StandIn, route

SECRET = "whsec_" + "c2lnbmluZy1zZWNyZXQtb2YtdGhlLXRlc3Rz"
TOKEN = "s3cretT0ken"
PATHS = {
    "discord": f"/api/webhooks/1234/{TOKEN}",
    "slack": f"/services/T000/B000/{TOKEN}",
    "n8n": f"/webhook/{TOKEN}",
}
LINK = re.compile(r"https?://[^\s<>]+")


class Receiver(StandIn):
    def __init__(self):
        super().__init__()
        self.secret = SECRET
        self.messages = []  # As a chat's readers see them. A chat knows nothing of ids, so a repeat shows twice.
        self.mishaps = []  # Each mention, or piece of markup, that a chat would have acted on.
        self.events = {}  # By id, as the workflow drops repeats.

    def admit(self, call):
        try:
            Webhook(self.secret).verify(call.body, dict(call.headers.items()), json_parse=False)
        except WebhookVerificationError as error:
            raise Reply(401, str(error)) from None
        if call.headers["Content-Type"] != "application/json" or "." in call.headers["webhook-id"]:
            raise Reply(400, "invalid_payload")

    @route("POST", PATHS["discord"])
    def discord(self, call):
        content = call.json.get("content", "")
        if not 0 < len(content) <= 2000:
            # Unless it is asked to wait, it does not say that a message was lost.
            return Reply(400, {"code": 50035}) if call.arg("wait") == "true" else Reply(204)
        if call.json.get("allowed_mentions") != {"parse": []}:
            self.mishaps += re.findall(r"@everyone|@here|<@[!&]?\d+>", content)
        self.mishaps += re.findall(r"[*_~`|\[<]|^[#>-]", re.sub(r"\\\W|\\_", "x", LINK.sub("", content)), re.M)
        self.messages.append(re.sub(r"\\([\W_])", r"\1", content))
        return {"id": str(len(self.messages))} if call.arg("wait") == "true" else Reply(204)

    @route("POST", PATHS["slack"])
    def slack(self, call):
        if not (text := call.json.get("text")):
            return Reply(400, "no_text")
        self.mishaps += re.findall(r"<[^>]*>|@(?:channel|here|everyone)", text)
        if call.json.get("mrkdwn") is not False:
            self.mishaps += re.findall(r"[*_~`]", LINK.sub("", text))
        self.messages.append(unescape(text))
        return Reply(200, "ok")

    @route("POST", PATHS["n8n"])
    def workflow(self, call):
        assert len(call.body) < 20_000
        first = self.events.setdefault(call.headers["webhook-id"], call.json)
        return {"message": "Workflow was started"} if first == call.json else Reply(409, "The body has changed.")

    @property
    def heard(self):
        return [(each["type"], each["data"]["post"]["title"]) for each in self.events.values()]
