"""A post as the editor's fields, and the post again with only the changed fields written into it."""

import csv
import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import cached_property

from webapp.content.dates import parse_date
from webapp.content.diff import changes, lines_of
from webapp.content.front_matter import FrontMatter, FrontMatterError, Key, Layout, Plain, Value, locate
from webapp.content.front_matter.layout import with_line_feeds
from webapp.content.merge import applied
from webapp.content.post_merge import with_terms
from webapp.content.site import Site
from webapp.editing.line_ends import as_saved, as_typed, on_one_line, with_old_breaks
from webapp.errors import PermanentError
from webapp.models import PostFields

LINES = ("title", "description", "date")
_FULL_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d.*)?")
_FLAGS = ("draft", "published", "status")


class Source:
    """One version of a post's file. Front matter that cannot be read is all in `fields.front_matter`."""

    def __init__(self, site: Site, path: str, text: str) -> None:
        self.site, self.path, self.text = site, path, text
        self.document: FrontMatter | None = None
        self.layout = Layout(None, 0, 0, 0)
        with suppress(FrontMatterError):
            self.layout = locate(text, site.dialect)
            self.document = FrontMatter(text, site.dialect, self.layout)

    @cached_property
    def fields(self) -> PostFields:
        header, body = as_typed(self._rest), as_typed(self.text[self.layout.body :])
        if not self.document:
            return PostFields(front_matter=header, body=body)
        reading = self.site.read(self.path, self.text.encode())
        values = (self.document.get(self.site.key_for(self.document, name)) for name in LINES)
        title, description, date = (on_one_line(value) if isinstance(value, str) else "" for value in values)
        return PostFields(title, description, date, reading.draft, reading.tags, header, body)

    def edited(self, new: PostFields) -> str:
        """The file's text. Raises `PermanentError` for a header that the site could not build."""
        old = self.fields
        if new == old:
            return self.text
        if (with_feeds := with_line_feeds(self.text)) != self.text:
            return Source(self.site, self.path, with_feeds).edited(new).replace("\n", "\r")
        document = self._with_text(new.front_matter, new.body)
        if new.front_matter != old.front_matter:
            self._refuse_repeats(document)
        for name in LINES:
            if getattr(new, name) != getattr(old, name):
                document = self._with_line(document, name, getattr(new, name))
        if new.draft != old.draft:
            document = self.site.set_draft(document, new.draft)
        data = document.text.encode()
        if new.tags != old.tags:
            data = with_terms(self.site, self.path, data, "tags", new.tags)
        reading = self.site.read(self.path, data)
        if reading.problem and (not reading.readable or new.date != old.date or new.front_matter != old.front_matter):
            raise PermanentError(reading.problem)
        if old.draft and not new.draft and reading.draft and not self.site.published_path(self.path, datetime.now()):
            raise PermanentError(
                "Something else keeps this post a draft: its section, the site's config or another key of its header."
            )
        return data.decode()

    def _with_text(self, header: str, body: str) -> FrontMatter:
        _, start, end, body_start = self.layout
        newline = "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"
        body = as_saved(self.text[body_start:], body, newline)
        if header and not header.endswith("\n") and self._rest.endswith("\n"):
            header += "\n"
        rest = as_saved(self._rest, header, newline)
        if not self.document:
            return FrontMatter.parse(self.text[:start] + rest + self.text[end:body_start] + body, self.site.dialect)
        return (self.document if rest == self._rest else self._with_rest(self.document, rest)).with_body(body)

    def _with_rest(self, document: FrontMatter, rest: str) -> FrontMatter:
        """Puts the fields' own lines back where they were."""
        old = lines_of(self._rest)
        both = changes(old, lines_of(document.source)) + changes(old, lines_of(rest))
        header = applied(old, sorted(both, key=lambda change: change[:2]), 0, len(old))
        try:
            alone = document.with_source(rest)
        except FrontMatterError:
            return _with_header_or_quote(document, header)  # Its lines are numbered as in the file.
        with suppress(FrontMatterError):
            woven = document.with_source(header)
            intact = all(woven.get(key) == document.get(key) and not alone.has(key) for key in self._own_keys)
            if intact and self._without_own_keys(woven).data == alone.data:
                return woven
        # The lines around them have changed too much, or the author has typed one of their keys.
        for key in self._own_keys:
            if not alone.has(key):
                alone = alone.set(key, _as_written(document, key, document.get(key)))
        return alone

    def _refuse_repeats(self, document: FrontMatter) -> None:
        known = self.document.repeated_keys() if self.document else {}
        for name, line in document.repeated_keys().items():
            if name not in known:
                raise FrontMatterError(f"The header has the key {name} twice (line {line}).", line)

    def _with_line(self, document: FrontMatter, name: str, value: str) -> FrontMatter:
        key = self.site.key_for(document, name)
        old = found if isinstance(found := document.get(key), str) else ""
        if name != "date":
            return document.set(key, with_old_breaks(old, value))
        return (
            document.set(key, _as_written(document, key, _safely_spelt(value, old))) if value else document.remove(key)
        )

    @cached_property
    def _rest(self) -> str:
        if self.document:
            return self._without_own_keys(self.document).source
        return self.text[self.layout.start : self.layout.end]

    @cached_property
    def _own_keys(self) -> list[Key]:
        """The keys that have a field, and that the header can do without."""
        if not (document := self.document):
            return []
        keys = [key for name in LINES if isinstance(document.get(key := self.site.key_for(document, name)), str | None)]
        keys.append(self.site.key_for(document, "tags"))
        with suppress(FrontMatterError):
            on, off = self.site.set_draft(document, True), self.site.set_draft(document, False)
            keys += [(name,) for name in _FLAGS if on.get((name,)) != off.get((name,))]
        own, rest = [], document
        for key in filter(document.has, keys):
            with suppress(FrontMatterError):
                rest = rest.remove(key)
                own.append(key)
        return own

    def _without_own_keys(self, document: FrontMatter) -> FrontMatter:
        for key in self._own_keys:
            document = document.remove(key)
        return document


