"""The host that a site's `CNAME` or `robots.txt` names, for one whose generator's config does not."""

import re

from webapp.content.paths import join
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_HOST = r"[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,8}"
# A sitemap below the top of its host, or one with a template's tags in it, says nothing sure of the site's URL.
HOST_FILES = {
    "CNAME": re.compile(rf"\A\s*+({_HOST})\s*+\Z", re.I),
    "robots.txt": re.compile(rf"^Sitemap:[ \t]*+(https?://{_HOST})/[\w.-]++[ \t\r]*+$", re.I | re.M),
}


def declared_host(site: SiteSettings, repository: Repository) -> str:
    """Return the host, perhaps with a scheme, or "" if the files name none or several."""
    folders = dict.fromkeys([*site.static_folders, *site.mixed_folders, site.root])
    for name, pattern in HOST_FILES.items():
        paths = [path for folder in folders if repository.has(path := join(folder, name))]
        if hosts := {host for path in paths for host in pattern.findall(repository.text(path))}:
            return hosts.pop() if len(hosts) == 1 else ""
    return ""
