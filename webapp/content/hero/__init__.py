"""Hero images: the front matter keys that name one, and where its file belongs."""
