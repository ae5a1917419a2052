"""Fixing links."""

import json
import random

import pytest
from sqlalchemy import update

from tests.standins.server import Reply
from tests.standins.site import Site as PublishedSite
from tests.support import real_blogs
from tests.support.bulk import committed
from tests.support.images import picture
from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.bulk.commit import commit_later
from webapp.bulk.plan import Plan
from webapp.bulk.preview import preview
from webapp.bulk.step import File, with_hits
from webapp.checks import checkup, elsewhere, findings
from webapp.checks.fixing import FixLinks, LinkFix, hits_in
from webapp.content.site import Site
from webapp.models import Checkup, LinkWatch, OutsideLink, db, now
from webapp.models.checkup import CheckKind, Fix
from webapp.models.outside_link import LinkState

KILN = "_posts/2020-01-01-kiln.md"
DESCRIBED = "description: About pots.\n"
BLOG = {**JEKYLL, "_posts/2020-01-02-glaze.md": post("Glaze", body="## Firing", extra=DESCRIBED)}
OLD, NEW = "http://a.example/x?p=1&copy=2", "https://b.example/y_(z)"
# Each way to write a link, and what is left of it once it is unlinked.
FORMS = [
    ("[a *b*]({})", "a *b*"),
    ('[a [b]]({} "A (title)")', "a [b]"),
    ("[a\nb](<{}>)", "a\nb"),
    ("[![a](https://c.example/i.png)]({})", "![a](https://c.example/i.png)"),
    ('<a class="x" href="{}" title="a > b">a <b>b</b></a>', "a <b>b</b>"),
    ("<A HREF='{}'>é</A>", "é"),
]
BYSTANDERS = ["`[a]({})`", "<!-- [a]({}) -->", "```\n[a]({})\n```", "[a]({}x)", "🏺  words\t"]


def fixed(body, target, fix, to=""):
    site = Site(generator="jekyll", site_url="https://pots.example", post_folders=["_posts"])
    head = "---\ntitle: Kiln\n---\n"
    hits = hits_in(File(site, KILN, head + body), [LinkFix(1, target, fix, to)])
    return with_hits(head + body, hits).removeprefix(head)


@pytest.mark.parametrize(
    ("body", "target", "fix", "to", "result"),
    [
        (f"[{OLD}]({OLD}#k)", f"{OLD}#k", Fix.REDIRECT, NEW, f"[{OLD}](https://b.example/y_%28z%29#k)"),
        (f"See {OLD}.", OLD, Fix.HTTPS, "https" + OLD[4:], f"See https{OLD[4:]}."),
        ('<a href="http://a.example/x?p=1&amp;copy=2">a</a>', OLD, Fix.UNLINK, "", "a"),
        (f"<{OLD}>", OLD, Fix.UNLINK, "", f"`{OLD}`"),
        (f"[a][R] [r] `[r]` r\n\n[r]: {OLD}\nEnd", OLD, Fix.UNLINK, "", "a r `[r]` r\n\nEnd"),
        ("[a]({{ site.baseurl }}/x/#k)", "/x/#k", Fix.POST, "/y/", "[a]({{ site.baseurl }}/y/#k)"),
        ("[a]({% post_url 2020-x %})", "2020-x", Fix.POST, "_posts/2021-x.md", "[a]({% post_url 2021-x %})"),
        ("[a]({% post_url 2020-x %})", "2020-x", Fix.UNLINK, "", "a"),
        ("[a](#x) [b](#xy)", "#x", Fix.HEADING, "#z", "[a](#z) [b](#xy)"),
        ("[a](www.a.example)", "www.a.example", Fix.HTTPS, "https://www.a.example", "[a](https://www.a.example)"),
    ],
)
def test_a_fix_keeps_the_form_of_the_link(body, target, fix, to, result):
    assert fixed(body, target, fix, to) == result


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_front_matter_is_fixed_where_readers_follow_it(newline):
    site = Site(generator="jekyll", site_url="https://pots.example", post_folders=["_posts"])
    text = '---\nguid: {0}\nlink:  "{1}" # Seen\nimages: ["{2}", b.png]\n---\n[a]({1})\n'.replace("\n", newline)
    hero = "http://a.example/i.png"
    before = text.format(OLD, OLD, hero)
    fixes = [LinkFix(1, OLD, Fix.REDIRECT, "https://b.example/y"), LinkFix(1, hero, Fix.HTTPS, f"https{hero[4:]}")]
    assert with_hits(before, hits_in(File(site, KILN, before), fixes)) == text.format(OLD, *(f.fixed for f in fixes))


