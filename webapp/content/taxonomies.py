"""A post's tags, categories and other terms: from its front matter, its folder or the site's config."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from webapp.content.front_matter import FrontMatter, Split
from webapp.content.front_matter.terms import terms_in
from webapp.content.generators.base import Generator, Terms
from webapp.content.permalinks import PostFacts
from webapp.content.site_settings import MAIN_TAXONOMIES, SiteSettings, Taxonomy
from webapp.content.visibility import is_secret
from webapp.errors import PermanentError

USUAL = ("series", "authors")  # Taxonomies on any site, even where each post has a single value.
_TABLES = ("taxonomies", "params", "extra")  # Some generators keep such keys in these.
_KEY = re.compile(r"[^\W\d_][\w-]{0,39}")
# These lists are settings, and gather no posts.
_SETTINGS = re.compile(
    r".*(alias|redirect|image|photo|gallery|video|audio|script|style|css|import|include|url|link|menu|class).*"
    r"|(custom_?|extra_?|ext-)?js|tags?|categor(y|ies)|outputs|resources|hide|robots|cascade|layout|format|filters"
    r"|title|description|summary|excerpt|date|slug|bibliography|libraries|plugins",
    re.IGNORECASE,
)
_NO_TERM = re.compile(r"^[/.#]|://|\.(?:png|jpe?g|gif|webp|svg|html?|mdx?|css|pdf)$|[\r\n]|^.{100}", re.IGNORECASE)


class Taxonomies:
    def __init__(self, site: SiteSettings, rules: Generator) -> None:
        self._site = site
        self._rules = rules
        self._places = {
            taxonomy: [Terms((site.term_keys[taxonomy],))] if taxonomy in site.term_keys else places
            for taxonomy, places in rules.terms.items()
        }
        self._main_keys = {*MAIN_TAXONOMIES, *(place.key[-1] for places in self._places.values() for place in places)}
        self.declared = frozenset(map(_taxonomy_of, [*USUAL, *site.taxonomies])) - self._main_keys

    def places(self, taxonomy: Taxonomy) -> Sequence[Terms]:
        """Return the keys that may hold a taxonomy's terms."""
        if taxonomy not in self._places:
            split = Split.PELICAN if self._rules.dialect.pelican or taxonomy == "keywords" else Split.NONE
            keys = [(taxonomy,), *((table, taxonomy) for table in _TABLES)]
            places = [Terms(key, Split.NONE if taxonomy == "series" else split) for key in keys]
            if taxonomy == "authors":
                places += [Terms((*key[:-1], "author"), spare=True) for key in keys]
            self._places[taxonomy] = places
        return self._places[taxonomy]

    def declared_by(self, written: Mapping[str, object]) -> Iterator[Taxonomy]:
        """Yield the other taxonomies that a post declares, by having a list of names under a key."""
        for key, value in written.items():
            if type(value) is list:
                if key not in self._main_keys and _lists_terms(key, value):
                    yield _taxonomy_of(key)
            elif key == "taxonomies" and isinstance(value, dict):
                yield from self.declared_by(value)

    def others(self, written: Mapping[str, object], taxonomies: Collection[Taxonomy]) -> Iterator[tuple[Taxonomy, str]]:
        """Yield a post's terms in those of these taxonomies that it has, each after its taxonomy."""
        for taxonomy in taxonomies:
            for term in dict.fromkeys(self._written(written, taxonomy)):
                yield taxonomy, term

    def top_keys(self, taxonomies: Collection[Taxonomy]) -> frozenset[str]:
        """Return the keys without which a post has no term in these taxonomies."""
        return frozenset(place.key[0] for taxonomy in taxonomies for place in self.places(taxonomy))

    def read(self, post: PostFacts, written: Mapping[str, object], taxonomy: Taxonomy) -> list[str]:
        terms = self._written(written, taxonomy)
        if post.inherited or self._rules.terms_in_path(post, taxonomy):
            terms = self._given(post, written, taxonomy) + terms
        return list(dict.fromkeys(terms)) if len(terms) > 1 else terms

    def place(self, written: Mapping[str, object], taxonomy: Taxonomy) -> Terms:
        """Return the key that holds the post's terms, or should."""
        places = self.places(taxonomy)
        usual = next((place for place in places if place.key[-1] == taxonomy and not place.spare), places[0])
        return next((place for place in places if _value(written, place) is not None), usual)

    def edit(
        self,
        post: PostFacts,
        front_matter: FrontMatter,
        taxonomy: Taxonomy,
        rename: Mapping[str, str | None],
        add: Sequence[str],
    ) -> FrontMatter:
        before = self.read(post, front_matter.data, taxonomy)
        renamed = [new for term in before if (new := rename.get(term, term)) is not None]
        wanted = list(dict.fromkeys([*renamed, *add]))
        if wanted == before:
            return front_matter
        given = self._given(post, front_matter.data, taxonomy)
        if fixed := [term for term in given if rename.get(term, term) != term]:
            raise PermanentError(
                f"“{fixed[0]}” comes from the post's folder or the site's config, not from its front matter."
            )
        self._check_allowed(taxonomy, [term for term in wanted if term not in before])

        for place in self.places(taxonomy):
            front_matter = front_matter.edit_terms(place.key, place.split, rename=rename)
        if added := [term for term in wanted if term not in renamed]:
            place = self.place(front_matter.data, taxonomy)
            # A post's own terms replace inherited ones, so those have to be written out to be kept.
            kept = [] if taxonomy in self._rules.cumulative else given
            if place.single and len(wanted) > 1:
                raise PermanentError(f"This post can have only one {place.key[-1]}.")
            if place.single:
                front_matter = front_matter.set(place.key, added[0])
            else:
                front_matter = front_matter.edit_terms(place.key, place.split, add=[*kept, *added])
        if surplus := set(self.read(post, front_matter.data, taxonomy)).difference(wanted):
            raise PermanentError(
                f"The post would still have “{min(surplus)}”, from a nested list, another key or the site's config."
            )
        return front_matter

    def _written(self, written: Mapping[str, object], taxonomy: Taxonomy) -> list[str]:
        terms: list[str] = []
        for place in self.places(taxonomy):
            if place.key[0] in written and (value := _value(written, place)) is not None:
                terms += terms_in(value, place.split)
                if isinstance(value, list) and list in map(type, value):  # Such as Hexo's hierarchies of categories.
                    terms += [term for item in value if isinstance(item, list) for term in terms_in(item, place.split)]
                if taxonomy in MAIN_TAXONOMIES and taxonomy not in self._rules.cumulative:
                    break
        return terms

    def _given(self, post: PostFacts, written: Mapping[str, object], taxonomy: Taxonomy) -> list[str]:
        terms: list[str] = []
        if taxonomy not in MAIN_TAXONOMIES:
            return terms  # Only what a post itself says is listed.
        if taxonomy in self._rules.cumulative:
            terms = [term for values in post.inherited for term in self._written(values, taxonomy)]
        elif any(_value(written, place) is not None for place in self.places(taxonomy)):
            return terms
        else:
            for values in post.inherited:
                terms = self._written(values, taxonomy) or terms
        return self._rules.terms_in_path(post, taxonomy) + terms

    def _check_allowed(self, taxonomy: Taxonomy, terms: list[str]) -> None:
        allowed = self._site.allowed_terms.get(taxonomy)
        if allowed is not None and (refused := [term for term in terms if term not in allowed]):
            raise PermanentError(
                f"The site's config does not allow “{refused[0]}” among its {taxonomy}, so the build would fail. "
                "Change the config first."
            )


def _taxonomy_of(key: str) -> Taxonomy:
    return "authors" if key == "author" else key


def _lists_terms(key: str, items: list[object]) -> bool:
    if not items or not _KEY.fullmatch(key) or _SETTINGS.fullmatch(key) or is_secret(key):
        return False
    return all(isinstance(item, str) and not item.isdecimal() and not _NO_TERM.search(item) for item in items)


def _value(written: Mapping[str, object], place: Terms) -> object:
    value = written.get(place.key[0])
    if len(place.key) == 1:
        return value
    return value.get(place.key[1]) if isinstance(value, dict) else None
