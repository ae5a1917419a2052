from collections.abc import Callable

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.crossposting import articles, bulk, overview, requests, updating
from webapp.crossposting.clients import audience_of, client_for, settings_for
from webapp.crossposting.refreshing import refresh_later
from webapp.errors import Failure, RecordGone
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, Post
from webapp.platforms import all_platforms, platform
from webapp.platforms.base import Ability
from webapp.views.accounts import form_values
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back
from webapp.views.selection import selected_ids

bp = Blueprint("crossposts", __name__)

PER_PAGE = 50
PAIR = "/posts/<int(max=2147483647):post_id>/accounts/<int(max=2147483647):account_id>"
# A mail's own styles must show, and nothing in it may run.
FRAME_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src https: http:; frame-ancestors 'self'"
VERBS: dict[str, Callable[[Crosspost], None]] = {
    "retry": requests.retry,
    "cancel": requests.cancel,
    "anyway": requests.send_anyway,
    "again": requests.send_again,
    "update": requests.update_later,
    "overwrite": requests.overwrite,
    "current": requests.mark_current,
    "dismiss": requests.dismiss,
}


@bp.get("/blogs/<name>/copies")
def index(name: str) -> str:
    blog = Blog.named(name)
    page = Page(overview.count(blog), PER_PAGE)
    crossposts = overview.of_blog(blog, page.offset, page.size)
    results = overview.results(blog, request.args.get("by", ""))
    return render_blog_page(
        "crossposting/index.html",
        blog,
        page=page,
        crossposts=crossposts,
        results=results,
        accounts=Account.for_blog(blog),
    )


@bp.get("/blogs/<name>/copy")
def show(name: str) -> str:
    blog, to = Blog.named(name), request.args.get("to", "")
    post = Post.at(blog, request.args.get("path", ""))
    shown = {
        "post": post,
        "to": to,
        "platforms": all_platforms(),
        "refused": articles.refusal(post),
        "declared": platform(to),
        "article": articles.preview(post, to),
    }
    card = next((card for card in overview.cards(post) if card.account.platform == to), None)
    if card is None:
        return render_blog_page("crossposting/show.html", blog, **shown)
    crosspost = card.crosspost
    return render_blog_page(
        "crossposting/show.html",
        blog,
        card=card,
        fields=articles.override_fields(card.account),
        inherited=settings_for(card.account, blog.id) | articles.own_values(post),
        by_hand=client_for(card.account).hand_off if card.status == "handoff" else None,
        difference=updating.difference(crosspost) if crosspost and (crosspost.outdated or crosspost.edited) else [],
        **shown,
    )


@bp.get("/blogs/<name>/copy/body")
def body(name: str) -> Response:
    to = request.args.get("to", "")
    if platform(to).body_format != "html":
        abort(404)
    article = articles.preview(Post.at(Blog.named(name), request.args.get("path", "")), to)
    page = render_template("crossposting/frame.html", article=article)
    return Response(page, headers={"Content-Security-Policy": FRAME_POLICY})


@bp.get("/copies/of-job/<int(max=2147483647):job_id>")
def of_job(job_id: int) -> ResponseReturnValue:
    for crosspost in Crosspost.where(Crosspost.job_id == job_id):
        return redirect(copy_link(crosspost))
    raise RecordGone("A later request has taken over from that job.")


@bp.post(f"{PAIR}/send")
def send(post_id: int, account_id: int) -> ResponseReturnValue:
    goal: requests.Goal = "draft" if request.form.get("goal") == "draft" else "publish"
    transaction.commit(requests.send_later(Post.get(post_id), Account.get(account_id), goal=goal))
    return back()


@bp.route(f"{PAIR}/mail", methods=["GET", "POST"])
def mail(post_id: int, account_id: int) -> ResponseReturnValue:
    post, account = Post.get(post_id), Account.get(account_id)
    if request.method == "POST":
        crosspost = requests.send_later(post, account, approved=True)
        transaction.commit(crosspost)
        return redirect(copy_link(crosspost), 303)
    if not account.can(Ability.MAIL):
        abort(404)
    articles.require_sendable(post)
    audience, error = "", ""
    try:
        audience = audience_of(post, account)
    except Failure as failure:
        error = str(failure)
    shown = {"post": post, "account": account, "article": articles.preview(post, account.platform)}
    return render_template("crossposting/mail.html", audience=audience, error=error, **shown)


@bp.post(f"{PAIR}/test")
def send_test(post_id: int, account_id: int) -> ResponseReturnValue:
    transaction.commit(
        requests.send_test_later(Post.get(post_id), Account.get(account_id), request.form.get("address", ""))
    )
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
    requests.mark_published(crosspost, request.form.get("url", ""))
    transaction.commit(crosspost)
    return back()


@bp.post(f"/copies/<int(max=2147483647):crosspost_id>/<any({', '.join(VERBS)}):verb>")
def act(crosspost_id: int, verb: str) -> ResponseReturnValue:
    crosspost = Crosspost.get(crosspost_id)
    VERBS[verb](crosspost)
    transaction.commit(crosspost)
    return back()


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
        return render_template("crossposting/bulk.html", blog=blog, account=account, plan=bulk.plan(account, ids))
    job = bulk.send_many_later(blog, account, ids)
    transaction.commit()
    return redirect(url_for("activity.show", job_id=job.id), 303)


@bp.app_template_global()
def copy_link(crosspost: Crosspost) -> str:
    name = crosspost.blog.name
    if crosspost.post_id is None:
        return url_for("crossposts.index", name=name)
    return url_for("crossposts.show", name=name, path=crosspost.path, to=crosspost.account.platform)
