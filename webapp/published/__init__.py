"""The published site: reading it politely, and finding the blog's posts on it."""
