"""Reading the editor's form."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from flask import request

from webapp.blogs.keys import key_uses
from webapp.content.front_matter import Key
from webapp.content.key_survey import KeyUse
from webapp.editing import addresses, untitled
from webapp.editing.autosaves import job_of, new_version
from webapp.editing.control_changes import with_changes
from webapp.editing.controls import Control, Kind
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
        versions=versions(),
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
    if "tags" in form:  # The form of a public post has no `draft`, so its neighbour shows that it could have.
        edit.fields = replace(edit.fields, tags=tags_in(form["tags"], edit.base.fields.tags), draft="draft" in form)
    if "front_matter" in form:  # Likewise for a switch that is off.
        edit.fields = with_changes(edit.base, edit.fields, list(_changed_controls()), partial(_use_of, edit))
    if untitled.is_one(edit):
        untitled.follow_title(edit, saved.title, form.get("drawn_title", saved.title))
    asked = form.to_dict()
    if asked.get("new_path") == form.get("drawn_path"):  # That name only followed the title, and may be out of date.
        asked.pop("new_path", None)
    addresses.take(edit, asked)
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


def _changed_controls() -> Iterator[tuple[Control, str | None]]:
    """Yield each control of the side panel that no longer has the value it was drawn with. None removes its key."""
    form = request.form
    for field, was in form.items():
        prefix, _, name = field.partition(":")
        if prefix != "was" or not (control := Control.named(name)):
            continue
        value = form.get(f"key:{name}", "" if control.kind is Kind.SWITCH else was)
        if value and (time := form.get(f"time:{name}")):
            value = f"{value} {time[:5]}"
        if f"drop:{name}" in form:
            yield control, None
        elif as_typed(value) != as_typed(was):
            yield control, as_typed(value)


def _use_of(edit: Edit, key: Key) -> KeyUse | None:
    uses = partial(key_uses, edit.blog, of_pages=bool(edit.post and edit.post.is_page))
    return uses(only_recent=True).get(key) or uses().get(key)
