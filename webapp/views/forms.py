"""What happens to a form that is refused: its page stays, with the reason and with all that was entered.

A view only has to let its `Failure` go. `static/forms.js` marks each submission with a cookie. The refusal of a marked
one is "204 No Content", at which a browser stays where it is, even keeping a chosen file, and the reason travels in a
cookie too. Without JavaScript, the form's page is rendered again and filled in.
"""

import re
from urllib.parse import quote, unquote, urlsplit

from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException

from webapp.views.refill import PAGE_FIELD, refill

MARK = "submission"
MAX_REASON_BYTES = 1200  # Three times this, once quoted, still fits in a cookie.


def refuse(reason: str, status: int) -> Response | None:
    """Return the reply that keeps the owner on the form, or None if there is no form to go back to."""
    if request.method != "POST":
        return None
    if submission := _submission():
        reply = Response(status=204)
        short = reason.encode(errors="replace")[:MAX_REASON_BYTES].decode(errors="ignore")
        reply.set_cookie(f"refusal_{submission}", quote(short, safe=""), max_age=120, samesite="Strict")
        return reply
    try:
        entered = request.form
    except HTTPException:  # It is too large to read.
        return None
    page_url = _own_url(entered.get(PAGE_FIELD) or request.referrer or request.url)
    page = _render_again(page_url)
    filled = page and refill(page, page_url, request.url, entered, reason)
    return Response(filled, status) if filled else None


def forget_mark(response: Response) -> Response:
    """Delete a submission's mark once it is answered, so that it cannot silence the refusal of another."""
    if _submission():
        response.delete_cookie(MARK)
    return response


def _submission() -> str | None:
    # A script's own request may carry the cookie by chance, but does not ask for HTML by name.
    is_navigation = request.headers.get("Accept", "").startswith("text/html") and "HX-Request" not in request.headers
    mark = request.cookies.get(MARK, "")
    return mark if request.method == "POST" and is_navigation and re.fullmatch(r"[a-z0-9]{1,20}", mark) else None


def _own_url(url: str) -> str:
    """Return the URL's path and query, which cannot lead to another site."""
    path, _, query = re.sub(r"^\w+://[^/]*", "", url).partition("#")[0].partition("?")
    path = quote(path.lstrip("/"), safe="/%")
    return f"/{path}?{query}".rstrip("?")


def _render_again(page_url: str) -> str | None:
    parts = urlsplit(page_url)
    environ = {
        **request.environ,
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote(parts.path, "latin-1"),
        "QUERY_STRING": quote(parts.query, safe="%&=+"),
        "CONTENT_LENGTH": "0",
        "CONTENT_TYPE": "",
    }
    with current_app.request_context(environ):
        reply = current_app.full_dispatch_request()
    with reply:
        return reply.get_data(as_text=True) if reply.status_code == 200 and reply.mimetype == "text/html" else None
