"""Push notices from GitHub, Gitea and GitLab. One is only ever a reason to sync; nothing in it is used."""

import hashlib
import hmac
from typing import IO

from werkzeug.datastructures import Headers

from webapp.models import Blog


def is_genuine(blog: Blog, headers: Headers, body: IO[bytes]) -> bool:
    if not blog.webhook_secret:
        return False
    digest = hmac.new(blog.webhook_secret.encode(), digestmod=hashlib.sha256)
    while chunk := body.read(2**16):  # Anyone can send a large body, so it is never held whole.
        digest.update(chunk)
    signature = digest.hexdigest()
    proofs = {
        "X-Hub-Signature-256": f"sha256={signature}",
        "X-Gitea-Signature": signature,
        "X-Gitlab-Token": blog.webhook_secret,
    }
    return any(hmac.compare_digest(headers.get(name, "").encode(), proof.encode()) for name, proof in proofs.items())
