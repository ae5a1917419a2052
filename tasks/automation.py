from tasks.policy import job
from webapp.automation import alerts, applying, schedule

apply = job()(applying.apply)
schedule_many = job()(schedule.schedule_many)
tell = job(after_discard=alerts.forget)(alerts.tell)
