"""Nothing is sent from an index that is known to be behind. The post may have been locked or withdrawn since."""

from datetime import timedelta

from sqlalchemy import select

from webapp.blogs.chores import SYNC_INTERVAL
from webapp.blogs.sync import Sync, sync_later
from webapp.errors import Postponed, TransientError
from webapp.messaging import transaction
from webapp.models import Blog, Job, JobState, db, now

OLDEST = 2 * SYNC_INTERVAL  # An index is older only after downtime or a restore, or while syncs fail.
FAILURE_STANDS = timedelta(minutes=1)  # After that, a sync is worth another try.
SYNC_WAIT = 2
RETRY_WAIT = 300


def wait_for_sync(blog: Blog) -> None:
    """Put the job off while the blog is being synced. If its index is behind, ask for a sync first."""
    syncs = select(Job).where(Job.blog_id == blog.id, Job.kind == Sync.kind)
    latest = db.session.scalar(syncs.order_by(Job.id.desc()).limit(1))
    is_syncing = latest is not None and latest.state in (JobState.WAITING, JobState.RUNNING)
    if not is_syncing and not _is_behind(blog):
        return
    if latest and _has_just_failed(latest):
        reason = f"Nothing is sent while {blog.name} cannot be synced, as the post may have changed."
        raise TransientError(f"{reason} {latest.message}", RETRY_WAIT)
    if not is_syncing:
        sync_later(blog, quiet=True)
        transaction.commit()
    raise Postponed(SYNC_WAIT, f"Waiting for {blog.name} to be synced.")


def _has_just_failed(sync: Job) -> bool:
    is_recent = sync.ended_at is not None and sync.ended_at > now() - FAILURE_STANDS
    return sync.state is JobState.RETRYING or (sync.state is JobState.FAILED and is_recent)


def _is_behind(blog: Blog) -> bool:
    has_old_settings = blog.detected_with != blog.overrides
    is_half_read = blog.indexed_commit is None
    return has_old_settings or is_half_read or blog.synced_at is None or blog.synced_at < now() - OLDEST
