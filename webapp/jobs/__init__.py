"""Jobs: asking for one, steering it, and reporting from inside it. Only this package changes a job's row.

Features use the names below. `attempts` and `delivery` are for the runner and the clock in `tasks/`.
"""

from webapp.jobs.asking import add
from webapp.jobs.params import Params, RepositoryParams
from webapp.jobs.progress import forgive_attempts, record_outcomes, record_untouched, report, retitle, stop_if_cancelled
from webapp.jobs.steering import cancel, dismiss, fail_unfinished, move, put_off, retry, withdraw_all

__all__ = [
    "Params",
    "RepositoryParams",
    "add",
    "cancel",
    "dismiss",
    "fail_unfinished",
    "forgive_attempts",
    "move",
    "put_off",
    "record_outcomes",
    "record_untouched",
    "report",
    "retitle",
    "retry",
    "stop_if_cancelled",
    "withdraw_all",
]
