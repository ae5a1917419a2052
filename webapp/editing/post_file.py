"""A post's file as the editor's fields, and the file again with only the changed fields written into it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import cached_property

from webapp.content.front_matter import FrontMatter, FrontMatterError, Key, Layout, locate
from webapp.content.front_matter.layout import with_line_feeds
from webapp.content.post_merge import as_written, with_terms
from webapp.content.site import Site
from webapp.editing import raw_view
from webapp.editing.dates import spell_date
from webapp.editing.line_ends import as_saved, as_typed, on_one_line, with_old_breaks
from webapp.errors import PermanentError
from webapp.models import PostFields

ONE_LINE_FIELDS = ("title", "description", "date")
_DRAFT_KEYS = ("draft", "published", "status")


class PostFile:
    """One version of a post's file. Front matter that cannot be read is all in `fields.front_matter`."""

    def __init__(self, site: Site, path: str, text: str, owners_zone: tzinfo | None = None) -> None:
        self.site = site
        self.path = path
        self.text = text
        self.owners_zone = owners_zone
        self.front_matter: FrontMatter | None = None
        self.layout = Layout(None, 0, 0, 0)
        with suppress(FrontMatterError):
            self.layout = locate(text, site.dialect)
            self.front_matter = FrontMatter(text, site.dialect, self.layout)

    @cached_property
    def fields(self) -> PostFields:
        raw = as_typed(self._raw)
        body = as_typed(self.text[self.layout.body :])
        if not self.front_matter:
            return PostFields(front_matter=raw, body=body)
        reading = self.site.read(self.path, self.text.encode())
        values = (self.front_matter.get(self.site.key_for(self.front_matter, name)) for name in ONE_LINE_FIELDS)
        title, description, date = (on_one_line(value) if isinstance(value, str) else "" for value in values)
        return PostFields(title, description, date, reading.draft, reading.tags, raw, body)

    def edited(self, new: PostFields) -> str:
        """Return the file's text with these fields. Raise `PermanentError` if the site could not build it."""
        old = self.fields
        if new == old:
            return self.text
        with_feeds = with_line_feeds(self.text)
        if with_feeds != self.text:
            return PostFile(self.site, self.path, with_feeds, self.owners_zone).edited(new).replace("\n", "\r")
        edited = self._with_text(new)
        if new.front_matter != old.front_matter:
            self._refuse_repeats(edited)
        for name in ONE_LINE_FIELDS:
            if getattr(new, name) != getattr(old, name):
                edited = self._with_line(edited, name, getattr(new, name))
        if new.draft != old.draft:
            edited = self.site.set_draft(edited, new.draft)
        data = edited.text.encode()
        if new.tags != old.tags:
            data = with_terms(self.site, self.path, data, "tags", new.tags)
        self._check(new, data)
        return data.decode()

    def spliced(self, new: PostFields) -> str:
        """Return the text of a file whose front matter cannot be read, with these fields, valid or not."""
        _, start, end, body_start = self.layout
        raw, body = self._as_saved(new.front_matter, new.body)
        return self.text[:start] + raw + self.text[end:body_start] + body

    def as_draft(self, text: str) -> str:
        """Return a version of this file that is a draft in whichever folder it is read."""
        try:
            return self.site.set_draft(FrontMatter.parse(text, self.site.dialect), True).text
        except FrontMatterError:
            return text

    def parse_raw(self, raw: str) -> FrontMatter:
        """Return the text of a front matter field, read in this file's format."""
        head = as_typed(self.text[: self.layout.body])
        return FrontMatter.parse(head, self.site.dialect).with_source(raw)

    def with_raw(self, raw: str) -> FrontMatter:
        """Return all the front matter, with this text of its field among the keys that have their own."""
        if not self.front_matter:
            raise FrontMatterError("Mend the front matter first.")
        return self._with_text(PostFields(front_matter=raw))

    def raw_after(self, raw: str, change: Callable[[FrontMatter], FrontMatter]) -> str:
        """Return the text of the front matter field after a change, which takes its style from all the keys."""
        typed = self.parse_raw(raw)
        if any(map(typed.has, self._field_keys)):  # The author has typed such a key here, and it has to stay.
            return change(typed).source
        return as_typed(raw_view.without(change(self.with_raw(raw)), self._field_keys).source)

    def keys_with_fields(self, front_matter: FrontMatter) -> list[Key]:
        """Return where the title, description, date, tags and draft flag are, or would go."""
        keys = [self.site.key_for(front_matter, name) for name in ONE_LINE_FIELDS]
        keys = [key for key in keys if isinstance(front_matter.get(key), str | None)]
        keys.append(self.site.key_for(front_matter, "tags"))
        with suppress(FrontMatterError):
            on, off = self.site.set_draft(front_matter, True), self.site.set_draft(front_matter, False)
            keys += [(name,) for name in _DRAFT_KEYS if on.get((name,)) != off.get((name,))]
        return keys

    def _check(self, new: PostFields, data: bytes) -> None:
        old, reading = self.fields, self.site.read(self.path, data)
        may_be_ours = new.date != old.date or new.front_matter != old.front_matter
        if reading.problem and (may_be_ours or not reading.readable):
            raise PermanentError(reading.problem)
        if new.draft and not reading.draft:
            raise PermanentError("This is a draft, but its front matter now says that it is public. Take that out.")
        if old.draft and not new.draft and reading.draft and not self.site.published_path(self.path, datetime.now()):
            raise PermanentError(
                "Something else keeps this post a draft: its section, the site's config or its front matter."
            )

    def _as_saved(self, raw: str, body: str) -> tuple[str, str]:
        newline = "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"
        if raw and not raw.endswith("\n") and self._raw.endswith("\n"):
            raw += "\n"
        return as_saved(self._raw, raw, newline), as_saved(self.text[self.layout.body :], body, newline)

    def _with_text(self, fields: PostFields) -> FrontMatter:
        if not self.front_matter:
            return FrontMatter.parse(self.spliced(fields), self.site.dialect)
        raw, body = self._as_saved(fields.front_matter, fields.body)
        if raw == self._raw:
            return self.front_matter.with_body(body)
        return raw_view.rewritten(self.front_matter, self._field_keys, raw).with_body(body)

    def _refuse_repeats(self, edited: FrontMatter) -> None:
        known = self.front_matter.repeated_keys() if self.front_matter else {}
        for name, line in edited.repeated_keys().items():
            if name not in known:
                raise FrontMatterError(f"The front matter has the key {name} twice (line {line}).", line)

    def _with_line(self, front_matter: FrontMatter, name: str, typed: str) -> FrontMatter:
        key = self.site.key_for(front_matter, name)
        found = front_matter.get(key)
        old = found if isinstance(found, str) else ""
        if name != "date":
            return front_matter.set(key, with_old_breaks(old, typed))
        if not typed:
            return front_matter.remove(key)
        date = spell_date(typed, old, self.owners_zone, self.site.timezone)
        return front_matter.set(key, as_written(front_matter, key, date))

    @cached_property
    def _raw(self) -> str:
        if self.front_matter:
            return raw_view.without(self.front_matter, self._field_keys).source
        return self.text[self.layout.start : self.layout.end]

    @cached_property
    def _field_keys(self) -> list[Key]:
        """The keys that have a field, and that the rest of the front matter can do without."""
        front_matter = self.front_matter
        if not front_matter:
            return []
        removable = []
        rest = front_matter
        for key in filter(front_matter.has, self.keys_with_fields(front_matter)):
            with suppress(FrontMatterError):
                rest = rest.remove(key)
                removable.append(key)
        return removable
