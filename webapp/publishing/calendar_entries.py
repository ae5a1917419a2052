"""What the calendar says of each thing on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sqlalchemy import select

from webapp.models import Autosave, Crosspost, DigestRule, HandShare, Post, Publication, db
from webapp.models.crosspost import Status
from webapp.models.publication import Aim, Stage
from webapp.publishing.calendar import Kind, Slot
from webapp.syndication.by_hand import label_of

R = TypeVar("R", Autosave, Crosspost, DigestRule, HandShare, Post, Publication)
SCHEDULED = {Aim.PUBLISH: "Scheduled", Aim.UPDATE: "Update", Aim.UNPUBLISH: "Unpublish"}


@dataclass(frozen=True)
class Entry:
    slot: Slot
    record: Autosave | Crosspost | DigestRule | HandShare | Post | Publication
    title: str
    path: str
    label: str
    tone: str
    is_draft: bool = False
    can_move: bool = False
    shared_with: list[int] = field(default_factory=list)  # The accounts that it went to on this day, or will go to.
    sites: list[str] = field(default_factory=list)  # Those that it was shared on by hand on this day.

    @property
    def kind(self) -> str:
        return self.slot.kind.name.lower()


def entries(slots: Sequence[Slot]) -> list[Entry]:
    """Load what these slots hold. What has been removed meanwhile is left out."""

    def ids(kind: Kind) -> list[int]:
        return [slot.id for slot in slots if slot.kind is kind]

    hand_shares = _by_id(HandShare, [*ids(Kind.HAND_SHARE), *(each for slot in slots for each in slot.shared_by_hand)])
    posts = _by_id(Post, [*ids(Kind.POST), *(share.post_id for share in hand_shares.values())])
    autosaves = _by_id(Autosave, ids(Kind.AUTOSAVE))
    publications = _by_id(Publication, ids(Kind.PUBLICATION))
    crossposts = _by_id(Crosspost, [*ids(Kind.CROSSPOST), *(each for slot in slots for each in slot.shared)])
    rules = _by_id(DigestRule, ids(Kind.DIGEST))
    found = []
    for slot in slots:
        if slot.kind is Kind.POST and slot.id in posts:
            shared = [crossposts[each] for each in slot.shared if each in crossposts]
            by_hand = [hand_shares[each] for each in slot.shared_by_hand if each in hand_shares]
            found.append(_post(slot, posts[slot.id], shared, by_hand))
        elif slot.kind is Kind.AUTOSAVE and slot.id in autosaves:
            found.append(_autosave(slot, autosaves[slot.id]))
        elif slot.kind is Kind.PUBLICATION and slot.id in publications:
            found.append(_publication(slot, publications[slot.id]))
        elif slot.kind is Kind.CROSSPOST and slot.id in crossposts:
            found.append(_crosspost(slot, crossposts[slot.id]))
        elif slot.kind is Kind.DIGEST and slot.id in rules:
            found.append(_digest(slot, rules[slot.id]))
        elif slot.kind is Kind.HAND_SHARE and (share := hand_shares.get(slot.id)) and share.post_id in posts:
            found.append(_hand_share(slot, share, posts[share.post_id]))
    return found


def _by_id(model: type[R], ids: list[int]) -> dict[int, R]:
    return {each.id: each for each in db.session.scalars(select(model).where(model.id.in_(ids)))} if ids else {}


def _post(slot: Slot, post: Post, shared: list[Crosspost], by_hand: list[HandShare]) -> Entry:
    if post.draft:
        return Entry(slot, post, post.title, post.path, "Draft", "draft", is_draft=True, can_move=not post.live)
    if post.live:
        label, tone = "Live", "ok"
    elif post.awaits_its_time:
        label, tone = "Future", "busy" if post.blog.has_deploy_hook else "warn"
    else:
        label, tone = ("Published", "ok") if post.live is None else ("Not live", "warn")
    account_ids, sites = [each.account_id for each in shared], list(dict.fromkeys(map(label_of, by_hand)))
    return Entry(slot, post, post.title, post.path, label, tone, shared_with=account_ids, sites=sites)


def _autosave(slot: Slot, autosave: Autosave) -> Entry:
    title, can_move = autosave.fields.title or "Untitled", not (autosave.post and autosave.post.live)
    return Entry(slot, autosave, title, autosave.current_path, "Draft", "draft", is_draft=True, can_move=can_move)


def _publication(slot: Slot, publication: Publication) -> Entry:
    is_waiting = publication.stage is Stage.SCHEDULED
    return Entry(
        slot,
        publication,
        publication.current_title,
        publication.current_path,
        SCHEDULED[publication.aim] if is_waiting and not publication.error else publication.label,
        publication.tone or "busy",
        can_move=is_waiting,
        shared_with=[share.account_id for share in publication.shares],
    )


def _crosspost(slot: Slot, crosspost: Crosspost) -> Entry:
    can_move = crosspost.status is Status.SCHEDULED and not crosspost.is_orphan
    tone = crosspost.tone or "busy"
    return Entry(slot, crosspost, crosspost.title, crosspost.path, crosspost.label, tone, can_move=can_move)


def _digest(slot: Slot, rule: DigestRule) -> Entry:
    label, tone = ("Planned", "busy") if rule.active_account else ("Paused", "warn")
    return Entry(slot, rule, f"{rule.title} on {rule.label}", "", label, tone)


def _hand_share(slot: Slot, share: HandShare, post: Post) -> Entry:
    return Entry(slot, share, post.title, post.path, "Shared", "ok", sites=[label_of(share)])
