"""Every kind of job, bound to its work. An area is imported when a job needs it, so that commands start quickly."""

from collections.abc import Callable, Iterator
from typing import Any

from tasks.policy import P, Policy
from tasks.poll import Poll
from webapp.models import Job

TEN_MINUTES = 600

Policies = list[Policy[Any]]


def write_policy(
    params: type[P], work: Callable[[Job, P], str], after_discard: Callable[[Job, P], None] | None = None
) -> Policy[P]:
    """Bind work that goes through the write path, whose push may have landed without our hearing of it."""
    from webapp.blogs import lost_pushes

    return Policy(params, work, after_discard=after_discard, got_through=lost_pushes.got_through)


def _verifying() -> Policies:
    from webapp.published import verify

    return [
        Policy(verify.Verify, verify.verify),
        Policy(verify.LearnUrls, verify.learn_urls),
    ]


def _reading() -> Policies:
    from webapp.blogs import fulltext, sync

    return [
        Policy(sync.Sync, sync.sync),
        Policy(fulltext.IndexWords, fulltext.catch_up),
    ]


def _changing() -> Policies:
    from webapp.blogs import undo
    from webapp.bulk import commit as bulk

    return [
        write_policy(bulk.BulkChange, bulk.commit),
        write_policy(undo.Undo, undo.undo),
    ]


def _building() -> Policies:
    from webapp.builds import deploy_hook, following

    return [
        Policy(following.FollowBuild, following.follow, after_discard=following.stop, timeout=TEN_MINUTES),
        Policy(deploy_hook.Rebuild, deploy_hook.rebuild),
    ]


def _checking() -> Policies:
    from webapp.checks import checkup
    from webapp.checks.outside import watching

    return [
        Policy(checkup.Check, checkup.check),
        Policy(watching.CheckOutside, watching.check_outside),
    ]


def _surveying_media() -> Policies:
    from webapp.media import survey

    return [
        Policy(survey.SurveyMedia, survey.survey),
        Policy(survey.MeasureMedia, survey.measure_sizes),
    ]


def _editing() -> Policies:
    from webapp.heroes import commit as heroes

    return [
        write_policy(heroes.SetHero, heroes.set_hero),
    ]


def _moving() -> Policies:
    from webapp.editing import deleting, moving

    return [
        write_policy(moving.MovePost, moving.move_post),
        write_policy(deleting.DeletePost, deleting.delete_post),
    ]


def _publishing() -> Policies:
    from webapp.blogs.pull_requests import ProposeAgain
    from webapp.editing.autosaves import CommitEdit
    from webapp.publishing import committing, watching

    return [
        Policy(committing.StartPublication, committing.start, after_discard=committing.give_up),
        write_policy(CommitEdit, committing.commit_edit, after_discard=committing.give_up),
        Policy(ProposeAgain, committing.propose_again),
        # Its looks count as attempts, and it decides itself which is the last.
        Policy(watching.WatchSite, watching.watch, after_discard=committing.give_up, attempts=len(watching.WAITS) + 1),
    ]


def _crossposting() -> Policies:
    from webapp.automation import overdue
    from webapp.crossposting import bulk, confirming, images, refreshing, relinking, sending, updating
    from webapp.crossposting.params import Confirm, Relink, Send, SendTest, Update

    class ConfirmPoll(Poll[Confirm]):
        def is_resolved(self, params: Confirm) -> bool:
            return confirming.is_resolved(params.crosspost_id)

        def check(self, params: Confirm) -> str:
            return confirming.check(params.crosspost_id)

        def mark_failed(self, params: Confirm, message: str) -> None:
            confirming.mark_failed(message, params.crosspost_id)

    return [
        Policy(Send, overdue.send_spaced, after_discard=sending.give_up, timeout=TEN_MINUTES),
        Policy(SendTest, sending.send_test, after_discard=sending.note_failure, timeout=TEN_MINUTES),
        Policy(Update, updating.update, after_discard=sending.note_failure, timeout=TEN_MINUTES),
        Policy(Relink, relinking.relink, after_discard=sending.note_failure, timeout=TEN_MINUTES),
        ConfirmPoll(Confirm),
        Policy(images.FindImages, images.find, timeout=TEN_MINUTES),
        Policy(images.FindHeroes, images.find_heroes, timeout=TEN_MINUTES),
        Policy(bulk.SendMany, bulk.send_many, after_discard=bulk.stop_many),
        Policy(updating.Compare, updating.compare),
        Policy(refreshing.Refresh, refreshing.refresh),
    ]


def _automation() -> Policies:
    from webapp.automation import alerts, auto_share, backlogs, new_posts, schedule

    return [
        Policy(auto_share.ApplyRule, auto_share.apply),
        Policy(new_posts.LookFor, new_posts.look),
        Policy(schedule.ScheduleMany, schedule.schedule_many),
        Policy(backlogs.ChangeBacklog, backlogs.change),
        Policy(alerts.SendAlerts, alerts.send_pending),
    ]


def _backing_up() -> Policies:
    from webapp.installation import daily_backup

    return [
        Policy(daily_backup.BackUp, daily_backup.back_up),
    ]


def _linking_back() -> Policies:
    from webapp.syndication import writing

    return [
        write_policy(writing.WriteLinks, writing.write_links, after_discard=writing.give_up),
    ]


def _digests() -> Policies:
    from webapp.digests import making, rules

    return [
        Policy(rules.MakeDigest, rules.make),
        Policy(making.DiscardDigest, making.discard),
    ]


def _webhooks() -> Policies:
    from webapp.automation.webhooks import delivering, noticing

    return [
        Policy(noticing.FindNews, noticing.find),
        Policy(delivering.Deliver, delivering.deliver, after_discard=delivering.give_up, attempts=delivering.ATTEMPTS),
    ]


# Those that are quickest to import come first.
AREAS: list[Callable[[], Policies]] = [
    _verifying,
    _reading,
    _changing,
    _building,
    _checking,
    _surveying_media,
    _moving,
    _editing,
    _publishing,
    _crossposting,
    _automation,
    _webhooks,
    _linking_back,
    _backing_up,
    _digests,
]


def policies() -> Iterator[Policy[Any]]:
    """Yield every policy, importing each area as it is reached."""
    for area in AREAS:
        yield from area()
