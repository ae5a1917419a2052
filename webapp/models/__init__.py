"""Tables and their state changes."""

from importlib import import_module
from pkgutil import iter_modules

from webapp.models.base import db, now
from webapp.models.blog import Blog
from webapp.models.commit import Commit
from webapp.models.job import Job
from webapp.models.post import Post, PostTerm, PostText
from webapp.models.setting import Setting

__all__ = ["Blog", "Commit", "Job", "Post", "PostTerm", "PostText", "Setting", "db", "now"]

# Relationships and broadcasts name tables, so all are known from the start.
for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
