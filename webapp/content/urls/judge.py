"""Weighing evidence about URLs: confirm the settings' pattern, learn another, keep single URLs, or doubt."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from msgspec.structs import replace

from webapp.content.paths import below, folder_of, join, parents
from webapp.content.permalinks import Basis
from webapp.content.reading import Reading
from webapp.content.site import Site
from webapp.content.urls.fitting import Fit, Sighting, Spelling, best_fit, count_posts
from webapp.content.urls.learnt import Finding, LearntUrls, Premise, Scope, UrlSource
from webapp.content.urls.links import is_alias
from webapp.content.urls.locating import NOTHING_SHOWS, Locator, crowding, follow, keep, scopes_of
from webapp.content.urls.matching import loose
from webapp.content.urls.patterns import Values

MIN_POSTS = 2  # One post is no pattern.
MIN_TO_OVERTURN = 3  # Posts that links must put elsewhere before they count for more than the settings.
MAJORITY = 3  # How many times the rest a side must have to outweigh it.
CROWD = 3  # Two posts with one URL are the writer's slip. More are the pattern's fault.

Weigh = Callable[[Scope, Sequence[Sighting]], Finding | None]


class Seen(NamedTuple):
    """A post, as the settings alone read it, and a URL that it was seen at."""

    post: Reading
    url_path: str
    age: int = 0  # For a link, how many posts are newer than the one that holds it.


def by_site(site: Site, learnt: LearntUrls, seen: Sequence[Seen]) -> LearntUrls:
    """Return what is known once the published site has shown these posts. Each of them gets the URL that it showed."""
    earlier = {finding.scope: finding for finding in learnt.findings if finding.source is UrlSource.SITE}

    def weigh(scope: Scope, sightings: Sequence[Sighting]) -> Finding | None:
        old = earlier.get(scope)
        stands = old and (old.confirms or old.pattern) and count_posts(sightings) < MIN_POSTS
        return old if stands else _weigh_site(scope, sightings)

    findings = list(_judge(site, seen, weigh, unquote))
    judged = {finding.scope for finding in findings}
    covered = {scope for each in seen for scope in scopes_of(each.post)}
    findings += [old for old in learnt.findings if old.scope not in judged | (covered if old.refutes else set())]
    paths = {each.post.facts.path for each in seen if each.post.facts}
    kept = {path: url for path, url in learnt.kept.items() if path not in paths}
    learnt = replace(learnt, findings=sorted(findings, key=lambda finding: finding.scope), kept={})

    locator = Locator(site, site.rules.tokens, learnt)
    for post, url_path, _ in seen:
        found = locator.locate(post)
        if post.facts and (found.source is not UrlSource.SITE or unquote(found.url_path or "") != unquote(url_path)):
            kept[post.facts.path] = keep(Values(post.facts, site.rules.tokens), url_path)
    return replace(learnt, kept=kept)


def by_links(site: Site, learnt: LearntUrls, seen: Sequence[Seen], post_count: int) -> LearntUrls:
    """Return what is known from the links between a blog's posts. The site and the owner both know better."""
    findings = {finding.scope: finding for finding in learnt.findings if finding.source is UrlSource.SITE}
    direct = [each for each in seen if each.post.facts and not is_alias(each.url_path, each.post.facts)]
    open_to_doubt = [each for each in direct if findings.keys().isdisjoint(scopes_of(each.post))]
    if not site.permalink_is_owners:
        found = _judge(site, open_to_doubt, lambda scope, links: _weigh_links(scope, links, post_count), loose)
        # A pattern outlives the links that showed it.
        lasting = [finding for finding in learnt.findings if finding.pattern]
        findings = {finding.scope: finding for finding in [*lasting, *found]} | findings
    # That links agree with the settings is worth reading every post again only if it shields some from a doubt.
    is_doubted = any(each.overrules for each in findings.values())
    news = [each for each in findings.values() if is_doubted or each.refutes or each.source is UrlSource.SITE]
    return replace(learnt, findings=sorted(news, key=lambda finding: finding.scope))


def by_itself(learnt: LearntUrls, posts: Iterable[Reading], post_count: int) -> LearntUrls:
    """Return what is known once the URLs that a pattern gives to several of these posts are doubted."""
    shared = Counter(post.url or post.url_path for post in posts if post.url_basis is not Basis.OWN and not post.draft)
    sharing = sum(count for url, count in shared.items() if url and count > 1)
    is_habit = sharing == post_count or (sharing >= CROWD and not _outweighs(post_count - sharing, sharing))
    crowd = MIN_POSTS if is_habit else CROWD
    return replace(learnt, crowded=sorted(url for url, count in shared.items() if url and count >= crowd))