def written(seed, old, new):
    """Return a random body with links to `old`, the same with `new`, and the same without the links."""
    chance = random.Random(seed)
    parts = [(form.format(old), form.format(new), words) for form, words in chance.choices(FORMS, k=3)]
    parts += [(each.format(old),) * 3 for each in chance.sample(BYSTANDERS, 3)]
    chance.shuffle(parts)
    newline = chance.choice(["\n", "\r\n"])
    return ["\n\n".join(each).replace("\n", newline) for each in zip(*parts, strict=True)]


def test_only_the_links_change():
    for seed in range(40):
        before, pointed, unlinked = written(seed, OLD, "https://b.example/y")
        assert fixed(before, OLD, Fix.REDIRECT, "https://b.example/y") == pointed, seed
        assert fixed(before, OLD, Fix.UNLINK) == unlinked, seed


def found(blog):
    checkup.check_later(blog)
    run_jobs()
    return findings.of(blog, [CheckKind.LINK, CheckKind.ANCHOR])


@pytest.mark.slow
@pytest.mark.parametrize("unlinks", [False, True])
def test_a_commit_holds_exactly_the_previewed_bytes_and_undo_restores_them(make_blog, cli, unlinks):
    bodies = {f"_posts/2020-02-01-{seed}.md": written(seed, "/2021/glaze/", "/2020/glaze/") for seed in range(25)}
    head = "\ufeff---\ntitle:   Pot\n---\n"
    blog, repo = make_blog(BLOG | {path: (head + each[0]).encode() for path, each in bodies.items()})
    tree = git(repo.origin, "rev-parse", "main^{tree}")
    step = FixLinks.of([each for each in found(blog) if each.target == "/2021/glaze/"], unlinks=unlinks)
    previewed = {edit.source.path: edit.content for edit in preview(Plan(blog, [step]), whole=True).edits.values()}
    assert previewed == {path: (head + each[1 + unlinks]).encode() for path, each in bodies.items()}

    commit_later(blog, [step])
    run_jobs()
    git(repo.clone, "pull", "-q", "origin", "main")
    assert git(repo.clone, "diff", "--name-only", "HEAD~").decode().split() == sorted(previewed)
    assert {path: (repo.clone / path).read_bytes() for path in previewed} == previewed
    cli("undo", "pots")
    assert git(repo.origin, "rev-parse", "main^{tree}") == tree


@pytest.mark.slow
def test_the_command_applies_only_safe_fixes(make_blog, cli):
    body = "[a](/2021/glaze/) [b](/2020/glazes/) [c](/2020/glaze/#fireing)"
    _, repo = make_blog(BLOG | {KILN: post("Kiln", body=body, extra=DESCRIBED)})
    assert "+[a](/2020/glaze/) [b](/2020/glazes/)" in cli("check", "pots", "--fix", "--dry-run").stdout
    assert body in git(repo.origin, "show", f"main:{KILN}").decode()
    assert "2 problems found" in cli("check", "pots", "--fix", fails=True).stderr
    assert body.replace("2021", "2020") in git(repo.origin, "show", f"main:{KILN}").decode()
    assert "No finding has a fix that is safe" in cli("check", "pots", "--fix", fails=True).stdout


