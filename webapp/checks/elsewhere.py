"""Asking the blog's own site about what the repository lacks, as it may have redirects and files of its own."""

import re
import secrets
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from html import unescape
from urllib.parse import unquote

from webapp import http
from webapp.checks.anchors import NAMED
from webapp.content.permalinks import url_path
from webapp.messaging import transaction
from webapp.models import Blog, Checkup, db, now
from webapp.models.checkup import SiteAnswer
from webapp.published import memory
from webapp.published.catalogue import Catalogue
from webapp.published.client import NO_VALIDATORS, Answer, Client, LeadsAway, SiteTrouble, Unanswered
from webapp.published.host import Host
from webapp.published.image_loading import AT_ONCE, ImageLoader
from webapp.published.trust import is_vouched_for

MAX_ASKED = 200
KEEP_ANSWERS = timedelta(days=1)
HEADING = re.compile(r"<h[1-6]", re.I)


def ask_about_pages(blog: Blog, questions: Iterable[str]) -> dict[str, SiteAnswer]:
    """Return whether the site has each path, or each `path#anchor`. Those that it does not settle are left out."""
    wanted, site = dict.fromkeys(questions), blog.site
    if not wanted or not site.site_url or not is_vouched_for(blog):
        return {}
    checkup = db.session.get(Checkup, blog.id)
    earlier = (checkup.answers if checkup else None) or {}
    answers = {each: answer for each, answer in earlier.items() if each in wanted}
    by_page: dict[str, list[str]] = {}
    for question in wanted:
        if question not in answers or answers[question].asked_at < now() - KEEP_ANSWERS:
            by_page.setdefault(url_path(question.partition("#")[0]), []).append(question)
    if not by_page:
        return answers
    host = Host([site.site_url])
    kept, typed_site_url = memory.kept_files(blog, host.name), blog.overrides.site_url
    transaction.commit()  # No connection is held while the site is asked.
    with Client(host, typed_site_url) as client, suppress(SiteTrouble, Unanswered):
        catalogue = Catalogue(client, kept)
        catalogue.read_front()
        if not catalogue.has_home:
            return answers
        nowhere = client.get(f"{host.homes[0]}{secrets.token_hex(8)}/")
        for page, answer in client.get_each(dict.fromkeys(list(by_page)[:MAX_ASKED], NO_VALIDATORS)):
            for question in by_page[page]:
                if (exists := _exists(page, question.partition("#")[2], answer, nowhere)) is not None:
                    answers[question] = SiteAnswer(exists, now())
    return answers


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


def on_the_site(blog: Blog, urls: Iterable[str]) -> set[str]:
    """Return those of the URLs that give an image. They must be on the blog's own host."""
    wanted = list(dict.fromkeys(urls))[:MAX_ASKED]
    if not wanted or not is_vouched_for(blog):
        return set()
    typed_site_url = blog.overrides.site_url
    transaction.commit()  # No connection is held while the site is asked.
    with http.Session() as session, ThreadPoolExecutor(AT_ONCE) as pool:
        loader = ImageLoader(session, typed_site_url)
        if loader.load(wanted[0]).is_passing:
            return set()  # The site is down, and would keep the checks waiting.
        return {url for url, loaded in zip(wanted, pool.map(loader.load, wanted), strict=True) if loaded.digest}