def questions(learnt: LearntUrls) -> list[str] | None:
    """Return what to ask the owner about the pattern, or None if there is no evidence to add to detection's."""
    of_posts = [each for each in learnt.findings if not each.scope.of_pages]
    doubts = [each.doubt for each in of_posts if each.source is UrlSource.LINKS and not each.is_inferred]
    if learnt.crowded and not any(each.pattern and each.refutes for each in of_posts):
        doubts.append(crowding(learnt.crowded[0]))
    if doubt := next(filter(None, doubts), None):
        return [f"{doubt} Such URLs count as unknown until the site shows them. Or can you type the right pattern?"]
    return [] if of_posts else None


def under(site: Site, learnt: LearntUrls) -> LearntUrls:
    """Return what still holds under the site's present settings."""
    old = learnt.premise
    typed = site.permalink or "" if site.permalink_is_owners else ""
    patterns = old.patterns if typed else _patterns_of(site)
    by_locale = old.by_locale if typed else site.locale_permalinks
    new = Premise(site.generator, site.site_url or "", typed, patterns, by_locale)
    if new == old:
        return learnt
    if (new.generator, new.site_url) != (old.generator, old.site_url):
        return LearntUrls(new)

    def is_unmoved(path: str) -> bool:
        """Say whether the repository has the pattern that it had. With a new one, the site is about to change."""
        is_same = _pattern_at(path, old.patterns) == _pattern_at(path, new.patterns) and old.by_locale == by_locale
        return is_same or not old.patterns

    findings = [finding for finding in learnt.findings if is_unmoved(finding.scope.folder + "/")]
    if new.typed != old.typed:
        # What the site confirmed is no longer what the settings give, so the pattern that it showed takes over.
        findings = [
            replace(each, confirms=False, overrules=bool(typed))
            for each in findings
            if each.source is UrlSource.SITE and each.pattern
        ]
    return LearntUrls(new, findings, {path: url for path, url in learnt.kept.items() if is_unmoved(path)})


def _patterns_of(site: Site) -> dict[str, str | None]:
    of_posts = {"": site.permalink, **site.folder_permalinks}
    by_post_folder = {folder: _pattern_at(folder + "/", of_posts) for folder in site.post_folders}
    return {**site.page_permalinks, **by_post_folder, **site.folder_permalinks}


def _pattern_at(path: str, patterns: Mapping[str, str | None]) -> str | None:
    return next((patterns[folder] for folder in parents(path) if folder in patterns), None)


def _judge(site: Site, seen: Sequence[Seen], weigh: Weigh, spelling: Spelling) -> Iterator[Finding]:
    by_scope = defaultdict(list)
    for post, url_path, age in seen:
        if post.facts and post.url_basis is not Basis.OWN:
            values = Values(post.facts, site.rules.tokens)
            by_scope[scopes_of(post)[-1]].append(Sighting(values, url_path, post.url_path, post.url_basis, age))
    for scope, sightings in by_scope.items():
        yield from _judge_scope(scope, sightings, weigh, spelling)


def _judge_scope(scope: Scope, sightings: Sequence[Sighting], weigh: Weigh, spelling: Spelling) -> Iterator[Finding]:
    """Yield the finding on a scope, and on each folder in it whose posts it does not explain."""
    finding = weigh(scope, sightings)
    by_folder = defaultdict(list)
    for each in sightings:
        by_folder[folder_of(below(each.path, scope.folder)).partition("/")[0]].append(each)

    def is_explained(each: Sighting) -> bool:
        url = follow(finding, each.values).url_path if finding and finding.refutes else each.stated
        return url is not None and spelling(url) == spelling(each.url_path)

    explained = [name for name, inside in by_folder.items() if any(map(is_explained, inside))]
    section = explained[0] if len(explained) == 1 and not explained[0].isdecimal() else ""
    if finding and finding.refutes and section and count_posts(by_folder[section]) >= MIN_POSTS:
        # What one section's posts show says nothing of the sections beside it.
        finding, explained = Finding(scope, finding.source, doubt=NOTHING_SHOWS, is_inferred=True), []
    if finding:
        yield replace(finding, overrules=finding.refutes and any(each.stated for each in sightings))
    for name, inside in by_folder.items():
        # Links to one year's posts may all be as old as the scheme that they follow.
        is_era = name.isdecimal() and spelling is loose
        if name and name not in explained and count_posts(inside) >= MIN_POSTS and not is_era:
            yield from _judge_scope(replace(scope, folder=join(scope.folder, name)), inside, weigh, spelling)


