"""Reads a post's front matter, and changes it without touching any other byte."""

from webapp.content.front_matter.document import Document
from webapp.content.front_matter.layout import Dialect, Layout, locate
from webapp.content.front_matter.terms import Split
from webapp.content.front_matter.values import HeaderError, Key, Plain, Value

__all__ = ["Dialect", "Document", "HeaderError", "Key", "Layout", "Plain", "Split", "Value", "locate"]
