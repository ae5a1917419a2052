"""The checks themselves. What cannot be known is not reported, and neither is what a blog does by habit."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple
from urllib.parse import unquote

from webapp.checks.elsewhere import Inquiry
from webapp.checks.header_links import links_in
from webapp.checks.known import targets_of
from webapp.checks.outside import memory
from webapp.checks.posts import CheckedPost, posts_of, texts_of
from webapp.checks.references import Reference, is_rendered, references
from webapp.checks.targets import Targets
from webapp.checks.verdict import Verdict
from webapp.content.markup import markup_of
from webapp.content.portable.origin import Origin, encoded
from webapp.content.site import Site
from webapp.models import Blog
from webapp.models.checkup import CheckKind, Coverage, SiteAnswer

HABIT = 10  # More problems of one sort than this are how the blog does things.
TITLE_FROM_HEADING = ("docusaurus", "mkdocs", "plain")
MAX_FOR_ONE_POST = 100

Use = tuple[CheckedPost, Reference]


class Problem(NamedTuple):
    post: CheckedPost
    verdict: Verdict
    reference: Reference | None = None
    line: int | None = None


class Inspection(NamedTuple):
    problems: list[Problem]  # The gravest kind first.
    coverage: Coverage
    answers: dict[str, SiteAnswer]


def inspect(blog: Blog, commit: str, since: datetime) -> Inspection:
    """Look over a blog's posts and pages, and note which outside links the public ones have.

    `since` is when the check began, which may take several passes.
    """
    site = blog.site
    posts = posts_of(blog)
    public = [post for post in posts if not post.draft]
    readable = [post for post in public if post.readable]
    articles = [post for post in readable if not post.is_page]  # A home or section page needs no title or description.
    untitled = [post for post in articles if _lacks_title(site, post)]

    targets = targets_of(blog, blog.mirror, commit, posts)
    origins, uses = _uses(site, [post for post in posts if post.readable])
    verdicts = {use: targets.judge(*use) for use in uses}
    # Links that look broken are asked about first, in case there are too many to ask about all.
    questions = [verdict.question for verdict in sorted(verdicts.values(), key=lambda each: not each.reason)]
    inquiry = Inquiry(blog, since)
    answers = targets.pages.answers = inquiry.about_pages(filter(None, questions))
    verdicts |= {use: targets.judge(*use) for use, verdict in verdicts.items() if verdict.question in answers}
    broken = _without_images_from_elsewhere(inquiry, targets, origins, verdicts)
    broken |= {use: verdict._replace(kind=CheckKind.DRAFT) for use, verdict in broken.items() if use[0].draft}
    public_uses = [(post, each) for post, each in uses if not post.draft]  # Other sites hear nothing of a draft.
    outside = memory.note_uses(blog, [use for use in public_uses if targets.pages.is_outside(use[1].target)])

    problems = [
        *(Problem(post, Verdict(post.problem, CheckKind.FRONT_MATTER)) for post in public if post.problem),
        *_shared_urls(readable),
        *_placed(broken),
        *_placed(outside.verdicts),
        *(Problem(post, Verdict("The front matter has no title.", CheckKind.TITLE)) for post in untitled),
        *_without_description(articles),
    ]
    order = {kind: place for place, kind in enumerate(CheckKind)}
    coverage = Coverage(
        unjudged=sum(bool(verdict.question) and not verdict.reason for verdict in verdicts.values()),
        asked_site=bool(answers),
        waiting=inquiry.waiting,
        drafts=len(posts) - len(public),
        unread=sum(not post.readable or not is_rendered(markup_of(post.path)) for post in public),
        outside=outside.total,
        unasked=outside.unasked,
        private=outside.private,
    )
    return Inspection(sorted(problems, key=lambda problem: order[problem.verdict.kind]), coverage, inquiry.answers)


def _shared_urls(posts: Sequence[CheckedPost]) -> Iterator[Problem]:
    sharing = defaultdict(list)
    for post in posts:
        if post.url_path:
            sharing[post.url_path.removesuffix("index.html").rstrip("/")].append(post)
    for group in sharing.values():
        if len(group) > 1:
            for post in group:
                other = group[1] if post is group[0] else group[0]
                reason = f"{other.path} has the same URL, {unquote(post.url_path or '')}."
                yield Problem(post, Verdict(reason, CheckKind.URL))


def _uses(site: Site, posts: Sequence[CheckedPost]) -> tuple[dict[CheckedPost, Origin], list[Use]]:
    origins = {}
    uses: list[Use] = []
    for post, text, body_start in texts_of(posts):
        hero = [Reference("image", post.hero)] if post.hero else []
        reading = site.read(post.path, text[:body_start].encode())
        origin = origins[post] = Origin.of(site, post.path, post.url or "", reading)
        found = dict.fromkeys(hero + references(text[body_start:], origin))
        in_header = [url for url in dict.fromkeys(links_in(reading.written)) if Reference("link", url) not in found]
        uses += [(post, Reference("link", url, is_only_in_header=True)) for url in in_header]
        uses += [(post, reference) for reference in found]
    return origins, uses


def _without_images_from_elsewhere(
    inquiry: Inquiry, targets: Targets, origins: dict[CheckedPost, Origin], verdicts: dict[Use, Verdict]
) -> dict[Use, Verdict]:
    """Return the references that lead nowhere, but for images that come from another place than the repository."""
    broken = {use: verdict for use, verdict in verdicts.items() if verdict.reason}
    folders = {(post, each): targets.absent_folder(each.target) for post, each in broken if each.kind == "image"}
    # Many images in a folder that the repository lacks altogether are served from somewhere else.
    in_absent_folder = Counter(filter(None, folders.values()))
    by_habit = {use for use, folder in folders.items() if folder and in_absent_folder[folder] > HABIT}
    images = [(post, each) for post, each in folders if post.url and (post, each) not in by_habit]
    urls = {(post, each): encoded(origins[post].image(each.target).url) for post, each in images}
    served = inquiry.about_images(urls.values())
    return {use: verdict for use, verdict in broken.items() if use not in by_habit and urls.get(use) not in served}


def _placed(verdicts: dict[Use, Verdict]) -> Iterator[Problem]:
    by_post = defaultdict(list)
    for post, reference in verdicts:
        by_post[post].append(reference)
    for post, text, _ in texts_of(list(by_post)):
        for reference in by_post[post][:MAX_FOR_ONE_POST]:
            yield Problem(post, verdicts[post, reference], reference, _line(text, reference))


def _lacks_title(site: Site, post: CheckedPost) -> bool:
    from_heading = site.generator in TITLE_FROM_HEADING and post.title != site.locate(post.path).name
    return not post.titled and not from_heading


def _without_description(posts: Sequence[CheckedPost]) -> list[Problem]:
    without = [post for post in posts if not post.description.strip()]
    if len(without) > max(HABIT, len(posts) / 2):
        return []
    return [Problem(post, Verdict("The front matter has no description.", CheckKind.DESCRIPTION)) for post in without]


def _line(text: str, reference: Reference) -> int | None:
    # A theme may have put a folder before it, and a wikilink has no extension.
    name = unquote(reference.target).partition("#")[0].rpartition("/")[2]
    for spelling in filter(None, (reference.target, unquote(reference.target), name, "[[" + name.removesuffix(".md"))):
        if spelling in text:
            return text.count("\n", 0, text.index(spelling)) + 1
    return None