def _weigh_site(scope: Scope, sightings: Sequence[Sighting]) -> Finding | None:
    stated = [each for each in sightings if each.stated]
    agreeing = [each for each in stated if unquote(each.stated or "") == unquote(each.url_path)]
    is_right = bool(agreeing) and _outweighs(len(agreeing), len(stated) - len(agreeing))
    # Beside a confirmation the pattern is only in reserve, so a few posts will do.
    evidence = agreeing[:: len(agreeing) // 200 + 1] if is_right else sightings
    fit = best_fit(evidence, unquote)
    fitting = len(fit.sightings) if fit else 0
    if fitting < MIN_POSTS or not _outweighs(fitting, len(evidence) - fitting):
        fit = None
    if is_right or fit:
        confirms = is_right or fitting <= len(agreeing)
        return Finding(scope, UrlSource.SITE, confirms, fit.pattern if fit else "", fit.rivals if fit else [])
    doubt = "The site's URLs follow no pattern, so a post's URL is known only once the site has the post."
    return Finding(scope, UrlSource.SITE, doubt=doubt)


def _weigh_links(scope: Scope, links: Sequence[Sighting], post_count: int) -> Finding | None:
    agreeing = [each for each in links if each.stated and loose(each.stated) == loose(each.url_path)]
    others = [each for each in links if each not in agreeing]
    fit = best_fit(others, loose)
    if fit is None or (agreeing and not _overturns(fit.sightings, agreeing)):
        return Finding(scope, UrlSource.LINKS, confirms=True) if agreeing else None

    count, example = count_posts(fit.sightings), min(fit.sightings, key=lambda each: each.age)
    doubt = f"The blog's own links put {example.path} at {unquote(example.url_path)}"
    is_crowded = count >= MIN_POSTS and len({each.stated for each in fit.sightings}) == 1
    if example.stated is None or is_crowded:
        return _learn_from_links(scope, fit, others, doubt) if count >= MIN_POSTS else None
    doubted = Finding(scope, UrlSource.LINKS, doubt=f"{doubt}, and the permalink pattern at {unquote(example.stated)}.")
    if example.basis is Basis.RULE:
        # The generator's config is hard to argue with: these may be links from before a move, which now redirect.
        is_current = example.age <= post_count // 4
        return doubted if count >= MIN_TO_OVERTURN and is_current and not agreeing else None
    if count >= MIN_TO_OVERTURN:
        return _learn_from_links(scope, fit, others, doubt)
    # A lone link into the wrong folder is a slip. One that spells the post's name otherwise is unlikely to be.
    is_named_otherwise = loose(example.url_path).rpartition("/")[2] != loose(example.stated).rpartition("/")[2]
    return doubted if count >= MIN_POSTS or is_named_otherwise else None


def _learn_from_links(scope: Scope, fit: Fit, links: Sequence[Sighting], doubt: str) -> Finding:
    """Return the pattern that most links follow, unless the blog has given it up for another."""
    second = best_fit([each for each in links if each not in fit.sightings], loose)
    if second and count_posts(second.sightings) >= MIN_POSTS:
        if _came_after(second.sightings, fit.sightings):
            fit = second
        elif not _came_after(fit.sightings, second.sightings) and not _overturns(fit.sightings, second.sightings):
            other = second.sightings[0]
            return Finding(scope, UrlSource.LINKS, doubt=f"{doubt}, but {other.path} at {unquote(other.url_path)}.")
    return Finding(scope, UrlSource.LINKS, pattern=fit.pattern, rivals=fit.rivals)


def _outweighs(count: int, rest: int) -> bool:
    return count >= MAJORITY * rest


def _overturns(links: Sequence[Sighting], others: Sequence[Sighting]) -> bool:
    """Say whether links are far more than the others, and not older."""
    is_newest = min(each.age for each in links) <= min(each.age for each in others)
    return is_newest and _outweighs(count_posts(links), count_posts(others))


def _came_after(links: Sequence[Sighting], others: Sequence[Sighting]) -> bool:
    return max(each.age for each in links) < min(each.age for each in others)
