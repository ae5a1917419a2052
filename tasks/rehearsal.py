"""Running a sync and a rename once on throwaway data, before any worker forks.

SQLAlchemy compiles each statement when it first runs, and what a work-horse compiles is lost with it. That would be
about a third of a short job. After a rehearsal, every horse inherits the compiled statements.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from flask import Flask, current_app
from sqlalchemy import Engine, event, select
from sqlalchemy.util import LRUCache

from tasks.runner import perform
from webapp import settings
from webapp.blogs.sample import add_sample
from webapp.blogs.sync import sync_later
from webapp.bulk.commit import commit_later
from webapp.messaging import transaction
from webapp.models import Blog, Job, db
from webapp.tags import operation

CACHED_STATEMENTS = 500

log = logging.getLogger(__name__)


def rehearse() -> None:
    """Run the usual jobs on a sample blog, in a data folder of its own. If that fails, jobs are only slower."""
    try:
        with TemporaryDirectory(prefix="blog-manager-") as home, _apart_in(home), _scratch_database(db.engine):
            name = add_sample().name
            _run(sync_later(Blog.named(name)))
            _run(commit_later(Blog.named(name), [operation.rename("tags", ["homelab"], "lab")]))
            _run(sync_later(Blog.named(name)))
    except Exception as error:
        log.warning("Jobs will start a little slower, as rehearsing them failed: %s", error)


def limber_up() -> None:
    """Connect a waiting work-horse and read what every job reads first, so that its own job need not wait for that."""
    try:
        for job in db.session.scalars(select(Job).order_by(Job.id.desc()).limit(1)).all():
            Job.next_for(job.lock)
            db.session.expire(job)
            _ = job.params, job.blog
    finally:
        db.session.remove()


def _run(job: Job) -> None:
    transaction.commit()
    job_id = job.id
    db.session.remove()  # A horse starts with nothing loaded.
    if error := perform(Job.get(job_id)).error:
        raise error


@contextmanager
def _apart_in(home: str) -> Iterator[None]:
    """Keep this process from the owner's data, queue, git config and log. The queue in `home` never answers."""
    usual = dict(os.environ)
    os.environ.update(
        BLOG_MANAGER_HOME=home, BLOG_MANAGER_DATABASE_URL="", BLOG_MANAGER_REDIS_URL="", GIT_CONFIG_GLOBAL=os.devnull
    )
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
        os.environ.clear()
        os.environ.update(usual)


@contextmanager
def _scratch_database(real: Engine) -> Iterator[None]:
    """Use an empty SQLite database. If the real one is SQLite too, the two share what they compile."""
    app = Flask(__name__)
    app.config.update(SECRET_KEY=current_app.secret_key, SQLALCHEMY_DATABASE_URI=settings.database_url())
    db.init_app(app)
    with app.app_context():
        scratch = db.engine
        event.listen(scratch, "connect", lambda connection, _: connection.execute("PRAGMA synchronous = OFF"))
        db.create_all()
        if real.name == scratch.name:
            scratch.dialect = real.dialect  # It is a part of each statement's key.
            compiled: LRUCache[object, object] = LRUCache(CACHED_STATEMENTS)
            for engine in (real, scratch):
                engine.update_execution_options(compiled_cache=compiled)
        try:
            yield
        finally:
            db.session.remove()
            scratch.dispose()
