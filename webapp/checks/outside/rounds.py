"""One round of a blog's outside links. Each answer is saved as it comes, so a round that stops can be resumed."""

import time
from collections import Counter

from sqlalchemy import update

from webapp import http, jobs
from webapp.checks.outside import memory
from webapp.checks.outside.asking import Asker, Look, Sign
from webapp.checks.outside.memory import Link
from webapp.checks.outside.wayback import Wayback
from webapp.errors import Failure, Postponed, TransientError
from webapp.messaging import transaction
from webapp.models import Blog, Job, LinkWatch, OutsideLink, db, now
from webapp.models.bulk import update_rows
from webapp.models.outside_link import LinkState
from webapp.wording import counted

MAX_SECONDS = 1200  # Then the job goes on in another run, well within its time limit.
WITNESS_SECONDS = 30  # How soon after a failure another site must answer, to show that our network was up.
MAX_WITNESSES = 3


class Round:
    def __init__(self, job: Job, blog_id: int) -> None:
        self.job = job
        self.blog_id = blog_id
        self.links = {link.url: link for link in memory.links_of(blog_id) if link.is_used}
        self.deadline = time.monotonic() + MAX_SECONDS
        self.has_learnt = False

    def run(self) -> str:
        due = [url for url, link in self.links.items() if link.known.due_at <= now()]
        transaction.commit()  # No connection is held while sites are asked.
        try:
            unbelieved = self._ask(due)
            trouble = self._find_copies()
        finally:
            self._announce()
        if unbelieved > 1 and unbelieved == sum(self.links[url].known.state is not LinkState.PRIVATE for url in due):
            raise TransientError("No site answered, so this machine's network may be down. No link was marked.")
        states = Counter(link.known.state for link in self.links.values())
        told = (LinkState.DEAD, LinkState.FAILING, LinkState.MOVED, LinkState.UNKNOWN)
        counts = ", ".join(f"{states[state]:,} {state}" for state in told if states[state])
        sentences = [f"Asked about {len(due):,} of {counted(len(self.links), 'outside link')}."]
        sentences += [f"In all: {counts}."] if counts else []
        if unbelieved:
            sentences.append(f"{unbelieved:,} failed while no other site answered, which does not count.")
        return " ".join(filter(None, [*sentences, trouble]))

    def _ask(self, urls: list[str], *, is_last: bool = False) -> int:
        """Look at each URL, and return how many failed when our own network may have been down."""
        doubted: dict[str, tuple[Look, float]] = {}
        done = 0
        with Asker() as asker:
            for looks in asker.look_at_each(urls):
                believed = {}
                for url, look in looks:
                    if look.sign is Sign.DOWN:
                        doubted[url] = look, time.monotonic()
                    else:
                        believed[url] = look
                    if look.sign is Sign.WORKS and doubted:
                        believed |= _witnessed(doubted)
                self._save(believed)
                done += len(looks)
                self._report(done, len(urls))
        if not doubted or not self._has_network():
            return len(doubted)
        self._save(_witnessed(doubted))
        # The rest failed too long ago for that to vouch for them, so they are tried once more.
        return self._ask(list(doubted), is_last=True) if doubted and not is_last else len(doubted)

    def _has_network(self) -> bool:
        working = (url for url, link in self.links.items() if link.known.state in (LinkState.WORKS, LinkState.MOVED))
        by_host = {url.split("/")[2]: url for url in working}
        with Asker() as asker, http.Session() as session:
            looks = (asker.look_at(session, url) for url in list(by_host.values())[:MAX_WITNESSES])
            return any(look.sign is Sign.WORKS for look in looks)

    def _find_copies(self) -> str:
        """Ask the Wayback Machine about dead links, and return why that stopped early, if it did."""
        dead = [link for link in self.links.values() if link.known.state is LinkState.DEAD]
        wanted = [(link, day) for link in dead for day in link.days if day not in link.copies]
        with Wayback() as wayback:
            for number, (link, day) in enumerate(wanted):
                self._report(number, len(wanted))
                try:
                    link.copies[day] = wayback.copy_of(link.url, day)
                except Failure as failure:
                    return f"{failure} Copies are sought again at the next check."
                update_rows(OutsideLink, [{"id": link.id, "copies": link.copies}])
                self._commit()
        return ""

    def _save(self, looks: dict[str, Look]) -> None:
        moment = now()
        links: list[Link] = []
        for url, look in looks.items():
            link = self.links[url]
            self.links[url] = link._replace(known=memory.after(link.known, look, moment))
            links.append(self.links[url])
        if links:
            update_rows(OutsideLink, [{"id": link.id, **link.known._asdict()} for link in links])
            self._commit()

    def _commit(self) -> None:
        if not self.has_learnt:
            self._mark()  # Now as well as at the end, which a job that is killed never reaches.
        self.has_learnt = True
        transaction.commit()

    def _announce(self) -> None:
        """Have the findings worked out anew, and open pages show them."""
        db.session.rollback()
        if self.has_learnt:
            self._mark()
            transaction.commit(Blog.get(self.blog_id))

    def _mark(self) -> None:
        db.session.execute(update(LinkWatch).where(LinkWatch.id == self.blog_id).values(learnt_at=now()))

    def _report(self, done: int, total: int) -> None:
        jobs.report(self.job, done, total)
        transaction.commit()
        if time.monotonic() > self.deadline:
            raise Postponed(1, "More links follow.")


def _witnessed(doubted: dict[str, tuple[Look, float]]) -> dict[str, Look]:
    """Take out the failures that were only a moment ago, as a site has just answered."""
    since = time.monotonic() - WITNESS_SECONDS
    return {url: doubted.pop(url)[0] for url in [url for url, (_, at) in doubted.items() if at > since]}
