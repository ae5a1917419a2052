"""The Publish dialog. Its form carries digests of what was shown, so that nothing else can be confirmed."""

from datetime import timedelta

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.errors import PermanentError
from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Account, Blog, now
from webapp.platforms.fields import MAX_LENGTH
from webapp.platforms.values import short_hash
from webapp.publishing import sentence
from webapp.publishing.offers import DELAYS, Pick
from webapp.publishing.proposal import Choices, Opening, Proposal, Wish
from webapp.syndication import by_hand
from webapp.views.replies import local_address

bp = Blueprint("publish", __name__)
bp.add_app_template_filter(sentence.spell_delay)

LONGEST_DELAY = 366 * 24 * 60
CHANGED = "The post or its cross-posts have changed since this was shown, so nothing was done. Look it over again."
ONCE_MORE = "Nothing has been done yet. Read what will happen with these choices, then confirm."


@bp.get("/blogs/<name>/publish")
def dialog(name: str) -> str:
    # In a dialog the form shows at once, and asks for the checks afterwards.
    in_dialog = "X-Dialog" in request.headers
    return _render(_proposal(name), alone=in_dialog, checked=not in_dialog)


@bp.post("/blogs/<name>/publish/summary")
def summary(name: str) -> str:
    """Show the form for the choices so far. This changes nothing."""
    return _render(_proposal(name), alone=True, checked="checked" in request.form)


@bp.post("/blogs/<name>/publish")
def confirm(name: str) -> ResponseReturnValue:
    proposal = _proposal(name)
    if (link := request.form.get("link", "").strip()) and proposal.edit.post:
        by_hand.keep(proposal.edit.post, link)  # It was pasted, and would be lost with the form.
        transaction.commit(proposal.blog)
    if request.form.get("version") != proposal.version:
        return _render(proposal, notice=CHANGED), 409
    if proposal.problem:
        raise PermanentError(proposal.problem)
    said = sentence.sentence(proposal)
    if request.form.get("said") != _promise(proposal, said):  # Without JavaScript, it has not followed the choices.
        return _render(proposal, notice=ONCE_MORE)
    publication = proposal.confirm()
    transaction.commit()
    if publication and not (proposal.at and "next" in request.args):  # The commit may move the page that `next` names.
        return redirect(url_for("publications.show", publication_id=publication.id), 303)
    flash(said, "ok")
    return redirect(_way_back(proposal), 303)


def _proposal(name: str) -> Proposal:
    blog, query = Blog.named(name), request.args
    wish = next((each for each in Wish if each == query.get("do")), Wish.ANY)
    opening = Opening(wish, query.get("account", type=int), query.get("at", ""))
    return Proposal(blog, query.get("path", ""), opening, _choices() if request.method == "POST" else None)


def _choices() -> Choices:
    form = request.form
    picks = {account.id: _pick(account) for account in Account.all()}
    at = form.get("at", "") if form.get("when") == "later" else None
    return Choices(at, form.get("date", "").strip(), picks, "may_break" in form)


def _pick(account: Account) -> Pick:
    form = request.form
    delay = form.get(f"delay-{account.id}", 0, type=int)
    text = form.get(f"text-{account.id}", "").replace("\r\n", "\n").strip()
    if not 0 <= delay <= LONGEST_DELAY:
        raise PermanentError(f"The delay for {account.label} must be between none and a year.")
    if len(text) > MAX_LENGTH:
        raise PermanentError(f"The text for {account.label} is longer than {MAX_LENGTH:,} characters.")
    return Pick(str(account.id) in form.getlist("account"), text, delay)


def _render(proposal: Proposal, *, alone: bool = False, checked: bool = True, notice: str = "") -> str:
    said = "" if proposal.problem else sentence.sentence(proposal)
    zone = times.owners_zone()
    query = {name: request.args[name] for name in ("path", "do", "account", "next") if name in request.args}
    return render_template(
        "publishing/_dialog.html" if alone else "publishing/dialog.html",
        blog=proposal.blog,
        proposal=proposal,
        query=query,
        checked=checked,
        notice=notice,
        sentence=said,
        said=_promise(proposal, said),
        button=sentence.button(proposal),
        zone=zone.key,
        tomorrow=f"{now().astimezone(zone) + timedelta(days=1):%Y-%m-%d}T09:00",
        has_zone=bool(times.chosen_zone()),
        delays=DELAYS,
        longest_text=MAX_LENGTH,
        way_back=_way_back(proposal),
    )


def _promise(proposal: Proposal, said: str) -> str:
    """Return a hash of what depends on the choices: the sentence, and the URL, which may hold the date."""
    return short_hash([said, proposal.post.url if proposal.post else None])


def _way_back(proposal: Proposal) -> str:
    if "next" in request.args:
        return local_address(request.args["next"])
    endpoint = "posts.show" if proposal.edit.post else "editor.edit"
    return url_for(endpoint, name=proposal.blog.name, path=proposal.edit.path)
