"""The jobs that fill the library: one finds where each image is used, and one learns their sizes."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import delete, func, select, update

from webapp import jobs
from webapp.blogs import after_sync
from webapp.blogs.change import Change
from webapp.blogs.snapshot import Snapshot
from webapp.content.words import fold
from webapp.git.sizes import Size, measure, sizes_at_hand
from webapp.messaging import transaction
from webapp.models import Autosave, Blog, Commit, Job, db, now
from webapp.models.bulk import insert_rows
from webapp.models.commit import CommitState
from webapp.models.media import MediaFile, MediaSurvey, MediaUpload
from webapp.wording import counted

SEARCHED_USERS = 5
UPLOADS_WAIT = timedelta(days=90)  # In a batch, or for a retry.


class SurveyMedia(jobs.Params, frozen=True):
    kind = "survey_media"


class MeasureMedia(jobs.Params, frozen=True):
    kind = "measure_media"
    blobs: list[str] | None = None  # Those on a page, which its thumbnails need anyway. None is all that lack a size.
    unused_only: bool = False


def is_current(blog: Blog) -> bool:
    made = db.session.get(MediaSurvey, blog.id)
    return made is not None and made.version == _version(blog)


def survey_later(blog: Blog) -> Job:
    return jobs.add(SurveyMedia(), "Find where images are used", lock=_lock(blog), blog=blog, once=True, quiet=True)


def measure_later(blog: Blog, blobs: list[str] | None = None, *, unused_only: bool = False) -> Job:
    title = "Fetch the images on this page" if blobs else "Measure the images: each is downloaded, and none is kept"
    lock = f"{_lock(blog)}-{'page' if blobs else 'sizes'}"
    return jobs.add(MeasureMedia(blobs, unused_only), title, lock=lock, blog=blog, once=True, quiet=bool(blobs))


def survey(job: Job, params: SurveyMedia) -> str | None:
    from webapp.media.judging import usages  # Its parsers are slow to import.

    blog = Blog.get(job.blog_id)
    if is_current(blog):
        return None
    commit = after_sync.indexed_commit(blog)
    version, mirror = _version(blog), blog.mirror
    files = Snapshot(mirror, commit)
    mirror.require(files.commit)
    uncommitted = mirror.checkout.uncommitted_paths() if mirror.checkout else set()
    found = usages(Change(blog, files, uncommitted=uncommitted), lambda done, total: jobs.report(job, done, total))
    copies = Counter(files.blobs[path] for path in found)
    own = MediaFile.blog_id == blog.id
    measured = select(MediaFile.blob, MediaFile.size, MediaFile.in_lfs).where(own, MediaFile.size.is_not(None))
    sizes = {blob: Size(size or 0, in_lfs) for blob, size, in_lfs in db.session.execute(measured)}
    sizes |= sizes_at_hand(mirror, copies.keys() - sizes.keys())
    rows = []
    # Names and folders often hold a date, so the last come first.
    for place, (path, usage) in enumerate(sorted(found.items(), reverse=True)):
        blob = files.blobs[path]
        size, in_lfs = sizes.get(blob, (None, False))
        rows.append(
            {"blog_id": blog.id, "place": place, "path": path, "blob": blob, "size": size, "in_lfs": in_lfs}
            | {"is_unused": usage.is_unused, "is_doubtful": bool(usage.doubt and not usage.used_by)}
            | {"copies": copies[blob] - 1, "lacks_alt": usage.lacks_alt, "doubt": usage.doubt}
            | {"words": fold(" ".join([path, *usage.used_by[:SEARCHED_USERS]])), "used_by": usage.used_by}
        )
    db.session.execute(delete(MediaFile).where(own))
    insert_rows(MediaFile, rows)
    is_spent = MediaUpload.blob.in_(select(MediaFile.blob).where(own)) | (MediaUpload.added_at < now() - UPLOADS_WAIT)
    db.session.execute(delete(MediaUpload).where(MediaUpload.blog_id == blog.id, is_spent))
    db.session.merge(MediaSurvey(id=blog.id, version=version))
    db.session.flush()
    return f"{counted(len(rows), 'image')}, {sum(usage.is_unused for usage in found.values()):,} of them unused."


def measure_sizes(job: Job, params: MeasureMedia) -> str:
    blog = Blog.get(job.blog_id)
    mirror = blog.mirror
    if not mirror.last_fetched():
        mirror.fetch()
    if params.blobs:
        mirror.require_blobs(params.blobs)
    lacking = select(MediaFile.blob).where(MediaFile.blog_id == blog.id, MediaFile.size.is_(None)).distinct()
    wanted = set(
        params.blobs or db.session.scalars(lacking.where(MediaFile.is_unused) if params.unused_only else lacking)
    )
    at_hand = sizes_at_hand(mirror, wanted)
    _note_sizes(blog, at_hand)
    done = len(at_hand)
    if missing := sorted(wanted - at_hand.keys()):
        for sizes in measure(mirror, missing):
            _note_sizes(blog, sizes)
            done += len(sizes)
            jobs.report(job, done, len(wanted))
    return f"Measured {counted(done, 'image')}."


def _note_sizes(blog: Blog, sizes: Mapping[str, Size]) -> None:
    for blob, size in sizes.items():
        same = update(MediaFile).where(MediaFile.blog_id == blog.id, MediaFile.blob == blob)
        db.session.connection().execute(same.values(size=size.bytes, in_lfs=size.in_lfs))
    transaction.commit()  # The next download must not hold the database.


def _lock(blog: Blog) -> str:
    return f"media-{blog.id}"


def _version(blog: Blog) -> str:
    autosaves = select(func.count(), func.max(Autosave.saved_at)).where(Autosave.blog_id == blog.id)
    waiting = select(func.count(), func.max(Commit.id)).where(
        Commit.blog_id == blog.id, Commit.state.in_((CommitState.PROPOSED, CommitState.CLOSED))
    )
    stamps = [*db.session.execute(autosaves).one(), *db.session.execute(waiting).one()]
    return " ".join(map(str, [blog.indexed_commit, blog.revision, *stamps]))
