"""What the body of a content file is written in, as its name tells."""

from enum import StrEnum


class Markup(StrEnum):
    """Each value is the name that the owner knows it by."""

    MARKDOWN = "Markdown"
    MDX = "MDX"
    QUARTO = "Quarto Markdown"
    R_MARKDOWN = "R Markdown"
    MARKDOC = "Markdoc"
    MDSVEX = "mdsvex"
    ASCIIDOC = "AsciiDoc"
    ORG = "Org"
    DJOT = "Djot"
    RST = "reStructuredText"
    TEXTILE = "Textile"
    NOTEBOOK = "a Jupyter notebook"
    HTML = "HTML"
    TEMPLATE = "a template language"

    @property
    def is_markdown(self) -> bool:
        """Whether it is Markdown, with or without additions."""
        return self in _MARKDOWNS

    @property
    def is_prose(self) -> bool:
        """Whether people use it only to write, and not for code, layouts or a built site too."""
        return self not in (Markup.NOTEBOOK, Markup.HTML, Markup.TEMPLATE)

    @property
    def image(self) -> str:
        """How an image is written in it. `{url}` stands for the reference, and `{text}` for any alt text."""
        return "![{text}]({url})" if self.is_markdown else _IMAGES.get(self, '<img alt="{text}" src="{url}">')

    @property
    def link(self) -> str:
        """How a link is written in it, with `{url}` and `{text}`."""
        return "[{text}]({url})" if self.is_markdown else _LINKS.get(self, '<a href="{url}">{text}</a>')


_IMAGES = {
    Markup.ASCIIDOC: "image::{url}[{text}]",
    Markup.DJOT: "![{text}]({url})",
    Markup.ORG: "[[file:{url}]]",
    Markup.RST: ".. image:: {url}",
    Markup.TEXTILE: "!{url}!",
}
_LINKS = {
    Markup.ASCIIDOC: "link:{url}[{text}]",
    Markup.DJOT: "[{text}]({url})",
    Markup.ORG: "[[{url}][{text}]]",
    Markup.RST: "`{text} <{url}>`_",
    Markup.TEXTILE: '"{text}":{url}',
}
_MARKDOWNS = frozenset({Markup.MARKDOWN, Markup.MDX, Markup.QUARTO, Markup.R_MARKDOWN, Markup.MARKDOC, Markup.MDSVEX})

# By extension, the likeliest first.
MARKUPS = {
    "md": Markup.MARKDOWN,
    "mdx": Markup.MDX,
    **dict.fromkeys(("markdown", "mkd", "mkdn", "mdown", "mkdown"), Markup.MARKDOWN),
    "qmd": Markup.QUARTO,
    **dict.fromkeys(("rmd", "rmarkdown"), Markup.R_MARKDOWN),
    "mdoc": Markup.MARKDOC,
    "svx": Markup.MDSVEX,
    **dict.fromkeys(("adoc", "asciidoc"), Markup.ASCIIDOC),
    "dj": Markup.DJOT,
    "ipynb": Markup.NOTEBOOK,
    "org": Markup.ORG,
    "rst": Markup.RST,
    "textile": Markup.TEXTILE,
    **dict.fromkeys(("html", "htm"), Markup.HTML),
    **dict.fromkeys(("njk", "liquid", "webc"), Markup.TEMPLATE),
}


def markup_of(path: str) -> Markup | None:
    """Return what a file is written in. None for one that cannot be a post or a page, such as an image."""
    _, dot, extension = path.rpartition(".")
    return MARKUPS.get(extension.lower()) if dot else None
