"""Giving a draft another day without opening the editor."""

from dataclasses import replace
from datetime import date

from webapp.content.dates import parse_date
from webapp.editing.commit import commit_later
from webapp.editing.date_picker import as_picked, as_spelt
from webapp.editing.edit import Edit
from webapp.editing.effects import Effect, effect_of
from webapp.errors import PermanentError
from webapp.models import Autosave, Job


def typed_day(autosave: Autosave) -> date | None:
    """Return the day that an autosave's date names, if it is a date."""
    try:
        return parse_date(autosave.fields.date).date()
    except ValueError:
        return None


def move_draft(edit: Edit, day: date) -> Job | None:
    """Change the day in a draft's date, keeping its time and its spelling. Return the job that commits it, if any.

    A draft with other uncommitted changes gets the date among those, so that unfinished work is not committed.
    """
    if edit.post and (edit.post.live or not edit.post.draft):
        raise PermanentError("Readers can see this post, so its date is changed in the editor.")
    if edit.base.front_matter is None:
        raise PermanentError("This draft's front matter cannot be read. Mend it in the editor first.")
    old = edit.fields.date
    try:
        picked = f"{day}{as_picked(old)[10:]}"
    except ValueError:
        picked, old = str(day), ""
    edit.fields = replace(edit.fields, date=as_spelt(picked, old, "", edit.base.owners_zone, edit.site.timezone))
    edit.save_anew()
    is_only_change = replace(edit.fields, date=edit.base.fields.date) == edit.base.fields
    if edit.post and is_only_change and effect_of(edit) is Effect.SAVE_DRAFT:
        return commit_later(edit, f"Move the draft “{edit.post.title}” to {day}")
    return None
