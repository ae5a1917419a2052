"""What the text area's scripts ask for, and the list of those scripts."""

from functools import cache
from itertools import islice
from pathlib import Path

from flask import Blueprint, current_app, request, url_for
from flask.typing import ResponseReturnValue

from webapp.checks.while_writing import broken_in
from webapp.content.images import MAX_BYTES
from webapp.content.paths import name_of
from webapp.editing import offers, picking
from webapp.editing.edit import Edit
from webapp.editing.line_ends import as_typed
from webapp.errors import Failure, StillFetching
from webapp.models import Blog
from webapp.views.formatting import asset, day

bp = Blueprint("writing", __name__, url_prefix="/blogs/<name>/writing")

IMAGES_AT_ONCE = 20
MAX_QUERY = 200
# Each package's file, as npm has it, in the folder under static/vendor that is named for the package and its version.
PACKAGES = {
    "@codemirror/autocomplete": "codemirror-autocomplete-6.20.4/index.js",
    "@codemirror/commands": "codemirror-commands-6.11.2/index.js",
    "@codemirror/language": "codemirror-language-6.13.1/index.js",
    "@codemirror/search": "codemirror-search-6.7.3/index.js",
    "@codemirror/state": "codemirror-state-6.7.6/index.js",
    "@codemirror/streamparser": "codemirror-streamparser-6.0.0/index.js",
    "@codemirror/view": "codemirror-view-6.44.5/index.js",
    "@lezer/common": "lezer-common-1.5.7/index.js",
    "@lezer/highlight": "lezer-highlight-1.2.5/index.js",
    "@lezer/markdown": "lezer-markdown-1.8.3/index.js",
    "@marijn/find-cluster-break": "marijn-find-cluster-break-1.0.4/index.js",
    "crelt": "crelt-1.0.7/index.js",
    "style-mod": "style-mod-4.1.5/style-mod.js",
    "w3c-keyname": "w3c-keyname-2.2.8/index.js",
}


@bp.get("/posts")
def posts(name: str) -> dict[str, object]:
    found = offers.links(_edit(name), _words())
    choices = [
        {"title": target.title, "detail": day(target.day) if target.day else "", "around": around, "link": link}
        for target, around, link in found
    ]
    return {"choices": choices, "note": "" if found else "No published post matches."}


@bp.get("/insertions")
def insertions(name: str) -> dict[str, object]:
    edit = _edit(name)
    choices = [
        {"label": block.name, "detail": block.sort, "template": block.template, "statement": block.statement(edit.path)}
        for block in offers.blocks(edit)
    ]
    return {"choices": choices}


@bp.get("/images")
def images(name: str) -> dict[str, object]:
    offset = min(max(request.args.get("offset", 0, type=int), 0), 10**6)
    found = list(islice(picking.images_for(_edit(name), _words()), offset, offset + IMAGES_AT_ONCE + 1))
    choices = [
        {
            "name": name_of(path),
            "path": path,
            "reference": reference,
            "thumbnail": url_for("files.blob_image", name=name, blob=blob, width="160", path=path),
        }
        for path, blob, reference in found[:IMAGES_AT_ONCE]
    ]
    nothing = "No image matches." if _words() else "This blog has no images yet. Upload one, or paste it into the text."
    return {"choices": choices, "more": len(found) > IMAGES_AT_ONCE, "note": "" if found else nothing}


@bp.post("/broken")
def broken(name: str) -> dict[str, object]:
    body = as_typed(request.form.get("body", ""))
    found = [
        {"start": _for_script(body, start), "end": _for_script(body, end), "reason": reason}
        for start, end, reason in broken_in(_edit(name), body)
    ]
    return {"broken": found}


@bp.errorhandler(Failure)
def explain(error: Failure) -> ResponseReturnValue:
    if isinstance(error, StillFetching):
        return {"note": str(error), "again": True}, 202
    return {"note": str(error)}, 422


@bp.app_template_global()
def writing_modules() -> dict[str, str]:
    """Return the import map: each module's URL by the name that it is imported under."""
    return _modules(Path(str(current_app.static_folder)), request.script_root)


@bp.app_template_global()
def max_image_bytes() -> int:
    return MAX_BYTES


@cache
def _modules(static: Path, script_root: str) -> dict[str, str]:
    ours = {f"writing/{file.stem}": f"writing/{file.name}" for file in sorted(static.glob("writing/*.js"))}
    files = {name: f"vendor/{file}" for name, file in PACKAGES.items()} | ours
    return {name: asset(file) for name, file in files.items()}


def _edit(name: str) -> Edit:
    return Edit.open(Blog.named(name), request.args.get("path", ""))


def _words() -> str:
    return request.args.get("q", "")[:MAX_QUERY]


def _for_script(text: str, place: int) -> int:
    """Return a place in a text as JavaScript counts it, where an emoji is two characters."""
    return len(text[:place].encode("utf-16-le", "surrogatepass")) // 2
