"""One look at a commit's build: asking the forge, and telling a failure from a build that a newer push replaced."""

from dataclasses import dataclass

from sqlalchemy import Select, select

from webapp.git.forge import find_forge
from webapp.git.forge.base import Forge
from webapp.git.forge.reports import Check, Result
from webapp.models import Blog, Build, BuildState, Commit, db
from webapp.wording import with_controls_spelt

MAX_FOLLOWED = 3  # Of a burst of commits. The newest hold the others.
MAX_NAME = 100
LATER_PASSED = "The build of a later commit passed."


@dataclass(frozen=True)
class Sighting:
    state: BuildState
    url: str | None = None
    note: str = ""


def builds_of(blog: Blog) -> Select[Build]:
    """Return a query for a blog's builds, the newest first."""
    newest_first = (Build.landed_at.desc(), Build.commit_id.desc())
    return select(Build).join(Commit).where(Commit.blog_id == blog.id).order_by(*newest_first)


def look(build: Build, *, is_last: bool) -> Sighting:
    blog = build.commit.blog
    later = {each.sha for each in db.session.scalars(builds_of(blog).where(Build.landed_at > build.landed_at))}
    later.discard(build.sha)
    if len(later) >= MAX_FOLLOWED and build.looks == 0:
        return Sighting(BuildState.UNKNOWN)
    known = db.session.scalars(builds_of(blog).where(Build.forge.is_not(None)).limit(1)).first()
    forge = find_forge(blog.remote, known.forge if known else None)
    if forge is None:
        return Sighting(BuildState.UNKNOWN)
    report = forge.report(build.sha, blog.branch)
    build.forge = forge.api
    own = report.verdict
    if own is None:
        lacking = f"The token may not read builds. Let it read: {', '.join(report.lacking)}."
        return Sighting(BuildState.EXPECTED, note=lacking if report.lacking else "")
    if own.result in (Result.PASSED, Result.RUNNING) or is_last:
        return _as_seen(own)
    return _by_the_tip(forge, build, own, later) or _as_seen(own)


def _by_the_tip(forge: Forge, build: Build, own: Check, followed: set[str]) -> Sighting | None:
    """Go by the build of the branch's tip, which holds this commit too. Many builders call a replaced build failed."""
    branch = build.commit.blog.branch
    tip = forge.remote.git(None, "ls-remote", "origin", f"refs/heads/{branch}").decode().partition("\t")[0]
    newest = forge.report(tip, branch).verdict if tip and tip != build.sha else None
    if newest is None:
        return None
    if newest.result is Result.PASSED:
        return Sighting(BuildState.PASSED, newest.url, LATER_PASSED)
    if newest.result is Result.RUNNING:
        return _as_seen(newest)
    if newest.result is Result.FAILED and own.result is Result.CANCELLED and tip not in followed:
        note = f"A newer push replaced its build, and in that one “{_name(newest)}” failed. The site may lack both."
        return Sighting(BuildState.FAILED, newest.url, note)
    return None


def _as_seen(check: Check) -> Sighting:
    match check.result:
        case Result.PASSED:
            return Sighting(BuildState.PASSED, check.url)
        case Result.RUNNING:
            return Sighting(BuildState.RUNNING, check.url)
        case Result.FAILED:
            return Sighting(BuildState.FAILED, check.url, f"“{_name(check)}” failed, so the site may lack this change.")
        case _:
            return Sighting(BuildState.UNKNOWN, check.url, "Its build was cancelled.")


def _name(check: Check) -> str:
    return with_controls_spelt(check.name[:MAX_NAME]) or "The build"
