"""Which host serves a site, as far as its repository shows, and the file in which that host takes redirects."""

import re
from enum import StrEnum
from urllib.parse import urlsplit

from webapp.content.moving.host_files import NetlifyToml, RedirectsFile, VercelJson
from webapp.content.moving.plugins import config_of
from webapp.content.moving.rule_lists import RuleList
from webapp.content.paths import join, name_of
from webapp.content.repository import MAX_CONFIG_BYTES, Repository
from webapp.content.site import Site
from webapp.errors import PermanentError


class Host(StrEnum):
    NETLIFY = "Netlify"
    CLOUDFLARE = "Cloudflare"
    VERCEL = "Vercel"
    GITLAB = "GitLab Pages"
    GITHUB = "GitHub Pages"


_DOMAINS = {
    ".netlify.app": Host.NETLIFY,
    ".netlify.com": Host.NETLIFY,
    ".pages.dev": Host.CLOUDFLARE,
    ".workers.dev": Host.CLOUDFLARE,
    ".vercel.app": Host.VERCEL,
    ".gitlab.io": Host.GITLAB,
    ".github.io": Host.GITHUB,
}
_FILES = {
    Host.NETLIFY: ("netlify.toml",),
    Host.CLOUDFLARE: ("wrangler.toml", "wrangler.json", "wrangler.jsonc"),
    Host.VERCEL: ("vercel.json",),
}
_GITLAB_JOB = re.compile(r"^pages:|^[ \t]+pages:[ \t]*(?:true|\r?$)", re.M)
_GITHUB_STEP = re.compile(r"^[^#\n]*uses:.*(?:deploy-pages|gh-pages|github-pages)", re.M)
# The folder that each generator copies to its output as it is, with names that start with an underscore.
_COPIED = {
    **dict.fromkeys(("hugo", "zola", "docusaurus", "gatsby", "sveltekit"), "static"),
    **dict.fromkeys(("astro", "nextjs", "nuxt", "vitepress"), "public"),
}


def host_rules(site: Site, repository: Repository) -> RuleList:
    """Return the host's redirects. The `PermanentError` for a site that has none follows "because"."""
    hosts = _hosts(site, repository)
    if len(hosts) > 1:
        raise PermanentError(f"the repository is set up for {' and '.join(hosts)}, and does not say which serves it")
    host = hosts[0] if hosts else None
    if host is Host.GITHUB:
        raise PermanentError(f"{host} has no redirects of its own")
    if len({address.origin for address in site.locale_addresses.values() if address.url}) > 1:
        raise PermanentError("the site's languages are on different hosts")
    if host is Host.VERCEL:
        return VercelJson(*_opened(repository, _config_path(site, repository, "vercel.json")))
    # Only GitLab puts the site's base path before the output folder. Other hosts look for the file above it.
    path = _redirects_path(site, repository) if host is Host.GITLAB or not site.base_path else ""
    toml = _config_path(site, repository, "netlify.toml")
    if host is Host.NETLIFY and not repository.has(path) and (repository.has(toml) or not path):
        return NetlifyToml(*_opened(repository, toml))
    if not host and not repository.has(path):
        raise PermanentError("nothing in the repository shows a host that takes redirects")
    if not path:
        raise PermanentError("nothing shows that a _redirects file would reach the built site")
    limit = {Host.NETLIFY: 10_000, Host.GITLAB: 1_000}.get(host, 2_000) if host else 2_000
    max_bytes = 64_000 if host is Host.GITLAB else MAX_CONFIG_BYTES
    is_exact = host not in (Host.NETLIFY, Host.GITLAB)
    return RedirectsFile(*_opened(repository, path), limit=limit, max_bytes=max_bytes, is_exact=is_exact)


def _hosts(site: Site, repository: Repository) -> list[Host]:
    """Return the hosts that there is evidence of. The site's own URL settles it."""
    name = urlsplit(site.site_url or "").hostname or ""
    if named := [host for domain, host in _DOMAINS.items() if name.endswith(domain)]:
        return named
    hosts = [h for h, names in _FILES.items() if repository.first(site.root, *names) or repository.first("", *names)]
    if _GITLAB_JOB.search(repository.text(".gitlab-ci.yml")):
        hosts.append(Host.GITLAB)
    workflows = repository.under(".github/workflows")
    repository.fetch(workflows)
    has_cname = any(repository.first(folder, "CNAME") for folder in [site.root, *site.static_folders])
    if has_cname or any(_GITHUB_STEP.search(repository.text(path)) for path in workflows):
        hosts.append(Host.GITHUB)
    return hosts


def _config_path(site: Site, repository: Repository, name: str) -> str:
    return repository.first(site.root, name) or repository.first("", name) or join(site.root, name)


def _redirects_path(site: Site, repository: Repository) -> str:
    """Return where a `_redirects` file is or would be copied to the top of the output, or ""."""
    folders = site.static_folders
    if site.generator in _COPIED:
        folders = [folder for folder in folders if name_of(folder) == _COPIED[site.generator]] or folders
    elif site.generator in ("jekyll", "hexo"):
        if "_redirects" not in map(join, config_of(site, repository)["include"].texts):
            return ""
    elif site.generator != "mkdocs":
        # The config may copy one by name.
        configs = "\n".join(map(repository.text, site.rules.files(repository, site.root)))
        named = re.findall(r"""(?m)^(?![ \t]*(?://|#)).*?([\w./-]*_redirects)\b""", configs)
        paths = (join(folder, name) for name in named for folder in [site.root, *folders])
        return next(filter(repository.has, paths), "")
    return join(folders[0], "_redirects") if folders else ""


def _opened(repository: Repository, path: str) -> tuple[str, str]:
    return path, repository.exact_text(path)
