"""The generators that the app knows, one declaration each."""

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
from webapp.content.generators.nuxt import NuxtContent
from webapp.content.generators.pelican import Pelican
from webapp.content.generators.plain import PlainMarkdown
from webapp.content.generators.quarto import Quarto
from webapp.content.generators.quartz import Quartz
from webapp.content.generators.sveltekit import SvelteKit
from webapp.content.generators.vitepress import VitePress
from webapp.content.generators.zola import Zola

__all__ = ["GENERATORS", "Generator"]

# Where two claim the same folder, the earlier one wins.
_IN_ORDER = [
    Quartz(),
    Astro(),
    Docusaurus(),
    Eleventy(),
    Gatsby(),
    NextJs(),
    NuxtContent(),
    SvelteKit(),
    VitePress(),
    Zola(),
    Hugo(),
    Quarto(),
    Pelican(),
    MkDocs(),
    Hexo(),
    Jekyll(),
    PlainMarkdown(),
]
GENERATORS: dict[str, Generator] = {generator.name: generator for generator in _IN_ORDER}
