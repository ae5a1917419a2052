"""Finding each post on one host, with as few requests as will show where it is."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from msgspec.structs import replace

from webapp.content.urls.matching import loose
from webapp.models import now
from webapp.models.site_visit import Entry, Validators
from webapp.published import documents
from webapp.published.catalogue import Catalogue
from webapp.published.claims import Claim, Matcher, contested, sample_of
from webapp.published.client import AT_ONCE, NO_VALIDATORS, Answer, Unanswered
from webapp.published.host import path_of
from webapp.published.page import Page
from webapp.published.recognising import Bodies, Recogniser
from webapp.published.sought import Look, Sought
from webapp.published.trail import Promise, Trail, shape_of

SAMPLE, SAMPLE_OF_SLOW_SITE = 20, 4  # Pages that are opened before a list is believed about the rest.
SECOND_LOOKS, SECOND_LOOKS_AFTER_DEPLOY = 20, 200  # For posts that were not live.
ROUND = 20  # Live posts that no sitemap vouches for, which a visit looks at again.
STALE = timedelta(days=7)
SEARCH, SEARCH_PER_POST, MAX_SEARCH = 50, 3, 3000  # Pages that are opened and turn out to be no post.
INDEXES_READ_AGAIN = 8


class Survey:
    """One visit. `looks` holds what it has found so far, also after `run` has raised."""

    def __init__(
        self, catalogue: Catalogue, posts: Sequence[Sought], bodies: Bodies, *, opens_all: bool = False
    ) -> None:
        self.catalogue = catalogue
        self.client = catalogue.client
        self.posts = posts  # The newest first.
        self.recogniser = Recogniser(self.client, posts, bodies)
        self.looks: dict[int, Look] = {}
        self.unanswered: dict[int, Unanswered] = {}
        self._opens_all = opens_all
        self._now = now()
        self._opened: set[str] = set()
        self._links: list[Entry] = []  # From the pages that were opened.
        self._is_searching = False
        self._ranks: dict[int, tuple[bool, ...]] = {}

    def run(self) -> None:
        """Go from the cheapest evidence to the dearest, for as long as posts are missing."""
        catalogue = self.catalogue
        catalogue.read_front()
        catalogue.read_sitemaps()
        if not catalogue.in_sitemaps:
            catalogue.read_feeds()
        self._match_by_url()
        self._match_by_name()
        self._open(Claim(post, post.expected) for post in self._due() if post.expected)
        if self._missing() and catalogue.in_sitemaps:
            catalogue.read_feeds()
            self._match_by_name()
        if self._missing():
            self._search()

    def look_at(self, post: Sought) -> Look | None:
        return self.looks.get(post.id) or post.earlier

    def _unfound(self) -> list[Sought]:
        return [post for post in self.posts if not ((look := self.look_at(post)) and look.is_live)]

    def _missing(self) -> list[Sought]:
        return [post for post in self._unfound() if post.is_public and post.id not in self.unanswered]

    def _match_by_url(self) -> None:
        claims = []
        for post in self.posts:
            key = loose(post.expected) if post.expected else None
            entry = None if key is None else self.catalogue.entries.get(key)
            if entry is None:
                continue
            if post.earlier is None or (not post.earlier.is_live and not post.earlier.is_listed):
                claims.append(Claim(post, entry.url_path))
            elif post.earlier.is_live and post.is_public:
                is_listed = key in self.catalogue.in_sitemaps
                is_news = is_listed != post.earlier.is_listed
                self.looks[post.id] = replace(post.earlier, is_listed=is_listed) if is_news else post.earlier
        self._believe(claims, doubtful=contested(claims))

    def _match_by_name(self) -> None:
        """Match the entries that no post has to the posts that are not found, by their slugs, titles and dates."""
        unfound = self._unfound()
        if not unfound:
            return
        claims = Matcher(unfound).claims(self._unclaimed(self.catalogue.entries.values()))
        if not claims:
            return
        titles = self.recogniser.titles
        doubtful = contested(claims) | {post.id for post, _ in claims if len(titles.named(post.title)) > 1}
        by_shape = defaultdict(list)
        for claim in claims:
            by_shape[shape_of(claim.url_path)].append(claim)
        for alike in by_shape.values():
            self._believe(alike, doubtful)

    def _believe(self, claims: list[Claim], doubtful: set[int]) -> None:
        """Settle claims that rest on the site's lists. If a sample of their pages bears them out, so do the rest."""
        plain = [claim for claim in claims if claim.post.is_public and claim.post.id not in doubtful]
        sample = plain if self._opens_all else sample_of(plain, SAMPLE_OF_SLOW_SITE if self.client.delay else SAMPLE)
        self._open(sample)
        if all(self._bears_out(claim) for claim in sample):
            for post, url_path in plain:
                self.looks.setdefault(post.id, self._look(url_path, is_live=True))
        self._open(claim for claim in claims if not ((look := self.looks.get(claim.post.id)) and look.is_live))

    def _bears_out(self, claim: Claim) -> bool:
        look = self.looks.get(claim.post.id)
        return look is not None and look.is_live and loose(look.url_path) == loose(claim.url_path)

    def _due(self) -> list[Sought]:
        """Return the posts whose own pages are to be asked for: what is new, and a few of the rest."""
        has_changed, has_whole_lists = self.catalogue.has_changed, not self.catalogue.problems
        new, absent, unlisted = [], [], []
        for post in self.posts:
            earlier = post.earlier
            if post.id in self.looks:
                continue
            if earlier is None or (earlier.is_live and (not post.is_public or (earlier.is_listed and has_whole_lists))):
                new.append(post)
            elif not earlier.is_live:
                absent.append(post)
            elif has_changed or earlier.looked_at < self._now - STALE:
                unlisted.append((earlier.looked_at, post.id, post))
        absent.sort(key=lambda post: not post.is_public)
        again = absent[: SECOND_LOOKS_AFTER_DEPLOY if has_changed else SECOND_LOOKS]
        due = new + again + [post for *_, post in sorted(unlisted)[:ROUND]]
        return sorted(due, key=lambda post: not post.is_public)

    def _search(self) -> None:
        """Open the site's other pages, and follow their links, until every post is found or enough was tried."""
        catalogue = self.catalogue
        self._is_searching = True
        missing = {post.id for post in self._missing()}
        allowance = min(SEARCH + SEARCH_PER_POST * len(missing), MAX_SEARCH)
        rereads = 0 if catalogue.in_sitemaps else INDEXES_READ_AGAIN
        matcher, taken = Matcher(self._unfound()), self._taken()
        trail = Trail(taken)
        trail.add(self._unclaimed(catalogue.entries.values()), Promise.LISTED)
        self._links += catalogue.links
        taken |= set(map(loose, catalogue.host.homes))
        while True:
            while self._links:
                links, self._links = [link for link in self._links if loose(link.url_path) not in taken], []
                trail.add(links, Promise.LINKED)
                found = self._open(claim for claim in matcher.claims(links) if claim.post.id not in self._ranks)
                taken.update(map(loose, found))
            missing.difference_update(self._ranks)
            url_paths = trail.take(AT_ONCE) if missing and allowance > 0 else []
            if not url_paths:
                return
            url_paths = [each for each in url_paths if loose(each) not in taken]
            asked: dict[str, list[Sought]] = {}
            for url_path in url_paths:
                kept = catalogue.kept.get(url_path)
                if kept and not matcher.titles.among(kept.document.titles) and (rereads := rereads - 1) < 0:
                    self._links += kept.document.links
                elif url_path not in self._opened:
                    asked[url_path] = []
            found = self._ask(asked)
            taken.update(map(loose, found))
            allowance -= len(url_paths) - len(found)

    def _taken(self) -> set[str]:
        return {loose(look.url_path) for look in map(self.look_at, self.posts) if look and look.is_live}

    def _unclaimed(self, entries: Iterable[Entry]) -> list[Entry]:
        taken = self._taken()
        return [entry for entry in entries if loose(entry.url_path) not in taken]

    def _open(self, claims: Iterable[Claim]) -> list[str]:
        claimants = defaultdict(list)
        for post, url_path in claims:
            if url_path not in self._opened:
                claimants[url_path].append(post)
        return self._ask(claimants)

    def _ask(self, claimants: Mapping[str, list[Sought]]) -> list[str]:
        """Request these paths, and note whose page each is. Return those at which posts were newly found."""
        self._opened.update(claimants)
        known = {url_path: self._validators(url_path, posts) for url_path, posts in claimants.items()}
        found = []
        for url_path, answer in self.client.get_each(known):
            expectant = [post for post in claimants[url_path] if loose(post.expected or "?") == loose(url_path)]
            if isinstance(answer, Unanswered):
                self.unanswered.update((post.id, answer) for post in expectant)
            elif answer.is_unchanged and expectant:
                self._note_live(expectant[0], url_path, answer.validators.etag or known[url_path].etag)
            elif self._weigh(url_path, answer, claimants[url_path], expectant):
                found.append(url_path)
        return found

    def _validators(self, url_path: str, claimants: list[Sought]) -> Validators:
        if not claimants:
            kept = self.catalogue.kept.get(url_path)
            is_suspect = kept and self.recogniser.titles.among(kept.document.titles)
            return NO_VALIDATORS if is_suspect else self.catalogue.validators_of(url_path)
        earlier = claimants[0].earlier
        # Not by date: the page that a host gives in place of a deleted one is no newer.
        is_known = len(claimants) == 1 and earlier and earlier.is_live
        return Validators(earlier.url_path, earlier.etag) if earlier and is_known else NO_VALIDATORS

    def _weigh(self, asked: str, answer: Answer, claimants: list[Sought], expectant: list[Sought]) -> bool:
        """Note what an answer says of the posts. Say whether it is the page of one that was not found before."""
        page = answer.page
        owner = self.recogniser.owner_of(page, asked, claimants) if page else None
        if page and owner is None and page.is_blank and len(expectant) == 1 and expectant[0].is_public:
            # Scripts fill the page in, so the site's lists are all there is to go by.
            if loose(asked) not in self.catalogue.entries:
                self.unanswered[expectant[0].id] = Unanswered(f"{page.url} shows nothing without JavaScript.")
                return False
            owner = expectant[0]
        for post in expectant:
            if post is not owner and post.id not in self._ranks:
                self.looks[post.id] = self._look(asked, is_live=False)
        if owner is None:
            if self._is_searching or not expectant:
                self._links += self.catalogue.keep(asked, answer, documents.read_page).links
            return False
        if self._is_searching or not self.catalogue.in_sitemaps:
            self._links += documents.read_page(answer, self.catalogue.host).links
        assert page
        return self._offer(owner, page, answer.validators.etag, was_expected=owner in expectant)

    def _offer(self, post: Sought, page: Page, etag: str, *, was_expected: bool) -> bool:
        """Take this page for the post's, unless it has a better one. A site may show a post in several places."""
        url_path = self._spelling(page)
        rank = (was_expected, page.claims(page.url), page.is_in(post.locale), loose(url_path) in self.catalogue.entries)
        look, best = self.look_at(post), self._ranks.get(post.id)
        is_new = not (look and look.is_live)
        has_left = bool(post.left) and loose(url_path) == loose(post.left)
        if has_left or not (was_expected or is_new or (best is not None and rank > best)):
            if has_left and was_expected and post.expected:
                self.looks[post.id] = self._look(post.expected, is_live=False)
            return False
        self._note_live(post, url_path, etag, rank)
        return is_new

    def _spelling(self, page: Page) -> str:
        """Return a page's path as the site itself writes it, where a host answers to several spellings."""
        url_path = path_of(page.url)
        if entry := self.catalogue.entries.get(loose(url_path)):
            return entry.url_path
        return next((each for each in map(path_of, page.canonical_urls) if loose(each) == loose(url_path)), url_path)

    def _note_live(self, post: Sought, url_path: str, etag: str, rank: tuple[bool, ...] = (True,) * 4) -> None:
        self._ranks[post.id] = rank
        self.unanswered.pop(post.id, None)
        self.looks[post.id] = self._look(url_path, is_live=True, etag=etag)

    def _look(self, url_path: str, *, is_live: bool, etag: str = "") -> Look:
        return Look(url_path, is_live, loose(url_path) in self.catalogue.in_sitemaps, etag, self._now)
