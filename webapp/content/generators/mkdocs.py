"""Material for MkDocs, with its blog plugin."""

import re
from collections.abc import Sequence

from webapp.content import slugs
from webapp.content.configs import Config
from webapp.content.exclusions import gitignore, ignore_lines, tree
from webapp.content.front_matter import FrontMatter
from webapp.content.generator_options import MkDocsOptions
from webapp.content.generators.base import Generator, Terms
from webapp.content.generators.conventions import everything_in, exclude, inherit, set_patterns, set_site_url
from webapp.content.paths import folder_of, join
from webapp.content.permalinks import Basis, PostFacts
from webapp.content.repository import Repository
from webapp.content.site_settings import SiteSettings

_DATE_PARTS = {"yyyy": ":year", "yy": ":short_year", "MM": ":month", "M": ":i_month", "dd": ":day", "d": ":i_day"}


def _slug(text: str) -> str:
    return slugs.github(re.sub(r"</?[^<>]*>", "", text).strip())


def plugins(config: Config, name: str) -> list[Config]:
    """Return the options of each use of a plugin.

    Plugins are listed as names or one-key mappings, or form one mapping.
    """
    uses = [use for entry in config["plugins"] for use in entry.items() or [(entry.text, Config())]]
    return [options for used, options in uses if used.removeprefix("material/") == name]


class MkDocs(Generator):
    name = "mkdocs"
    label = "Material for MkDocs"
    marker = r"mkdocs\.ya?ml"
    settings = r".*/\.meta\.yml"
    hidden_prefixes = (".",)
    extensions = ("md", "markdown", "mdown", "mkdn", "mkd")
    bundles = False
    locale_key = None
    date_keys = ("date",)
    terms = {"tags": [Terms(("tags",))], "categories": [Terms(("categories",))]}
    cumulative = ("tags", "categories")
    basis = Basis.RULE
    tokens = {
        "slug": lambda post: post.get("slug") or _slug(post.title),
        "categories": lambda post: "/".join(map(_slug, post.categories[: post.site.mkdocs.max_categories])),
    }

    def recognises(self, repository: Repository, root: str) -> bool:
        path = repository.first(root, "mkdocs.yml", "mkdocs.yaml")
        return bool(plugins(repository.config(path), "blog") or repository.under(join(root, "docs/blog/posts")))

    def configure(self, site: SiteSettings, repository: Repository) -> None:
        config = repository.config(repository.first(site.root, "mkdocs.yml", "mkdocs.yaml"))
        # `!ENV [NAME, default]` reads as a list.
        set_site_url(site, "".join(config["site_url"].texts[-1:]))
        docs = join(site.root, config["docs_dir"].text or "docs")
        site.static_folders = [docs]
        ending = ".html" if config["use_directory_urls"].off else "/"
        blogs = plugins(config, "blog") or [Config()]
        patterns: dict[str, str | None] = {}
        homes = {}
        for blog in blogs:
            home = blog["blog_dir"].text or "blog"
            folder = join(docs, (blog["post_dir"].text or "{blog}/posts").replace("{blog}", home))
            patterns[folder] = "/" + join(home, _pattern(blog)) + ending
            homes[folder] = join(home)
        site.content_folders = [*patterns, docs]
        site.page_folders = [docs]
        site.page_permalinks = {docs: "/:file" + ending}
        exclude(site, docs, [tree("templates")], "MkDocs keeps that folder for templates")
        for setting in ("exclude_docs", "draft_docs"):
            for pattern, unless in gitignore(ignore_lines(config[setting].text)):
                exclude(site, docs, [pattern], f"the site's {setting} setting matches it", [unless])
        site.post_folders = site.post_folders or list(patterns)
        set_patterns(site, patterns)
        site.ignores_drafts = any(blog["draft"].on for blog in blogs)
        most = blogs[0]["post_url_max_categories"].text
        encrypting = plugins(config, "encryptcontent")
        site.mkdocs = MkDocsOptions(
            max_categories=int(most) if most.isdecimal() and len(most) < 9 else 1,
            homes=homes,
            encrypts=bool(encrypting),
            encrypts_all=any(each["global_password"] or each["password_inventory"]["_global"] for each in encrypting),
        )
        for taxonomy, uses in (("tags", plugins(config, "tags")), ("categories", blogs)):
            if allowed := [name for plugin in uses for name in plugin[f"{taxonomy}_allowed"].texts]:
                site.allowed_terms[taxonomy] = allowed
        if plugins(config, "meta"):
            for path in sorted(self.files(repository, site.root), key=len):
                if path.endswith("/.meta.yml"):
                    inherit(site, everything_in(folder_of(path)), repository.config(path))

    def lock_reason(self, post: PostFacts, tags: Sequence[str], front_matter: FrontMatter) -> str | None:
        options = post.site.mkdocs
        return "the site encrypts it" if options.encrypts_all or (options.encrypts and post.get("level")) else None

    def date_in_path(self, post: PostFacts) -> str | None:
        return None

    def pattern_for(self, post: PostFacts, usual: str | None) -> str | None:
        is_index = post.name in ("index", "README") and post.home in post.site.page_folders
        return usual and "/:folder/" if is_index else usual


def _pattern(blog: Config) -> str:
    layout = blog["post_url_date_format"].text or "yyyy/MM/dd"
    date = re.sub(r"([A-Za-z])\1*", lambda part: _DATE_PARTS.get(part[0], ":unknown"), layout)
    tokens = {"date": date, "file": ":name"}
    pattern = blog["post_url_format"].text or "{date}/{slug}"
    return re.sub(r"\{(\w+)\}", lambda name: tokens.get(name[1], ":" + name[1]), pattern)
