"""Asking the blog's own site about what the repository lacks, as it may have redirects and files of its own."""

import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from html import unescape
from urllib.parse import unquote

from webapp import http
from webapp.checks.anchors import NAMED
from webapp.content.permalinks import url_path
from webapp.messaging import transaction
from webapp.models import Blog, Checkup, db, now
from webapp.models.checkup import SiteAnswer, settled
from webapp.published import memory
from webapp.published.catalogue import Catalogue
from webapp.published.client import NO_VALIDATORS, Answer, Client, LeadsAway, SiteTrouble, Unanswered
from webapp.published.host import Host
from webapp.published.image_loading import AT_ONCE, ImageLoader
from webapp.published.trust import is_vouched_for

# How many pages, and how many images, one pass asks about. The first is short, so that findings show soon.
FIRST_PASS, LATER_PASS = 200, 1600
KEEP_ANSWERS = timedelta(days=1)
HEADING = re.compile(r"<h[1-6]", re.I)


class Inquiry:
    """One pass of a check's questions. What the site has left open `since` the check began is not asked again."""

    def __init__(self, blog: Blog, since: datetime) -> None:
        checkup = db.session.get(Checkup, blog.id)
        self.answers: dict[str, SiteAnswer] = {}
        self.waiting = 0  # The pages and images that are left for the next pass.
        self._blog = blog
        self._since = since
        self._earlier = (checkup.answers if checkup else None) or {}
        self._most = LATER_PASS if checkup and checkup.checked_at >= since else FIRST_PASS
        self._may_ask = is_vouched_for(blog)

    def about_pages(self, questions: Iterable[str]) -> dict[str, bool]:
        """Return whether the site has each path, or each `path#anchor`. Those that it does not settle are left out."""
        site_url, by_page = self._blog.site.site_url, defaultdict(list)
        for question in self._due(questions) if site_url else ():
            by_page[url_path(question.partition("#")[0])].append(question)
        if site_url and by_page:
            with suppress(SiteTrouble, Unanswered):
                self._ask(Host([site_url]), by_page)
        return settled(self.answers)

    def about_images(self, urls: Collection[str]) -> set[str]:
        """Return those of the URLs that give an image. They must be on the blog's own host."""
        if due := self._due(urls):
            typed_site_url = self._blog.overrides.site_url
            transaction.commit()  # No connection is held while the site is asked.
            with http.Session() as session, ThreadPoolExecutor(AT_ONCE) as pool:
                loader = ImageLoader(session, typed_site_url)
                if not loader.load(due[0]).is_passing:  # Else the site is down, and would keep the checks waiting.
                    for url, loaded in zip(due, pool.map(loader.load, due[: self._most]), strict=False):
                        self.answers[url] = SiteAnswer(True if loaded.checksum else None, now())
                    self.waiting += len(due[self._most :])
        return settled(self.answers).keys() & urls

    def _due(self, questions: Iterable[str]) -> list[str]:
        """Take over the earlier answers to these questions, and return those that must be asked."""
        due = []
        for question in dict.fromkeys(questions) if self._may_ask else ():
            if answer := self._earlier.get(question):
                self.answers[question] = answer
            if not answer or answer.asked_at < (self._since if answer.exists is None else self._since - KEEP_ANSWERS):
                due.append(question)
        return due

    def _ask(self, host: Host, by_page: Mapping[str, list[str]]) -> None:
        kept, typed_site_url = memory.kept_files(self._blog, host.name), self._blog.overrides.site_url
        transaction.commit()  # No connection is held while the site is asked.
        with Client(host, typed_site_url) as client:
            catalogue = Catalogue(client, kept)
            catalogue.read_front()
            if not catalogue.has_home:
                return
            nowhere, pages = client.get(f"{host.homes[0]}{secrets.token_hex(8)}/"), list(by_page)
            for page, answer in client.get_each(dict.fromkeys(pages[: self._most], NO_VALIDATORS)):
                for question in by_page[page]:
                    exists = _exists(page, question.partition("#")[2], answer, nowhere)
                    self.answers[question] = SiteAnswer(exists, now())
            self.waiting += len(pages[self._most :])


def _exists(page: str, anchor: str, answer: Answer | Unanswered, nowhere: Answer) -> bool | None:
    if isinstance(answer, Unanswered):
        return True if isinstance(answer, LeadsAway) else None
    if anchor:
        text = "" if answer.is_gone else answer.reply.text
        if anchor in {unquote(unescape(name)) for name in NAMED.findall(text)}:
            return True
        return False if HEADING.search(text) else None  # A page without any may be drawn by a script.
    if answer.is_gone:
        return False
    if nowhere.is_gone:
        return True
    # The host answers for any URL, so only a redirect to a page of its own says something.
    return True if answer.url_path.rstrip("/") not in (page.rstrip("/"), nowhere.url_path.rstrip("/")) else None
