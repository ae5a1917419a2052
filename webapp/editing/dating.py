"""Dating a post and its file name as it is published, in the post's own style."""

from datetime import UTC, datetime, tzinfo

from sqlalchemy import select

from webapp.content.dates import parse_date, zone_named
from webapp.content.front_matter import FrontMatter, Key
from webapp.content.post_merge import as_written
from webapp.content.reading import Reading
from webapp.content.site import Site
from webapp.editing.dates import date_like, spell_date
from webapp.editing.edit import Edit
from webapp.editing.neighbours import recent_posts
from webapp.editing.starter import path_dated
from webapp.errors import PermanentError
from webapp.installation.times import spell
from webapp.models import Post, db

_A_DAY = "2000-01-01"


class Dating:
    """Gives a post that is being published its date and its path."""

    def __init__(self, edit: Edit, path: str, text: str, moment: datetime) -> None:
        self._edit = edit
        self._site = edit.site
        self._path = path
        self._moment = moment
        self._front_matter = FrontMatter.parse(text, self._site.dialect)
        self._before = self._read(path, self._front_matter)
        family = select(Post).where(Post.blog_id == edit.blog.id, Post.family == self._before.family)
        self._translations = list(db.session.scalars(family.where(Post.locale != self._before.locale)))

    def apply(self, chosen: str, *, must_be_due: bool) -> tuple[str, str]:
        """Return the path and the text. With `must_be_due`, the site must not take the post for a future one."""
        path, front_matter = self._as_chosen(chosen) if chosen else self._as_usual(must_be_due)
        if not must_be_due:
            return path, front_matter.text
        reading = self._read(path, front_matter)
        if reading.live_from and reading.live_from > self._moment:
            front_matter = self._without_embargo(front_matter, reading.live_from)
            reading = self._read(path, front_matter)
        if later := self._future_date(reading):
            raise PermanentError(
                f"The post would be dated {spell(later)}, which is after it is published, so the site may hide it. "
                "Schedule it for then, or give it an earlier date."
            )
        return path, front_matter.text

    def _as_chosen(self, typed: str) -> tuple[str, FrontMatter]:
        owners_zone = self._edit.base.owners_zone
        try:
            chosen = parse_date(typed, owners_zone or self._site_zone)
        except ValueError as error:
            raise PermanentError(f"The date {typed[:60]} {error}.") from None
        key, old = _date_of(self._site, self._front_matter)
        front_matter = self._front_matter
        if not old and ":" not in typed:
            path = self._path_for(chosen)
            if self._read(path, front_matter).date:
                return path, front_matter  # The file name says all that was chosen.
        if typed != old:
            front_matter = _with(front_matter, key, spell_date(typed, old, owners_zone, self._site.timezone))
        return self._path_for(self._day_in(front_matter) or chosen), front_matter

    def _as_usual(self, must_be_due: bool) -> tuple[str, FrontMatter]:
        edit, before = self._edit, self._before
        is_typed = bool(edit.fields.date) and edit.fields.date != edit.base.fields.date
        is_future = self._future_date(before) is not None  # Such a date can only have been chosen.
        is_too_late = must_be_due and is_future
        if (is_typed or is_future) and not is_too_late:
            day = self._day_in(self._front_matter) or before.date or self._moment
            return self._path_for(day), self._front_matter
        # Readers know these by their date already.
        is_known = (edit.post and edit.post.was_public) or any(not other.draft for other in self._translations)
        is_page = edit.post and edit.post.is_page
        if ((is_known and before.date) or is_page) and not is_too_late:
            day = before.date or self._moment
            return self._site.published_path(self._path, day) or self._path, self._front_matter
        return self._at_moment()

    def _at_moment(self) -> tuple[str, FrontMatter]:
        """Write the moment on whichever clock makes the generator read it rightly, and never as the future."""
        clocks = dict.fromkeys([self._edit.base.owners_zone or self._site_zone, self._site_zone, UTC])
        tries = [self._on_clock(self._moment.astimezone(clock)) for clock in clocks]
        dates = [self._read(*each).date for each in tries]
        due = [(date, each) for date, each in zip(dates, tries, strict=True) if date and date <= self._moment]
        if not due:
            return tries[0]
        has_time = ":" in _date_of(self._site, due[0][1][1])[1]
        return max(due, key=lambda found: found[0])[1] if has_time else due[0][1]

    def _on_clock(self, moment: datetime) -> tuple[str, FrontMatter]:
        key, style = _date_of(self._site, self._front_matter)
        if not style:
            path = self._path_for(moment)
            dated = self._read(path, self._front_matter).date
            if dated and dated.date() == moment.date():
                return path, self._front_matter
            key, style = self._usual_date() or (key, "")
            if not style and not dated and path == self._path:
                return path, self._front_matter  # This blog does without dates.
        written = date_like(style or _A_DAY, moment) or f"{moment:%Y-%m-%d}"
        front_matter = _with(self._front_matter, key, written)
        return self._path_for(self._day_in(front_matter) or moment), front_matter

    def _path_for(self, day: datetime) -> str:
        path = self._site.published_path(self._path, day) or self._path
        if self._translations or self._is_name_chosen():
            return path  # Translations find each other by name.
        dated = path_dated(self._site, path, day)
        return dated if self._site.is_post(dated) else path

    def _is_name_chosen(self) -> bool:
        """Say whether the author gave the file's name another date than the one that it had."""
        edit = self._edit
        if edit.post:
            day = self._site.read(edit.path, b"").date
            return self._path != edit.path and (day is None or path_dated(self._site, self._path, day) != self._path)
        started_at = edit.autosave and edit.autosave.started_at
        if not started_at:
            return False
        return path_dated(self._site, self._path, started_at.astimezone(self._site_zone)) != self._path

    def _day_in(self, front_matter: FrontMatter) -> datetime | None:
        """Return the front matter's date on the clock that the site's URLs go by."""
        key, written = _date_of(self._site, front_matter)
        rules = self._site.rules
        try:
            return rules.url_date(rules.parse_date(written, self._site_zone, front_matter, key), self._site_zone)
        except ValueError:
            return None

    def _usual_date(self) -> tuple[Key, str] | None:
        """Return where and how the newest dated post writes its date."""
        others = (FrontMatter.parse(text, self._site.dialect) for text in recent_posts(self._edit.blog).values())
        return next((found for found in (_date_of(self._site, other) for other in others) if found[1]), None)

    def _without_embargo(self, front_matter: FrontMatter, until: datetime) -> FrontMatter:
        """Bring forward each key, such as Hugo's `publishDate`, that keeps the post off the site until later."""
        for name, value in front_matter.data.items():
            written = date_like(value, self._moment.astimezone(self._site_zone)) if isinstance(value, str) else None
            if written and parse_date(str(value), self._site_zone) == until:
                front_matter = _with(front_matter, (name,), written)
        return front_matter

    def _future_date(self, reading: Reading) -> datetime | None:
        return next((date for date in (reading.live_from, reading.date) if date and date > self._moment), None)

    def _read(self, path: str, front_matter: FrontMatter) -> Reading:
        return self._site.read(path, front_matter.text.encode())

    @property
    def _site_zone(self) -> tzinfo:
        return zone_named(self._site.timezone) or UTC


def _date_of(site: Site, front_matter: FrontMatter) -> tuple[Key, str]:
    key = site.key_for(front_matter, "date")
    written = front_matter.get(key)
    return key, written if isinstance(written, str) else ""


def _with(front_matter: FrontMatter, key: Key, date: str) -> FrontMatter:
    return front_matter.set(key, as_written(front_matter, key, date))
