"""The media library: what is known of a blog's images, and the steps that change them."""
