"""Sharing by hand: the app opens a site's own form, and keeps the link that the owner brings back."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from webapp.crossposting.public import canonical_url, reading_of, refusal
from webapp.errors import PermanentError
from webapp.models import HandShare, LinkBack, Post, db
from webapp.platforms.signs import Trace
from webapp.syndication.sites import SITES, Site

MAX_SHARES = 50  # Of one post.


@dataclass(frozen=True)
class Outlet:
    """One site, as it stands for one post."""

    site: Site
    form: str | None  # None if the site cannot take the post's URL.
    shares: list[HandShare]
    traces: list[Trace]  # What only the front matter knows.

    @property
    def has_it(self) -> bool:
        return bool(self.shares or self.traces)


def is_shareable(post: Post) -> bool:
    return refusal(post, unlisted_allowed=True) is None


def outlets(post: Post) -> list[Outlet]:
    front_matter, shares = reading_of(post).written, shares_of(post.id)
    # A link that the app wrote is the kept link's echo, and lingers for a while after that is removed.
    echoes = db.session.scalars(select(LinkBack.url).where(LinkBack.post_id == post.id, LinkBack.is_ours)).all()
    found = []
    for name, site in SITES.items():
        own = [share for share in shares if share.site == name]
        known = {site.signs.identity(url) for url in (*echoes, *(share.url for share in own))}
        traces = {each.id or site.signs.identity(each.url): each for each in site.signs.traces(front_matter)}
        others = [trace for identity, trace in traces.items() if identity not in known]
        found.append(Outlet(site, site.form_for(post.title, canonical_url(post)), own, others))
    return found


def shares_of(post_id: int) -> list[HandShare]:
    return list(db.session.scalars(select(HandShare).where(HandShare.post_id == post_id).order_by(HandShare.id)))


def label_of(share: HandShare) -> str:
    return SITES[share.site].label


def sites_of(posts: Sequence[Post]) -> dict[int, list[str]]:
    """Return the labels of the sites that these posts were shared on, by post id."""
    shares = select(HandShare).where(HandShare.post_id.in_(post.id for post in posts)).order_by(HandShare.id)
    found: dict[int, list[str]] = {}
    for share in db.session.scalars(shares):
        labels = found.setdefault(share.post_id, [])
        if label_of(share) not in labels:
            labels.append(label_of(share))
    return found


def keep(post: Post, typed: str) -> HandShare:
    """Keep a pasted link, which tells its own site. Pasting it again changes nothing."""
    name, url = _recognise(typed, SITES)
    if same := _same_as(post.id, name, url):
        return same
    if len(shares_of(post.id)) >= MAX_SHARES:
        raise PermanentError(f"A post can keep {MAX_SHARES} links. Remove one first.")
    share = HandShare(blog_id=post.blog_id, post_id=post.id, site=name, url=url)
    db.session.add(share)
    return share


def correct(share: HandShare, typed: str) -> None:
    _, url = _recognise(typed, {share.site: SITES[share.site]})
    if _same_as(share.post_id, share.site, url) not in (None, share):
        raise PermanentError("The post has that link already. Remove this one instead.")
    share.url = url


def _recognise(typed: str, sites: dict[str, Site]) -> tuple[str, str]:
    """Return the name of the link's site, and the link without what only tracks who copied it."""
    text = typed.strip()
    url = text if "://" in text else f"https://{text}"
    for name, site in sites.items():
        if url.isprintable() and (found := site.signs.match(url)):
            www = "www." if url.lower().partition("://")[2].startswith("www.") else ""
            return name, f"https://{www}{found['post']}"
    *first, last = (site.label for site in sites.values())
    where = f"{', '.join(first)} or {last}" if first else last
    raise PermanentError(f"That is not the link to a post on {where}. Open what you shared there, and copy its link.")


def _same_as(post_id: int, name: str, url: str) -> HandShare | None:
    identity = SITES[name].signs.identity
    own = (share for share in shares_of(post_id) if share.site == name)
    return next((share for share in own if identity(share.url) == identity(url)), None)
