"""What a site says of itself: its robots.txt, home page, sitemaps and feeds."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from webapp.content.urls.matching import loose
from webapp.errors import Failure
from webapp.models.site_visit import Document, Entry, Validators
from webapp.published import documents
from webapp.published.client import (
    LIST_LIMITS,
    NO_VALIDATORS,
    PAGE_LIMITS,
    Answer,
    Client,
    Limits,
    OffLimits,
    Refused,
    SiteTrouble,
    Unanswered,
)
from webapp.published.documents import MAX_ENTRIES, NOTHING
from webapp.published.host import Host
from webapp.published.sought import Kept

# Where generators put them, for a site that does not say.
USUAL_SITEMAPS = ("sitemap.xml", "sitemap-index.xml", "sitemap_index.xml", "sitemap.xml.gz")
USUAL_FEEDS = ("feed.xml", "index.xml", "rss.xml", "atom.xml", "blog/rss.xml", "feeds/all.atom.xml")
MAX_SITEMAPS, MAX_FEEDS = 200, 4
LATEST, WHOLE_FEED = 50, 20_000  # How much of a feed is read beside a sitemap, and in place of one.

Read = Callable[[Answer, Host], Document]


class Catalogue:
    """The site's lists. What an earlier visit kept of a file is used for as long as the site says it is unchanged."""

    def __init__(self, client: Client, kept: Mapping[str, Kept]) -> None:
        self.client = client
        self.host = client.host
        self.kept = dict(kept)
        self.fresh: dict[str, Kept] = {}  # What is to be kept anew.
        self.entries: dict[str, Entry] = {}  # By loose path: the pages that the site states it has.
        self.in_sitemaps: set[str] = set()
        self.links: list[Entry] = []
        self.problems: list[str] = []  # Why a list is missing or cut short.
        self.has_home = False
        self.has_changed = False  # Since the last visit, which is the sign of a deploy.
        self._sitemaps: list[str] = []
        self._feeds: list[str] = []

    def read_front(self) -> None:
        """Read robots.txt and the home pages. A site that fails at these is not asked for more."""
        try:
            self.client.obey(self._read_robots().rules)
            homes = [self._fetch(home, documents.read_page, PAGE_LIMITS) for home in self.host.homes]
        except Unanswered as silence:
            raise SiteTrouble(str(silence)) from None
        self._sitemaps = documents.own_files(self.host, self.client.origin, self.client.announced_sitemaps)
        for home in homes:
            self.has_home |= home.exists
            self.links += home.links
            self._sitemaps += home.sitemaps
            self._feeds += home.feeds

    def read_sitemaps(self) -> None:
        seen: set[str] = set()
        self._read_sitemaps(self._sitemaps, seen)
        for usual in self._usual(USUAL_SITEMAPS):
            if self.entries:
                break
            self._read_sitemaps([usual], seen)
        self.in_sitemaps = set(self.entries)

    def read_feeds(self) -> None:
        read = partial(documents.read_feed, limit=LATEST if self.in_sitemaps else WHOLE_FEED)
        announced = list(dict.fromkeys(self._feeds))[:MAX_FEEDS]
        feeds = [self._read_list(url_path, read) for url_path in announced]
        for usual in self._usual(USUAL_FEEDS):
            if usual not in announced and not any(feed.exists for feed in feeds):
                feeds.append(self._read_list(usual, read))

    def keep(self, url_path: str, answer: Answer, read: Read) -> Document:
        """Return what an answer says, and keep that for the next visit."""
        old = self.kept.get(url_path)
        if answer.is_unchanged:
            return old.document if old else NOTHING
        document = NOTHING if answer.is_gone else read(answer, self.host)
        self._keep(url_path, Kept(document, answer.validators if document.exists else NO_VALIDATORS))
        return document

    def validators_of(self, url_path: str) -> Validators:
        return self.kept[url_path].validators if url_path in self.kept else NO_VALIDATORS

    def _read_robots(self) -> Document:
        try:
            return self._fetch("/robots.txt", documents.read_robots, PAGE_LIMITS)
        except (Refused, OffLimits):
            return NOTHING

    def _usual(self, names: Iterable[str]) -> list[str]:
        """Return where such files may be, but for places that had none while the site was as it is now."""
        places = [home + name for name in names for home in self.host.homes]
        return [each for each in places if self.has_changed or self.kept.get(each) != (NOTHING, NO_VALIDATORS)]

    def _read_sitemaps(self, url_paths: Iterable[str], seen: set[str]) -> None:
        waiting = list(url_paths)
        for url_path in waiting:
            if url_path in seen:
                continue
            if len(seen) >= MAX_SITEMAPS or len(self.entries) >= MAX_ENTRIES:
                self.problems.append(
                    f"The site has more than the limit of {MAX_SITEMAPS} sitemaps or {MAX_ENTRIES:,} URLs."
                )
                return
            seen.add(url_path)
            waiting += self._read_list(url_path, documents.read_sitemap).sitemaps

    def _read_list(self, url_path: str, read: Read) -> Document:
        try:
            document = self._fetch(url_path, read, LIST_LIMITS)
        except SiteTrouble:
            raise
        except Failure as failure:
            had_one = url_path in self.kept and self.kept[url_path].document.exists
            if had_one or not isinstance(failure, Refused | OffLimits):
                self.problems.append(str(failure))
            else:
                self._keep(url_path, Kept(NOTHING, NO_VALIDATORS))
            return NOTHING
        self.entries.update((loose(entry.url_path), entry) for entry in document.entries)
        self.links += document.links
        return document

    def _fetch(self, url_path: str, read: Read, limits: Limits) -> Document:
        old = self.kept[url_path].document if url_path in self.kept else NOTHING
        document = self.keep(url_path, self.client.get(url_path, self.validators_of(url_path), limits), read)
        self.has_changed |= document != old
        return document

    def _keep(self, url_path: str, new: Kept) -> None:
        if new != self.kept.get(url_path):
            self.kept[url_path] = self.fresh[url_path] = new
