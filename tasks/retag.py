from tasks.policy import write_job
from webapp.tags import retag as retagging

retag = write_job()(retagging.retag)
