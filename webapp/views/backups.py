"""Asking for a backup."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.installation.daily_backup import back_up_later
from webapp.messaging import transaction
from webapp.views.replies import back

bp = Blueprint("backups", __name__)


@bp.post("/settings/backups")
def take() -> ResponseReturnValue:
    back_up_later()
    transaction.commit()
    return back("Backing up.")
