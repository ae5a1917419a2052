"""An owner who has the links to copies written into their posts, and the promises about those."""

import re

import frontmatter

from tests.support.repos import git
from tests.support.sending_digester import Digester
from tests.support.sending_model import MAILS
from tests.support.sending_world import PLATFORMS

SUBJECT = "Link posts to their cross-posts"


class Linker(Digester):
    def __init__(self, world, counts=None):
        super().__init__(world, counts)
        self.has_asked_for_links = False
        self.shown_at = {}  # By URL: the post that readers could see there, even if it has been deleted since.

    def turn_on_links(self):
        self.has_asked_for_links |= self.world.accepts("/blogs/pots/links-back", {"links_shape": "list"})

    def turn_off_links(self):
        self.world.submit("/blogs/pots/links-back")

    def link_by_command(self):
        self.has_asked_for_links = True
        self.world.command("links-back", "pots", "--as", "list", "--again")

    def check_platforms(self):
        super().check_platforms()
        for platform in set(PLATFORMS) - set(MAILS):
            for writing in self.writings:
                self.shown_at |= {each.url: writing for each in self.on(platform, writing) if each.is_out}

    def check_commit(self, sha):
        if git(self.world.repo.origin, "show", "--format=%s", "--no-patch", sha).decode().strip() != SUBJECT:
            super().check_commit(sha)
            return
        assert self.has_asked_for_links, "Links were written unasked."
        self.check_platforms()  # A command may have sent and linked since the last look.
        for path in self.written_by(sha):
            self._check_links(path, *(frontmatter.loads(self.world.repo.text(path, at)) for at in (f"{sha}^", sha)))
        self.counts["commits to link"] += 1

    def _check_links(self, path, before, after):
        writing = self.known_as[re.search(r"Title\d+x", after["title"])[0]]
        earlier, links = before.metadata.pop("syndication", []), after.metadata.pop("syndication", [])
        assert before.to_dict() == after.to_dict(), f"More than the links changed in {path}."
        assert len(set(links)) == len(links), f"{path} has a link twice: {links}"
        is_vouched_for = any(whose is writing for _, whose in self.vouched_for)
        for url in set(links) - set(earlier):
            assert self.shown_at.get(url) is writing or is_vouched_for, f"{url} is no public copy of {path}."
            self.counts["links written"] += 1
        self.counts["links taken out"] += len(set(earlier) - set(links))
        writing.links = tuple(links)
