from tasks.policy import job
from webapp.tags import retag as retagging

retag = job()(retagging.retag)
