from tasks.policy import job
from webapp.blogs import undo as undoing

undo = job()(undoing.undo)