def tags_as_text(tags: list[str]) -> str:
    return ", ".join('"' + tag.replace('"', '""') + '"' if re.search(r'^[\s"]|,|\s$', tag) else tag for tag in tags)


def tags_in(text: str, known: list[str]) -> list[str]:
    """Commas divide tags, unless they are within quotes. Spaces around one count only if it is `known` that way."""
    if on_one_line(text) == on_one_line(tags_as_text(known)):
        return known
    try:
        cells = next(csv.reader([on_one_line(text)], skipinitialspace=True))
    except csv.Error:
        raise PermanentError("One of the tags is far too long.") from None
    return list(dict.fromkeys(cell if cell in known else cell.strip() for cell in cells if cell.strip()))


def _with_header_or_quote(document: FrontMatter, header: str) -> FrontMatter:
    """The raw view leaves lines out, so a line's number is little help without its text."""
    try:
        return document.with_source(header)
    except FrontMatterError as error:
        lines = (document.text[: document.layout.start] + header).split("\n")
        text = dict(enumerate(lines, 1)).get(error.line or 0, "").strip()[:80]
        raise FrontMatterError(f"{error} That line is: {text}" if text else str(error), error.line) from None


def _safely_spelt(typed: str, old: str) -> str:
    """Many sites fail to build on a date that is not full ISO. Another spelling stays only where the post had one."""
    if _FULL_ISO.fullmatch(typed) or (old and not _FULL_ISO.fullmatch(old)):
        return typed
    try:
        date = parse_date(typed)
    except ValueError:
        return typed  # Reading it back names the fault and its line.
    if ":" not in typed:
        return date.date().isoformat()
    has_offset = parse_date(typed, timezone(timedelta(hours=1))) == date
    return (date if has_offset else date.replace(tzinfo=None)).isoformat(" " if " " in old else "T")


def _as_written(document: FrontMatter, key: Key, value: Value) -> Value:
    """A date or flag stays unquoted if it was, since some sites refuse it as text."""
    is_literal = isinstance(value, str) and re.fullmatch(r"true|false|\d{4}-[\dTZtz:.+ -]+(?<![: ])", value)
    return Plain(str(value)) if is_literal and not document.is_quoted(key) else value
