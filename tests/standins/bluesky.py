"""A Bluesky account's server, which also relays the feed service. Its tests also run on the official server."""

import re
from datetime import UTC, datetime

import regex

from tests.standins.server import Reply, StandIn, route

DID = "did:plc:potter"
PREFIX = f"at://{DID}/app.bsky.feed.post/"
NEED_NO_LOGIN = ("createSession", "getRecord", "listRecords")


def refuse(error, message="", status=400):
    return Reply(status, {"error": error, "message": message})


class Bluesky(StandIn):
    def __init__(self):
        super().__init__()
        self.password = "abcd-efgh-ijkl-mnop"
        self.records = {}
        self.likes = {}
        self.blobs = []
        self.is_active = True
        self.feed_lags = False
        self.access = self.refresh = None
        self._serial = 0

    @property
    def settings(self):
        return {"handle": "potter.example.com", "password": self.password, "url": self.url}

    @property
    def copies(self):
        return list(self.records.values())

    delivered = copies

    def revoke(self):
        self.password, self.access, self.refresh = self.password + "x", None, None

    def expire(self):
        self.access = None

    def deactivate(self):
        self.is_active = False

    def add(self, text, **more):
        """A post of the author's own, newer than any other."""
        key = f"4{len(self.records):012}".translate(str.maketrans("0123456789", "234567abcd"))
        self.records[key] = {"text": text, "createdAt": datetime.now(UTC).isoformat(), **more}

    def admit(self, call):
        token = self.refresh if call.path.endswith("refreshSession") else self.access
        if not call.path.endswith(NEED_NO_LOGIN) and call.headers.get("Authorization") != f"Bearer {token}":
            raise refuse("ExpiredToken", "Token has expired")

    @route("POST", "/xrpc/com.atproto.server.createSession")
    def login(self, call):
        if call.json != {"identifier": "potter.example.com", "password": self.password}:
            return refuse("AuthenticationRequired", "Invalid identifier or password", 401)
        return self.renew(call)

    @route("POST", "/xrpc/com.atproto.server.refreshSession")
    def renew(self, call):
        self._serial += 1
        self.access, self.refresh = f"access-{self._serial}", f"refresh-{self._serial}"
        return self.session(call) | {"accessJwt": self.access, "refreshJwt": self.refresh}

    @route("GET", "/xrpc/com.atproto.server.getSession")
    def session(self, call):
        state = {"active": True} if self.is_active else {"active": False, "status": "deactivated"}
        return {"did": DID, "handle": "potter.example.com", **state}

    @route("GET", "/xrpc/app.bsky.actor.getProfile")
    def profile(self, call):
        return self.session(call) | {"followersCount": 310}

    @route("POST", "/xrpc/com.atproto.repo.uploadBlob")
    def upload(self, call):
        self.blobs.append(call.body)
        return {"blob": {"$type": "blob", "mimeType": call.headers["Content-Type"], "size": len(call.body)}}

    @route("POST", "/xrpc/com.atproto.repo.putRecord")
    def put(self, call):
        key, record = call.json["rkey"], call.json["record"]
        text = record["text"].encode()
        if not self.is_active:
            return refuse("AccountDeactivated", "Account is deactivated", 401)
        if not re.fullmatch("[234567a-j][234567a-z]{12}", key):
            return refuse("InvalidRequest", "Invalid record key")
        if len(text) > 3000 or len(regex.findall(r"\X", record["text"])) > 300 or "createdAt" not in record:
            return refuse("InvalidRequest", "Invalid app.bsky.feed.post record")
        features = [feature for facet in record["facets"] for feature in facet["features"]]
        uris = [each["uri"] for each in (record["embed"]["external"], *features) if "uri" in each]
        if not all(re.fullmatch(r"\w+:(?://)?[^\s/]\S*", uri) for uri in uris):
            return refuse("InvalidRequest", "Invalid app.bsky.feed.post record: uri must be a uri")
        if record["embed"]["external"].get("thumb", {"size": 0})["size"] > 1_000_000:
            return refuse("BlobTooLarge")
        self.records[key] = record
        return {"uri": PREFIX + key, "cid": "bafy"}

    @route("GET", "/xrpc/com.atproto.repo.getRecord")
    def get(self, call):
        key = call.arg("rkey")
        if key not in self.records or not self.is_active:
            return refuse("RecordNotFound", f"Could not locate record: {PREFIX}{key}")
        return {"uri": PREFIX + key, "value": self.records[key]}

    @route("GET", "/xrpc/com.atproto.repo.listRecords")
    def recent(self, call):
        older = [key for key in sorted(self.records, reverse=True) if key < call.arg("cursor", "~")]
        keys = older[: min(int(call.arg("limit", 50)), 100)]
        records = [{"uri": PREFIX + key, "value": self.records[key]} for key in keys]
        return {"records": records} | ({"cursor": keys[-1]} if keys else {})

    @route("GET", "/xrpc/app.bsky.feed.getPosts")
    def views(self, call):
        if len(call.query["uris"]) > 25:
            return refuse("InvalidRequest", "uris must not have more than 25 elements")
        keys = [] if self.feed_lags else [uri.removeprefix(PREFIX) for uri in call.query["uris"]]
        return {
            "posts": [{"uri": PREFIX + key, "likeCount": self.likes.get(key, 0)} for key in keys if key in self.records]
        }


STANDIN = Bluesky
