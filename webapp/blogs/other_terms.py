"""Indexing the taxonomies besides tags and categories. A post that has none of their keys costs next to nothing."""

from collections.abc import Collection, Iterable, Mapping

from webapp.blogs.counts import taxonomies_in_use
from webapp.blogs.keys import front_matters_naming
from webapp.blogs.rows import ParsedFile, is_storable
from webapp.content.site_settings import MAIN_TAXONOMIES, Taxonomy
from webapp.content.taxonomies import Taxonomies
from webapp.models import Blog, PostTerm
from webapp.models.bulk import insert_rows

MAX_TAXONOMIES = 50


def store(blog: Blog, files: Mapping[int, ParsedFile]) -> None:
    """Add the terms of posts whose rows have just been written."""
    terms = blog.site.terms
    written = [(post_id, file.reading.written) for post_id, file in files.items()]
    known = taxonomies_in_use(blog.id).difference(MAIN_TAXONOMIES) | terms.declared
    declared = {taxonomy for _, values in written for taxonomy in terms.declared_by(values)}
    new = sorted(declared - known)[: max(0, MAX_TAXONOMIES - len(known))]
    _insert(blog, terms, written, [*known, *new])
    if new:  # Posts that were indexed earlier may have a single value there.
        earlier = front_matters_naming(blog, new, but=files)
        _insert(blog, terms, ((post_id, front_matter.data) for post_id, front_matter in earlier), new)


def _insert(
    blog: Blog, terms: Taxonomies, posts: Iterable[tuple[int, Mapping[str, object]]], taxonomies: Collection[Taxonomy]
) -> None:
    keys, blog_id = terms.top_keys(taxonomies), blog.id
    rows = [
        {"post_id": post_id, "taxonomy": taxonomy, "name": name, "blog_id": blog_id}
        for post_id, written in posts
        if not keys.isdisjoint(written)
        for taxonomy, name in terms.others(written, taxonomies)
        if is_storable(name)
    ]
    insert_rows(PostTerm, rows)
