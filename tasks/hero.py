from tasks.policy import job
from webapp.heroes import commit

set_hero = job()(commit.set_hero)
