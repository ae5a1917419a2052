"""How a change reaches the database, open pages and other features."""
