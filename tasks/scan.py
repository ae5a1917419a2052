from tasks.policy import job
from webapp.blogs import fulltext
from webapp.blogs import scan as scanning

scan = job()(scanning.scan)
index_words = job()(fulltext.catch_up)
