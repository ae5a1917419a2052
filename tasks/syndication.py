from importlib import import_module

from tasks.policy import job
from tasks.poll import Poll
from webapp import platforms
from webapp.automation import overdue
from webapp.syndication import bulk, confirming, refreshing, sending, updating

TEN_MINUTES = 600

# Loaded before a worker forks, so that no send has to.
for _name in ("devto", "mail", "medium", "plain", "reading"):
    import_module(f"webapp.content.portable.{_name}")
for _name in platforms.NAMES:
    platforms.platform(_name)

send = job(after_discard=sending.give_up, timeout=TEN_MINUTES)(overdue.spaced(sending.send))
send_test = job(after_discard=sending.note_failure, timeout=TEN_MINUTES)(sending.send_test)
update = job(after_discard=sending.note_failure, timeout=TEN_MINUTES)(updating.update)
send_many = job(after_discard=bulk.stop_many)(bulk.send_many)
compare = job()(updating.compare)
refresh = job()(refreshing.refresh)


class Confirm(Poll):
    def is_resolved(self, crosspost_id: int) -> bool:
        return confirming.is_resolved(crosspost_id)

    def check(self, crosspost_id: int) -> str:
        return confirming.check(crosspost_id)

    def mark_failed(self, message: str, /, crosspost_id: int) -> None:
        confirming.mark_failed(message, crosspost_id)


confirm = Confirm()
