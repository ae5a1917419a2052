"""Which posts an account's readers have had in a digest. The platform is asked too, as the data may be new or old."""

from dataclasses import dataclass

from sqlalchemy import select

from webapp.crossposting import digest_mail, lifecycle
from webapp.crossposting.known_posts import login_of
from webapp.crossposting.past import past_of
from webapp.crossposting.public import page_url
from webapp.messaging import transaction
from webapp.models import Account, Crosspost, KnownPost, Post, db
from webapp.platforms.base import Platform
from webapp.platforms.values import DATE_SLACK, url_key


@dataclass(frozen=True)
class Mailed:
    post_ids: set[int]
    urls: set[str]  # As keys. They outlast a post's row, as its id outlasts a move.

    def has(self, post: Post) -> bool:
        return post.id in self.post_ids or url_key(page_url(post)) in self.urls


def digests_on(account: Account) -> list[Crosspost]:
    """Return the digests for the account's readers, through whichever account they were reached."""
    same = [each.id for each in Account.all() if login_of(each) == login_of(account)]
    return Crosspost.where(Crosspost.digest_key.is_not(None), Crosspost.account_id.in_(same))


def remembered(account: Account, *, but_for: Crosspost | None = None) -> Mailed:
    """Return what readers have had or may have, going by the app's own records."""
    out = [each for each in digests_on(account) if each.may_be_out and each is not but_for]
    of_removed = select(KnownPost.archived).where(KnownPost.login == login_of(account), KnownPost.original_url == "")
    mails = [*(each.sent for each in out), *(each.sent for each in db.session.scalars(of_removed) if each)]
    post_ids = {entry.post_id for each in out if each.digest for entry in each.digest.entries if entry.is_written}
    return Mailed(post_ids, digest_mail.urls_in(mails))


def leave_out_mailed(crosspost: Crosspost, client: Platform) -> None:
    """Take out of an automatic digest each post that another digest has had, under any URL that the post has had."""
    assert crosspost.digest
    if not crosspost.digest.is_automatic:
        return
    transaction.commit()  # No lock is held while the blog's history is read.
    posts = [item.post for item in digest_mail.items_of(crosspost.digest) if item.post and item.post.readable]
    pasts = {post.id: past_of(post) for post in posts}
    if not pasts:
        return
    found = client.mailed_digests(min(past.began for past in pasts.values()) - DATE_SLACK)
    known = remembered(crosspost.account, but_for=crosspost)
    urls = known.urls | digest_mail.urls_in([each.article for each in found])
    by_url = {post_id for post_id, past in pasts.items() if urls.intersection(map(url_key, past.urls))}
    lifecycle.record_mailed(crosspost, known.post_ids | by_url)
    transaction.commit(crosspost)
