"""Rendering a page inside one of the layouts, which need data of their own."""

from flask import render_template

from webapp.blogs.commit_log import has_commits
from webapp.jobs import activity
from webapp.models import Blog


def render_blog_page(template: str, blog: Blog, **context: object) -> str:
    """Render a template that extends `blogs/layout.html`."""
    current_jobs = activity.current_jobs(blog)
    return render_template(template, blog=blog, current_jobs=current_jobs, has_commits=has_commits(blog), **context)
