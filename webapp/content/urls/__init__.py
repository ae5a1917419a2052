"""Judging where posts are published, by what the site and the blog's own links show."""
