from tasks.policy import job
from webapp.checks import checkup

check = job()(checkup.check)
