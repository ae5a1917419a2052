"""Whether a blog's site is asked in passing, by a check or a preview."""

from webapp.models import Blog


def is_vouched_for(blog: Blog) -> bool:
    """Say whether the site URL is more than a line in a config file, which is often a theme's or a placeholder."""
    return bool(blog.overrides.site_url)
