"""Going on with a request that stopped at an image."""

from webapp.crossposting import actions, articles, images, lifecycle, steering
from webapp.crossposting.available import Action, available
from webapp.models import Crosspost


def go_on_if_settled(chosen_on: Crosspost) -> None:
    """Repeat each request of the post that waits for the owner's choices, once they have made the last one."""
    others = Crosspost.where(Crosspost.post_id == chosen_on.post_id, Crosspost.id != chosen_on.id)
    still_wanted = [each for each in others if not (each.dismissed or (each.job and each.job.dismissed))]
    for crosspost in (chosen_on, *still_wanted):
        lifecycle.hold(crosspost)
        is_waiting = Action.CHOOSE_IMAGES in available(crosspost)
        if is_waiting and not any(each.problem for each in articles.composition_for(crosspost).unsettled):
            _repeat(crosspost)


def look_again(crosspost: Crosspost) -> None:
    """Have the site looked at again. A request that waits goes on, if its images are found this time."""
    lifecycle.hold(crosspost)
    if not (Action.CHOOSE_IMAGES in available(crosspost) and _repeat(crosspost)):
        images.find_later(articles.post_of(crosspost), crosspost.account.platform)


def _repeat(crosspost: Crosspost) -> bool:
    """Make the same request again, be it a send, a draft, a test or an update, and say whether that could be done."""
    if crosspost.job and steering.may_retry(crosspost.job):
        steering.retry(crosspost.job)
    elif Action.RETRY in available(crosspost):
        actions.retry(crosspost)
    else:
        lifecycle.set_note(crosspost, "")  # Such as overwriting, which the owner asks for anew.
        return False
    return True
