"""Six public blogs with expected answers. They are not part of the project, so tests that need them may skip."""

import json
import os
import tarfile
from functools import cache
from pathlib import Path

import pytest

NAMES = ["jekyll-large", "jekyll-chinese", "hugo", "zola", "docusaurus", "nextjs"]


class NoRealBlogs(pytest.skip.Exception):
    """The one reason to skip that the full check allows."""


@cache
def files(name):
    """Each file's bytes, by its path."""
    with tarfile.open(_folder() / f"{name}.tar.xz") as archive:
        return {item.name.removeprefix("./"): archive.extractfile(item).read() for item in archive if item.isfile()}


def answers(name):
    """Each post's `tags` and, where known, its `url`, by its path."""
    return json.loads((_folder() / f"{name}.json").read_bytes())


def _folder():
    folder = os.environ.get("BLOG_MANAGER_TEST_BLOGS")
    if not folder:
        raise NoRealBlogs("BLOG_MANAGER_TEST_BLOGS does not name a folder of real blogs")
    return Path(folder)
