"""One declaration per generator. Where two claim the same folder, the earlier one wins."""

from webapp.content.generators.astro import Astro
from webapp.content.generators.base import Generator
from webapp.content.generators.docusaurus import Docusaurus
from webapp.content.generators.eleventy import Eleventy
from webapp.content.generators.gatsby import Gatsby
from webapp.content.generators.hexo import Hexo
from webapp.content.generators.hugo import Hugo
from webapp.content.generators.jekyll import Jekyll
from webapp.content.generators.mkdocs import MkDocs
from webapp.content.generators.nextjs import NextJs
from webapp.content.generators.pelican import Pelican
from webapp.content.generators.plain import Plain
from webapp.content.generators.zola import Zola

__all__ = ["GENERATORS", "Generator"]

GENERATORS: dict[str, Generator] = {
    kind.name: kind()
    for kind in (Astro, Docusaurus, Eleventy, Gatsby, NextJs, Zola, Hugo, Pelican, MkDocs, Hexo, Jekyll, Plain)
}
