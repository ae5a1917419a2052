"""Times are stored as earlier releases stored them, so old and new rows compare and sort alike."""

import random
from datetime import UTC, datetime, timedelta, timezone

from sqlalchemy import DateTime, select, type_coerce

from tests.support.blogs import POSTS, A
from webapp.models import Post, db


def test_any_time_is_stored_in_utc_as_sqlalchemy_spells_it_and_comes_back_the_same(make_blog):
    blog, _ = make_blog(POSTS)
    post, chance = Post.at(blog, A), random.Random(1)
    for _ in range(100):
        moment = datetime(chance.choice([2, 999, 1969, 2031, 9998]), 1, 1, tzinfo=UTC)
        moment += timedelta(seconds=chance.randrange(10**7), microseconds=chance.choice([0, 1, 999_000]))
        post.published_at = moment.astimezone(timezone(timedelta(minutes=15 * chance.randrange(-48, 56))))
        db.session.flush()
        is_spelt_alike = type_coerce(Post.published_at, DateTime) == moment.replace(tzinfo=None)
        stored = db.session.scalars(select(Post.published_at).where(is_spelt_alike)).one()
        assert (stored, stored.utcoffset()) == (moment, timedelta())
