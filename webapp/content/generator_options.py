"""The settings that only one generator has. They are stored as a part of `SiteSettings`."""

from msgspec import Struct


class AstroOptions(Struct, frozen=True):
    loaders: bool = False  # Collections come from loaders, not from the folders in src/content.
    imports_images: bool = False  # The schema has an image() field.


class HexoOptions(Struct, frozen=True):
    new_name: str = ":title"  # `new_post_name`, without its extension.
    name: str = ""  # The same, as a regular expression.
    case: str = ""  # `filename_case`: "1" is lower case and "2" is upper case.
    category_map: dict[str, str] = {}
    default_category: str = ""
    lang: str = ""
    bare_html: bool = False  # URLs drop their ".html".
    locked_tags: list[str] = []  # Posts with these are encrypted.


class HugoOptions(Struct, frozen=True):
    date_keys: list[str] = []
    keep_case: bool = False
    drop_accents: bool = False
    ugly: bool | list[str] = False  # Whether URLs end in ".html", or the sections in which they do.
    sections: dict[str, str] = {}  # Each section's slug, by its folder.


class JekyllOptions(Struct, frozen=True):
    top: str = ""  # The folder of the collections. Folders between it and `_posts` are categories.


class MkDocsOptions(Struct, frozen=True):
    max_categories: int = 1  # In a URL.
    encrypts: bool = False  # The encryptcontent plugin is on.
    encrypts_all: bool = False  # It has a password for the whole site.


class PelicanOptions(Struct, frozen=True):
    lang: str = "en"
    translated: str = ""  # The permalink pattern of a post in another language.
    slug_from_name: bool = False
    folder_is_category: bool = True
    default_category: str = ""
    author: str = ""


class QuartzOptions(Struct, frozen=True):
    lower_case: bool = False  # Of URLs, since version 5.
    ignored: list[str] = []  # Globs of notes that are not built.
    explicit_publish: bool = False  # Only notes with `publish: true` are built.
    password_key: str = ""


class ZolaOptions(Struct, frozen=True):
    slugify: str = ""
    keep_dates: bool = False
