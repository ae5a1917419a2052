"""Noticing that the data has been put back from a copy by other means than `restore`.

The database holds a seal: a stamp that its storage gave out, and that no copy can keep. With SQLite it is the time at
which a file beside the database last changed, which not even `cp -a` can set. With PostgreSQL it is the transaction
that wrote the seal's own row, which `pg_restore` writes anew. A snapshot of the whole disk keeps both.
"""

import secrets
from pathlib import Path

from sqlalchemy import text

from webapp.messaging import transaction
from webapp.models import Setting, db

SEAL = Setting("seal", str)


def is_broken() -> bool:
    """Say whether the data is a copy of what was sealed. It may wrongly say so while another process is in `renew`."""
    seal = SEAL.read()
    if db.engine.name == "sqlite":
        stamps = [_stamp(file) for file in _folder().glob("*")]
        # Data without a seal, in a folder that has one, is from before the first was made.
        return bool(stamps) if seal is None else seal not in stamps
    if seal is None:
        return False
    writer: str = db.session.scalar(text("SELECT xmin::text FROM settings WHERE name = :name"), {"name": SEAL.name})
    return seal != writer


def renew() -> None:
    """Make a new seal and commit, which breaks that of every earlier copy. Only one process at a time may do so."""
    if db.engine.name != "sqlite":
        SEAL.write(db.session.scalar(text("SELECT (txid_current() % 4294967296)::text")))
        transaction.commit()
        return
    _folder().mkdir(exist_ok=True)
    earlier = list(_folder().glob("*"))
    file = _folder() / secrets.token_hex(8)
    file.touch()
    SEAL.write(_stamp(file))
    transaction.commit()
    for each in earlier:  # Only now, so that a crash leaves a seal that is whole.
        each.unlink()


def _folder() -> Path:
    return Path(str(db.engine.url.database)).with_name("seal")


def _stamp(file: Path) -> str:
    try:
        return f"{file.name} {file.stat().st_ctime_ns}"
    except FileNotFoundError:
        return ""  # Another process has just renewed the seal.
