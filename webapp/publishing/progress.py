"""A publication as a row of steps: committed, building, live, shared."""

from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from webapp.models import Account, BuildState, Crosspost, Publication, db
from webapp.models.crosspost import UNDER_WAY, Status
from webapp.models.publication import REACHED, Share, Stage


class Mark(StrEnum):
    AHEAD = "ahead"
    BUSY = "busy"
    DONE = "done"
    FAILED = "failed"
    UNKNOWN = "unknown"


class Step(NamedTuple):
    label: str
    mark: Mark
    at: datetime | None = None
    url: str | None = None


class Shared(NamedTuple):
    share: Share
    account: Account
    crosspost: Crosspost | None  # Once it has been asked for.


def steps_of(publication: Publication) -> list[Step]:
    steps = [_commit_step(publication), _build_step(publication), _site_step(publication)]
    return [step for step in (*steps, _share_step(publication) if publication.shares else None) if step]


def shares_of(publication: Publication) -> list[Shared]:
    """Return each share whose account is still there."""
    post = publication.post if publication.shared_at else None
    accounts = ((share, db.session.get(Account, share.account_id)) for share in publication.shares)
    return [
        Shared(share, account, Crosspost.find(post, account) if post else None)
        for share, account in accounts
        if account
    ]


def _commit_step(publication: Publication) -> Step:
    commit = publication.commit
    if publication.committed_at:
        return Step("Committed", Mark.DONE, publication.committed_at, commit.web_url if commit else None)
    if publication.stage is Stage.MERGING:
        return Step("Waiting for the merge", Mark.BUSY, url=commit.pull_url if commit else None)
    if publication.stage is Stage.FAILED:
        return Step("Not committed", Mark.FAILED)
    return Step("Committing", Mark.BUSY) if publication.stage is Stage.COMMITTING else Step("Commit", Mark.AHEAD)


def _build_step(publication: Publication) -> Step | None:
    build = publication.commit.build if publication.commit else None
    state, url = (build.state, build.url) if build else (None, None)
    if publication.stage is Stage.LIVE and state not in (BuildState.RUNNING, BuildState.PASSED, BuildState.FAILED):
        return None  # The site has the post, and no build was ever reported.
    if publication.stage is Stage.LIVE or state is BuildState.PASSED:
        return Step("Built", Mark.DONE, url=url)
    if state is BuildState.FAILED:
        return Step("Build failed", Mark.FAILED, url=url)
    if state is BuildState.RUNNING:
        return Step("Building", Mark.BUSY, url=url)
    if publication.stage is Stage.BUILDING:
        return Step("Waiting for the site", Mark.BUSY)
    return Step("No build seen", Mark.UNKNOWN) if publication.committed_at else Step("Build", Mark.AHEAD)


def _site_step(publication: Publication) -> Step:
    label, build_step = REACHED[publication.aim], _build_step(publication)
    build = build_step.mark if build_step else None
    if publication.stage is Stage.LIVE:
        return Step(label, Mark.DONE, publication.live_at)
    if publication.stage is Stage.UNCHECKED:
        return Step("Not checked", Mark.UNKNOWN)
    if publication.stage is Stage.FAILED and publication.committed_at and build is not Mark.FAILED:
        return Step("Not seen on the site", Mark.FAILED)
    is_next = publication.stage is Stage.BUILDING and build is Mark.DONE
    return Step("Waiting for the site", Mark.BUSY) if is_next else Step(label, Mark.AHEAD)


def _share_step(publication: Publication) -> Step:
    if publication.shared_at is None:
        return Step("Share", Mark.AHEAD)
    statuses = {each.crosspost.status if each.crosspost else Status.UNSENT for each in shares_of(publication)}
    if statuses == {Status.PUBLISHED}:
        return Step("Shared", Mark.DONE)
    if not statuses or not statuses.isdisjoint((Status.FAILED, Status.UNSENT)):
        return Step("Partly shared" if Status.PUBLISHED in statuses else "Not shared", Mark.FAILED)
    if not statuses.isdisjoint(UNDER_WAY):
        return Step("Sharing", Mark.BUSY)
    if statuses <= {Status.PUBLISHED, Status.SCHEDULED}:
        return Step("Sharing later", Mark.AHEAD)
    return Step("Waiting for you", Mark.UNKNOWN)
