"""What a generator declares. The defaults are what most hand-built sites do."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, tzinfo
from functools import cached_property
from typing import NamedTuple

from webapp.content.configs import TRUE
from webapp.content.dates import parse_date
from webapp.content.exclusions import reason_for
from webapp.content.front_matter import Dialect, FrontMatter, Key, Split
from webapp.content.paths import join
from webapp.content.permalinks import Basis, PostFacts, Token
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings, Taxonomy

SCRIPT = r"\.[cm]?[jt]s"
DATE_PREFIX = re.compile(r"(\d{4}-\d\d?-\d\d?)(?:[-_ ]|$)")


class Terms(NamedTuple):
    """A front matter key that holds tags or categories."""

    key: Key
    split: Split = Split.NONE
    single: bool = False  # The site cannot take a list here.
    spare: bool = False  # It is read and edited where a post has it, but never added.


class Generator:
    name: str
    label: str

    marker: str  # A pattern for the paths, from a site's folder, of files that give the generator away.
    settings = "(?!)"  # A pattern for the other files that `configure` reads.
    static = ["public", "static"]
    hidden_prefixes: tuple[str, ...] = (".", "_")  # Of files and folders, below a post folder.
    posts_anywhere = False  # Whether the site's own code says where posts are, so that any dated file may be one.
    extensions: Collection[str] = ()  # Of the files that it builds, if not all.
    reads_sources = False  # Whether it builds notebooks and R Markdown itself.
    index_names: Collection[str] = ("index",)  # Of a bundle's post.
    bundles = True  # Whether name/index.md is the post "name".
    guesses_locales = False  # From folder names and suffixes, where no config lists them.
    locale_suffixes = True
    locale_key: str | None = "lang"
    family_key = "translationKey"

    dialect = Dialect()
    date_keys: Sequence[str] = (
        *("date", "pubDate", "pubDatetime", "publishDate", "publishedAt", "publishedDate", "published_at"),
        *("datePublished", "published", "created", "added"),
    )
    date_words: Sequence[str] = ("true", "false")  # Values of those keys that are neither dates nor mistakes.
    description_keys: Sequence[str] = ("description", "summary", "excerpt")
    # The first key that a post has is the one that counts. A new key is named for its taxonomy.
    terms: Mapping[Taxonomy, Sequence[Terms]] = {
        "tags": [Terms(("tags",), Split.PELICAN)],
        "categories": [Terms(("categories",), Split.PELICAN), Terms(("category",), single=True)],
    }
    cumulative: Sequence[Taxonomy] = ()  # For these, every key counts, as does all that the post inherits.
    hero_key: Key = ("image",)
    image_folder = "images"  # Below the first static folder.
    bundles_images = True  # Whether files beside a bundle's index are published with it.

    url_key: str | None = None  # The front matter key that replaces the site's pattern.
    tokens: Mapping[str, Token] = {}  # Beside, or in place of, the common ones.
    basis = Basis.CONVENTION  # Of the patterns that `configure` finds.
    prefixes_locale = False  # Whether a pattern without :locale or :lang starts with the locale all the same.

    @cached_property
    def config_paths(self) -> re.Pattern[str]:
        return re.compile(f"{self.marker}|{self.settings}")

    def files(self, repository: Repository, root: str) -> list[str]:
        """Return the site's config files."""
        start = len(root) + 1 if root else 0
        matches = self.config_paths.fullmatch
        return [path for path in repository.under(root) if matches(path, start)]

    def recognises(self, repository: Repository, root: str) -> bool:
        """Return whether this is the generator's site, for a marker that other tools use too."""
        return True

    def recognises_unmarked(self, repository: Repository, root: str) -> bool:
        """Return whether this is the generator's site although it has no config file."""
        return False

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        """Fill in `site`. Post folders that it has already stay.

        Pages are found in its `page_folders` and `mixed_folders`. The nearest folder above a file counts.
        """
        raise NotImplementedError

    def exclusion(self, site: SiteSettings, path: str) -> str | None:
        """Return why the generator does not publish a file in its folders, if so. The reason follows "because"."""
        if self.extensions and (extension := path.rpartition(".")[2]).lower() not in self.extensions:
            return f"{self.label} does not build .{extension} files"
        return reason_for(site.exclusions, path) if site.exclusions else None

    def kind_of(self, post: PostFacts) -> str:
        """Return the generator's name for this kind of file, by which its config may hand down front matter."""
        return ""

    def first_names(self, site: SiteSettings, slug: str, date: datetime) -> list[str]:
        """Return what a blog's first post may be called below a post folder, the best first."""
        return [f"{slug}.md", f"{date:%Y-%m-%d}-{slug}.md"]

    def may_be_resource(self, site: SiteSettings, path: str) -> bool:
        """Return whether the files beside this one decide if it is a post."""
        return False

    def date_keys_of(self, site: SiteSettings) -> Sequence[str]:
        """Return the keys that can hold a post's date. The first that a post has counts."""
        return self.date_keys

    def parse_date(self, text: str, zone: tzinfo, front_matter: FrontMatter, key: Key) -> datetime:
        return parse_date(text, zone)

    def date_in_path(self, post: PostFacts) -> str | None:
        found = DATE_PREFIX.match(post.name)
        return found[1] if found else None

    def path_date_wins(self, post: PostFacts) -> bool:
        """Return whether the date in the path counts over one in the front matter."""
        return False

    def url_date(self, date: datetime, zone: tzinfo) -> datetime:
        """Return the date in the time zone that the site's URLs use."""
        return date

    def live_between(self, post: PostFacts) -> tuple[str, str]:
        """Return the dates, where front matter gives them, before and after which the post is not on the site."""
        return "", ""

    def terms_in_path(self, post: PostFacts, taxonomy: Taxonomy) -> list[str]:
        """Return the tags or categories that a post gets from its folders."""
        return []

    def is_draft(self, post: PostFacts) -> bool:
        return post.get("draft").lower() in TRUE or post.get("published").lower() == "false"

    def lock_reason(self, post: PostFacts, tags: Sequence[str], front_matter: FrontMatter) -> str | None:
        """Return why the site's config locks this post, if it does."""
        return None

    def set_draft(self, front_matter: FrontMatter, draft: bool) -> FrontMatter:
        if str(front_matter.get(("published",))).lower() in ("true", "false"):
            front_matter = set_flag(front_matter, "published", not draft, default=True)
            if not front_matter.has(("draft",)):
                return front_matter
        return set_flag(front_matter, "draft", draft, default=False)

    def published_name(self, site: SiteSettings, name: str, date: datetime) -> str | None:
        """Return what `_drafts/name` becomes below `_posts`, for a generator that has those folders."""
        return None

    def locale_of(self, post: PostFacts, code: str) -> str:
        """Return the locale of a post whose front matter names the language `code`."""
        in_path = post.suffixed or post.locale != post.site.default_locale
        return post.locale if in_path else code

    def family(self, post: PostFacts) -> str:
        """Return a name that a post shares with its translations."""
        return post.get(self.family_key) or f"{post.home}/{post.stem}".lstrip("/")

    def hero_place(self, site: SiteSettings, bundled: bool) -> tuple[str, str | None]:
        """Return the folder and prefix of a `Place`, for a blog with no heroes to learn from."""
        if bundled and self.bundles_images:
            return ":here", ""
        return join(site.static_folders[0], self.image_folder), f"/{self.image_folder}/"

    def media_folder(self, values: Mapping[str, object]) -> str:
        """Return what the theme puts in front of each of this post's references to an image."""
        return ""

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        """Return the pattern for a file, given the one that was detected for its folder."""
        return usual

    def own_pattern(self, post: PostFacts) -> str | None:
        """Return the pattern that this post has in place of the site's: "" if none, None if it cannot be known."""
        return post.get(self.url_key) if self.url_key else ""

    def basis_of(self, post: PostFacts) -> Basis:
        """Return how sure the detected pattern is for this post."""
        return self.basis

    def finish_url(self, post: PostFacts, path: str, own: bool) -> str:
        """Return a filled-in pattern as the site spells it. `own` says that the pattern was the post's own."""
        return path


def set_flag(front_matter: FrontMatter, key: str, value: bool, *, default: bool) -> FrontMatter:
    """Set a flag, unless the front matter already says as much, if only by silence."""
    written = front_matter.get((key,))
    if str(default if written is None else written).lower() == str(value).lower():
        return front_matter
    return front_matter.set((key,), value)
