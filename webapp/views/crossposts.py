"""A blog's cross-posts, one post on one platform, and the buttons of both."""

from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.crossposting import actions, articles, bulk, comparing, overview, planning, steering, updating
from webapp.crossposting.available import Action, available
from webapp.crossposting.cards import Card, cards
from webapp.crossposting.clients import client_for, settings_for
from webapp.crossposting.refreshing import refresh_later
from webapp.crossposting.second_look import reason_to_look
from webapp.errors import PermanentError, RecordGone
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Job, Post
from webapp.models.crosspost import Goal, Status
from webapp.platforms import all_platforms, platform
from webapp.platforms.values import Article, short_hash
from webapp.views.accounts import form_values
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back, go_to
from webapp.views.selection import selected_ids

bp = Blueprint("crossposts", __name__)
bp.add_app_template_global(steering.crosspost_of)
# A partial that is broadcast has no view to hand it these.
bp.add_app_template_filter(available)
bp.add_app_template_test(steering.may_cancel, "cancellable")

PER_PAGE = 50
PAIR = "/posts/<int(max=2147483647):post_id>/accounts/<int(max=2147483647):account_id>"
# A mail's own styles must show, and nothing in it may run.
FRAME_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src https: http:; frame-ancestors 'self'"


@bp.get("/blogs/<name>/copies")
def index(name: str) -> str:
    blog = Blog.named(name)
    page = Page(overview.count(blog), PER_PAGE)
    return render_blog_page(
        "crossposting/index.html",
        blog,
        page=page,
        crossposts=overview.of_blog(blog, page.offset, page.size),
        results=overview.results(blog, request.args.get("by", "")),
        accounts=Account.for_blog(blog),
    )


@bp.get("/blogs/<name>/copy")
def show(name: str) -> str:
    blog = Blog.named(name)
    post, card = _post_and_card(blog)
    article, problem = None, None
    try:
        article = _preview(post, card)
    except PermanentError as error:
        problem = str(error)
    shown = {"post": post, "declared": platform(_platform_name()), "article": article, "problem": problem}
    shown["version"] = short_hash(article.body) if article else ""  # A frame is loaded anew only when its URL changes.
    shown |= _sending_details(post, card, article) if card else {}
    return render_blog_page("crossposting/show.html", blog, to=_platform_name(), platforms=all_platforms(), **shown)


@bp.get("/blogs/<name>/copy/body")
def body(name: str) -> Response:
    if platform(_platform_name()).body_format != "html":
        abort(404)
    return framed(_preview(*_post_and_card(Blog.named(name))))


def framed(article: Article) -> Response:
    """Return an article of HTML as a page for a sandboxed frame."""
    page = render_template("crossposting/frame.html", article=article)
    return Response(page, headers={"Content-Security-Policy": FRAME_POLICY})


@bp.get(f"{PAIR}/warnings")
def warnings(post_id: int, account_id: int) -> str:
    account = Account.get(account_id)
    card = Card(Crosspost.find_or_blank(Post.get(post_id), account), account.label)
    return render_template("crossposting/warnings.html", warnings=card.warnings())


@bp.get("/copies/of-job/<int(max=2147483647):job_id>")
def of_job(job_id: int) -> ResponseReturnValue:
    crosspost = steering.crosspost_of(Job.get(job_id))
    if crosspost is None:
        raise RecordGone("That job has no cross-post.")
    return redirect(crosspost_link(crosspost))


@bp.post(f"{PAIR}/send")
def send(post_id: int, account_id: int) -> ResponseReturnValue:
    goal = Goal.DRAFT if request.form.get("goal") == Goal.DRAFT else Goal.PUBLISH
    transaction.commit(actions.send_later(Post.get(post_id), Account.get(account_id), goal=goal))
    return back()


@bp.post(f"{PAIR}/test")
def send_test(post_id: int, account_id: int) -> ResponseReturnValue:
    address = request.form.get("address", "")
    transaction.commit(actions.send_test_later(Post.get(post_id), Account.get(account_id), address))
    return back()


