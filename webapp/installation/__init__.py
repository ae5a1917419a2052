"""What an installation has one of: its owner, their time zone, and its backups."""
