"""What was learnt about a blog from its repository, as plain data."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class SiteSettings:
    """Every path is from the top of the repository, which is itself ""."""

    generator: str
    root: str = ""
    post_folders: list[str] = field(default_factory=list)
    site_url: str | None = None
    permalink: str | None = None
    locales: list[str] = field(default_factory=list)
    default_locale: str = ""
    questions: list[str] = field(default_factory=list)

    base_path: str = ""  # The site's path on its host, which may be known when the host is not.
    timezone: str = ""
    folder_permalinks: dict[str, str | None] = field(default_factory=dict)  # Where they differ from `permalink`.
    permalink_is_owners: bool = False
    content_folders: list[str] = field(default_factory=list)  # What a post's `:path` is counted from.
    locale_folders: dict[str, list[str]] = field(default_factory=dict)  # Folder: [locale, the folder it translates].
    only_language: str = ""  # Of a site without locales, whose file names may carry it all the same.
    prefix_default_locale: bool = False
    static_folders: list[str] = field(default_factory=list)  # Served from the top of the site.
    inherited: list[list[Any]] = field(default_factory=list)  # [path glob, header values]; later ones win.
    draft_folders: list[str] = field(default_factory=list)
    excluded: list[str] = field(default_factory=list)  # Files and folders that hold no posts.
    term_keys: dict[str, str] = field(default_factory=dict)  # For a site that renames a taxonomy.
    allowed_terms: dict[str, list[str]] = field(default_factory=dict)  # For one that fails to build on any other.
    hero_key: str = ""  # These three are the owner's; where empty, the blog's posts show the way.
    hero_folder: str = ""
    hero_prefix: str = ""
    theme_hero_key: str = ""  # What the theme or the schema expects, for a blog with no heroes to learn from.
    ignores_drafts: bool = False  # The site would publish a post that is marked as a draft.
    options: dict[str, Any] = field(default_factory=dict)  # The generator's own.
