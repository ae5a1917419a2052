"""The Publish dialog."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

bp = Blueprint("publish", __name__)


@bp.get("/blogs/<name>/publish")
def dialog(name: str) -> ResponseReturnValue:
    return redirect(url_for("editor.edit", name=name, path=request.args.get("path", "")))
