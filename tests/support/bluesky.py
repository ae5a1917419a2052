"""The official Bluesky server on loopback, and a relay that lets a test treat an account on it as a stand-in."""

import base64
import hmac
import json
import os
import secrets
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest

from tests.standins.server import Reply, StandIn, route
from tests.support.gitea import free_port, serving

POSTS = "app.bsky.feed.post"
PASSED_ON = ("authorization", "content-type")


class FeedService(StandIn):
    """What the server asks for likes and followers. It has not heard of any post yet."""

    @route("GET", "/xrpc/app.bsky.feed.getPosts")
    def views(self, call):
        return {"posts": []}


@contextmanager
def running_bluesky(folder):
    """Yields a client of its API."""
    installed = os.environ.get("BLOG_MANAGER_TEST_BLUESKY") or pytest.skip("BLOG_MANAGER_TEST_BLUESKY names no folder.")
    installed, port, secret = Path(installed).resolve(), free_port(), secrets.token_hex(16)
    (folder / "secret").write_text(secret)
    script = Path(__file__).with_name("bluesky_server.mjs")
    with FeedService() as feed, httpx.Client(base_url=f"http://127.0.0.1:{port}/xrpc/", timeout=60) as api:
        command = [installed / "bin/node", script, str(port), folder, feed.url, folder / "secret"]
        with serving(command, port, cwd=installed / "server", env={}, stdin=subprocess.PIPE):
            api.token_secret = secret
            yield api


class RealBluesky(StandIn):
    """A new account. The app's calls pass through here on their way to the server, so that they can be spoilt."""

    def __init__(self, api):
        super().__init__()
        self._api = api
        self._seen, self._expired = set(), set()
        self.handle = f"potter{secrets.token_hex(4)}.test"
        new = {"handle": self.handle, "email": f"{self.handle}@example.org", "password": secrets.token_hex(8)}
        made = api.post("com.atproto.server.createAccount", json=new).raise_for_status().json()
        self._repo = {"repo": made["did"], "collection": POSTS}
        self._signed = {"Authorization": f"Bearer {made['accessJwt']}"}
        self._make_password()

    @property
    def settings(self):
        return {"handle": self.handle, "password": self.password, "url": self.url}

    @property
    def copies(self):
        records, params = [], self._repo | {"limit": 100, "reverse": True}
        while (page := self._get("com.atproto.repo.listRecords", params).json())["records"]:
            records += [each["value"] for each in page["records"]]
            params["cursor"] = page["cursor"]
        return records

    delivered = copies

    @property
    def blobs(self):
        did = {"did": self._repo["repo"]}
        listed = self._get("com.atproto.sync.listBlobs", did).json()["cids"]
        return [self._get("com.atproto.sync.getBlob", did | {"cid": cid}).content for cid in listed]

    def add(self, text, **more):
        record = {"text": text, "createdAt": datetime.now(UTC).isoformat(), **more}
        self._post("com.atproto.repo.createRecord", record=record, **self._repo)

    def expire(self):
        """Let the two hours pass for which each access token so far holds."""
        self._expired |= self._seen

    def revoke(self):
        self._post("com.atproto.server.revokeAppPassword", name="blog-manager")
        self.expire()  # Until then the server still takes them.
        self._make_password()

    def deactivate(self):
        self._post("com.atproto.server.deactivateAccount")

    @route("GET", "/xrpc/(.+)")
    def relay(self, call, name):
        headers = {key: call.headers[key] for key in PASSED_ON if key in call.headers}
        if (token := headers.get("authorization")) in self._expired:
            headers["authorization"] = self._aged(token)
        target = f"{name}?{urlencode(call.query, doseq=True)}"
        reply = self._api.request(call.method, target, headers=headers, content=call.body)
        if name.endswith(("createSession", "refreshSession")) and reply.is_success:
            token = f"Bearer {reply.json()['accessJwt']}"
            self._seen.add(token)
            self._expired.discard(token)  # Two that are made within one second are the same.
        return Reply(reply.status_code, reply.content, {"Content-Type": reply.headers.get("content-type", "")})

    @route("POST", "/xrpc/(.+)")
    def relay_write(self, call, name):
        return self.relay(call, name)

    def _aged(self, bearer):
        """The same token with its time up, so that the refusal is the server's own."""
        head, claims, _ = bearer.removeprefix("Bearer ").split(".")
        claims = json.loads(base64.urlsafe_b64decode(claims + "=="))
        signed = f"{head}.{_encoded(json.dumps(claims | {'exp': claims['iat'] - 1}).encode())}"
        return f"Bearer {signed}.{_encoded(hmac.digest(self._api.token_secret.encode(), signed.encode(), 'sha256'))}"

    def _make_password(self):
        self.password = self._post("com.atproto.server.createAppPassword", name="blog-manager").json()["password"]

    def _get(self, name, params):
        return self._api.get(name, params=params, headers=self._signed).raise_for_status()

    def _post(self, name, /, **fields):
        return self._api.post(name, json=fields, headers=self._signed).raise_for_status()


def _encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
