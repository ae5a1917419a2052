"""A site's languages: where each is published, and where it is kept if the config does not say."""

from collections import Counter
from typing import TYPE_CHECKING

from webapp.content.paths import LOCALE, below, folder_of, join, name_of
from webapp.content.site_settings import Address, LocaleFolder, SiteSettings

if TYPE_CHECKING:
    from webapp.content.repository import Repository

# As likely a topic as a language, so these count only where a post has a namesake in another language.
_AMBIGUOUS = frozenset({"ar", "az", "be", "bg", "cs", "eu", "ga", "gl", "hr", "id", "is", "it", "ms", "no", "pl", "vi"})


def address_of(site: SiteSettings, locale: str) -> Address:
    """Return the site that the posts in this language, and the links in them, belong to."""
    own = site.locale_addresses.get(locale)
    if own and own.url:
        return own
    path = own.base_path if own else ""
    return Address(site.site_url and site.site_url + path, site.base_path + path)


def guess_locales(site: SiteSettings, repository: "Repository") -> None:
    """Fill in the site's locales from paths such as `blog/es/kiln.md`, `es/blog/kiln.md` and `blog/kiln.es.md`."""
    found: list[tuple[str, str]] = []  # Each post's locale, and its path without it.
    folders: dict[str, LocaleFolder] = {}
    for folder in site.post_folders:
        outer = name_of(folder_of(folder))
        if outer in site.locales or LOCALE.fullmatch(outer):
            folders[folder] = LocaleFolder(outer, join(folder_of(folder_of(folder)), name_of(folder)))
            found += [(outer, below(path, folder)) for path in repository.markdown(folder)]
            continue
        for path in repository.markdown(folder):
            stem = below(path, folder).rpartition(".")[0]
            first, slash, rest = stem.partition("/")
            name, dot, suffix = stem.rpartition(".")
            if slash and rest != "index" and (first in site.locales or LOCALE.fullmatch(first)):
                folders[f"{folder}/{first}".lstrip("/")] = LocaleFolder(first, folder)
                found.append((first, rest))
            else:
                found.append((suffix, name) if dot and LOCALE.fullmatch(suffix) else ("", stem))
    names = Counter(name for _, name in found)
    codes = {code for code, name in found if code and (code not in _AMBIGUOUS or names[name] > 1)}
    if not codes and len(site.locales) < 2:
        site.locales = []
        site.default_locale = ""
        return
    if not site.default_locale:
        site.default_locale = _default_locale(codes, has_unmarked_posts=any(not code for code, _ in found))
    site.locales = sorted(codes.union(site.locales, [site.default_locale]) - {""})
    site.locale_folders = {path: folder for path, folder in folders.items() if folder.locale in site.locales}


def _default_locale(codes: set[str], has_unmarked_posts: bool) -> str:
    """Guess English, unless the English posts are marked as such and others are not."""
    if has_unmarked_posts:
        return "" if "en" in codes else "en"
    return "en" if "en" in codes else min(codes)
