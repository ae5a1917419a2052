"""Whether a site has switched on one of its generator's plugins."""

import re

from webapp.content.configs import Config
from webapp.content.paths import join
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_PLUGIN_GROUP = re.compile(r"^[ \t]*group\b[^\n#]*:jekyll_plugins\b.*?^[ \t]*end\b", re.M | re.S)


def config_of(site: SiteSettings, repository: Repository) -> Config:
    """Return the config of a Jekyll or Hexo site."""
    return repository.config(repository.first(site.root, "_config.yml", "_config.yaml", "_config.toml"))


def has_jekyll_plugin(site: SiteSettings, repository: Repository, name: str) -> bool:
    config = config_of(site, repository)
    if name in (config["plugins"].texts or config["gems"].texts):
        return True
    gemfile = repository.text(join(site.root, "Gemfile"))
    # GitHub Pages' own build does not read the Gemfile.
    if re.search(_gem("github-pages"), gemfile):
        return False
    in_group = re.search(_gem(name), "\n".join(_PLUGIN_GROUP.findall(gemfile)))
    return bool(in_group or re.search(_gem(name) + r"[^\n#]*:jekyll_plugins\b", gemfile))


def has_hexo_plugin(site: SiteSettings, repository: Repository, name: str) -> bool:
    """Say whether `package.json` lists it, which is all that Hexo needs to load it."""
    package = repository.config(repository.first(site.root, "package.json"))
    return name in dict((package["dependencies"] | package["devDependencies"]).items())


def _gem(name: str) -> str:
    return rf"""(?m)^[ \t]*gem[ (]+["']{name}["']"""
