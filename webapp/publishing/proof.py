"""Whether the published site shows what a publication aimed at. The page itself is the only proof."""

from dataclasses import dataclass
from enum import Enum, auto
from urllib.parse import urljoin

from webapp.errors import PermanentError, TransientError
from webapp.http import PrivateHost
from webapp.models.publication import Aim
from webapp.published import live_page
from webapp.published.page import Page, phrases_in

GONE = (404, 410)
MAX_PHRASES = 200
BARRED = (401, 403)


class Verdict(Enum):
    SHOWN = auto()
    NOT_YET = auto()
    UNKNOWABLE = auto()  # Looking again would not help.


@dataclass(frozen=True)
class Sighting:
    verdict: Verdict
    reason: str = ""
    has_post: bool | None = None  # Whether the URL shows the post, in whichever version.


@dataclass(frozen=True)
class Wording:
    title: str
    body: str


def look(aim: Aim, url: str, wording: Wording, before: Wording | None, typed_site_url: str) -> Sighting:
    """Ask the site once. `before` is the post as it was until an update."""
    try:
        page = live_page.fetch(url, typed_site_url)
        if isinstance(page, int):
            return _refused(aim, url, page, typed_site_url)
        if page.is_blank and not page.forwards_to and not page.has_title(wording.title):
            return Sighting(Verdict.UNKNOWABLE, f"{url} has no text without its scripts, so it cannot be checked.")
        problem = live_page.why_not_shown(page, url, wording.title, wording.body, typed_site_url)
    except TransientError as error:
        return Sighting(Verdict.NOT_YET, str(error))
    except PermanentError as error:
        advice = live_page.IF_PRIVATE if isinstance(error, PrivateHost) else ""
        return Sighting(Verdict.UNKNOWABLE, f"{url} cannot be checked. {error} {advice}".strip())
    if problem:
        return _absent(aim, problem)
    if aim is Aim.UNPUBLISH:
        return Sighting(Verdict.NOT_YET, f"{url} still shows the post.", has_post=True)
    if aim is Aim.UPDATE and before:
        return _compared(page, url, wording, before)
    return Sighting(Verdict.SHOWN, has_post=True)


def _refused(aim: Aim, url: str, status: int, typed_site_url: str) -> Sighting:
    reason = live_page.answered(url, status)
    if status in GONE:
        return _absent(aim, reason)
    if status not in BARRED:
        return Sighting(Verdict.NOT_YET, reason)
    # A bucket answers 403 for a file that it lacks. A site that turns us away does so at its home page too.
    if status == 403 and isinstance(live_page.fetch(urljoin(url, "/"), typed_site_url), Page):
        return _absent(aim, reason)
    return Sighting(Verdict.UNKNOWABLE, reason)


def _absent(aim: Aim, reason: str) -> Sighting:
    return Sighting(Verdict.SHOWN if aim is Aim.UNPUBLISH else Verdict.NOT_YET, reason, has_post=False)


def _phrases(body: str) -> set[str]:
    return set(phrases_in(body) or phrases_in(body, 1))


def _compared(page: Page, url: str, wording: Wording, before: Wording) -> Sighting:
    new, old = _phrases(wording.body), _phrases(before.body)
    added, removed = sorted(new - old)[:MAX_PHRASES], sorted(old - new)[:MAX_PHRASES]
    if wording.title != before.title and page.has_title(wording.title) != page.has_title(before.title):
        is_shown = page.has_title(wording.title)
    elif added:
        is_shown = sum(map(page.has_phrase, added)) > sum(map(page.has_phrase, removed))
    elif removed:
        is_shown = not any(map(page.has_phrase, removed))
    else:
        return Sighting(Verdict.UNKNOWABLE, "No words changed, so the page cannot show that it is the new one.", True)
    if is_shown:
        return Sighting(Verdict.SHOWN, has_post=True)
    return Sighting(Verdict.NOT_YET, f"{url} does not show the new words.", has_post=True)
