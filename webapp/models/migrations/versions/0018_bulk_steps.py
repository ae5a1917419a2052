"""A batch, and the job that commits one, hold steps of any kind. Those so far are all changes to tags."""

from typing import Any

from webapp.models.migrations.tools import rename_column, replace_values, rewrite_json

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    rename_column("blogs", "tag_batch", "batch")
    rewrite_json(
        "blogs", "batch", lambda steps: [step | {"operation": _with_kind(step["operation"])} for step in steps]
    )
    rewrite_json("jobs", "params", _as_steps, where="kind = 'retag'")
    replace_values("jobs", "kind", {"retag": "bulk"})


def _with_kind(operation: dict[str, object]) -> dict[str, object]:
    return {"kind": "tags", **operation}


def _as_steps(params: dict[str, Any]) -> dict[str, object]:
    return {
        "steps": [_with_kind(operation) for operation in params["operations"]],
        "may_break": params["may_move"],
        "keeps_pages": params.get("keeps_pages", False),
    }
