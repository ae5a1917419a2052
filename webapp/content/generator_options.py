"""The settings that only one generator has. They are stored as a part of `SiteSettings`."""

from msgspec import Struct


class AstroOptions(Struct, frozen=True):
    imports_images: bool = False  # The schema has an image() field.


class DocusaurusOptions(Struct, frozen=True):
    drops_slash: bool = False  # `trailingSlash` is off, which is not the same as unset.


class EleventyOptions(Struct, frozen=True):
    """Each permalink is a template as it is written, or `COMPUTED`."""

    permalink: str = ""  # From global data.
    layouts: dict[str, dict[str, str]] = {}  # What those that bear on URLs give a page, by the layout's name.
    own_filters: list[str] = []  # Those that the site's code replaces.
    knows_input: bool = True  # Code does not compute the input folder, from which paths are counted.
    may_move: bool = False  # Code sees each permalink, though it seems only to hold back drafts.
    adds_base: bool = False  # A plugin puts `pathPrefix` before each /path in a page.


class HexoOptions(Struct, frozen=True):
    new_name: str = ":title"  # `new_post_name`, without its extension.
    name: str = ""  # The same, as a regular expression.
    case: str = ""  # `filename_case`: "1" is lower case and "2" is upper case.
    category_map: dict[str, str] = {}
    default_category: str = ""
    lang: str = ""
    bare_html: bool = False  # URLs drop their ".html".
    asset_folders: bool = False  # `post_asset_folder`.
    prepends_root: bool = True  # These two are the Markdown renderer's, for images.
    post_assets: bool = False
    locked_tags: list[str] = []  # Posts with these are encrypted.


class HugoOptions(Struct, frozen=True):
    date_keys: list[str] = []
    keep_case: bool = False
    drop_accents: bool = False
    ugly: bool | list[str] = False  # Whether URLs end in ".html", or the sections in which they do.
    sections: dict[str, str] = {}  # Each section's slug, by its folder.
    moved_sections: list[str] = []  # Those whose own pages have a pattern.
    mounts: dict[str, str] = {}  # Where below `content` a content folder is mounted, if not at the top.
    canonify: bool = False


class JekyllOptions(Struct, frozen=True):
    top: str = ""  # The folder of the collections. Folders between it and `_posts` are categories.
    markdown: str = "kramdown"


class MkDocsOptions(Struct, frozen=True):
    max_categories: int = 1  # In a URL.
    homes: dict[str, str] = {}  # Each blog's path on the site, by its post folder. The files beside posts go there.
    encrypts: bool = False  # The encryptcontent plugin is on.
    encrypts_all: bool = False  # It has a password for the whole site.


class NuxtOptions(Struct, frozen=True):
    path_key: str = "path"  # It was `_path` in version 2.
    keep_case: bool = False


class PelicanOptions(Struct, frozen=True):
    lang: str = "en"
    translated: str = ""  # The permalink pattern of a post in another language.
    translated_page: str = ""
    slug_from_name: bool = False
    folder_is_category: bool = True
    default_category: str = ""
    author: str = ""
    lists: dict[str, str] = {}  # The URL of the home page, and of a tag's, a category's or an author's `{slug}`.


class QuartzOptions(Struct, frozen=True):
    lower_case: bool = False  # Of URLs, since version 5, which also has folder notes.
    explicit_publish: bool = False  # Only notes with `publish: true` are built.
    password_key: str = ""
    drops_accents: bool = False  # In URLs.


class SvelteKitOptions(Struct, frozen=True):
    extension: str = "svx"  # One that mdsvex reads.
    imported: list[str] = []  # The folders whose files a route imports by name.
    endings: dict[str, list[str]] = {}  # What follows the name in each folder's imports, such as "/index.md".
    nested: list[str] = []  # The folders in which that name may have slashes.
    slashes: dict[str, bool] = {}  # Whether `trailingSlash` is "always", by each `+layout` or `+page` that sets it.


class VitePressOptions(Struct, frozen=True):
    rewrites: dict[str, str] = {}  # The first that matches a file's path counts.
    clean_urls: bool = False


class ZolaOptions(Struct, frozen=True):
    slugify: str = ""
    keep_dates: bool = False
