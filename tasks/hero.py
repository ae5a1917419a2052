from tasks.policy import job
from webapp.editing import hero

set_hero = job()(hero.set_hero)
