"""The steps by which `render` shows a post. Tags are read by `portable`, as they are for cross-posts."""
