"""Everything needs the login and every write a CSRF token, unless it is named here."""

import re
import secrets
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect
from werkzeug.exceptions import SecurityError
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import settings
from webapp.installation import logins

PUBLIC = {"static", "auth.login", "auth.setup", "home.health", "blogs.webhook"}
MAX_REQUEST_BYTES = 64 * 2**20
MAX_PUBLIC_BYTES = 2**16
MAX_WEBHOOK_BYTES = 25 * 2**20  # A forge may list every commit of a push.
MAX_LOGGED_OUT_BYTES = 2**20  # Enough for the editor to hand back what was typed.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' https: data:; connect-src 'self'; "
    "font-src 'self'; manifest-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'self'"
)

csrf = CSRFProtect()


def install(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="blog_manager",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=30),
        # A background request would write back the cookie that it set out with, and so repeat or lose a message.
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # A page may stay open for as long as its login lasts.
        WTF_CSRF_SSL_STRICT=False,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
    )
    if public := settings.public_url():
        address = urlsplit(public)
        app.config["TRUSTED_HOSTS"] = [address.hostname, "localhost", "127.0.0.1"]
        app.config["SESSION_COOKIE_SECURE"] = address.scheme == "https"
        app.wsgi_app = ProxyFix(app.wsgi_app)  # type: ignore[method-assign]
    app.before_request(_require_whole_body)
    app.before_request(_require_login)
    csrf.init_app(app)
    app.after_request(_add_headers)
    app.add_template_global(nonce)


def nonce() -> str:
    """Return the word that lets this page have an import map, and the styles that CodeMirror writes."""
    return str(g.setdefault("nonce", secrets.token_urlsafe(16)))


def is_logged_in() -> bool:
    return "login" in session and logins.is_valid(session["login"])


def _require_whole_body() -> None:
    """Have a body that ends before its declared length refused. Otherwise half a post would be saved as the post."""
    if request.content_length is not None:
        request.environ.pop("wsgi.input_terminated", None)  # With this, Werkzeug leaves the check to gunicorn.


def _require_login() -> ResponseReturnValue | None:
    if isinstance(request.routing_exception, SecurityError):
        # No page can be made for it, as its links would name that host.
        return "This host name is not the one in BLOG_MANAGER_URL.", 400
    if request.endpoint in PUBLIC:
        _limit_body(MAX_WEBHOOK_BYTES if request.endpoint == "blogs.webhook" else MAX_PUBLIC_BYTES)
        return None
    if is_logged_in():
        if "\0" in request.path or any("\0" in value for _, value in request.args.items(multi=True)):
            abort(400, "A URL cannot hold a null character.")
        if request.accept_mimetypes.best == "text/html":  # Opening a page renews the login.
            session.modified = True
        return None
    _limit_body(MAX_LOGGED_OUT_BYTES)
    if request.method != "GET" or "HX-Request" in request.headers or "Upgrade" in request.headers:
        abort(401, "You have been logged out. Log in again in another tab, then repeat this.")
    return redirect(url_for("auth.login", next=request.full_path.rstrip("?") if request.path != "/" else None))


def _limit_body(most: int) -> None:
    request.max_content_length = most
    if (request.content_length or 0) > most:
        abort(413, "That is too much to send without a login. Log in in another tab, then repeat this.")


def _add_headers(response: Response) -> Response:
    allowed = f" 'nonce-{g.pop('nonce')}'" if "nonce" in g else ""
    policy = re.sub("(?:script|style)-src 'self'", lambda source: source[0] + allowed, POLICY)
    response.headers.setdefault("Content-Security-Policy", policy)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
