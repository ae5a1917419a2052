from tasks.policy import write_job
from webapp.heroes import commit

set_hero = write_job()(commit.set_hero)
