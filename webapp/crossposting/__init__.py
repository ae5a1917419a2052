"""Cross-posts: sending a post to a platform once, and keeping it current there."""
