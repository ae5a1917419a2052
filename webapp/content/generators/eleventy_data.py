"""Eleventy's data cascade, as far as it bears on tags, drafts and URLs."""

import re
from collections.abc import Mapping
from glob import escape

from webapp.content.configs import Config
from webapp.content.front_matter import Dialect
from webapp.content.generators.base import SCRIPT
from webapp.content.generators.conventions import BLOG_NAMES, everything_in, inherit
from webapp.content.paths import below, folder_of, is_content, join, name_of
from webapp.content.repository import Repository
from webapp.content.scripts import Script
from webapp.content.site_settings import Inherited, SiteSettings

COMPUTED = "{% code %}"  # In place of a value that only running the site would tell.
COMPUTED_KEY = "eleventyComputed.permalink"
DATA = rf"(?:\.json|\.ya?ml|{SCRIPT})"
MAX_LAYOUTS = 500

is_script = re.compile(SCRIPT + "$").search
_SCRIPT_KEYS = ("url", "tags", "draft", "password", "private", "eleventyExcludeFromCollections")
_DATA_ENDING = re.compile(rf"\.11tydata{DATA}$|\.json$|\.ya?ml$")
is_data = _DATA_ENDING.search
_DEFINES_PERMALINK = re.compile(r"""\bpermalink["']?\s*[:(,}=]""")
_PASSES_ON = re.compile(r"(?:return|[?:]|\|\|)\s*(?:data\.)?permalink\b")


def read_data(repository: Repository, path: str) -> Config:
    """Return a data file's values. Of a script, only those that matter here are looked for."""
    if not is_script(path):
        return repository.config(path)
    script = repository.script(path)
    values = {key: script.get(key).value for key in _SCRIPT_KEYS}
    values["layout"] = COMPUTED if script.computes("layout") else script.get("layout").value
    if _DEFINES_PERMALINK.search(script.text) and not only_holds_back_drafts(script):
        permalink = {"permalink": _literal_permalink(script)}
        values |= {"eleventyComputed": permalink} if "eleventyComputed" in script.text else permalink
    return Config(values)


def only_holds_back_drafts(script: Script) -> bool:
    """Return whether code that computes permalinks seems to pass on that of each post which is no draft."""
    return script.mentions_drafts() and bool(_PASSES_ON.search(script.text)) and "fileSlug" not in script.text


def url_values(data: Config) -> dict[str, str]:
    """Return the values that decide a page's URL, under flat keys."""
    found = {"layout": data["layout"], "permalink": data["permalink"]}
    found[COMPUTED_KEY] = data["eleventyComputed"]["permalink"]
    return {key: value.text or COMPUTED for key, value in found.items() if value}


def global_values(repository: Repository, config: Script, folder: str) -> dict[str, str]:
    """Return what the config's code and the global data in `folder` say about every page's URL."""
    values = {}
    for name, *given in filter(None, config.calls("addGlobalData")):
        key = COMPUTED_KEY if name == "eleventyComputed" and _DEFINES_PERMALINK.search(config.text) else name
        if key in ("layout", "permalink", COMPUTED_KEY) and not (
            key == COMPUTED_KEY and only_holds_back_drafts(config)
        ):
            values[key] = given[0] if given else COMPUTED
    for path in repository.under(folder):
        name = below(path, folder).partition(".")[0]
        if name == "eleventyComputed":
            data = read_data(repository, path)
            values |= url_values(Config({name: (data["eleventyComputed"] or data).value}))
        elif name in ("layout", "permalink"):
            text = repository.text(path).strip()
            literal = re.fullmatch(r"""(?:export default|module\.exports\s*=|)\s*(["'])([^"']*)\1;?""", text)
            values[name] = literal[2] if literal else COMPUTED
    return values


def inherit_data_files(site: SiteSettings, repository: Repository, content: str) -> None:
    """Hand down the data files of folders, outermost first, and then those of single pages."""
    paths = [path for path in repository.under(content) if is_data(path)]
    stems = {path: _DATA_ENDING.sub("", path) for path in sorted(paths, key=lambda path: path.count("/"))}
    of_folders = {path: stem for path, stem in stems.items() if name_of(stem) == name_of(folder_of(stem))}
    pages = {path.rpartition(".")[0] for path in repository.content(content)}
    of_pages = [path for path, stem in stems.items() if stem in pages and path not in of_folders]
    repository.fetch([*of_folders, *of_pages])
    for path in [*of_folders, *of_pages]:
        folder = folder_of(path)
        glob = everything_in(folder) if path in of_folders else escape(stems[path]) + ".*"
        data = read_data(repository, path)
        # A tag that gathers the posts into a collection is no topic.
        topics = [tag for tag in data["tags"].texts if tag not in BLOG_NAMES and tag != name_of(folder)]
        inherit(site, glob, data, keys=("draft",))
        inherit(site, glob, Config({"tags": topics}))
        if values := url_values(data):
            site.inherited.append(Inherited(glob, {**values}))


def read_layouts(repository: Repository, config: Script, folder: str, dialect: Dialect) -> dict[str, dict[str, str]]:
    """Return the permalinks that each layout gives a page, its parents' included, by every name that it goes by."""
    paths = [path for path in repository.under(folder) if is_content(path) or ".11ty." in path][:MAX_LAYOUTS]
    repository.fetch(paths)
    front_matters = repository.front_matters(list(filter(is_content, paths)), dialect)
    own = {}
    for path in paths:
        if path in front_matters:
            values = url_values(front_matters[path])
        else:
            values = {"permalink": COMPUTED} if _DEFINES_PERMALINK.search(repository.text(path)) else {}
        name = below(path, folder)
        own[name] = own[join(folder_of(name), name_of(name).partition(".")[0])] = values
    for alias in config.calls("addLayoutAlias"):
        if len(alias) == 2 and alias[1] in own:
            own[alias[0]] = own[alias[1]]
    return {name: values for name in own if (values := _with_parents(own, name))}


def _with_parents(layouts: Mapping[str, dict[str, str]], name: str) -> dict[str, str]:
    values: dict[str, str] = {}
    seen = set()
    while name in layouts and name not in seen:
        seen.add(name)
        values = layouts[name] | values
        name = layouts[name].get("layout", "")
    return {key: value for key, value in values.items() if key != "layout"}


def _literal_permalink(script: Script) -> str:
    found = script.each("permalink")
    return (len(found) == 1 and found[0][1].text) or COMPUTED
