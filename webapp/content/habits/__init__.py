"""How a blog's posts are written, learnt from them so that the editor can write likewise."""
