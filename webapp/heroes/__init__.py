"""Hero images: finding a photo, and committing it with its post."""
