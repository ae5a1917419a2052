import pytest
from sqlalchemy import event

from tests.support.repos import post
from webapp.models import db


def test_results_show_for_the_post_and_the_blog(desk, client):
    service = desk.connect("devto")
    desk.send()
    service.copies[0].update(views=1200, reactions=1)
    desk.refresh()
    assert "1,200 views 1 reaction" in client.read("/blogs/pots/post", path=desk.path("kiln"))
    assert "Most views Kiln 1,200" in client.read("/blogs/pots/copies")


@pytest.mark.slow
def test_lists_make_no_more_queries_for_more_copies(desk, client):
    desk.connect("mastodon")
    desk.write(**{f"p{number}": post(f"Post {number}") for number in range(4)})
    queries = []
    event.listen(db.engine, "before_cursor_execute", lambda *_: queries.append(1))

    def count():
        queries.clear()
        client.read("/blogs/pots/posts"), client.read("/blogs/pots/copies")
        return len(queries)

    desk.send()
    count()
    few = count()
    for number in range(4):
        desk.send(f"p{number}")
    assert count() == few
