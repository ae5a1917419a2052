"""Following the build of each commit of ours, until the forge has a verdict or it is clear that none will come."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select

from webapp import jobs
from webapp.builds.looking import LATER_PASSED, Sighting, builds_of, look
from webapp.errors import PermanentError, Postponed, TransientError
from webapp.messaging import transaction
from webapp.messaging.events import build_changed
from webapp.models import Build, BuildState, Commit, Job, db

FIRST_WAIT = timedelta(seconds=2)
WAITS = (3, 5, 5, 10, 10, 15, 15, *[30] * 6, *[60] * 6, *[300] * 10)  # Seconds between looks: an hour in all.
LOOKS_FOR_A_START = 8  # About a minute.
# A blog whose latest builds were never reported gets one look, late enough to notice that it has builds now.
SILENT_BUILDS = 2
ONLY_WAIT = timedelta(seconds=30)
SECOND_LOOK = 30  # A quick check may pass before the real build has been reported at all.


class FollowBuild(jobs.Params, frozen=True):
    kind = "follow_build"
    commit_id: int


def follow_when_due() -> None:
    """Start following the commits that have landed. The clock does it, so that a commit's own job need not."""
    new = select(Build).where(Build.state == BuildState.EXPECTED, Build.job_id.is_(None))
    for build in db.session.scalars(new).all():
        follow_later(build.commit)


def follow_later(commit: Commit) -> Job | None:
    """Return the job that follows a commit's build, asking for it if need be, or None if there is nothing to follow."""
    if commit.build is None or not commit.build.is_open:
        return None
    if commit.build.job_id:
        return Job.get(commit.build.job_id)
    merged_together = _with_same_sha(commit.build)
    newest = merged_together[0]
    job = jobs.add(
        FollowBuild(newest.commit_id),
        f"Build of {newest.sha[:7]}: {newest.commit.subject}",
        blog=commit.blog,
        lock=f"builds-{commit.blog_id}",
        at=newest.landed_at + (ONLY_WAIT if _follows_silence(newest) else FIRST_WAIT),
        once=True,
        quiet=True,
    )
    for build in merged_together:
        build.job_id = job.id
    return job


def follow(job: Job, params: FollowBuild) -> None:
    """Look once, and wait for the next look. A failed build fails this job, which is what makes it loud."""
    build = Build.get(params.commit_id)
    had_passed = build.state is BuildState.PASSED
    if had_passed and build.note:
        return  # A later build has settled it.
    if not build.is_open and not had_passed:
        build.looks = 1  # The owner asks again, perhaps after running the build again.
    sighting, least_wait = _look(build)
    if had_passed and sighting.state not in (BuildState.RUNNING, BuildState.FAILED):
        _settle_earlier(build)
        return
    build.looks += 1
    for each in _with_same_sha(build):
        _store(each, sighting)
    transaction.commit()
    if build.state is BuildState.FAILED:
        raise PermanentError(f"{build.note}\n{build.url or ''}".strip())
    if build.state is BuildState.PASSED:
        raise Postponed(SECOND_LOOK, "Waiting for any further checks.")
    if build.is_open:
        raise Postponed(max(WAITS[build.looks - 1], least_wait), "Waiting for the build.")


def stop(job: Job, params: FollowBuild) -> None:
    """Leave no build open when its job has been given up."""
    for build in _with_same_sha(Build.get(params.commit_id)):
        if build.is_open:
            _store(build, Sighting(BuildState.UNKNOWN, build.url))


def _look(build: Build) -> tuple[Sighting, float]:
    """Return how the build stands, which after the last look is never open, and how long the forge wants to rest."""
    is_last = build.looks >= len(WAITS)
    try:
        sighting = look(build, is_last=is_last)
    except (TransientError, PermanentError) as error:
        if isinstance(error, TransientError) and not is_last:
            state = BuildState.RUNNING if build.state is BuildState.RUNNING else BuildState.EXPECTED
            return Sighting(state, build.url), error.retry_after
        return Sighting(BuildState.UNKNOWN, build.url, f"Its build could not be followed. {error}"), 0
    if sighting.state is BuildState.RUNNING and is_last:
        return Sighting(BuildState.UNKNOWN, sighting.url, "Its build had not ended after an hour."), 0
    if sighting.state is BuildState.EXPECTED and (build.looks + 1 >= LOOKS_FOR_A_START or _follows_silence(build)):
        return replace(sighting, state=BuildState.UNKNOWN), 0
    return sighting, 0


def _follows_silence(build: Build) -> bool:
    """Say whether the forge was asked about the blog's last few commits, and reported nothing of any."""
    asked = builds_of(build.commit.blog).where(Build.landed_at < build.landed_at, Build.forge.is_not(None))
    last = db.session.scalars(asked.limit(SILENT_BUILDS))
    return sum(each.state is BuildState.UNKNOWN and not each.url for each in last) == SILENT_BUILDS


def _with_same_sha(build: Build) -> list[Build]:
    """Return the builds of all commits that one merge brought in, the newest first."""
    return list(db.session.scalars(builds_of(build.commit.blog).where(Build.sha == build.sha)))


def _settle_earlier(passed: Build) -> None:
    """Take earlier failures off the list of what needs attention, as the site builds again."""
    unsettled = Build.state.in_((BuildState.FAILED, BuildState.RUNNING)) & (Build.landed_at < passed.landed_at)
    for build in db.session.scalars(builds_of(passed.commit.blog).where(unsettled)).all():
        if build.job_id:
            jobs.dismiss(Job.get(build.job_id))
        if not build.commit.undone:
            _store(build, Sighting(BuildState.PASSED, passed.url, LATER_PASSED))


def _store(build: Build, sighting: Sighting) -> None:
    before = Sighting(build.state, build.url, build.note)
    build.state, build.url, build.note = sighting.state, sighting.url, sighting.note
    if sighting != before and build.commit.job_id:
        transaction.announce(Job.get(build.commit.job_id))
    if sighting.state is not before.state:
        build_changed.send(build)
