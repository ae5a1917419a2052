"""What the pages that change many posts share: the preview, unticking, the batch and the commit.

A form's `step` says what is wanted: `preview` (in place, from a script), `review` (the whole page), `gather`
(add to the batch), or nothing, to commit.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import msgspec
from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import ImmutableMultiDict

from webapp.blogs.url_moves import foresee_change
from webapp.blogs.url_plan import UrlPlan
from webapp.bulk import batch
from webapp.bulk.commit import commit_later
from webapp.bulk.excerpts import Group, groups_of
from webapp.bulk.plan import Plan
from webapp.bulk.preview import Preview, preview
from webapp.bulk.step import Step
from webapp.content.moving.records import Kept
from webapp.errors import Failure, PermanentError
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.tags.urls import pages_to_keep
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back, is_htmx, local_address

bp = Blueprint("bulk", __name__, url_prefix="/blogs/<name>")
bp.add_app_template_global(batch.rows, "batch_rows")

FILES_PER_PAGE = 40
COMMIT_ID = re.compile(r"[0-9a-f]{40,64}")


@dataclass
class Shown:
    """A preview, with all that `bulk/_preview.html` needs."""

    plan: Plan
    scopes: Sequence[str]  # For each step, what the keys of its hits start with in the form.
    per_page: int = FILES_PER_PAGE

    @cached_property
    def preview(self) -> Preview:
        return preview(self.plan)

    @cached_property
    def page(self) -> Page:
        return Page(len(self.preview.found), self.per_page)

    @cached_property
    def groups(self) -> list[Group]:
        return [group for edit in self.preview.shown(self.page.part) for group in groups_of(edit)]

    @cached_property
    def urls(self) -> UrlPlan:
        plan = self.plan
        is_watched = plan.may_move_urls or plan.keeps_pages
        return foresee_change(plan.blog, self.preview.fill_in) if is_watched else UrlPlan()

    @cached_property
    def offered(self) -> list[Kept]:
        return pages_to_keep(self.plan)

    def ready(self) -> "Shown":
        """Do the work that can fail, or that changes the counts, before a template starts."""
        _ = self.groups, self.urls, self.plan.untouched, self.plan.effects
        return self


def answer(
    blog: Blog, ask: Callable[[], Step | Sequence[Step]], *, to: str, in_place: int = 10, remark: str = ""
) -> ResponseReturnValue:
    """Answer a form that asks for steps: preview them, add them to the batch, or commit them and go `to` a page.

    `ask` makes the steps from the form. `in_place` is how many files the preview beside the form shows.
    """
    wanted = request.form.get("step")
    if wanted == "preview" and is_htmx():
        try:
            shown = shown_for(blog, ask(), in_place)
        except Failure as error:  # What is still being typed is no error.
            return render_template("bulk/in_place.html", hint=error)
        return render_template("bulk/in_place.html", shown=shown, remark=remark)
    shown = _planned(blog, _scoped(ask()))
    if wanted == "gather":
        for step in shown.plan.steps:
            batch.add(blog, step)
    elif _needs_review(shown):
        return _review(shown, to)
    else:
        _commit(shown)
    transaction.commit(blog)
    return redirect(to, 303)


def carry(field: str, values: Sequence[str]) -> None:
    """Set a field of the request's form, which the preview's form repeats, so that it commits what it shows."""
    others = [each for each in request.form.items(multi=True) if each[0] != field]
    request.form = ImmutableMultiDict([*others, *((field, value) for value in values)])


def shown_for(blog: Blog, steps: Step | Sequence[Step], per_page: int = FILES_PER_PAGE) -> Shown:
    """Return the preview of some steps, less the hits that the request unticks."""
    return _planned(blog, _scoped(steps), per_page).ready()


@bp.post("/tags/gathered")
@bp.post("/batch")
def commit_batch(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    keys = request.form.getlist("operation")
    to = local_address(request.form.get("back") or url_for("tags.index", name=name))
    steps = batch.steps(blog, keys)
    if steps and _needs_review(shown := _planned(blog, steps)):
        return _review(shown, to)
    if taken := batch.take(blog, keys):
        _commit(_planned(blog, taken))
    else:
        flash("Those changes have already been committed or dropped.", "ok")
    transaction.commit(blog)
    return redirect(to, 303)


@bp.post("/tags/gathered/drop")
@bp.post("/batch/drop")
def drop(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    batch.take(blog, request.form.getlist("operation"))
    transaction.commit(blog)
    return back()


def _scoped(asked: Step | Sequence[Step]) -> dict[str, Step]:
    steps = [asked] if isinstance(asked, Step) else asked
    if not steps:
        raise PermanentError("There is nothing to change.")
    return {f"{number}-{crc32(msgspec.json.encode(step.sought())):x}": step for number, step in enumerate(steps)}


def _planned(blog: Blog, steps: Mapping[str, Step], per_page: int = FILES_PER_PAGE) -> Shown:
    form = request.form
    if "seen" in form:
        # A checkbox that is off sends nothing, so each comes with a `shown`. `skip` has those of the other pages.
        unticked = {*form.get("skip", "").split(), *form.getlist("shown")}.difference(form.getlist("hit"))
        pairs = sorted(each.partition(":")[::2] for each in unticked)
        steps = {
            scope: msgspec.structs.replace(step, skipped=[key for owner, key in pairs if owner == scope])
            for scope, step in steps.items()
        }
    return Shown(Plan(blog, list(steps.values()), keeps_pages="keeps_pages" in form), list(steps), per_page)


def _needs_review(shown: Shown) -> bool:
    """Say whether to show the preview first: it was asked for, or there is something that has not been seen."""
    form, plan = request.form, shown.plan
    if form.get("step") in ("preview", "review") or "page" in form:
        return True
    # The form may have been changed after its preview was made.
    is_seen = _seen() and form.get("of_steps") == seal(shown)
    if not is_seen and not all(step.follows_changes for step in plan.steps):
        return True
    if not plan.may_move_urls or "may_break" in form:
        return False
    if not is_seen and shown.preview.warnings:  # Such as that drafts would be published, and shared.
        return True
    return shown.urls.needs_yes or (bool(shown.urls) and "is_reviewed" not in form)


@bp.app_template_global("bulk_seal")
def seal(shown: Shown) -> str:
    """Return what tells these steps from any others, whatever is unticked."""
    steps = [msgspec.structs.replace(step, skipped=[]) for step in shown.plan.steps]
    return f"{crc32(msgspec.json.encode(steps)):x}"


def _seen() -> str | None:
    seen = request.form.get("seen", "")
    return seen if COMMIT_ID.fullmatch(seen) else None


def _review(shown: Shown, to: str) -> str:
    return render_blog_page("bulk/preview.html", shown.plan.blog, shown=shown.ready(), back=to)


def _commit(shown: Shown) -> None:
    plan = shown.plan
    may_break = "may_break" in request.form
    commit_later(plan.blog, plan.steps, may_break=may_break, keeps_pages=plan.keeps_pages, seen=_seen())
