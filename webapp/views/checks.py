"""The Checks tab."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import ColumnElement

from webapp.checks import checkup, findings
from webapp.checks.coverage import not_checked
from webapp.checks.findings import Tally
from webapp.checks.fixing import FixLinks
from webapp.checks.outside import watching
from webapp.errors import PermanentError
from webapp.messaging import transaction
from webapp.models import Blog, Checkup, Finding, LinkWatch, db
from webapp.models.checkup import CheckKind, Coverage
from webapp.views import bulk
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back

bp = Blueprint("checks", __name__, url_prefix="/blogs/<name>/checks")

PER_PAGE = 50
IGNORED = "ignored"
APART = (CheckKind.UNKNOWN, CheckKind.DRAFT)


@bp.get("")
def index(name: str) -> str:
    """Show the last findings at once. If the blog has changed since, newer ones follow over the socket."""
    blog = Blog.named(name)
    job = None
    if blog.indexed_commit and not checkup.is_current(blog):
        job = checkup.catch_up(blog)
        transaction.commit()
    last = db.session.get(Checkup, blog.id)
    coverage = (last.coverage if last else None) or Coverage()
    tallies, ignored = findings.tallies(blog)
    chosen = request.args.get("kind")
    shows_ignored = chosen == IGNORED and ignored > 0
    chosen = chosen if shows_ignored or chosen in tallies else None
    kinds = list(CheckKind) if shows_ignored else _kinds(chosen)
    tally = Tally(ignored) if shows_ignored else _sum(tallies, kinds)
    page = Page(tally.found, PER_PAGE)
    return render_blog_page(
        "checks/index.html",
        blog,
        checkup=last,
        job=job,
        coverage=coverage,
        not_checked=not_checked(coverage),
        watch=db.session.get(LinkWatch, blog.id),
        outside_job=watching.under_way(blog),
        tallies=tallies,
        total=_sum(tallies, _kinds(None)).found,
        ignored=ignored,
        chosen=chosen,
        tally=tally,
        findings=findings.of(blog, kinds, ignored=shows_ignored, part=page.part),
        page=page,
    )


@bp.post("")
def again(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    checkup.check_later(blog)
    transaction.commit(blog)
    return back()


@bp.post("/outside")
def start_outside(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    watching.start(blog)
    transaction.commit(blog)
    return back()


@bp.post("/outside/stop")
def stop_outside(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    watching.stop(blog)
    transaction.commit(blog)
    return back()


@bp.post("/fix")
def fix(name: str) -> ResponseReturnValue:
    """Preview or commit the fixes of one finding, or of all in a list."""
    blog, form = Blog.named(name), request.form
    how, _, which = form.get("fix", "").partition(" ")
    key, _, post_id = which.partition(" ")
    kind = form.get("kind") or None

    def ask() -> FixLinks:
        conditions: list[ColumnElement[bool]] = [Finding.is_safe.is_(True)] if how == "safe" else []
        if key:
            conditions += [Finding.key == key, Finding.post_id == (int(post_id) if post_id.isdecimal() else 0)]
        step = FixLinks.of(findings.of(blog, _kinds(kind), *conditions), unlinks=how == "unlink")
        if not step.fixes:
            raise PermanentError("There is nothing left to fix there.")
        return step

    return bulk.answer(blog, ask, to=url_for("checks.index", name=name, kind=kind))


@bp.post("/ignore")
def ignore(name: str) -> ResponseReturnValue:
    """Ignore one finding, or all of a kind."""
    blog = Blog.named(name)
    if key := request.form.get("key"):
        findings.ignore(blog, findings.of(blog, list(CheckKind), Finding.key == key))
    else:
        findings.ignore(blog, findings.of(blog, [kind for kind in CheckKind if kind == request.form.get("kind")]))
    transaction.commit(blog)
    return back("Ignored. The Ignored list can bring it back.")


@bp.post("/heed")
def heed(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    findings.heed(blog, request.form.get("key", ""))
    transaction.commit(blog)
    return back()


def _kinds(chosen: str | None) -> list[CheckKind]:
    """Return the kinds in a list. Drafts, and links about which nothing is known, have only lists of their own."""
    return [kind for kind in CheckKind if (kind == chosen if chosen else kind not in APART)]


def _sum(tallies: dict[CheckKind, Tally], kinds: list[CheckKind]) -> Tally:
    return sum((tallies[kind] for kind in kinds if kind in tallies), Tally())
