"""The checks that ask another machine. What they need is read first, and then they all ask at once."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import select

from webapp.blogs.sample import is_sample
from webapp.crossposting import health
from webapp.crossposting.clients import detached_client
from webapp.doctor.findings import Finding, Verdict, fault, ok, warning
from webapp.errors import AuthError, Cancelled, Failure, TransientError
from webapp.git.command import CHECK_SECONDS, interrupted_by
from webapp.git.probe import probe
from webapp.git.remote import Remote
from webapp.http import PrivateHost
from webapp.installation import times
from webapp.models import Account, Blog, Post, PostText, db, now
from webapp.platforms.base import Platform
from webapp.published import live_page
from webapp.published.trust import is_vouched_for
from webapp.wording import counted

CHECK_NETWORK = "Check the address and this machine's network, or try again later."
ENTER_AGAIN = "Put the earlier key back, or enter the secret again in Settings."


@dataclass
class Question:
    check: str
    subject: str
    ask: Callable[[], Verdict]  # It runs in a thread, without the database.
    token: str = field(default="", repr=False)  # A repository's. The platforms' clients hide their own secrets.
    answer: Verdict | None = None

    def run(self) -> None:
        with suppress(Cancelled):
            try:
                self.answer = self.ask().without(self.token)
            except Exception as error:  # One odd reply must not hide the other findings.
                self.answer = fault(f"Unexpected {type(error).__name__}.", "Check that the address is the right one.")


def check_all(seconds: int, *, has_git: bool) -> list[Finding]:
    questions = list(_questions(has_git))
    db.session.remove()
    deadline = time.monotonic() + seconds

    def stop_git_when_late() -> None:
        if time.monotonic() > deadline:
            raise Cancelled

    # Daemons, so that a host that is silent does not keep the command from ending.
    threads = [threading.Thread(target=question.run, daemon=True) for question in questions]
    with interrupted_by(stop_git_when_late):
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join(deadline + 3 * CHECK_SECONDS - time.monotonic())
    silence = fault(f"No answer came within {counted(seconds, 'second')}.", f"{CHECK_NETWORK} --timeout waits longer.")
    return [Finding(each.check, each.subject, each.answer or silence) for each in questions]


def _questions(has_git: bool) -> Iterator[Question]:
    for blog in Blog.all():
        if has_git:
            yield _about_repository(blog)
        yield _about_site(blog)
    yield from map(_about_account, Account.all())


def _settled(check: str, subject: str, verdict: Verdict) -> Question:
    return Question(check, subject, lambda: verdict)


def _about_repository(blog: Blog) -> Question:
    try:
        remote = blog.remote
    except Failure as error:
        return _settled("repository", blog.name, fault(error, ENTER_AGAIN))
    return Question("repository", blog.name, partial(_try_pushing, remote, blog.branch), remote.password)


def _try_pushing(remote: Remote, branch: str) -> Verdict:
    if remote.folder:
        let_in = "Let the app's user write to the folder. Under systemd, also list it in ReadWritePaths."
    elif remote.origin:
        let_in = "In the blog's settings, enter a token that may push to the repository."
    else:
        let_in = "Add the SSH key of the app's user to the repository, with the right to push."
    try:
        access = probe(remote)
        access.choose_branch(branch)
    except AuthError as error:
        return fault(error, let_in)
    except TransientError as error:
        return fault(error, CHECK_NETWORK)
    except Failure as error:
        return fault(error, "If the repository or its branch has changed, say so in the blog's settings.")
    if access.push_refusal and remote.origin and not remote.token:
        return warning("It has no token, so its posts can be read but not changed.", let_in)
    if access.push_refusal:
        return fault(f"It can be read, but not pushed to. {access.push_refusal}", let_in)
    return ok(f"It answers, has the branch {branch}, and accepts pushes.")


def _about_site(blog: Blog) -> Question:
    if is_sample(blog):
        return _settled("site", blog.name, ok("The sample blog is not published anywhere."))
    if not blog.detected:
        return _settled("site", blog.name, warning("The blog has not been synced.", "Press Sync on its page."))
    if not blog.detected.site_url:
        return _settled("site", blog.name, warning("Its URL is not known.", "Type it in the blog's settings."))
    live = select(Post, PostText).join(PostText).where(Post.blog_id == blog.id, Post.live.is_(True), ~Post.draft)
    found = db.session.execute(live.order_by(Post.sort_date.desc()).limit(1)).first()
    post = (found.Post.url, found.Post.title, found.PostText.body) if found and found.Post.url else None
    ask = partial(_try_reading, blog.detected.site_url, blog.overrides.site_url, post, is_vouched_for(blog))
    return Question("site", blog.name, ask)


def _try_reading(url: str, typed_url: str, live_post: tuple[str, str, str] | None, is_vouched: bool) -> Verdict:
    """Ask for a post that was live if there is one, since a parked domain has a home page too."""
    trouble = fault if is_vouched else warning  # A config file's URL may be only a placeholder.
    remedy = "See that the site is deployed, or correct the site URL in the blog's settings."
    try:
        if live_post:
            problem = live_page.problem_with(*live_post, typed_url)
            return trouble(problem, remedy) if problem else ok(f"{live_post[0]} shows its post.")
        page = live_page.fetch(url, typed_url)
    except PrivateHost as error:
        return trouble(str(error), live_page.IF_PRIVATE)
    except Failure as error:
        return trouble(str(error), remedy)
    return trouble(live_page.answered(url, page), remedy) if isinstance(page, int) else ok(f"{url} answers.")


def _about_account(account: Account) -> Question:
    subject = f"{account.label} of {account.blog.name}" if account.blog else account.label
    if account.held_until and account.held_until > now():
        held = f"It was not tried, as {account.label} asked for no calls until {times.spell(account.held_until)}."
        return _settled("account", subject, warning(held, "Run this again after that."))
    try:
        client = detached_client(account)
    except Failure as error:
        return _settled("account", subject, fault(error, ENTER_AGAIN))
    return Question("account", subject, partial(_try_account, client))


def _try_account(client: Platform) -> Verdict:
    try:
        name = health.check(client).name
    except TransientError as error:
        return fault(error, CHECK_NETWORK)
    except Failure as error:
        return fault(error, f"In Settings, edit the {client.label} account: enter a new key, or correct its address.")
    if client.hand_off:
        return ok("It has no key to try, as posts are carried over by hand.")
    return ok(f"It works, as {name}." if name else "It works.")
