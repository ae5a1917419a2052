"""Push notices from GitHub, Gitea and GitLab. One is only ever a reason to sync; nothing in it is used."""

import hashlib
import hmac

from werkzeug.datastructures import Headers

from webapp.models import Blog


def is_genuine(blog: Blog, headers: Headers, body: bytes) -> bool:
    if not blog.webhook_secret:
        return False
    signature = hmac.new(blog.webhook_secret.encode(), body, hashlib.sha256).hexdigest()
    proofs = {
        "X-Hub-Signature-256": f"sha256={signature}",
        "X-Gitea-Signature": signature,
        "X-Gitlab-Token": blog.webhook_secret,
    }
    return any(hmac.compare_digest(headers.get(name, "").encode(), proof.encode()) for name, proof in proofs.items())
