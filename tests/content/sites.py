"""Repositories held in memory."""

from webapp.content.site import Overrides, detect


class Memory:
    def __init__(self, files):
        self.files = {path: data.encode() if isinstance(data, str) else data for path, data in files.items()}
        self.paths = self.files.keys()
        self.round_trips = 0

    def read(self, paths):
        self.round_trips += 1
        return {path: self.files[path] for path in paths}

    def read_starts(self, paths, size):
        return {path: data[:size] for path, data in self.read(paths).items()}


def scan(files, **overrides):
    """The site, and each post's reading by its path."""
    memory = Memory(files)
    site = detect(memory, Overrides(**overrides))
    return site, {path: site.read(path, data) for path, data in memory.files.items() if site.is_post(path)}


def urls(files, **overrides):
    return {path: post.url for path, post in scan(files, **overrides)[1].items()}


def post(*lines):
    return "---\n" + "".join(line + "\n" for line in lines) + "---\nText.\n"
