"""Blogs: adding them, keeping their index current, and the one path by which they are written."""
