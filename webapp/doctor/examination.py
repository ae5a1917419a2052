"""Every check, in order. One that an earlier fault makes impossible is left out."""

import os
from collections.abc import Iterator

from flask import Flask
from msgspec import MsgspecError
from sqlalchemy.exc import DBAPIError

from webapp import settings
from webapp.doctor import database, machine, remotes
from webapp.doctor.findings import Finding, Status, fault
from webapp.errors import PermanentError
from webapp.installation import daily_backup
from webapp.models import db


def examine(seconds: int) -> Iterator[Finding]:
    """Yield what is found, giving other machines so many seconds to answer."""
    git = machine.git()
    yield Finding("git", "", git)
    yield Finding("disk", "", machine.disk())
    if not os.path.lexists(settings.home_path()):
        yield Finding("database", "", database.NOT_SET_UP)
        return
    try:
        settings.home()
    except PermanentError:
        return  # The disk's finding says so.

    app = Flask(__name__)
    state = database.check(app, seconds)
    yield Finding("database", "", state.verdict)
    key = machine.key(is_needed=state.has_data)
    yield Finding("key", "", key)
    yield Finding("queue", "", machine.queue())
    if not state.is_readable:
        yield Finding("backups", "", machine.backups(failure=None))
        return
    with app.app_context():
        # Without the key, each blog and account that has a secret says that it cannot be read.
        app.secret_key = settings.existing_secret_key() if key.status is Status.OK else ""
        try:
            yield Finding("backups", "", machine.backups(daily_backup.overview().failure))
            yield from remotes.check_all(seconds, has_git=git.status is Status.OK)
        except (DBAPIError, MsgspecError, ValueError):
            yield Finding("database", "", fault("Some of its tables cannot be read.", machine.how_to_restore()))
        finally:
            db.session.remove()
            db.engine.dispose()
