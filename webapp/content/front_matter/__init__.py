"""Reads a post's front matter, and changes it without touching any other byte."""

from webapp.content.front_matter.document import FrontMatter
from webapp.content.front_matter.layout import Dialect, Layout, locate
from webapp.content.front_matter.terms import Split
from webapp.content.front_matter.values import FrontMatterError, Key, Plain, Value

__all__ = ["Dialect", "FrontMatter", "FrontMatterError", "Key", "Layout", "Plain", "Split", "Value", "locate"]
