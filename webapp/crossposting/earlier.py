"""Finding an earlier cross-post of a post, even one that this installation never made. In doubt, the owner is asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property

from sqlalchemy import select

from webapp.content.likeness import MOSTLY, Overlap, overlap, sketch
from webapp.content.prose import prose_of
from webapp.crossposting import known_posts, lifecycle, traces
from webapp.crossposting.articles import post_of
from webapp.crossposting.lookups import lookup_for
from webapp.crossposting.past import past_of
from webapp.errors import TransientError
from webapp.installation.times import spell
from webapp.messaging import transaction
from webapp.models import Crosspost, KnownPost, Post, db
from webapp.platforms.base import Ability, MayBeThere, Platform
from webapp.platforms.signs import Trace
from webapp.platforms.values import Findings, RemotePost, RemoteState, title_key, url_key

FEWEST_SHARED = 20  # Pairs of words, for a text to count without its title.
PARTLY = 0.25  # The likeness from which a post with the same title may be a rewrite.
REPEATED_TITLE_WAIT = 300


class Verdict(Enum):
    SAME = auto()
    MAYBE = auto()
    OTHER = auto()


def find(crosspost: Crosspost, client: Platform, *, is_for_readers: bool) -> RemotePost | None:
    """Return what the platform has of this post. Raise `MayBeThere` if readers could get it twice from a send."""
    # Whoever announces a post again knows of the earlier announcements.
    if crosspost.released or crosspost.post is None or crosspost.announcements:
        return client.find(lookup_for(crosspost))
    search = Search(crosspost, client)
    found = search.find_published()
    if found is None and is_for_readers and not crosspost.doubt_overruled:
        search.rule_out()
    return found or search.find_draft()


@contextmanager
def asking(crosspost: Crosspost) -> Iterator[None]:
    """Put the question of a `MayBeThere` to the owner. The send ends, and only they can start it again."""
    try:
        yield
    except MayBeThere as question:
        if crosspost.doubt_overruled:  # They have answered, so the platform's objection only has to pass.
            raise TransientError(str(question), REPEATED_TITLE_WAIT) from None
        reason = f"{question} Nothing was sent. Look on {crosspost.account.label}, then say whether it is there."
        lifecycle.doubt(crosspost, reason)
        transaction.commit(crosspost)
        raise MayBeThere(reason) from None


class Search:
    """One look at an account, and at what is remembered of it, on behalf of a post that has not gone out."""

    def __init__(self, crosspost: Crosspost, client: Platform) -> None:
        self.crosspost = crosspost
        self.client = client
        self.past = past_of(post_of(crosspost))
        lookup = lookup_for(crosspost)
        self.titles = {title_key(title) for title in (lookup.title, *self.past.titles)}
        # A former URL proves nothing once another post has had it too.
        former = [url for url in self.past.urls if not lookup.is_for(url)]
        own = [url for url in former if url_key(url) not in self.others_urls]
        self.lookup = replace(
            lookup, urls=(*lookup.urls, *own), former_titles=tuple(self.past.titles), dated=self.past.began
        )
        self.traces = traces.traces_for(crosspost)
        self.findings = self._ask_platform()
        passed_over = {*lookup.rejected, *known_posts.claimed_ids(crosspost)}
        self.seen = [(each, self._judge_seen(each)) for each in self.findings.others if each.id not in passed_over]
        remembered = [each for each in known_posts.candidates_for(crosspost) if each.remote_id not in passed_over]
        self.remembered = [(each, self._judge(each)) for each in remembered]

    def find_published(self) -> RemotePost | None:
        found = self.findings.match
        if found is None or found.state in (RemoteState.DRAFT, RemoteState.UNSENT):
            found = None if self.crosspost.doubt_overruled else self._find_by_likeness()
        for known, _ in self.remembered:
            if found and known.archived and known.remote_id == found.id:
                known_posts.take_over(self.crosspost, known)
        return found

    def find_draft(self) -> RemotePost | None:
        drafts = (each for each, verdict in self.seen if verdict is Verdict.SAME and each.state is RemoteState.DRAFT)
        return self.findings.match or next(drafts, None)

    def rule_out(self) -> None:
        """Raise `MayBeThere` unless nothing on the account can be this post."""
        label = self.client.label
        for trace in self.traces:
            if self._may_be_out(trace):
                raise MayBeThere(traces.in_words(trace, label))
        for remote, verdict in self.seen:
            if verdict is Verdict.MAYBE and remote.state is not RemoteState.DRAFT:
                raise MayBeThere(f"This may be on {label} already ({remote.url}).")
        for known, verdict in self.remembered:
            if verdict is not Verdict.OTHER:
                where = f" ({known.url})" if known.url else ""
                raise MayBeThere(f"“{known.title}” went to {label} earlier{where}, and may be this post.")
        unseen_before = self.findings.unseen_before
        # By hand, the owner is the one who posts, and sees their own stories as they do.
        if unseen_before and self.past.began < unseen_before and not self.client.hand_off:
            raise MayBeThere(f"The post is older than what {label} shows, which begins on {spell(unseen_before)}.")

    @cached_property
    def others_urls(self) -> set[str]:
        """The URLs that other posts have, or were sent under, as keys."""
        crosspost = self.crosspost
        urls = [url for post_id, url in known_posts.urls_of_posts(crosspost.account) if post_id != crosspost.post_id]
        sent_under = select(Crosspost.first_url).where(
            Crosspost.account_id == crosspost.account_id, Crosspost.post_id != crosspost.post_id
        )
        return {url_key(url) for url in (*urls, *db.session.scalars(sent_under)) if url}

    @cached_property
    def others_titles(self) -> set[str]:
        others = select(Post.title).where(Post.blog_id == self.crosspost.blog_id, Post.id != self.crosspost.post_id)
        return set(map(title_key, db.session.scalars(others)))

    @cached_property
    def sketches(self) -> list[list[int]]:
        return [sketch(prose_of(body)) for body in self.past.bodies]

    def _ask_platform(self) -> Findings:
        findings = self.client.search(self.lookup)
        if Ability.READ in self.client.abilities:
            return findings
        return replace(findings, unseen_before=known_posts.record_latest(self.crosspost.account, findings))

    def _find_by_likeness(self) -> RemotePost | None:
        for remote, verdict in self.seen:
            if verdict is Verdict.SAME and remote.state is not RemoteState.DRAFT:
                return remote
        for known, verdict in self.remembered:
            if verdict is Verdict.SAME and (found := self._confirm(known)):
                return found
        return None

    def _confirm(self, known: KnownPost) -> RemotePost | None:
        """Return a remembered post if readers can still see it, as far as the platform lets us tell."""
        if known.remote_id is None:
            return None
        if Ability.READ in self.client.abilities:
            found = self.client.find(replace(self.lookup, remote_id=known.remote_id, remote_url=known.url))
            return found if found and found.state not in (RemoteState.DRAFT, RemoteState.UNSENT) else None
        if known.archived and not known.archived.is_published:
            return None
        return RemotePost(known.remote_id, RemoteState.LIVE, known.url or "", published_at=known.published_at)

    def _may_be_out(self, trace: Trace) -> bool:
        """Return whether what the front matter names may have reached readers. It may also be copied, or deleted."""
        remote = next(filter(trace.is_of, self.findings.others), None)
        if remote is None:
            return trace.is_sure
        return remote.id not in self.lookup.rejected and remote.state not in (RemoteState.DRAFT, RemoteState.UNSENT)

    def _judge_seen(self, remote: RemotePost) -> Verdict:
        verdict = self._judge_by_likeness(remote)
        if verdict is Verdict.SAME or not any(trace.is_of(remote) for trace in self.traces):
            return verdict
        # Front matter may have been copied from another post, so it only settles what something else suggests.
        assert remote.article
        title = title_key(remote.article.title)
        is_others = url_key(remote.article.canonical_url) in self.others_urls or title in self.others_titles
        is_alike = verdict is Verdict.MAYBE or title in self.titles
        return Verdict.SAME if is_alike and not is_others else verdict

    def _judge_by_likeness(self, remote: RemotePost) -> Verdict:
        known = known_posts.of_remote_post(remote)
        if self.client.body_format != "text":
            return self._judge(known)
        # An announcement holds a title and a link, but nothing of the text. The title may be in a sentence.
        assert remote.article
        known.sketch = []
        words = f" {title_key(prose_of(remote.article.body))} "
        if self._could_have_been_ours(known.original_url):
            known.title = next((title for title in self.titles if f" {title} " in words), known.title)
        return self._judge(known)

    def _judge(self, known: KnownPost) -> Verdict:
        url = known.original_url
        if url and self.lookup.is_for(url):
            return Verdict.SAME
        has_title = title_key(known.title) in self.titles
        text = max((overlap(known.sketch, each) for each in self.sketches), default=Overlap(0, 0))
        has_text = text.likeness >= MOSTLY and (has_title or text.shared >= FEWEST_SHARED)
        if not has_title and not has_text:
            return Verdict.OTHER
        if url and url_key(url) in self.others_urls:
            was_ours = url_key(url) in map(url_key, self.past.urls)
            return Verdict.MAYBE if was_ours or (has_title and has_text) else Verdict.OTHER
        if has_title and has_text:
            return Verdict.SAME
        # The same title over another text is another post, as in a weekly column, unless something else points to us.
        is_told_apart = known.sketch and text.likeness < PARTLY and not self._could_have_been_ours(url)
        return Verdict.OTHER if is_told_apart else Verdict.MAYBE

    def _could_have_been_ours(self, url: str) -> bool:
        """Return whether a URL is on the post's site, or ends in its slug."""
        host, *_, slug = url_key(url).split("/")
        for own in self.past.urls:
            own_host, *_, own_slug = url_key(own).split("/")
            if host == own_host or (slug and slug == own_slug):
                return True
        return False
