"""One visit to a blog's hosts: survey each, decide what of it can be believed, and store that."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from webapp.content.locales import address_of
from webapp.messaging import transaction
from webapp.models import Blog
from webapp.published import memory
from webapp.published.catalogue import Catalogue
from webapp.published.client import Client, OffLimits, OutOfTime, SiteTrouble
from webapp.published.host import Host, name_of, origin_of
from webapp.published.sought import Look, Sought
from webapp.published.survey import Survey
from webapp.wording import counted

VANISHED = 3  # When so many posts are gone and none is left, the host no longer serves the blog.

Progress = Callable[[int, int], None]


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    retry_after: float = 0
    answers_anything: bool | None = None
    awaits_deploy: bool = False


def visit(blog: Blog, posts: Sequence[Sought], progress: Progress, *, everything: bool) -> Findings:
    findings = Findings()
    for host, own in _by_host(blog, posts):
        kept = {} if everything else memory.kept_files(blog, host.name)
        typed_site_url = blog.overrides.site_url
        transaction.commit()  # No connection is held while the site is asked.
        with Client(host, typed_site_url) as client:
            asked = [replace(post, earlier=None, left="") for post in own] if everything else own
            survey = Survey(Catalogue(client, kept), asked, memory.openings, opens_all=everything)
            looks = _run(survey, own, progress, findings)
        memory.save_looks(blog, own, looks)
        memory.keep_files(blog, host.name, survey.catalogue.fresh)
        _note(findings, survey, own, looks)
    return findings


def _by_host(blog: Blog, posts: Sequence[Sought]) -> list[tuple[Host, list[Sought]]]:
    assert blog.detected
    addresses = {locale: address_of(blog.detected, locale).url for locale in {post.locale for post in posts}}
    site_urls = defaultdict(list)
    for url in filter(None, [blog.detected.site_url, *addresses.values()]):
        site_urls[name_of(origin_of(url))].append(url)
    hosts = []
    for host in map(Host, site_urls.values()):
        locales = {locale for locale, url in addresses.items() if url and host.owns(url)}
        if locales or not posts:
            hosts.append((host, [post for post in posts if post.locale in locales]))
    return hosts


def _run(survey: Survey, posts: Sequence[Sought], progress: Progress, findings: Findings) -> dict[int, Look]:
    """Return the looks to be stored. A site in trouble is believed about what it has, and not about what it lacks."""
    survey.client.between = lambda: progress(len(survey.looks), len(posts))
    try:
        survey.run()
        _require_blog(survey, posts)
    except OutOfTime as trouble:
        findings.problems.append(str(trouble))
        # The next visit is to go on from here. A post that was live may yet turn up at another URL.
        were_live = {post.id for post in posts if post.was_live}
        return {post_id: look for post_id, look in survey.looks.items() if look.is_live or post_id not in were_live}
    except SiteTrouble as trouble:
        findings.problems.append(str(trouble))
        findings.retry_after = max(findings.retry_after, trouble.retry_after)
        survey.catalogue.fresh.clear()  # The next visit is to see what is new in them, too.
        return {post_id: look for post_id, look in survey.looks.items() if look.is_live}
    return survey.looks


def _require_blog(survey: Survey, posts: Sequence[Sought]) -> None:
    if any(look.is_live for look in survey.looks.values()):
        return
    home = survey.client.origin + survey.client.host.homes[0]
    if not survey.catalogue.has_home:
        raise SiteTrouble(f"There is no site at {home}.")
    if sum(post.was_live and post.is_public and post.id in survey.looks for post in posts) >= VANISHED:
        raise SiteTrouble(f"{home} shows none of the posts that it had.")


def _note(findings: Findings, survey: Survey, posts: Sequence[Sought], looks: dict[int, Look]) -> None:
    findings.problems += survey.catalogue.problems[:1]
    if survey.recogniser.answers_anything is not None:
        findings.answers_anything = findings.answers_anything or survey.recogniser.answers_anything
    for post in posts:
        look = looks.get(post.id, post.earlier)
        findings.awaits_deploy |= post.is_public != bool(look and look.is_live)

    unanswered = [survey.unanswered[post.id] for post in posts if post.is_public and post.id in survey.unanswered]
    barred = [each for each in unanswered if isinstance(each, OffLimits)]
    failed = [each for each in unanswered if not isinstance(each, OffLimits)]
    for silences, sentences in ((barred, findings.notes), (failed, findings.problems)):
        if silences:
            sentences.append(f"{counted(len(silences), 'post')} could not be looked at. {silences[0]}")
