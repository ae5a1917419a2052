"""Reading the editor's form."""

import re
from collections.abc import Sequence
from dataclasses import replace

from flask import request

from webapp.editing.autosaves import job_of, new_version
from webapp.editing.edit import Edit
from webapp.editing.line_ends import as_typed, on_one_line
from webapp.editing.merging import FieldConflict, Keep
from webapp.editing.tag_field import tags_in
from webapp.models import Blog, PostFields

MAX_VERSIONS = 500


def submitted(name: str) -> Edit:
    """Return the edit with what the form says. Each field that the form lacks stays as it was."""
    form, blog = request.form, Blog.named(name)
    edit = Edit.resume(
        blog,
        request.args.get("path", ""),
        form["base_file_sha"] or None,
        post_id=form.get("post", type=int),
        autosave_id=form.get("autosave", type=int),
        job=job_of(blog, form.get("job", type=int)),
    )
    saved = edit.fields
    if not edit.base.front_matter:
        # This page has no title or tags. Any that were saved are another tab's, which started from another file.
        saved = PostFields(front_matter=saved.front_matter, body=saved.body)
    edit.fields = replace(
        saved,
        title=on_one_line(form.get("title", saved.title)),
        description=on_one_line(form.get("description", saved.description)),
        date=on_one_line(form.get("date", saved.date)),
        front_matter=as_typed(form.get("front_matter", saved.front_matter)),
        body=as_typed(form.get("body", saved.body)),
    )
    if "tags" in form:  # A browser leaves out a box that is not ticked, so its neighbour shows that it was there.
        edit.fields = replace(edit.fields, tags=tags_in(form["tags"], edit.base.fields.tags), draft="draft" in form)
    if "new_path" in form:
        edit.rename(on_one_line(form["new_path"]))
    return edit


def versions() -> list[str]:
    """Return the versions of the autosave that the tab knows, ending with the one to save as."""
    return re.findall(r"\w{1,32}", request.form.get("versions", ""), re.ASCII)[-MAX_VERSIONS:] or [new_version()]


def choices(conflicts: Sequence[FieldConflict]) -> list[Keep | None]:
    """Return what was chosen for each conflict, or None for one that the form did not show."""
    chosen: dict[str, list[Keep]] = {}
    for number, fingerprint in enumerate(request.form.get("conflicts", "").split()):
        chosen.setdefault(fingerprint, []).append(request.form.get(f"choice-{number}", Keep.MINE, type=Keep))
    in_turn = {fingerprint: iter(keeps) for fingerprint, keeps in chosen.items()}
    return [next(in_turn.get(conflict.fingerprint, iter(())), None) for conflict in conflicts]
