from collections.abc import Callable

from webapp.models import Post


def url_rewriter(post: Post) -> Callable[[str, bool], str]:
    return lambda url, is_image: url
