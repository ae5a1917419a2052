"""What a page proves about a publication."""

import pytest

from tests.standins.server import Reply
from tests.standins.site import StaticSite, page
from webapp.models.publication import Aim
from webapp.publishing.proof import Verdict, Wording, look

OLD = Wording("Glaze", "A glaze is mostly silica, with a flux to help it melt.")
LONGER = Wording("Glaze", OLD.body + " Alumina keeps it on the pot.")
FORBIDDEN = Reply(403, "No.")


def shown(wording):
    return page(wording.title, f"<p>{wording.body}</p>")


@pytest.fixture(scope="module")
def site():
    with StaticSite() as site:
        yield site


@pytest.mark.parametrize(
    ("aim", "served", "home", "verdict"),
    [
        (Aim.PUBLISH, shown(OLD), page("Home"), Verdict.SHOWN),
        (Aim.PUBLISH, page("Home"), page("Home"), Verdict.NOT_YET),
        (Aim.PUBLISH, FORBIDDEN, page("Home"), Verdict.NOT_YET),
        (Aim.PUBLISH, FORBIDDEN, FORBIDDEN, Verdict.UNKNOWABLE),
        (Aim.PUBLISH, "<html><div id=app></div></html>", page("Home"), Verdict.UNKNOWABLE),
        (Aim.UNPUBLISH, shown(OLD), page("Home"), Verdict.NOT_YET),
        (Aim.UNPUBLISH, Reply(503, "Away."), page("Home"), Verdict.NOT_YET),
        (Aim.UNPUBLISH, Reply(410, "Gone."), page("Home"), Verdict.SHOWN),
        (Aim.UNPUBLISH, FORBIDDEN, FORBIDDEN, Verdict.UNKNOWABLE),
    ],
)
def test_only_the_posts_own_page_or_its_absence_is_proof(site, aim, served, home, verdict):
    site.files = {"/glaze/": served, "/": home}
    assert look(aim, f"{site.url}/glaze/", OLD, None, site.url).verdict is verdict


@pytest.mark.parametrize(("before", "after"), [(OLD, LONGER), (LONGER, OLD), (OLD, Wording("Slip", OLD.body))])
def test_an_update_is_shown_only_by_the_new_version(site, before, after):
    for served, verdict in ((before, Verdict.NOT_YET), (after, Verdict.SHOWN)):
        site.files = {"/glaze/": shown(served)}
        assert look(Aim.UPDATE, f"{site.url}/glaze/", after, before, site.url).verdict is verdict
    assert look(Aim.UPDATE, f"{site.url}/glaze/", after, after, site.url).verdict is Verdict.UNKNOWABLE
