"""Read a post's front matter, and change it without touching any other byte."""

from webapp.content.front_matter.document import FrontMatter
from webapp.content.front_matter.layout import Dialect, Format, Layout, locate
from webapp.content.front_matter.terms import Split
from webapp.content.front_matter.values import FrontMatterError, Key, Plain, Value

__all__ = ["Dialect", "Format", "FrontMatter", "FrontMatterError", "Key", "Layout", "Plain", "Split", "Value", "locate"]
