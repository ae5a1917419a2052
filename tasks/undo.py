from tasks.policy import write_job
from webapp.blogs import undo as undoing

undo = write_job()(undoing.undo)
