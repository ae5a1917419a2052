from tasks.policy import job
from webapp.automation import alerts, applying

apply = job()(applying.apply)
tell = job(after_discard=alerts.forget)(alerts.tell)
