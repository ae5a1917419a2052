"""What is remembered of each outside link, how a look changes that, and what it means for the posts that have it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import delete, select

from webapp.checks.outside.asking import Look, Sign
from webapp.checks.posts import CheckedPost
from webapp.checks.verdict import Verdict
from webapp.models import Blog, OutsideLink, db, now
from webapp.models.bulk import in_chunks, insert_rows, update_rows
from webapp.models.checkup import CheckKind, Fix
from webapp.models.outside_link import LinkState

if TYPE_CHECKING:
    from webapp.checks.references import Reference  # Its parsers are slow to import, and a round needs none.

DAY = timedelta(days=1)
DAYS_TO_DIE = {Sign.GONE: 2, Sign.DOWN: 3}  # A server may be down for a weekend.
WAITS = {LinkState.FAILING: DAY, LinkState.UNKNOWN: 7 * DAY, LinkState.DEAD: 7 * DAY}
LONGEST_WAIT = 30 * DAY
MAX_URL = 2000

Use = tuple[CheckedPost, "Reference"]


class Known(NamedTuple):
    """The columns of `OutsideLink` that a look decides."""

    state: LinkState
    reason: str
    moved_to: str
    failures: int
    failed_at: datetime | None
    due_at: datetime


class Link(NamedTuple):
    id: int
    url: str
    days: list[str]
    is_used: bool
    copies: dict[str, str]
    known: Known


class Outside(NamedTuple):
    verdicts: dict[Use, Verdict]
    total: int
    unasked: int
    private: int


def links_of(blog_id: int) -> list[Link]:
    own = Link._fields[:-1]
    columns = select(*(getattr(OutsideLink, name) for name in (*own, *Known._fields)))
    rows = db.session.connection().execute(columns.where(OutsideLink.blog_id == blog_id).order_by(OutsideLink.id))
    return [Link._make([*row[: len(own)], Known(*row[len(own) :])]) for row in rows]


def after(known: Known, look: Look, moment: datetime) -> Known:
    """Return what is known of a link after one more look."""
    failures, failed_at = known.failures, known.failed_at
    if look.sign in DAYS_TO_DIE:
        if failed_at is None or moment - failed_at >= DAY:
            failures, failed_at = failures + 1, moment
        state = LinkState.DEAD if failures >= DAYS_TO_DIE[look.sign] else LinkState.FAILING
    elif look.sign is Sign.WORKS:
        state, failures, failed_at = LinkState.MOVED if look.moved_to else LinkState.WORKS, 0, None
    else:
        state = LinkState.PRIVATE if look.sign is Sign.PRIVATE else LinkState.UNKNOWN
    moved_to = look.moved_to if len(look.moved_to) <= MAX_URL else ""
    return Known(state, look.reason, moved_to, failures, failed_at, moment + WAITS.get(state, LONGEST_WAIT))


def note_uses(blog: Blog, uses: Sequence[Use]) -> Outside:
    """Store which outside links the blog has now, and return what is known to be amiss with them."""
    days = defaultdict(set)
    for post, reference in uses:
        days[_url_of(reference)].add(_day_of(post))
    links = {link.url: link for link in links_of(blog.id)}
    unasked = Known(LinkState.UNASKED, "", "", 0, None, now())._asdict() | {"blog_id": blog.id, "copies": {}}
    new = [url for url in days if url not in links]
    insert_rows(OutsideLink, [unasked | {"url": url, "days": sorted(days[url]), "is_used": True} for url in new])
    changed = [link for url, link in links.items() if set(link.days) != days.get(url, set())]
    rows = [{"id": link.id, "days": sorted(days.get(link.url, ())), "is_used": link.url in days} for link in changed]
    update_rows(OutsideLink, rows)
    for chunk in in_chunks(link.id for url, link in links.items() if url not in days and link.known.due_at < now()):
        db.session.execute(delete(OutsideLink).where(OutsideLink.id.in_(chunk)))

    verdicts = {use: _verdict(links[url], *use) for use in uses if (url := _url_of(use[1])) in links}
    states = [links[url].known.state if url in links else LinkState.UNASKED for url in days]
    amiss = {use: verdict for use, verdict in verdicts.items() if verdict}
    return Outside(amiss, len(days), states.count(LinkState.UNASKED), states.count(LinkState.PRIVATE))


def _verdict(link: Link, post: CheckedPost, reference: "Reference") -> Verdict | None:
    url, known = link.url, link.known
    if known.state is LinkState.MOVED and known.moved_to == "https" + url[4:]:
        reason = f"{url} also works with https."
        return Verdict(reason, CheckKind.HTTP, fix=Fix.HTTPS, fixed=known.moved_to, is_safe=True)
    if known.state is LinkState.MOVED and known.moved_to:
        reason, is_safe = f"{url} has moved for good.", is_same_page(url, known.moved_to)
        return Verdict(reason, CheckKind.MOVED, fix=Fix.REDIRECT, fixed=known.moved_to, is_safe=is_safe)
    if known.state is LinkState.FAILING:
        return Verdict(f"{url} {known.reason}. It is tried again on another day.", CheckKind.FAILING)
    if known.state is LinkState.UNKNOWN:
        return Verdict(f"{url} {known.reason}.", CheckKind.UNKNOWN)
    if known.state is not LinkState.DEAD:
        return None
    reason = f"{url} {known.reason}, and has failed on {known.failures} separate days."
    copy = link.copies.get(_day_of(post))
    if not copy:
        return Verdict(reason + ("" if copy is None else " The Wayback Machine has no copy."), CheckKind.DEAD)
    if reference.kind == "image":
        copy = re.sub(r"(/web/\d+)/", r"\1im_/", copy, count=1)  # The file itself, without the archive's frame.
    return Verdict(reason, CheckKind.DEAD, fix=Fix.WAYBACK, fixed=copy, is_safe=True)


def is_same_page(old: str, new: str) -> bool:
    """Say whether a redirect keeps the page's name. A sold domain, a shortener or a catch-all page does not."""
    one, other = urlsplit(old.lower()), urlsplit(new.lower())
    name = re.sub(r"\.\w{2,5}$", "", one.path.rstrip("/").rpartition("/")[2])
    if name and name not in ("index", "default"):
        return name in re.split(r"[/.]", other.path) and one.query in other.query
    is_same_site = one.netloc.removeprefix("www.") == other.netloc.removeprefix("www.")
    return is_same_site and one.query == other.query and other.path.rstrip("/") in one.path


def _url_of(reference: "Reference") -> str:
    url = reference.target.partition("#")[0].replace("\0", "")
    return f"https:{url}" if url.startswith("//") else url


def _day_of(post: CheckedPost) -> str:
    return post.day.isoformat().replace("-", "") if post.day else ""
