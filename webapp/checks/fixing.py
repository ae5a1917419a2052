"""Fixing links, as a step of a bulk change."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from webapp.bulk.step import File, Hit, Step, with_hits
from webapp.checks import mending
from webapp.checks.header_links import relinked
from webapp.checks.places import Place, places
from webapp.checks.references import whole_html
from webapp.content.front_matter import FrontMatter
from webapp.content.front_matter.spans import Splice
from webapp.content.moving.links import Form, Link
from webapp.content.portable import Origin
from webapp.errors import PermanentError
from webapp.models.checkup import Finding, Fix
from webapp.wording import counted, posts_and_pages

if TYPE_CHECKING:
    from webapp.bulk.plan import Plan

_MARKUP = re.compile(r"""<(?:"[^"]*+"|'[^']*+'|[^<>])*+>|\s+""")


class LinkFix(Struct, frozen=True, array_like=True):
    post_id: int
    target: str
    fix: Fix
    fixed: str = ""


class FixLinks(Step, frozen=True, kw_only=True):
    kind = "links"
    fixes: list[LinkFix]

    @classmethod
    def of(cls, findings: Iterable[Finding], *, unlinks: bool = False) -> Self:
        """Return the step that gives each finding its own fix, or that unlinks it. Those without are passed over."""
        if unlinks:
            return cls(fixes=[LinkFix(each.post_id, each.target, Fix.UNLINK) for each in findings if each.can_unlink])
        return cls(fixes=[LinkFix(each.post_id, each.target, each.fix, each.fixed) for each in findings if each.fix])

    def title(self, posts: int, pages: int) -> str:
        verb = "Remove" if all(each.fix is Fix.UNLINK for each in self.fixes) else "Fix"
        return f"{verb} {'a link' if len(self.fixes) == 1 else 'links'} in {posts_and_pages(posts, pages)}"

    def reach(self, plan: "Plan") -> Iterable[int]:
        return plan.all_ids.intersection(each.post_id for each in self.fixes)

    def at_a_glance(self, plan: "Plan") -> set[int]:
        return set(self.reach(plan))

    def may_move_urls(self, plan: "Plan") -> bool:
        return False

    def hits(self, plan: "Plan", file: File) -> Sequence[Hit]:
        return hits_in(file, plan.shared(_by_post)[id(self), file.post_id])

    def warnings(self, plan: "Plan", changed: Iterable[int | str]) -> list[str]:
        left = len({each.post_id for each in self.fixes}.difference(changed))
        if not left or self.skipped:
            return []
        return [
            f"In {counted(left, 'post')} the link is gone, or is written in a form that only the editor can change."
        ]


def _by_post(plan: "Plan") -> dict[tuple[int, int | None], list[LinkFix]]:
    fixes: dict[tuple[int, int | None], list[LinkFix]] = defaultdict(list)
    for step in plan.steps:
        for each in step.fixes if isinstance(step, FixLinks) else ():
            fixes[id(step), each.post_id].append(each)
    return fixes


def hits_in(file: File, fixes: Sequence[LinkFix]) -> list[Hit]:
    """Return the edits that these fixes make in a post's text."""
    by_target = {each.target: each for each in fixes}
    found = places(file.site, file.path, file.text, file.reading, by_target) if fixes else []
    links = [place for place in found if not mending.is_words(file.text, place)]
    hits: list[Hit] = []
    for hit in sorted(hit for place in links for hit in _hits(file, place, by_target[place.target])):
        if (not hits or hit.start >= hits[-1].end) and file.text[hit.start : hit.end] != hit.new:
            hits.append(hit)
    if any(each.fix is Fix.UNLINK for each in fixes) and _words(file, with_hits(file.text, hits)) != _words(file):
        raise PermanentError("Unlinking would change how its text reads, so it was left alone.")
    return [*_header_hits(file, by_target), *hits]


def _header_hits(file: File, by_target: Mapping[str, LinkFix]) -> list[Hit]:
    def new(url: str) -> str:
        asked = by_target.get(url)
        if asked is None or asked.fix is Fix.UNLINK:
            return url
        path = re.split("[?#]", url)[0]
        place = Place(Link(0, len(path), path, Form.URL), len(url), url)
        return with_hits(url, [Hit(*mending.to_url(file.site, url, place, asked.fixed))])

    head = file.text[: file.reading.body_start]
    mended = relinked(FrontMatter.parse(head, file.site.dialect), file.reading.hero, new).text if "//" in head else head
    return [] if mended == head else [Hit(0, len(head), mended, "Front matter", as_lines=True)]


def _hits(file: File, place: Place, asked: LinkFix) -> Iterator[Hit]:
    splices: list[Splice]
    if asked.fix is Fix.UNLINK:
        splices = [] if place.link.is_image else mending.unlinked(file.path, file.text, file.reading.body_start, place)
    elif asked.fix is Fix.POST and not asked.fixed.startswith("/"):
        splices = [mending.to_file(file.site, file.path, place, asked.fixed)]
    else:
        splices = [mending.to_url(file.site, file.text, place, asked.fixed)]
    if len(splices) > 1:
        # A definition and its uses go together, or brackets would be left in the text.
        start, end = splices[0].start, splices[-1].end
        new = with_hits(
            file.text[start:end], (Hit(each.start - start, each.end - start, each.text) for each in splices)
        )
        splices = [Splice(start, end, new)]
    return (Hit(*splice, asked.fix.label) for splice in splices)


def _words(file: File, text: str | None = None) -> str:
    """Return what readers read, whatever is a link."""
    origin = Origin.of(file.site, file.path, "", file.reading)
    body = (file.text if text is None else text)[file.reading.body_start :]
    # The parser takes a link whose target is a template's tag for text.
    body = re.sub(r"\{\{[<%] *(?:rel)?ref [^{}]*\}\}|\{%-? *(?:post_url|link) [^{}]*\}", "/", body)
    return _MARKUP.sub("", whole_html(body, origin))
