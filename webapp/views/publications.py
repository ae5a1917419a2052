"""A publication's progress, and its buttons."""

from datetime import datetime

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.installation import times
from webapp.messaging import transaction
from webapp.models import Publication
from webapp.publishing import actions, listing, progress
from webapp.publishing.available import available
from webapp.views.formatting import post_link
from webapp.views.replies import back

bp = Blueprint("publications", __name__)
bp.add_app_template_global(available, "publication_actions")
bp.add_app_template_global(progress.steps_of, "publication_steps")
bp.add_app_template_global(progress.shares_of, "publication_shares")
bp.add_app_template_global(listing.worth_showing, "publication_of")


@bp.get("/publications/<int(max=2147483647):publication_id>")
def show(publication_id: int) -> str:
    publication = Publication.get(publication_id)
    return render_template("publishing/show.html", blog=publication.blog, publication=publication)


@bp.post("/publications/<int(max=2147483647):publication_id>/<verb>")
def act(publication_id: int, verb: str) -> ResponseReturnValue:
    do = next((do for action, do in actions.BUTTONS.items() if action == verb), None) or abort(404)
    do(Publication.get(publication_id))
    transaction.commit()
    return back()


@bp.post("/publications/<int(max=2147483647):publication_id>/move")
def move(publication_id: int) -> ResponseReturnValue:
    publication = Publication.get(publication_id)
    at = times.future_time(request.form.get("at", ""), times.owners_zone())
    had_yes = any(share.approval for share in publication.shares)
    actions.move(publication, at)
    has_lapsed = had_yes and not any(share.approval for share in publication.shares)
    transaction.commit()
    return back(f"Moved to {times.spell(at)}.{' Its mail will wait for your approval.' if has_lapsed else ''}")


@bp.app_template_global()
def publication_link(publication: Publication) -> str:
    """Return the page of a publication's post: the editor while there is only an autosave."""
    if publication.post:
        return post_link(publication.post)
    if publication.autosave:
        return url_for("editor.edit", name=publication.blog.name, path=publication.current_path)
    return url_for("publications.show", publication_id=publication.id)


@bp.app_template_filter()
def on_owners_clock(moment: datetime) -> str:
    return times.spell(moment)
