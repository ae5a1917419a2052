"""Flask's test client, with what a reader would do and see."""

import contextvars
import html
import re
from functools import cache, partial

from flask import has_app_context
from flask.testing import FlaskClient
from werkzeug.routing import Rule

from webapp.messaging import transaction


class LazyRule(Rule):
    """Compiles the code that builds its URL when that is first needed. Doing all at once is most of making an app."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, *arguments, **values: compiled()(rule, *arguments, **values)


class Client(FlaskClient):
    def open(self, *args, **kwargs):
        # Each request gets a database session of its own, as on a server, and the test then sees what it did.
        if has_app_context():
            transaction.commit()
        return contextvars.Context().run(super().open, *args, **kwargs)

    def submit(self, url, data=None, **options):
        """POST a form with its CSRF token."""
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/login").text)[1]
        return self.post(url, data={"csrf_token": token, **(data or {})}, **options)

    def read(self, url, **query):
        """What a reader sees on a page that must load."""
        reply = self.get(url, query_string=query or None)
        assert reply.status_code == 200, visible(reply.text)
        return visible(reply.text)


def visible(markup):
    main = re.search(r"<main.*</main>", markup, re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", main[0] if main else markup)).split())


def walk(client):
    """Each page that links lead to, by its address."""
    pages, waiting = {}, ["/", "/blogs/pots/posts?q=kiln"]
    while waiting:
        address = waiting.pop(0)
        if address in pages or address.startswith(("/static", "/rq")) or address.count("month="):
            continue
        reply = client.get(address, follow_redirects=True)
        assert reply.status_code == 200, address
        pages[address] = reply.text if reply.mimetype == "text/html" else ""
        waiting += [
            html.unescape(link).partition("#")[0]
            for link in re.findall(r'(?:href|src|hx-get)="(/[^"]*)"', pages[address])
        ]
    return pages
