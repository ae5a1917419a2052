"""Sharing a post by hand, and writing the links to its copies back to the blog."""
