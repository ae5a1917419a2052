"""A post's tags and categories: those in its front matter, and those from its folder or the site's config."""

from collections.abc import Mapping, Sequence

from webapp.content.front_matter import FrontMatter
from webapp.content.front_matter.terms import terms_in
from webapp.content.generators.base import Generator, Terms
from webapp.content.permalinks import PostFacts
from webapp.content.site_settings import SiteSettings, Taxonomy
from webapp.errors import PermanentError


class Taxonomies:
    def __init__(self, site: SiteSettings, rules: Generator) -> None:
        self._site = site
        self._rules = rules
        self.places = {
            taxonomy: [Terms((site.term_keys[taxonomy],))] if taxonomy in site.term_keys else places
            for taxonomy, places in rules.terms.items()
        }

    def read(self, post: PostFacts, written: Mapping[str, object], taxonomy: Taxonomy) -> list[str]:
        terms = self._written(written, taxonomy)
        if post.inherited or self._rules.terms_in_path(post, taxonomy):
            terms = self._given(post, written, taxonomy) + terms
        return list(dict.fromkeys(terms)) if len(terms) > 1 else terms

    def place(self, written: Mapping[str, object], taxonomy: Taxonomy) -> Terms:
        """Return the key that holds the post's terms, or should."""
        places = self.places[taxonomy]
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

        for place in self.places[taxonomy]:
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
        for place in self.places[taxonomy]:
            if (value := _value(written, place)) is not None:
                terms += terms_in(value, place.split)
                if isinstance(value, list) and list in map(type, value):  # Such as Hexo's hierarchies of categories.
                    terms += [term for item in value if isinstance(item, list) for term in terms_in(item, place.split)]
                if taxonomy not in self._rules.cumulative:
                    break
        return terms

    def _given(self, post: PostFacts, written: Mapping[str, object], taxonomy: Taxonomy) -> list[str]:
        terms: list[str] = []
        if taxonomy in self._rules.cumulative:
            terms = [term for values in post.inherited for term in self._written(values, taxonomy)]
        elif any(_value(written, place) is not None for place in self.places[taxonomy]):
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


def _value(written: Mapping[str, object], place: Terms) -> object:
    value = written.get(place.key[0])
    if len(place.key) == 1:
        return value
    return value.get(place.key[1]) if isinstance(value, dict) else None
