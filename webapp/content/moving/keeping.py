"""Keeping old URLs working: by the generator's alias key, else by the host's redirects, else by pinning the post."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial

from webapp.content.front_matter import FrontMatter
from webapp.content.moving.aliases import Page, aliases_of
from webapp.content.moving.hosts import host_rules
from webapp.content.moving.pins import pinned
from webapp.content.moving.records import Keeping, Kept, Move, Way
from webapp.content.moving.rule_lists import RuleList
from webapp.content.moving.site_rules import site_rules
from webapp.content.moving.spelling import output_of, readable
from webapp.content.permalinks import url_path
from webapp.content.reading import decode
from webapp.content.repository import Files, Repository
from webapp.content.site import Site
from webapp.content.urls.matching import loose
from webapp.errors import PermanentError


def keep_urls(
    site: Site, files: Files, moves: Sequence[Move], taken: Iterable[str] = (), others: Collection[str] = ()
) -> Keeping:
    """Return the edits that keep the old URLs of one commit's moves working, and what is done for each.

    `files` are as the commit leaves them, and `taken` has the URLs of other posts then. `others` are posts that may
    have an alias where a moved post now is, which they lose.
    """
    keeper = Keeper(site, files, moves, taken, others)
    return keeper.finish([keeper.keep(move) for move in moves])


def redirect_deleted(site: Site, files: Files, old_path: str, old_data: bytes, move: Move) -> Keeping:
    """Return the edits that lead a deleted post's URL, and the old URLs that led to it, to another."""
    keeper = Keeper(site, files, [move])
    return keeper.finish([keeper.lead(move, keeper.aliases_in(old_path, old_data, move.old_url))])


class Keeper:
    """Gathers one commit's edits, so that a file which many moves share is read and written once."""

    def __init__(
        self, site: Site, files: Files, moves: Sequence[Move], taken: Iterable[str] = (), others: Collection[str] = ()
    ) -> None:
        self._site = site
        self._others = others
        self._stored = files.read(path for path in {*(move.path for move in moves), *others} if path in files.paths)
        self._posts: dict[str, FrontMatter] = {}  # Those that have been edited.
        self._arrivals = {output_of(move.new_url) for move in moves if move.new_url}
        self._occupied = self._arrivals | set(map(output_of, taken))
        repository = Repository(files)
        self.aliases, reason = aliases_of(site, repository)
        self._reasons = [reason] if reason else []
        self._lists: list[RuleList] = []
        for find in (partial(site_rules, has_aliases=bool(self.aliases)), host_rules):
            try:
                self._lists += filter(None, [find(site, repository)])
            except PermanentError as error:
                self._reasons.append(str(error))

    def keep(self, move: Move) -> Kept:
        """Keep the old URL of a page that has moved."""
        return self._keep(move, move.old_url, [move.old_url])

    def lead(self, move: Move, older: Sequence[str] = ()) -> Kept:
        """Lead the URL of a page that is gone, and its `older` ones, to a page that stays where it is."""
        return self._keep(move._replace(may_pin=False), move.new_url, [*older, move.old_url])._replace(move=move)

    def aliases_in(self, path: str, data: bytes, url: str) -> list[str]:
        """Return the URLs that a file's front matter redirects to it."""
        with suppress(PermanentError):
            front_matter = FrontMatter.parse(decode(data), self._site.dialect)
            if self.aliases and front_matter.data:
                return list(map(url_path, self.aliases.urls_in(front_matter, Page.of(self._site, path, url))))
        return []

    def finish(self, kept: list[Kept]) -> Keeping:
        """Return all the edits, with those that shorten chains of redirects and clear the way for the new URLs."""
        for path in self._others:
            with suppress(PermanentError):
                if url := path in self._stored and self._site.read(path, self._stored[path]).url_path:
                    self._alias(path, url, url, [])
        edits: dict[str, bytes | None] = {path: post.text.encode() for path, post in self._posts.items()}
        moved = {loose(each.move.old_url): each.url for each in kept if each.url and each.way is not Way.PIN}
        occupied = {loose(each.url) for each in kept if each.url}
        for rules in self._lists:
            try:
                edits |= rules.edits(moved, occupied)
            except PermanentError as error:
                kept = [_broken(k.move, [_clause(error)]) if rules.has_added(k.move.old_url) else k for k in kept]
        return Keeping(edits, kept)

    def _keep(self, move: Move, was_at: str, urls: list[str]) -> Kept:
        old, new = readable(move.old_url), readable(move.new_url) or "the post's new URL"
        is_taken = output_of(move.old_url) in self._occupied
        reasons = []
        if self.aliases and move.path:
            try:
                key = self._alias(move.path, was_at, move.new_url, urls)
                if not is_taken:
                    return Kept(move, Way.ALIAS, f"{old} will redirect to {new}, by “{key}” in the front matter.")
            except PermanentError as error:
                reasons.append(_clause(error))
        if is_taken:
            return Kept(move, Way.NONE, f"{old} will show another page, so it cannot redirect to {new}.")
        if self._lists and not move.new_url:
            reasons.append("the new URL is not known")
        for rules in self._lists if move.new_url else ():
            if reason := rules.add(move.old_url, move.new_url):
                reasons.append(reason)
                continue
            for url in urls[:-1]:
                rules.add(url, move.new_url)
            return Kept(move, rules.way, f"{old} will redirect to {new}, by a rule in {rules.path}.")
        if move.path and move.may_pin:
            try:
                key = self._pin(move)
                return Kept(move, Way.PIN, f"The post will stay at {old}, by “{key}” in its front matter.")
            except PermanentError as error:
                reasons.append(_clause(error))
        elif self.aliases and not move.path and not reasons:
            reasons.append(f"{self._site.label} redirects only to a post or a page of its own")
        return _broken(move, self._reasons + reasons)

    def _alias(self, path: str, was_at: str, url: str, add: list[str]) -> str:
        """Edit a post's aliases, and return their key."""
        if not self.aliases:
            return ""
        post = self._post(path)
        page = Page.of(self._site, path, url)
        add = [each for each in add if output_of(each) not in self._occupied]
        edited = self.aliases.edited(post, page._replace(url=was_at), page, add, self._arrivals)
        if edited is not post:
            self._posts[path] = edited
        return self.aliases.key_in(edited)[0]

    def _pin(self, move: Move) -> str:
        found = pinned(self._site, move.path, self._post(move.path), move.old_url)
        if not found:
            raise PermanentError("no front matter key holds the post at its old URL")
        self._posts[move.path], key = found
        return key

    def _post(self, path: str) -> FrontMatter:
        if path not in self._stored:
            raise PermanentError(f"{path} is not in the repository")
        return self._posts.get(path) or FrontMatter.parse(decode(self._stored[path]), self._site.dialect)


def _broken(move: Move, reasons: list[str]) -> Kept:
    because = f"{', '.join(reasons[:-1])}, and {reasons[-1]}" if len(reasons) > 1 else reasons[0]
    return Kept(move, Way.NONE, f"{readable(move.old_url)} will stop working, because {because}.")


def _clause(error: PermanentError) -> str:
    """Return an error's message so that it can follow "because"."""
    message = str(error)
    return message[0].lower() + message[1:-1] if message.endswith(".") else message
