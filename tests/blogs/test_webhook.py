"""Push notices from a forge."""

import hashlib
import hmac

import pytest

from tests.support.blogs import POSTS
from tests.support.client import visible
from tests.support.jobs import open_jobs
from webapp.blogs import manage


@pytest.mark.parametrize("header", ["X-Hub-Signature-256", "X-Gitea-Signature", "X-Gitlab-Token"])
def test_only_a_signed_webhook_starts_a_sync(app, make_blog, header):
    blog, _ = make_blog(POSTS)
    forge, body = app.test_client(), b'{"ref": "refs/heads/main"}'

    def notify(secret):
        signature = hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
        proof = {"X-Hub-Signature-256": f"sha256={signature}", "X-Gitea-Signature": signature}.get(header, secret)
        return forge.post(f"/webhooks/{blog.id}", data=body, headers={header: proof}).status_code

    assert notify("") == 403
    secret = manage.renew_webhook_secret(blog)
    assert (notify("wrong"), open_jobs()) == (403, [])
    assert (notify(secret), len(open_jobs())) == (202, 1)


def test_the_page_names_gitlabs_field(client, make_blog):
    make_blog(POSTS)
    assert "“Secret token”" in visible(client.submit("/blogs/pots/webhook-secret").text)
