"""What the commands that change many posts share: choosing the posts, the dry run and the commit."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import NamedTuple

import click

from webapp.blogs.sync import sync_later
from webapp.blogs.url_plan import UrlPlan
from webapp.bulk.commit import commit_later
from webapp.bulk.exposure import Exposure
from webapp.bulk.plan import Plan
from webapp.bulk.preview import preview
from webapp.bulk.step import Step
from webapp.cli import rehearsing
from webapp.cli.support import say
from webapp.cli.waiting import finish, report
from webapp.errors import PermanentError
from webapp.jobs.outcomes import untouched_lines
from webapp.models import Blog, Post

OPTIONS = [
    click.option("--all", "everything", is_flag=True, help="Choose every post."),
    click.option("--tag", "tags", multiple=True, metavar="TAG", help="Choose the posts with this tag. Repeatable."),
    click.option("--search", default="", metavar="WORDS", help="Choose the posts that this search finds."),
    click.option("--path", "paths", multiple=True, metavar="PATH", help="Choose this post or page. Repeatable."),
    rehearsing.dry_run,
    rehearsing.confirmed,
]


class Choice(NamedTuple):
    """The posts that a command's options ask for. A post must fit every option that is given."""

    everything: bool
    tags: tuple[str, ...]
    search: str
    paths: tuple[str, ...]

    @property
    def narrows(self) -> bool:
        return bool(self.tags or self.search.strip() or self.paths)

    def post_ids(self, blog: Blog, *, with_pages: bool = False) -> list[int]:
        """Sync the blog, and return the chosen posts. A page is chosen only by its path, unless `with_pages`."""
        from webapp.blogs.fulltext import catch_up_later
        from webapp.blogs.listing import Listing

        if not (self.everything or self.narrows):
            raise click.UsageError("Choose the posts with --all, --tag, --search or --path.")
        finish(sync_later(blog))
        if self.search.strip():
            finish(catch_up_later(blog))
        terms = [("tags", tag) for tag in self.tags]
        kinds = (False, True) if with_pages or self.paths else (False,)
        found = {each for of_pages in kinds for each in Listing(blog, self.search, terms, of_pages=of_pages).ids()}
        if self.paths:
            found &= {Post.named(blog, path).id for path in self.paths}
        if not found:
            raise PermanentError("No post fits that choice.")
        return sorted(found)


def choosing(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared options. It is called with `choice`, `dry_run` and `yes`."""

    @wraps(command)
    def with_choice(
        everything: bool, tags: tuple[str, ...], search: str, paths: tuple[str, ...], **rest: object
    ) -> None:
        command(choice=Choice(everything, tags, search, paths), **rest)

    chooser: Callable[..., None] = with_choice
    for option in reversed(OPTIONS):
        chooser = option(chooser)
    return chooser


def carry_out(blog: Blog, steps: Sequence[Step], *, dry_run: bool, yes: bool, keeps_pages: bool = False) -> UrlPlan:
    """Commit the steps, or print what that would do. Return what becomes of URLs."""
    urls = UrlPlan()
    if dry_run or keeps_pages or blog.detected is None or Plan(blog, steps).may_move_urls:
        finish(sync_later(blog))
        plan = Plan(blog, steps, rehearsing.indexed_files(blog), keeps_pages=keeps_pages)
        tried = preview(plan, whole=True)
        change, urls = rehearsing.rehearse(blog, tried.fill_in)
        if dry_run:
            if not (tried.does_something or tried.outcomes.failures):
                plan.refuse_if_a_slip()
            rehearsing.print_change(change, urls)
            for line in (*untouched_lines(plan.untouched), *tried.warnings, *tried.notes):
                say(line)
            changed = tried.changed or change.written.keys()
            say(f"{tried.title}: {plan.counted(changed)} would change. Nothing was committed.")
            tried.outcomes.conclude()
            return urls
        rehearsing.go_ahead(urls, yes)
        if not yes and plan.shared(Exposure).shares(tried.changed):  # No undo takes back what was sent.
            raise PermanentError("\n".join([*tried.warnings, "Add --yes to go ahead."]))
        for line in tried.warnings:
            say(line)
    report(commit_later(blog, steps, may_break=yes, keeps_pages=keeps_pages))
    rehearsing.print_moves(urls)
    return urls
