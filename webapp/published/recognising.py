"""Telling whose page a page is, among all of a blog's posts."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from webapp.content.urls.matching import is_list, loose
from webapp.platforms.values import title_key
from webapp.published.client import Client, Unanswered
from webapp.published.live_page import MISSING_PAGE, leads_up
from webapp.published.page import MIN_SHARE, Page, title_keys
from webapp.published.sought import Sought

MAX_NAMESAKES = 200
MAX_SECTIONS = 5
HEADING_LINKS = ":is(h1, h2, h3) a[href], a[href]:has(h2, h3)"

Bodies = Callable[[Collection[int]], Mapping[int, str]]


class Likeness(NamedTuple):
    """How well a page fits a post, the weightiest sign first."""

    has_text: bool
    is_expected: bool
    share_of_text: float
    length_of_title: int  # "Kilns: part 2" fits its page better than "Kilns" does.
    has_day: bool
    has_language: bool
    is_claimed: bool
    is_public: bool


class Titles:
    """Finds posts by their titles."""

    def __init__(self, posts: Iterable[Sought]) -> None:
        self._posts: dict[str, list[Sought]] = defaultdict(list)
        for post in posts:
            self._posts[title_key(post.title)].append(post)

    def named(self, title: str) -> list[Sought]:
        return self._posts.get(title_key(title), [])

    def among(self, headings: list[str]) -> list[Sought]:
        return [post for key in sorted(title_keys(headings)) for post in self._posts.get(key, [])]


class Recogniser:
    def __init__(self, client: Client, posts: Sequence[Sought], bodies: Bodies) -> None:
        self.answers_anything: bool | None = None  # None until the site has been asked for a page that it lacks.
        self._client = client
        self._posts = posts
        self._bodies = bodies
        self._stand_ins: dict[str, Page | None] = {}

    @cached_property
    def titles(self) -> Titles:
        return Titles(self._posts)

    def owner_of(self, page: Page, asked: str, claimants: Sequence[Sought]) -> Sought | None:
        """Return the one post that the page is of. The claimants are those that `asked` was thought to belong to."""
        if self.is_stand_in(page, asked) or leads_up(self._client.origin + asked, page):
            return None
        namesakes = sorted(self.titles.among(page.titles), key=lambda post: post.day != page.day)
        suspects = {post.id: post for post in [*claimants, *namesakes[:MAX_NAMESAKES]]}
        bodies = self._bodies(suspects) if suspects else {}
        fits: dict[Likeness, list[Sought]] = defaultdict(list)
        for post in suspects.values():
            likeness = _likeness(page, asked, post, bodies.get(post.id, ""), is_claimed=post in claimants)
            if self._shows(page, asked, post, likeness):
                fits[likeness].append(post)
        best = fits[max(fits)] if fits else []
        return best[0] if len(best) == 1 else None

    def is_stand_in(self, page: Page, asked: str) -> bool:
        """Say whether the site has given this page in place of one that it lacks."""
        if loose(asked) in map(loose, self._client.host.homes):
            return False  # What stands in for others is at home here.
        missing = self._stand_in_for(asked)
        return missing is not None and page.stands_in_like(missing, self._client.origin + asked)

    def _stand_in_for(self, url_path: str) -> Page | None:
        """Return what the site gives for a missing page in this section. A section may have a rule of its own."""
        home = next((each for each in reversed(self._client.host.homes) if url_path.startswith(each)), "/")
        section, _, rest = url_path.removeprefix(home).partition("/")
        folder = f"{home}{section}/" if rest and not section.isdecimal() else home
        if folder not in self._stand_ins and len(self._stand_ins) >= MAX_SECTIONS:
            folder = home
        if folder not in self._stand_ins:
            self._stand_ins[folder] = None
            with suppress(Unanswered):
                self._stand_ins[folder] = self._client.get(f"{folder}{MISSING_PAGE}/").page
                self.answers_anything = any(self._stand_ins.values())
        return self._stand_ins[folder]

    def _shows(self, page: Page, asked: str, post: Sought, likeness: Likeness) -> bool:
        is_titled = bool(likeness.length_of_title)
        if likeness.is_expected:
            shows_some = likeness.has_text or page.has_title(post.title)
            return is_titled or (shows_some and not page.links_away(post.title, HEADING_LINKS))
        # Nothing says that the post belongs here, so a list that holds it must not pass for its page.
        if loose(asked) in map(loose, self._client.host.homes) or "?" in asked:
            return False
        if is_titled and likeness.has_text and not is_list(asked):
            return not page.links_away(post.title, HEADING_LINKS)
        signs = is_titled + likeness.has_text + likeness.is_claimed + likeness.has_day
        is_enough = signs >= 2 and (is_titled or (likeness.has_text and likeness.is_claimed))
        return is_enough and (likeness.has_text or not is_list(asked)) and not page.links_away(post.title)


def _likeness(page: Page, asked: str, post: Sought, body: str, *, is_claimed: bool) -> Likeness:
    share = page.share_of_opening(body)
    is_titled = title_key(post.title) in page.title_keys
    return Likeness(
        # A post of a few words, or only a picture, has no more than its title to show.
        has_text=is_titled if share is None else share >= MIN_SHARE,
        is_expected=loose(asked) in (loose(each) for each in (post.expected, post.url_path) if each),
        share_of_text=share or 0,
        length_of_title=len(post.title) if is_titled else 0,
        has_day=post.day is not None and (post.day == page.day or f"{post.day:/%Y/%m/%d/}" in asked),
        has_language=page.is_in(post.locale),
        is_claimed=is_claimed,
        is_public=post.is_public,
    )
