"""The owner's choices about a cross-post's images."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.crossposting import image_choices, images
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, Post
from webapp.views.crossposts import PAIR
from webapp.views.replies import back

bp = Blueprint("crosspost_images", __name__)


@bp.post(f"{PAIR}/images")
def choose(post_id: int, account_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.of(Post.get(post_id), Account.get(account_id))
    reference = request.form.get("reference", "")
    match request.form.get("do"):
        case "leave-out":
            images.leave_out(crosspost, reference)
            image_choices.go_on_if_settled(crosspost)
        case "take-back":
            images.take_back_choice(crosspost, reference)
            images.find_later(Post.get(post_id), crosspost.account.platform)
        case _:
            images.give_url(crosspost, reference, request.form.get("url", ""))
            image_choices.go_on_if_settled(crosspost)
    transaction.commit(crosspost)
    return back()


@bp.post(f"{PAIR}/images/look")
def look(post_id: int, account_id: int) -> ResponseReturnValue:
    crosspost = Crosspost.of(Post.get(post_id), Account.get(account_id))
    image_choices.look_again(crosspost)
    transaction.commit(crosspost)
    return back("Looking at the post's page. This page will follow.")
