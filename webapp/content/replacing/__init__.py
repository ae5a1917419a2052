"""Finding text in a post, and telling its prose from its code and its links."""
