"""Small sites, and a whole move on one as the write path makes it."""

import json

from tests.content.sites import Memory
from webapp.content.moving.keeping import keep_urls
from webapp.content.moving.overlay import Overlay
from webapp.content.moving.records import Move
from webapp.content.moving.relinking import Relinker
from webapp.content.moving.slugs import set_slug
from webapp.content.site import detect


def hexo_packages(*names):
    return {"package.json": json.dumps({"hexo": {}, "dependencies": dict.fromkeys(("hexo", *names), "*")})}


HUGO = {"hugo.toml": 'baseURL = "https://pots.test/"\n'}
HUGO_BELOW = {"hugo.toml": 'baseURL = "https://pots.test/studio/"\n'}
HUGO_IN_TWO = {"hugo.toml": HUGO_BELOW["hugo.toml"] + "[languages.en]\nweight = 1\n[languages.fr]\nweight = 2\n"}
JEKYLL = {"_config.yml": "url: https://pots.test\npermalink: /:title/\n"}
JEKYLL_BELOW = {"_config.yml": "url: https://pots.test\nbaseurl: /studio\npermalink: /:title/\n"}
JEKYLL_REDIRECTING = {"_config.yml": JEKYLL_BELOW["_config.yml"] + "plugins: [jekyll-redirect-from]\n"}
HEXO = {"_config.yml": "url: https://pots.test\npermalink: :title/\npost_asset_folder: true\n", **hexo_packages()}
HEXO_REDIRECTING = HEXO | hexo_packages("hexo-generator-alias", "hexo-generator-tag")
ZOLA = {"config.toml": 'base_url = "https://pots.test"\ntaxonomies = [{name = "tags"}]\n'}
PELICAN = {"pelicanconf.py": 'SITEURL = "https://pots.test"\n'}
QUARTZ = {"quartz.config.ts": 'export default {baseUrl: "pots.test", emitters: [Plugin.AliasRedirects()]}\n'}
QUARTO = {"_quarto.yml": "project: {type: website}\nwebsite: {site-url: 'https://pots.test'}\n"}
MKDOCS = {"mkdocs.yml": "site_url: https://pots.test\nplugins: [blog]\n"}
DOCUSAURUS = {"docusaurus.config.js": "export default {url: 'https://pots.test', baseUrl: '/', presets: ['classic']}"}
ELEVENTY = {"eleventy.config.js": "export default function () {}\n"}


def text(body="Text.", *lines):
    return "---\ntitle: Kiln\ndate: 2021-05-04\n" + "".join(f"{line}\n" for line in lines) + f"---\n{body}\n"


class Blog:
    def __init__(self, files):
        self.files = Memory(files)
        self.site = detect(self.files)

    def __getitem__(self, path):
        return self.files.files[path].decode()

    def url(self, path):
        return self.site.read(path, self.files.files[path]).url_path

    def apply(self, written, moved=None):
        after = Overlay(self.files, written, moved or {})
        self.files = Memory(after.read(after.paths))

    def keep(self, *moves, **options):
        keeping = keep_urls(self.site, self.files, moves, **options)
        self.apply(keeping.edits)
        return keeping.kept

    def move(self, path, slug):
        """Give a post a slug, keep its URL and update the links. Returns what was done for the old URL."""
        slugged = set_slug(self.site, self.files, path, self.files.files[path], slug)
        return self.change(path, slugged.path, slugged.data, slugged.moved)

    def rename(self, old, new):
        return self.change(old, new, self.files.files[old], {old: new})

    def change(self, old, new, data, moved, may_pin=False):
        url, paths = self.url(old), set(self.files.paths)
        self.apply({new: data}, moved)
        kept = self.keep(Move(url, self.url(new), new, may_pin=may_pin))[0] if url != self.url(new) else None
        urls = {url: kept.url} if kept and kept.url != url else {}
        relinker = Relinker(self.site, paths, urls, moved, {url: old})
        for path, before in list(self.files.files.items()):
            if self.site.may_list(path) and (after := relinker.rewrite(path, before).data) != before:
                assert path == new or any(needle in before.decode().lower() for needle in relinker.needles)
                self.files.files[path] = after
        return kept
