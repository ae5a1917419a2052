from tasks.policy import write_job
from webapp.editing import commit

commit_draft = write_job()(commit.commit_draft)
delete_post = write_job()(commit.delete_post)
