"""Hero images, and the other images that pages show."""
