"""Cross-posts: sending a post to a platform once, and keeping the copy current."""
