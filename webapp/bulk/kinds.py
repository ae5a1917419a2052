"""Every kind of step. Its module is imported when a step of that kind is met, so that commands start quickly."""

from pkgutil import resolve_name

import msgspec

from webapp.bulk.step import Step
from webapp.models.batch import StoredStep

# By each class's `kind`, which is stored with batches and jobs.
KINDS = {
    "replace": "webapp.bulk.replace:Replace",
    "links": "webapp.checks.fixing:FixLinks",
    "delete_images": "webapp.media.delete:DeleteImages",
    "move_image": "webapp.media.move:MoveImage",
    "shrink_images": "webapp.media.shrink:ShrinkImages",
    "upload_images": "webapp.media.upload:UploadImages",
    "write_alt_text": "webapp.media.alt:WriteAltText",
    "tags": "webapp.tags.operation:TagOperation",
    "set_key": "webapp.editing.key_steps:SetKey",
    "unset_key": "webapp.editing.key_steps:UnsetKey",
    "rename_key": "webapp.editing.key_steps:RenameKey",
    "publish": "webapp.editing.draft_steps:Publish",
    "unpublish": "webapp.editing.draft_steps:Unpublish",
}


def stored(step: Step) -> StoredStep:
    """Return the step as JSON would bring it back."""
    return {"kind": step.kind, **msgspec.json.decode(msgspec.json.encode(step))}


def loaded(fields: StoredStep) -> Step:
    kind: type[Step] = resolve_name(KINDS[str(fields["kind"])])
    return msgspec.convert(fields, kind)
