"""Every kind of job, bound to its work."""

from collections.abc import Callable
from typing import Any

from tasks.policy import P, Policy
from tasks.poll import Poll
from webapp.automation import alerts, auto_share, backlogs, overdue, schedule
from webapp.blogs import fulltext, lost_pushes, pull_requests, sync, undo
from webapp.checks import checkup
from webapp.crossposting import bulk, confirming, images, refreshing, sending, updating
from webapp.crossposting.params import Confirm, Send, SendTest, Update
from webapp.editing import commit as editor
from webapp.editing.autosaves import CommitEdit
from webapp.heroes import commit as heroes
from webapp.models import Job
from webapp.published import verify
from webapp.tags import retag

TEN_MINUTES = 600


def write_policy(params: type[P], work: Callable[[Job, P], str]) -> Policy[P]:
    """Bind work that goes through the write path, whose push may have landed without our hearing of it."""
    return Policy(params, work, got_through=lost_pushes.got_through)


class ConfirmPoll(Poll[Confirm]):
    def is_resolved(self, params: Confirm) -> bool:
        return confirming.is_resolved(params.crosspost_id)

    def check(self, params: Confirm) -> str:
        return confirming.check(params.crosspost_id)

    def mark_failed(self, params: Confirm, message: str) -> None:
        confirming.mark_failed(message, params.crosspost_id)


POLICIES: list[Policy[Any]] = [
    # Reading a blog
    Policy(sync.Sync, sync.sync),
    Policy(fulltext.IndexWords, fulltext.catch_up),
    Policy(checkup.Check, checkup.check),
    Policy(verify.Verify, verify.verify),
    Policy(verify.LearnUrls, verify.learn_urls),
    # Changing a blog
    write_policy(retag.Retag, retag.retag),
    write_policy(undo.Undo, undo.undo),
    Policy(pull_requests.ProposeAgain, pull_requests.propose_again),
    # The editor
    write_policy(CommitEdit, editor.commit_edit),
    write_policy(editor.DeletePost, editor.delete_post),
    write_policy(heroes.SetHero, heroes.set_hero),
    # Cross-posting
    Policy(Send, overdue.send_spaced, after_discard=sending.give_up, timeout=TEN_MINUTES),
    Policy(SendTest, sending.send_test, after_discard=sending.note_failure, timeout=TEN_MINUTES),
    Policy(Update, updating.update, after_discard=sending.note_failure, timeout=TEN_MINUTES),
    ConfirmPoll(Confirm),
    Policy(images.FindImages, images.find, timeout=TEN_MINUTES),
    Policy(bulk.SendMany, bulk.send_many, after_discard=bulk.stop_many),
    Policy(updating.Compare, updating.compare),
    Policy(refreshing.Refresh, refreshing.refresh),
    # Automation
    Policy(auto_share.ApplyRule, auto_share.apply),
    Policy(schedule.ScheduleMany, schedule.schedule_many),
    Policy(backlogs.ChangeBacklog, backlogs.change),
    Policy(alerts.SendAlerts, alerts.send_pending),
]
