"""Hero images: the header keys that name one, and where its file belongs."""
