"""What has been learnt about a blog's URLs. The field names are the stored format, and no parser is loaded."""

from enum import StrEnum

from msgspec import Struct

PATTERN_QUESTION = "What is the permalink pattern, such as /blog/:slug/? The repository's settings do not say."


class UrlSource(StrEnum):
    """How a post's URL is known."""

    SITE = "site"
    LINKS = "links"
    GENERATOR = "generator"
    OWNER = "owner"
    UNKNOWN = "unknown"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    UrlSource.SITE: "known from the site",
    UrlSource.LINKS: "known from the blog's own links",
    UrlSource.GENERATOR: "by the generator's rule",
    UrlSource.OWNER: "by the pattern that you typed",
    UrlSource.UNKNOWN: "not known",
}


class Scope(Struct, frozen=True, order=True):
    """Posts that can be expected to share a pattern."""

    folder: str
    locale: str
    of_pages: bool  # An About page beside the posts seldom follows their pattern.


class Finding(Struct, frozen=True, omit_defaults=True):
    """What the evidence says of one scope. With no confirmation and no pattern, its URLs are unknown."""

    scope: Scope
    source: UrlSource
    confirms: bool = False  # The URLs that the settings give are right.
    pattern: str = ""  # From the host's top.
    rivals: list[str] = []  # They fit the evidence as well. Where one gives another URL, the URL is unknown.
    doubt: str = ""  # Why the URLs are unknown.
    overrules: bool = False  # The settings gave these posts other URLs.
    is_inferred: bool = False  # Its doubt comes from other posts alone, so it is no reason to ask the owner.

    @property
    def refutes(self) -> bool:
        return not self.confirms


class KeptUrl(Struct, frozen=True, array_like=True):
    """Where the site has a post that fits no pattern."""

    url_path: str
    made_of: dict[str, str]  # The post's values that the URL may come from. It holds for as long as they do.


class Premise(Struct, frozen=True, omit_defaults=True):
    """The settings under which something was learnt."""

    generator: str = ""
    site_url: str = ""
    typed: str = ""  # The owner's pattern.
    patterns: dict[str, str | None] = {}  # The repository's, by folder. Empty while only the owner's has been seen.
    by_locale: dict[str, dict[str, str | None]] = {}


class LearntUrls(Struct, frozen=True, omit_defaults=True):
    premise: Premise = Premise()
    findings: list[Finding] = []
    kept: dict[str, KeptUrl] = {}  # By the post's path.
    crowded: list[str] = []  # URLs that the settings give to several posts. Paths, while the host is not known.