@pytest.mark.slow
def test_the_page_previews_a_fix_and_remembers_what_is_ignored(make_blog, client, cli):
    blog, repo = make_blog(BLOG | {KILN: post("Kiln", body="[a](/2021/glaze/)", extra=DESCRIBED)})
    [finding] = found(blog)
    key, which = finding.key, f"{finding.key} {finding.post_id}"
    assert "Use the nearest post" in client.read("/blogs/pots/checks")
    for fix, title in ((f"own {which}", "Fix a link"), ("safe", "Fix a link"), (f"unlink {which}", "Remove a link")):
        assert f"{title} in 1 post" in client.submit("/blogs/pots/checks/fix", {"fix": fix}).text

    client.submit("/blogs/pots/checks/ignore", {"key": key})
    repo.push({"_posts/2020-03-01-jug.md": post("Jug", body="[a](/2021/glaze/)", extra=DESCRIBED)})
    cli("scan", "pots")
    assert cli("check", "pots").stdout == "Nothing to fix.\n"
    assert "Ignored 2" in client.read("/blogs/pots/checks")
    assert "Stop ignoring" in client.read("/blogs/pots/checks", kind="ignored")
    client.submit("/blogs/pots/checks/heed", {"key": key})
    assert "Broken link 2" in client.read("/blogs/pots/checks")
    assert committed(client, client.submit("/blogs/pots/checks/fix", {"fix": "safe"})).message == "Changed 2 posts."
    assert found(blog) == []


@pytest.mark.slow
def test_the_published_site_settles_what_the_repository_cannot(make_blog):
    body = "[a](/2020/kept/) [b](/shop/) [c](/shed/) [d](/2020/glaze/#by-theme) [e](/2020/glaze/#comments)"
    with PublishedSite() as site:
        page = b"<html><title>Pots</title><h1 id='by-theme'>Pots</h1></html>"
        site.files |= dict.fromkeys(["/", "/2020/kept/", "/shop/", "/2020/glaze/"], page)
        blog, _ = make_blog(BLOG | {KILN: post("Kiln", body=body)}, site_url=site.url)
        assert [each.target for each in found(blog)] == ["/shed/", "/2020/glaze/#comments"]


@pytest.mark.slow
def test_a_link_in_front_matter_is_found_and_fixed(make_blog, cli):
    kiln = post("Kiln", extra=DESCRIBED + "external_url: https://pots.example/2021/glaze/\n")
    blog, repo = make_blog(BLOG | {KILN: kiln})
    assert [(each.fix, each.can_unlink) for each in found(blog)] == [(Fix.POST, False)]
    cli("check", "pots", "--fix")
    assert repo.text(KILN) == kiln.replace("2021", "2020")


@pytest.mark.slow
def test_the_check_goes_on_until_the_site_has_been_asked_about_everything(make_blog, cli, monkeypatch):
    monkeypatch.setattr(elsewhere, "FIRST_PASS", 1)
    monkeypatch.setattr(elsewhere, "LATER_PASS", 3)
    body = " ".join(f"[a](/shop/{name}/) ![a](/{name}.png)" for name in "abcd")
    with PublishedSite() as site:
        site.files |= {"/shop/a/": Reply(403), "/shop/c/": "<h1>Jugs</h1>"}
        site.files |= {f"/{name}.png": Reply(200, picture("PNG"), {"Content-Type": "image/png"}) for name in "bcd"}
        blog, _ = make_blog(BLOG | {KILN: post("Kiln", body=body, extra=DESCRIBED)}, site_url=site.url)
        listed = json.loads(cli("check", "pots", "--json", fails=True).stdout)
    assert [each["target"] for each in listed] == ["/shop/b/", "/shop/d/", "/a.png"]
    assert Checkup.get(blog.id).coverage.unjudged == 1
    assert sum(call.path.startswith("/shop/") for call in site.calls) == 4


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_a_real_blogs_links_are_fixed_as_previewed_and_undone(make_blog, cli, name):
    blog, repo = make_blog(real_blogs.files(name))
    tree = git(repo.origin, "rev-parse", "main^{tree}")
    found(blog)
    db.session.execute(update(OutsideLink).values(state=LinkState.MOVED, moved_to=NEW))
    db.session.add(LinkWatch(id=blog.id, learnt_at=now()))
    inner = found(blog)
    step = FixLinks.of([*inner, *findings.of(blog, [CheckKind.MOVED], part=slice(0, 150))])
    tried = preview(Plan(blog, [step]), whole=True)
    previewed = {edit.source.path: edit.content for edit in tried.edits.values() if edit.differs}
    assert previewed and not tried.outcomes.failures

    commit_later(blog, [step])
    run_jobs()
    assert {path: repo.read(path) for path in repo.changed()} == previewed
    cli("undo", "pots")
    assert git(repo.origin, "rev-parse", "main^{tree}") == tree
