"""The one way to commit. Workers and open pages hear of a change only once it is stored."""

from collections.abc import Callable

from sqlalchemy import inspect

from webapp.messaging.live import broadcast
from webapp.models.base import Live, db


def commit(*changed: Live) -> None:
    """Commit, run what was put off until then, and show the changed records on open pages."""
    actions = db.session.info.pop("after commit", {})
    announced = [record for record in db.session.info.pop("announced", ()) if inspect(record).persistent]
    db.session.commit()  # noqa: TID251
    for action in actions.values():
        action()
    for record in dict.fromkeys([*announced, *changed]):
        broadcast(record)


def announce(record: Live) -> None:
    """Have the next commit show `record` on open pages."""
    db.session.info.setdefault("announced", []).append(record)


def after_commit(name: str, action: Callable[[], None]) -> None:
    """Have the next commit run `action`, once for each name. It must be harmless after a rollback."""
    db.session.info.setdefault("after commit", {})[name] = action
