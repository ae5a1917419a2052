"""The editor: autosaves, merging them with the repository, and committing them."""
