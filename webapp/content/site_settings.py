"""What is stored about a blog's site: what the owner has set, and what was detected.

The field names are the stored format. This module loads no parser, so a command that only lists posts starts fast.
"""

from msgspec import Struct

from webapp.content import generator_options as options
from webapp.content.roles import Role

Taxonomy = str  # Such as "tags" or "series".
MAIN_TAXONOMIES = ("tags", "categories")  # Every site has these, by its generator's rules.
InheritedValue = str | list[str] | dict[str, str]


def noun_of(taxonomy: Taxonomy) -> str:
    """Return what one term of a taxonomy is called, such as "category"."""
    if taxonomy.endswith(("series", "species", "ss", "us", "is", "news")):
        return taxonomy
    is_y = taxonomy.endswith("ies") and taxonomy != "movies"
    return f"{taxonomy[:-3]}y" if is_y else taxonomy.removesuffix("s") or taxonomy


class Overrides(Struct, frozen=True, omit_defaults=True):
    """What the owner has set in place of what would be detected. A default leaves the matter to detection."""

    generator: str = ""
    root: str | None = None  # "" is the top of the repository.
    post_folders: list[str] = []
    folder_roles: dict[str, Role] = {}  # Each holds for a folder and below, down to the next folder that has a rule.
    site_url: str = ""
    permalink: str = ""
    hero_key: str = ""
    hero_folder: str = ""
    hero_prefix: str = ""


class LocaleFolder(Struct, frozen=True):
    """A folder of translations."""

    locale: str
    home: str  # The folder that it translates.


class Address(Struct, frozen=True):
    """Where a site, or one of its languages, is published."""

    url: str | None  # In `locale_addresses`, None means that `base_path` is counted from the site's own URL.
    base_path: str

    @property
    def origin(self) -> str | None:
        """The URL without its path."""
        return self.url and self.url.removesuffix(self.base_path)


class Exclusion(Struct, frozen=True):
    """Files below `folder` that the generator does not build. The patterns are RE2's, for whole paths from there."""

    folder: str
    pattern: str
    reason: str  # It follows "because".
    unless: str = ""


class Inherited(Struct, frozen=True):
    """Front matter that the site's config gives to the posts whose paths match `glob`."""

    glob: str
    values: dict[str, InheritedValue]
    kind: str = ""  # If it is only for one of the generator's kinds of file.


class SiteSettings(Struct, omit_defaults=True):
    """Two sites with equal settings read every post alike. Paths are from the top of the repository, which is ""."""

    generator: str
    root: str = ""
    post_folders: list[str] = []
    post_folders_are_owners: bool = False  # Then no post is looked for elsewhere.
    page_folders: list[str] = []  # What the generator builds there is a page, dated or not.
    mixed_folders: list[str] = []  # There, each file's front matter says whether it is a post or a page.
    folder_roles: dict[str, Role] = {}  # The owner's.
    submodules: list[str] = []  # Those that hold content, which is not read.
    sources: dict[str, str] = {}  # Each notebook or R Markdown file, with the file that is made from it, or "".
    questions: list[str] = []  # For the owner, about what the repository does not say.

    site_url: str | None = None
    base_path: str = ""  # The site's path on its host, which may be known when the host is not.
    permalink: str | None = None
    folder_permalinks: dict[str, str | None] = {}  # Where they differ from `permalink`.
    page_permalinks: dict[str, str | None] = {}  # By folder, for the files outside the post folders.
    folders_apart: list[str] = []  # Each has a rule of its own for URLs, so what is learnt around it stops there.
    permalink_is_owners: bool = False
    timezone: str = ""

    locales: list[str] = []
    default_locale: str = ""
    prefix_default_locale: bool = False
    locale_folders: dict[str, LocaleFolder] = {}
    locale_addresses: dict[str, Address] = {}  # Of languages that are sites of their own, and so have no prefix.
    locale_permalinks: dict[str, dict[str, str | None]] = {}  # By folder, where a language has its own patterns.
    only_language: str = ""  # Of a site without locales, whose file names may carry it all the same.

    content_folders: list[str] = []  # What a post's `:path` is counted from.
    static_folders: list[str] = []  # Served from the top of the site.
    draft_folders: list[str] = []
    excluded: list[str] = []  # Files and folders that the generator does not publish.
    exclusions: list[Exclusion] = []
    inherited: list[Inherited] = []  # Later ones win.
    ignores_drafts: bool = False  # Nothing shows that the site leaves out a post that is marked as a draft.
    unread_locks: str = ""  # A config file that may lock posts, and that could not be read.
    is_vault: bool = False  # The posts are Obsidian notes, in which `%%` marks a comment.

    taxonomies: list[Taxonomy] = []  # Those that its config declares, besides the main ones.
    term_keys: dict[str, str] = {}  # For a site that renames a taxonomy.
    allowed_terms: dict[str, list[str]] = {}  # For one that fails to build on any other.

    hero_key: str = ""  # These three are the owner's. Where one is empty, the blog's posts show the way.
    hero_folder: str = ""
    hero_prefix: str = ""
    theme_hero_key: str = ""  # What the theme or the schema expects, for a blog with no heroes to learn from.

    # Only the one that `generator` names is filled in.
    astro: options.AstroOptions = options.AstroOptions()
    docusaurus: options.DocusaurusOptions = options.DocusaurusOptions()
    eleventy: options.EleventyOptions = options.EleventyOptions()
    hexo: options.HexoOptions = options.HexoOptions()
    hugo: options.HugoOptions = options.HugoOptions()
    jekyll: options.JekyllOptions = options.JekyllOptions()
    mkdocs: options.MkDocsOptions = options.MkDocsOptions()
    nuxt: options.NuxtOptions = options.NuxtOptions()
    pelican: options.PelicanOptions = options.PelicanOptions()
    quartz: options.QuartzOptions = options.QuartzOptions()
    sveltekit: options.SvelteKitOptions = options.SvelteKitOptions()
    vitepress: options.VitePressOptions = options.VitePressOptions()
    zola: options.ZolaOptions = options.ZolaOptions()
