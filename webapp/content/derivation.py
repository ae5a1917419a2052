"""Work out the URL of a post or a page from the repository alone."""

from webapp.content.evidence import looks_like_post
from webapp.content.folders import Folder
from webapp.content.generators.base import DATE_PREFIX, Generator
from webapp.content.permalinks import Basis, PostFacts, expand, url_path


def derived_path(post: PostFacts, rules: Generator, folder: Folder, *, has_url_key: bool) -> tuple[str, Basis] | None:
    """Return a file's path below its site's URL and what that rests on, or None if the repository does not say.

    `has_url_key` says that the file's own front matter has the generator's key for a URL.
    """
    site = post.site
    own = rules.own_pattern(post)
    pattern: str | None
    if own and has_url_key:
        pattern, basis = own, Basis.OWN
    elif site.permalink_is_owners and _is_post(post, folder):
        pattern, basis, own = site.permalink, Basis.OWNER, ""
    elif own == "":
        usual = folder.locale_patterns.get(post.locale, folder.pattern)
        pattern, basis = rules.pattern_for(post, usual), rules.basis_of(post)
    else:
        pattern, basis = own, rules.basis_of(post)
    if not pattern:
        return None
    if site.locales and rules.prefixes_locale and not (own or ":locale" in pattern or ":lang" in pattern):
        pattern = "/:locale/" + pattern
    path = expand(pattern, post, rules.tokens)
    if path is None or (basis is Basis.CONVENTION and _repeats_date(pattern, path, post)):
        return None
    path = rules.finish_url(post, path, bool(own))
    return None if path.startswith(("https://", "http://")) else (url_path(path), basis)


def _is_post(post: PostFacts, folder: Folder) -> bool:
    """Return whether the owner's pattern is meant for this file."""
    if folder.holds_posts:
        return post.name != "_index"
    # Outside a content folder, nothing says what its path counts from.
    return folder.pattern is None and bool(folder.content) and looks_like_post(post.path, post.front_matter)


def _repeats_date(pattern: str, path: str, post: PostFacts) -> bool:
    """Return whether a URL has its date in folders and again in the file's name, which a route's code would strip."""
    dated = ":year" in pattern and DATE_PREFIX.match(post.name)
    return bool(dated and dated[1] in path)