@bp.post(f"{PAIR}/overrides")
def override(post_id: int, account_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.of(Post.get(post_id), Account.get(account_id))
    updating.set_overrides(crosspost, form_values(articles.override_fields(crosspost.account)))
    transaction.commit(crosspost)
    return back("Saved. The post itself is unchanged.")


@bp.post(f"{PAIR}/address")
def mark_published(post_id: int, account_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.of(Post.get(post_id), Account.get(account_id))
    actions.mark_published(crosspost, request.form.get("url", ""))
    transaction.commit(crosspost)
    return back()


@bp.post(f"{PAIR}/unlisted")
def allow_unlisted(post_id: int, account_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.of(Post.get(post_id), Account.get(account_id))
    actions.allow_unlisted(crosspost)
    transaction.commit(crosspost)
    return back()


@bp.post(f"/copies/<int(max=2147483647):crosspost_id>/<any({', '.join(actions.BUTTONS)}):verb>")
def act(crosspost_id: int, verb: str) -> ResponseReturnValue:
    crosspost = Crosspost.get(crosspost_id)
    if answer := show_first(crosspost, Action(verb)):
        return answer
    actions.BUTTONS[Action(verb)](crosspost)
    transaction.commit(crosspost)
    return back()


def show_first(crosspost: Crosspost, action: Action) -> ResponseReturnValue | None:
    """Answer a button with the cross-post's preview, if it would send something that has not been confirmed."""
    reason = reason_to_look(crosspost, action, request.form.get("seen"))
    if reason is None:
        return None
    flash(reason, "warn")
    return go_to(crosspost_link(crosspost))


@bp.post("/blogs/<name>/copies/refresh")
def refresh(name: str) -> ResponseReturnValue:
    for account in Account.for_blog(Blog.named(name)):
        refresh_later(account, quiet=False)
    transaction.commit()
    return back("Reading the platforms. This page will follow.")


@bp.post("/blogs/<name>/copies")
def send_many(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    account, ids = Account.serving(blog, request.form.get("platform", "")), selected_ids(blog)
    if "confirmed" not in request.form:
        plan = planning.plan(planning.posts_to_plan(blog, ids), account)
        by_hand = client_for(account).hand_off
        return render_template("crossposting/bulk.html", blog=blog, account=account, plan=plan, by_hand=by_hand)
    job = bulk.send_many_later(blog, account, ids)
    transaction.commit()
    return redirect(url_for("activity.show", job_id=job.id), 303)


@bp.app_template_global()
def crosspost_link(crosspost: Crosspost) -> str:
    """Return the URL of the cross-post's own page, or of the blog's list if its post is gone."""
    name = crosspost.blog.name
    if crosspost.digest:
        return url_for("digests.show", name=name, crosspost_id=crosspost.id)
    if crosspost.post_id is None:
        return url_for("crossposts.index", name=name)
    account = crosspost.account
    return url_for("crossposts.show", name=name, path=crosspost.path, to=account.platform, account=account.id)


def _platform_name() -> str:
    return request.args.get("to", "")


def _post_and_card(blog: Blog) -> tuple[Post, Card | None]:
    """Return the post that the query names, and the card of the account that it names or that the blog uses."""
    post = Post.at(blog, request.args.get("path", ""))
    on_platform = [card for card in cards(post) if card.crosspost.account.platform == _platform_name()]
    named = [card for card in on_platform if card.crosspost.account_id == request.args.get("account", type=int)]
    return post, next(iter(named or on_platform), None)


def _preview(post: Post, card: Card | None) -> Article:
    return articles.preview_for(card.crosspost) if card else articles.preview(post, _platform_name())


def _sending_details(post: Post, card: Card, article: Article | None) -> dict[str, object]:
    crosspost, account = card.crosspost, card.crosspost.account
    differs = crosspost.outdated or crosspost.edited
    return {
        "card": card,
        "fields": articles.override_fields(account),
        "inherited": settings_for(account, post.blog_id) | articles.own_values(post),
        "by_hand": client_for(account).hand_off if crosspost.status is Status.HANDOFF and not card.refusal else None,
        "difference": comparing.difference(crosspost, article) if article and differs else [],
    }
