"""Which posts, publications and cross-posts fall on which days. Only those that are shown are then loaded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import IntEnum
from itertools import takewhile
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, func, select

from webapp.automation.backlogs import SCHEDULED
from webapp.editing import autosaves
from webapp.editing.redating import typed_day
from webapp.models import Blog, Crosspost, DigestRule, HandShare, Post, Publication, db
from webapp.models.crosspost import Status
from webapp.models.publication import OPEN, Aim, Stage

# When a cross-post was first published, which an update does not move; failing that, when it is or was due.
WHEN = func.coalesce(Crosspost.published_at, Crosspost.send_at)
SECOND = timedelta(seconds=1)


class Kind(IntEnum):
    """What a slot holds, in the order in which a day lists them."""

    PUBLICATION = 1
    AUTOSAVE = 2
    POST = 3
    CROSSPOST = 4
    DIGEST = 5  # One that a rule has yet to make. After that it is a cross-post.
    HAND_SHARE = 6


@dataclass(slots=True)
class Slot:
    """One record's place on the calendar."""

    day: date
    kind: Kind
    id: int
    post_id: int | None
    at: datetime | None = None
    shared: list[int] = field(default_factory=list)  # The cross-posts of a post that were published on its own day.
    shared_by_hand: list[int] = field(default_factory=list)  # Likewise.


class Calendar:
    """Times fall on the days of the owner's zone. A post falls on the day that its date names."""

    def __init__(self, blogs: Sequence[Blog], zone: ZoneInfo) -> None:
        self._blog_ids = [blog.id for blog in blogs]
        self._zone = zone
        unsettled = Publication.stage.in_(OPEN) | ((Publication.stage == Stage.FAILED) & ~Publication.dismissed)
        self._publications = Publication.where(Publication.blog_id.in_(self._blog_ids), unsettled)
        self._rules = [rule for rule in DigestRule.all() if rule.blog_id in self._blog_ids]

    def days(self, first: date, last: date) -> dict[date, list[Slot]]:
        """Return the days in this span that have anything on them."""
        days = defaultdict(list)
        for slot in self._publication_slots():
            days[slot.day].append(slot)
        posts = {}
        for slot in self._post_slots(first, last):
            days[slot.day].append(slot)
            posts[slot.post_id, slot.day] = slot
        start, end = (datetime.combine(day, time(), self._zone) for day in (first, last + timedelta(days=1)))
        shown = Crosspost.status.not_in((Status.UNSENT, Status.DRAFT)) & (start <= WHEN) & (end > WHEN)
        for slot, is_settled in self._crosspost_slots(shown):
            if is_settled and slot.post_id and (post := posts.get((slot.post_id, slot.day))):
                post.shared.append(slot.id)
            else:
                days[slot.day].append(slot)
        for slot in self._hand_share_slots(start, end):
            if post := posts.get((slot.post_id, slot.day)):
                post.shared_by_hand.append(slot.id)
            else:
                days[slot.day].append(slot)
        for rule in self._rules:
            for at in takewhile(
                lambda at: at < end, rule.rhythm.times(max(start - SECOND, rule.due_after), self._zone)
            ):
                days[at.astimezone(self._zone).date()].append(self._digest_slot(rule, at))
        return {day: slots for day, slots in days.items() if first <= day <= last}

    def coming_up(self) -> list[Slot]:
        """Return all that is scheduled, the earliest first."""
        sends = (slot for slot, _ in self._crosspost_slots(SCHEDULED))
        digests = (self._digest_slot(rule, next(rule.times(self._zone))) for rule in self._rules)
        return sorted([*self._publication_slots(), *sends, *digests], key=lambda slot: (slot.at, slot.kind))

    def _digest_slot(self, rule: DigestRule, at: datetime) -> Slot:
        return Slot(at.astimezone(self._zone).date(), Kind.DIGEST, rule.id, None, at)

    def _publication_slots(self) -> Iterator[Slot]:
        for each in sorted(self._publications, key=lambda each: each.due_at):
            yield Slot(each.due_at.astimezone(self._zone).date(), Kind.PUBLICATION, each.id, each.post_id, each.due_at)

    def _post_slots(self, first: date, last: date) -> Iterator[Slot]:
        """Yield each post once: a draft at the date in the editor, and one that is being published not at all."""
        publishing = [each for each in self._publications if each.aim is Aim.PUBLISH]
        placed = {each.post_id for each in publishing if each.post_id}
        placed_autosaves = {each.autosave_id for each in publishing}
        for autosave in autosaves.unfinished():
            post = autosave.post
            is_draft = post.draft and not post.is_page if post else autosave.base_file_sha is None
            is_placed = autosave.id in placed_autosaves or autosave.post_id in placed
            if autosave.blog_id in self._blog_ids and is_draft and not is_placed and (day := typed_day(autosave)):
                placed |= {post.id} if post else set()
                yield Slot(day, Kind.AUTOSAVE, autosave.id, autosave.post_id)
        dated = select(Post.id, Post.sort_date).where(
            Post.blog_id.in_(self._blog_ids),
            Post.sort_date >= first.isoformat(),
            Post.sort_date < (last + timedelta(days=1)).isoformat(),
            ~Post.is_page,
        )
        for post_id, written in db.session.execute(dated.order_by(Post.sort_date, Post.id)):
            if post_id not in placed:
                yield Slot(date.fromisoformat(written[:10]), Kind.POST, post_id, post_id)

    def _crosspost_slots(self, condition: ColumnElement[bool]) -> Iterator[tuple[Slot, bool]]:
        """Yield cross-posts, each with whether it is published and needs nothing."""
        is_settled = (Crosspost.status == Status.PUBLISHED) & ~Crosspost.needing_attention()
        query = select(Crosspost.id, Crosspost.post_id, WHEN, is_settled)
        query = query.where(Crosspost.blog_id.in_(self._blog_ids), condition).order_by(WHEN, Crosspost.id)
        for crosspost_id, post_id, at, settled in db.session.execute(query):
            if at:
                yield Slot(at.astimezone(self._zone).date(), Kind.CROSSPOST, crosspost_id, post_id, at), settled

    def _hand_share_slots(self, start: datetime, end: datetime) -> Iterator[Slot]:
        """Yield each at the time when its link was kept. Those of a deleted post are left out."""
        query = select(HandShare.id, HandShare.post_id, HandShare.kept_at).join(Post, Post.id == HandShare.post_id)
        query = query.where(HandShare.blog_id.in_(self._blog_ids), HandShare.kept_at >= start, HandShare.kept_at < end)
        for share_id, post_id, at in db.session.execute(query.order_by(HandShare.kept_at)):
            yield Slot(at.astimezone(self._zone).date(), Kind.HAND_SHARE, share_id, post_id, at)
