"""Reads a post's front matter, and changes it without touching any other byte."""

from webapp.content.header.document import Document
from webapp.content.header.layout import Dialect, Layout, locate
from webapp.content.header.terms import Split
from webapp.content.header.values import HeaderError, Key, Plain, Value

__all__ = ["Dialect", "Document", "HeaderError", "Key", "Layout", "Plain", "Split", "Value", "locate"]
