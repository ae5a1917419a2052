"""Renaming, merging, deleting and adding tags and categories across a blog."""
