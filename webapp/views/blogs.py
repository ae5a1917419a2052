"""Adding a blog, its settings, and asking for a sync."""

from contextlib import suppress

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp import settings
from webapp.blogs import folders, manage, omissions, sample
from webapp.blogs.counts import post_counts
from webapp.blogs.details import Details
from webapp.blogs.listing import Listing
from webapp.blogs.sync import sync_later
from webapp.blogs.url_report import url_report
from webapp.blogs.webhook import is_genuine
from webapp.content.site import GENERATORS, Role
from webapp.errors import AuthError, Failure
from webapp.git.authors import NOBODY, configured_author
from webapp.git.probe import is_ready
from webapp.git.remote import Remote
from webapp.messaging import transaction
from webapp.models import Account, Blog, db
from webapp.platforms import all_platforms
from webapp.views import published
from webapp.views.layout import render_blog_page
from webapp.views.replies import back
from webapp.views.security import csrf

bp = Blueprint("blogs", __name__)


@bp.route("/add", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    if request.method == "GET":
        return render_template("blogs/add.html", details=Details(""), usual_author=configured_author())
    details = _details()
    connection = manage.connect(details.remote(), details.branch)
    blog, _ = manage.add(details, connection=connection)
    if not connection.can_push:
        flash(manage.READ_ONLY, "warn")
    return redirect(url_for("posts.index", name=blog.name), 303)


@bp.post("/probe")
@bp.post("/blogs/<name>/probe")
def probe(name: str = "") -> ResponseReturnValue:
    """Answer 202 while a form's repository is being asked, and 204 once the form would be answered at once."""
    blog = Blog.named(name) if name else None
    details = _details()
    with suppress(Failure):  # The form itself will get the reason.
        is_needed = not blog or "test" in request.args or manage.needs_probe(blog, details)
        if is_needed and not is_ready(details.remote(blog)):
            return "", 202
    return "", 204


@bp.post("/sample")
def add_sample() -> ResponseReturnValue:
    return redirect(url_for("tags.index", name=sample.add_sample().name), 303)


@bp.get("/blogs/<name>")
def show(name: str) -> ResponseReturnValue:
    return redirect(url_for("posts.index", name=name))


@bp.route("/blogs/<name>/settings", methods=["GET", "POST"])
def edit(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    if request.method == "GET":
        return _settings_page(blog)
    manage.update(blog, _details())
    flash("Saved.", "ok")
    return redirect(url_for("blogs.edit", name=blog.name), 303)


@bp.post("/blogs/<name>/test")
def test(name: str) -> ResponseReturnValue:
    """Try the repository, token and branch that are typed in Settings, without saving them."""
    blog = Blog.named(name)
    details = _details() if "repository" in request.form else Details.of(blog)
    connection = manage.connect(details.remote(blog), details.branch)
    if not connection.can_push:
        raise AuthError(manage.READ_ONLY)
    return back(f"The repository answers, has the branch {connection.branch}, and accepts pushes.")


@bp.post("/blogs/<name>/scan")
def sync(name: str) -> ResponseReturnValue:
    sync_later(Blog.named(name))
    transaction.commit()
    return back(to=url_for("posts.index", name=name))


@bp.post("/blogs/<name>/remove")
def remove(name: str) -> ResponseReturnValue:
    manage.remove(Blog.named(name))
    flash(f"Removed {name}. Its repository was not touched.", "ok")
    return redirect(url_for("home.index"), 303)


@bp.post("/webhooks/<int(max=2147483647):blog_id>")
@csrf.exempt  # type: ignore[untyped-decorator]
def webhook(blog_id: int) -> ResponseReturnValue:
    blog = db.session.get(Blog, blog_id)
    if blog is None or not is_genuine(blog, request.headers, request.stream):
        abort(403, "The signature does not match the blog's webhook secret.")
    sync_later(blog, quiet=True)
    transaction.commit()
    return {"status": "scanning"}, 202


@bp.post("/blogs/<name>/webhook-secret")
def renew_webhook_secret(name: str) -> ResponseReturnValue:
    # Shown this once, as the answer to a POST, so that no stored page holds it.
    blog = Blog.named(name)
    url = (settings.public_url() or request.host_url.rstrip("/")) + url_for("blogs.webhook", blog_id=blog.id)
    return render_blog_page("blogs/webhook.html", blog, url=url, secret=manage.renew_webhook_secret(blog))


def _settings_page(blog: Blog) -> str:
    examples = Listing(blog).posts(0, 3)
    return render_blog_page(
        "blogs/settings.html",
        blog,
        details=Details.of(blog),
        has_token=blog.has_token,
        usual_author=configured_author(),
        commits_as_nobody=blog.author == NOBODY and not Remote(blog.url).folder,
        examples=examples,
        urls=url_report(blog),
        generators=GENERATORS,
        counts=post_counts(blog),
        groups={role: folders.folders_of(blog, role) for role in Role},
        labels=folders.LABELS,
        omissions=omissions.unsettled(blog),
        accounts=Account.for_blog(blog),
        platforms=all_platforms(),
        site_card=published.card(blog),
    )


def _details() -> Details:
    form = request.form
    texts = ("repository", "name", "branch", "token", "author", "generator", "root", "site_url", "permalink")
    return Details(
        forget_token="forget_token" in form,
        opens_pull_requests="opens_pull_requests" in form,
        post_folders=form.get("post_folders", "").splitlines(),
        **{name: form.get(name, "") for name in texts},
    )
