"""A Mastodon server or, by `software`, an Akkoma or GoToSocial one."""

import re
from datetime import UTC, datetime, timedelta
from html import escape
from itertools import count

from tests.standins.server import Reply, StandIn, route

LINK = re.compile(r"https?://[^\s<]*[^\s<.,;:!?]")


class Mastodon(StandIn):
    def __init__(self):
        super().__init__()
        self.token = "mastodon-token-3be8"
        self.scopes = {"read:accounts", "read:statuses", "write:statuses"}
        self.software = "mastodon"
        self.max_characters = 500
        self.posted = {}
        self.remembers_keys = False  # as if every retry came more than an hour later
        self.second = None  # set to the length of a second to enforce the rate limit
        self._keys = {}
        self._ids = count(1001)

    @property
    def settings(self):
        return {"url": self.url, "token": self.token}

    @property
    def copies(self):
        return list(self.posted.values())

    delivered = copies

    def revoke(self):
        self.token += "x"

    def add(self, text, **fields):
        number = str(next(self._ids))
        self.posted[number] = {
            "id": number,
            "url": f"{self.url}/@potter/{number}",
            "created_at": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "content": "<p>" + LINK.sub(r'<a href="\g<0>">link</a>', escape(text).replace("\n", "<br />")) + "</p>",
            "text": text,
            "visibility": "public",
            **dict.fromkeys(("favourites_count", "replies_count", "reblogs_count"), 0),
            **fields,
        }
        return self.posted[number]

    def admit(self, call):
        if self.second and (wait := self.over_limit("all", 300, 300 * self.second)):
            reset = (datetime.now(UTC) + timedelta(seconds=wait)).isoformat()
            raise Reply(429, {"error": "Too many requests"}, {"X-RateLimit-Reset": reset})
        if call.headers.get("Authorization") != f"Bearer {self.token}":
            raise Reply(401, {"error": "The access token is invalid"})
        scope = ("read" if call.method == "GET" else "write") + (
            ":statuses" if "statuses" in call.path else ":accounts"
        )
        if scope not in self.scopes:
            raise Reply(403, {"error": "This action is outside the authorized scopes"})

    @route("GET", "/api/v1/accounts/verify_credentials")
    def me(self, call):
        return {"id": "42", "username": "potter", "followers_count": 1200}

    @route("GET", "/api/v2/instance")
    def instance(self, call):
        if self.software == "akkoma":
            return Reply(404, {"error": "Not implemented"})
        limits = {"max_characters": self.max_characters, "characters_reserved_per_url": 23}
        source = f"https://code.example/{self.software}"
        return {"version": "4.5.0", "source_url": source, "configuration": {"statuses": limits}}

    @route("GET", "/api/v1/instance")
    def older_instance(self, call):
        return {"version": "2.7.2 (compatible; Akkoma 3.15.2)", "max_toot_chars": self.max_characters}

    @route("DELETE", r"/api/v1/statuses/(\d+)")
    def delete(self, call, number):
        return self.posted.pop(number, None) or Reply(404, {"error": "Record not found"})

    @route("GET", "/api/v1/accounts/42/statuses")
    def timeline(self, call):
        older = [each for each in reversed(self.copies) if int(each["id"]) < int(call.arg("max_id", 10**18))]
        return older[: min(int(call.arg("limit", 20)), 40)]

    @route("GET", r"/api/v1/statuses/(\d+)")
    def show(self, call, number):
        return self.posted.get(number) or Reply(404, {"error": "Record not found"})

    @route("POST", "/api/v1/statuses")
    def create(self, call):
        fields, key = call.json, call.headers["Idempotency-Key"]
        counted = LINK.sub("x" * 23, fields["status"]) if self.software == "mastodon" else fields["status"]
        if len(counted) > self.max_characters:
            return Reply(422, {"error": f"Validation failed: Text character limit of {self.max_characters} exceeded"})
        if not (self.remembers_keys and key in self._keys) or self.software == "gotosocial":
            self._keys[key] = self.add(fields.pop("status"), **fields)
        return self._keys[key]


STANDIN = Mastodon
