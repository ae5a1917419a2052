"""A blog's digests: the list, one digest's page, and the rules that make them every week or month."""

from datetime import date, time

from flask import Blueprint, Response, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from webapp.blogs.counts import post_counts
from webapp.crossposting import actions, approvals, articles, comparing, digest_mail, images
from webapp.crossposting.cards import Card
from webapp.crossposting.clients import settings_for
from webapp.digests import making, rules
from webapp.errors import PermanentError, RecordGone
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Blog, Crosspost, DigestRule, Post, db, now
from webapp.models.digest import Period, Rhythm
from webapp.platforms import values
from webapp.platforms.fields import differences
from webapp.views.accounts import form_values
from webapp.views.crossposts import crosspost_link, framed
from webapp.views.layout import render_blog_page
from webapp.views.replies import Page, back, go_to
from webapp.views.selection import selected_ids

bp = Blueprint("digests", __name__, url_prefix="/blogs/<name>/digests")

PER_PAGE = 30
ONE = "/<int(max=2147483647):crosspost_id>"


@bp.get("")
def index(name: str) -> str:
    blog, zone = Blog.named(name), times.owners_zone()
    digests = Crosspost.where(Crosspost.blog_id == blog.id, Crosspost.digest_key.is_not(None))[::-1]
    accounts, page = making.mail_accounts(blog), Page(len(digests), PER_PAGE)
    by_platform = {rule.platform: rule for rule in DigestRule.of(blog)}
    return render_blog_page(
        "digests/index.html",
        blog,
        digests=digests[page.part],
        page=page,
        accounts=accounts,
        rules=by_platform,
        without_account=[rule for rule in by_platform.values() if rule.platform not in (a.platform for a in accounts)],
        next_times={rule: next(rule.times(zone)) for rule in by_platform.values()},
        lists_of=rules.lists_of,
        settings={account: settings_for(account, blog.id) for account in accounts},
        locales=post_counts(blog).locales,
        subject=f"{making.usual_subject(blog)}, {rules.DATE_PLACE}",
        first_day=now().astimezone(zone).date().replace(day=1),
        zone=zone,
    )


@bp.post("")
def make(name: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    account, ids = Account.serving(blog, request.form.get("platform", "")), selected_ids(blog)
    making.require_few(len(ids))
    digest = making.digest_of(making.posts_of(blog, Post.id.in_(ids)), is_automatic=False)
    crosspost = making.make(blog, account, making.usual_subject(blog), digest)
    if crosspost.digest != digest or crosspost.history:
        flash("You have made a digest of these posts before. This is it.", "ok")
    images.find_heroes_later(blog, digest_mail.posts_in(digest))
    transaction.commit(crosspost)
    return redirect(crosspost_link(crosspost), 303)


@bp.get(ONE)
def show(name: str, crosspost_id: int) -> str:
    crosspost = _digest(name, crosspost_id)
    assert crosspost.digest
    article, account = _shown(crosspost), crosspost.account
    is_edited = crosspost.edited and not crosspost.may_be_out
    return render_blog_page(
        "digests/show.html",
        crosspost.blog,
        crosspost=crosspost,
        card=Card(crosspost, account.label),
        article=article,
        version=values.short_hash(article.body),  # A frame is loaded anew only when its URL changes.
        difference=comparing.difference(crosspost, article) if is_edited else [],
        items=digest_mail.items_of(crosspost.digest),
        remarks=making.remarks_on(crosspost),
        inherited=settings_for(account, crosspost.blog_id),
        may_change=making.may_change(crosspost),
        may_discard=making.may_discard(crosspost),
        zone=times.owners_zone(),
        told_job_id=crosspost.job_id,
    )


@bp.get(f"{ONE}/body")
def body(name: str, crosspost_id: int) -> Response:
    return framed(_shown(_digest(name, crosspost_id)))


@bp.post(ONE)
def change(name: str, crosspost_id: int) -> ResponseReturnValue:
    crosspost, form = _digest(name, crosspost_id), request.form
    choices = form_values(crosspost.account.platform_class.fields_for("any"))
    making.change(crosspost, form.get("subject", ""), form.get("intro", ""), form.getlist("post", type=int), choices)
    transaction.commit(crosspost)
    return back("Saved.")


@bp.post(f"{ONE}/test")
def send_test(name: str, crosspost_id: int) -> ResponseReturnValue:
    transaction.commit(actions.send_test(_digest(name, crosspost_id), request.form.get("address", "")))
    return back()


@bp.post(f"{ONE}/schedule")
def schedule(name: str, crosspost_id: int) -> ResponseReturnValue:
    crosspost = _digest(name, crosspost_id)
    actions.send(crosspost, at=times.future_time(request.form.get("at", ""), times.owners_zone()))
    transaction.commit(crosspost)
    return redirect(url_for("mail.ask", crosspost_id=crosspost.id), 303)


@bp.post(f"{ONE}/address")
def mark_published(name: str, crosspost_id: int) -> ResponseReturnValue:
    crosspost = _digest(name, crosspost_id)
    actions.mark_published(crosspost, request.form.get("url", ""))
    transaction.commit(crosspost)
    return back()


@bp.post(f"{ONE}/discard")
def discard(name: str, crosspost_id: int) -> ResponseReturnValue:
    making.discard_later(_digest(name, crosspost_id))
    transaction.commit()
    return go_to(url_for(".index", name=name))


@bp.post("/rules/<platform>")
def turn_on(name: str, platform: str) -> ResponseReturnValue:
    blog, form = Blog.named(name), request.form
    account = Account.serving(blog, platform)
    fields, inherited = account.platform_class.fields_for("any"), settings_for(account, blog.id)
    if "mails_unasked" in form and form.get("lists", "").split() != [str(n) for n in approvals.lists_in(inherited)]:
        raise PermanentError("The lists have changed since this page was shown. Reload it, and look at them again.")
    try:
        period = Period(form.get("period", ""))
        rhythm = Rhythm(period, int(form.get(f"day_of_{period}", "")), time.fromisoformat(form.get("at", "")[:5]))
        first_day = date.fromisoformat(form["first_day"]) if form.get("first_day") else None
    except ValueError:
        raise PermanentError("Choose a day, a time such as 09:00, and a date such as 2031-05-01 or none.") from None
    options = rules.Options(
        rhythm,
        form.get("subject", ""),
        form.get("intro", ""),
        first_day,
        [tag.strip() for tag in form.get("tags", "").split(",") if tag.strip()],
        form.get("locale", ""),
        differences(fields, form_values(fields), inherited),
        "mails_unasked" in form,
    )
    rule = rules.turn_on(blog, account, options)
    transaction.commit(rule)
    return back(f"The next digest will be made on {times.spell(next(rule.times(times.owners_zone())))}.")


@bp.post("/rules/<platform>/off")
def turn_off(name: str, platform: str) -> ResponseReturnValue:
    blog = Blog.named(name)
    if rule := rules.rule_for(blog, platform):
        db.session.delete(rule)
    transaction.commit(blog)
    return back("No more digests will be made. Those that exist stay as they are.")


def _digest(name: str, crosspost_id: int) -> Crosspost:
    crosspost = db.session.get(Crosspost, crosspost_id)
    if crosspost is None or crosspost.digest is None or crosspost.blog.name != name:
        raise RecordGone("That digest has been removed.")
    return crosspost


def _shown(crosspost: Crosspost) -> values.Article:
    """Return the mail that went out, or else the one that would."""
    return crosspost.sent if crosspost.released and crosspost.sent else articles.preview_for(crosspost)
