"""Moving a post without breaking anything: its slug, its old URL, and the links to it. Nothing here commits."""
