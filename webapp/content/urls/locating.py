"""Giving a post its URL by what has been learnt. Every reading of a post passes through here."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from webapp.content.locales import address_of
from webapp.content.paths import parents
from webapp.content.permalinks import Basis, Token
from webapp.content.reading import Reading
from webapp.content.roles import Role
from webapp.content.site_settings import SiteSettings
from webapp.content.urls.learnt import Finding, KeptUrl, LearntUrls, Scope, UrlSource
from webapp.content.urls.matching import loose
from webapp.content.urls.patterns import DATE_TOKENS, NAMING_TOKENS, OWN_URL_TOKENS, Values

NOTHING_SHOWS = "A pattern was learnt or doubted for other posts, and nothing shows where posts like this one are."
_WITNESSES = {UrlSource.SITE: "the site", UrlSource.LINKS: "the blog's own links"}


class Location(NamedTuple):
    url_path: str | None
    source: UrlSource = UrlSource.UNKNOWN
    doubt: str | None = None


def scopes_of(post: Reading) -> list[Scope]:
    """Return the scopes that hold a post, from its own folder out to the widest that shares its rule."""
    if post.facts is None:
        return []
    folders = parents(post.facts.path)
    site = post.facts.site
    tops = [*site.post_folders, *site.content_folders, *site.folders_apart]
    widest = next((index for index, folder in enumerate(folders) if folder in tops), len(folders) - 1)
    return [Scope(folder, post.locale, post.verdict.role is Role.PAGE) for folder in folders[: widest + 1]]


def keep(values: Values, url_path: str) -> KeptUrl:
    """Return a post's URL with the values that are in it, or that would replace it."""
    url = unquote(url_path)
    names = [name for name in ("bare_name", *NAMING_TOKENS, *DATE_TOKENS, "category") if (values[name] or "\0") in url]
    by_value = {values[name]: name for name in reversed(names)}
    made_of = {name: values[name] or "" for name in by_value.values()}
    return KeptUrl(url_path, made_of | {"": _own_url(values)})


class Locator:
    def __init__(self, site: SiteSettings, tokens: Mapping[str, Token], learnt: LearntUrls) -> None:
        self._site = site
        self._tokens = tokens
        self._kept = learnt.kept
        self._crowded = frozenset(learnt.crowded)
        self._findings = {finding.scope: finding for finding in learnt.findings}

    def correct(self, post: Reading) -> Reading:
        """Replace the URL that the settings give with what is known, and note how it is known."""
        found = self.locate(post)
        post.url_source, post.url_doubt = found.source, found.doubt
        if found.url_path != post.url_path:
            site = address_of(self._site, post.locale)
            post.url_path = found.url_path
            post.url = site.url and found.url_path and site.url.removesuffix(site.base_path) + found.url_path
        return post

    def locate(self, post: Reading) -> Location:
        """Return where a post is, given its reading by the settings alone."""
        if post.facts is None:
            return Location(None)
        kept = self._kept.get(post.facts.path)
        if kept and _holds(kept, Values(post.facts, self._tokens)):
            return Location(kept.url_path, UrlSource.SITE)
        finding = self._finding_on(post) if self._findings else None
        if finding and finding.refutes and post.url_basis is not Basis.OWN:
            return follow(finding, Values(post.facts, self._tokens))
        if post.url_path is None:
            return Location(None)
        if (post.url or post.url_path) in self._crowded:
            return Location(None, doubt=crowding(post.url or post.url_path))
        if finding and finding.confirms:
            return Location(post.url_path, finding.source)
        return Location(post.url_path, UrlSource.OWNER if post.url_basis is Basis.OWNER else UrlSource.GENERATOR)

    def _finding_on(self, post: Reading) -> Finding | None:
        scopes = scopes_of(post)
        for scope in scopes:
            if finding := self._findings.get(scope):
                return finding
        widest = scopes[-1]
        # A pattern that is wrong for some posts is not trusted for the others that have it.
        for scope, finding in self._findings.items():
            shares_pattern = scope.folder == widest.folder or post.url_basis in (Basis.OWNER, Basis.CONVENTION)
            if post.url_path and finding.overrules and shares_pattern and scope.of_pages == widest.of_pages:
                return Finding(widest, finding.source, doubt=NOTHING_SHOWS)
        return None


def crowding(url: str) -> str:
    return f"The permalink pattern gives {unquote(url)} to several posts."


def follow(finding: Finding, values: Values) -> Location:
    """Return where a learnt pattern puts a post."""
    if not finding.pattern:
        return Location(None, doubt=finding.doubt)
    learnt = f"The pattern that was learnt from {_WITNESSES[finding.source]}"
    url = values.fill(finding.pattern)
    if url is None:
        return Location(None, doubt=f"{learnt}, {finding.pattern}, needs something that this post lacks.")
    for other in map(values.fill, finding.rivals):
        if other and other != url and loose(other) != loose(url):
            return Location(None, doubt=f"{learnt} leaves open whether it is at {unquote(url)} or {unquote(other)}.")
    return Location(url, finding.source)


def _holds(kept: KeptUrl, values: Values) -> bool:
    return all((values[name] if name else _own_url(values)) == value for name, value in kept.made_of.items())


def _own_url(values: Values) -> str:
    return " ".join([values.post.get("slug"), *(values[name] or "" for name in OWN_URL_TOKENS)]).strip()
