from webapp.blogs.listing import Filters
from webapp.models import Blog


def filters(blog: Blog) -> Filters:
    return {}
