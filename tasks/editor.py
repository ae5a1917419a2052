from tasks.policy import job
from webapp.editing import commit

commit_draft = job()(commit.commit_draft)
delete_post = job()(commit.delete_post)
