"""Publishing a post on its own blog, from the request until it is live and shared."""
