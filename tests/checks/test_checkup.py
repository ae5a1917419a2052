"""Checks before readers see it."""

import json
import shutil

from sqlalchemy import select

from tests.support.jobs import run_jobs
from tests.support.repos import JEKYLL, git, post
from webapp.blogs import manage
from webapp.checks import checkup, findings
from webapp.models import Job, db
from webapp.models.checkup import CheckKind

DESCRIBED = "description: About pots.\n"
KILN = "_posts/2020-01-01-kiln.md"
BLOG = {
    **JEKYLL,
    "_posts/2020-01-02-glaze.md": post("Glaze", extra=DESCRIBED + "redirect_from: [/2019/shine/]\n"),
    "_posts/2020-01-03-slip.md": post("Slip", body="[a](/2020/gone/)", extra="published: false\n"),
    "img/a pot.png": b"",
    "2020/review.html": "",
}
HUGO = {
    "hugo.toml": 'baseURL = "https://pots.example/"',
    "content/posts/glaze/index.md": post("Glaze", extra=DESCRIBED),
    "content/posts/glaze/cover.png": b"",
    "content/about/_index.md": post("About"),
    "themes/clay/static/img/logo.png": b"",
}


def kiln(body):
    return post("Kiln", body=body, extra=DESCRIBED)


def found(blog):
    job = checkup.check_later(blog)
    run_jobs()
    assert job.state == "done", job.message
    return [each.message for each in findings.of(blog, set(CheckKind) - {CheckKind.DRAFT})]


def test_broken_links_and_missing_images_are_found_however_they_are_written(make_blog):
    faults = {
        "[a](/2020/gone/#top)": "No post has the URL /2020/gone/#top.",
        "[a][r]\n\n[r]: https://pots.example/2021/lost": "No post has the URL https://pots.example/2021/lost.",
        '<a href="../absent/">a</a>': "No post has the URL ../absent/.",
        "[a](/2021/glaze/)": "No post has the URL /2021/glaze/. Did you mean /2020/glaze/?",
        "[a](/2020/slip/)": "/2020/slip/ is a draft.",
        "[a](2020-01-09-none.md)": "The repository has no page at 2020-01-09-none.md.",
        "![a]({{ site.baseurl }}/img/jug.png)": "The image /img/jug.png is not in the repository.",
        '<img alt="a" src="/img/A%20Pot.png">': "The image /img/A Pot.png differs in letter case from img/a pot.png.",
        "[a]({% post_url 2020-01-08-nil %})": "The repository has no page at 2020-01-08-nil.",
    }
    assert found(make_blog({**BLOG, KILN: kiln("\n\n".join(faults))})[0]) == sorted(
        faults.values(), key=lambda m: "image" in m
    )


def test_what_is_right_or_cannot_be_known_is_not_reported(make_blog):
    quiet = [
        "[a](/2020/glaze) [a](/2020/glaze/index.html?a#b) [a](../glaze/) [a](/2019/shine/) [a](/2020/review.html)",
        "[a]({% post_url 2020-01-02-glaze %}) [a](2020-01-02-glaze.md) ![a](/img/a%20pot.png)",
        "[a](/about/) [a](/tags/tea/) [a](/2020/01/) [a](/2020/feed.xml) [a](#top) [a](mailto:a@pots.example) [a](//[)",
        "[a](https://elsewhere.example/2020/gone/) ![a](https://elsewhere.example/a.png) ![a]({{ page.dir }}/a.png)",
        "`![a](/img/jug.png)` <!-- ![a](/img/jug.png) --> {% comment %} ![a](/img/jug.png) {% endcomment %}",
        "```\n[a](/2020/gone/) {% post_url none %}\n```",
        " ".join(f"![a](/uploads/{number}.png)" for number in range(11)),
    ]
    assert found(make_blog({**BLOG, KILN: kiln("\n\n".join(quiet))})[0]) == []


def test_bundles_themes_and_link_tags_are_understood(make_blog):
    body = (
        '[a]({{< ref "glaze" >}}) [a]({{< relref "/about#us" >}}) [a]({{< ref "posts/gone.md" >}})\n\n'
        '![a](/img/logo.png) ![a](/posts/glaze/cover.png) {{< figure src="cover.png" >}}'
    )
    assert found(make_blog({**HUGO, "content/posts/kiln/index.md": kiln(body)})[0]) == [
        "The repository has no page at posts/gone.md.",
        "The image cover.png is not in the repository.",
    ]


def test_an_image_in_a_submodule_is_not_reported(client, make_blog):
    blog, repo = make_blog({**BLOG, KILN: kiln("![a](/photos/jug.png)")})
    assert len(found(blog)) == 1
    git(repo.clone, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},photos")
    git(repo.clone, "commit", "-qm", "Add photos")
    git(repo.clone, "push", "-q", "origin", "HEAD:main")
    client.submit("/blogs/pots/scan")
    run_jobs()
    assert found(blog) == []


def test_shared_urls_and_incomplete_front_matter_are_found(make_blog):
    files = {KILN: "---\nimage: /img/hero.png\n---\n", "_posts/2020-06-01-glaze.md": post("Again", extra=DESCRIBED)}
    assert found(make_blog(BLOG | files)[0]) == [
        "_posts/2020-01-02-glaze.md has the same URL, /2020/glaze/.",
        "_posts/2020-06-01-glaze.md has the same URL, /2020/glaze/.",
        "The image /img/hero.png is not in the repository.",
        "The front matter has no title.",
        "The front matter has no description.",
    ]


def test_a_blog_that_does_without_descriptions_is_not_nagged(make_blog):
    assert found(make_blog(JEKYLL | {f"_posts/2020-01-01-{n}.md": post(f"Pot {n}") for n in range(11)})[0]) == []


def test_the_page_links_to_the_editor_and_follows_the_repository(client, make_blog):
    _, repo = make_blog({**BLOG, KILN: kiln("![a](/img/jug.png)")})
    assert "Checking" in client.read("/blogs/pots/checks")
    run_jobs()
    assert f"{KILN}, line 7" in client.read("/blogs/pots/checks", kind="image")
    assert f"/blogs/pots/edit?path={KILN}" in client.get("/blogs/pots/checks").text
    repo.push({"img/jug.png": b""})
    client.submit("/blogs/pots/scan")
    run_jobs()
    assert "Checking the latest changes" in client.read("/blogs/pots/checks")
    run_jobs()
    assert "Nothing to fix" in client.read("/blogs/pots/checks")


def test_a_check_that_fails_is_tried_once_and_says_why(app, client, make_repo, home):
    repo = make_repo({**BLOG, KILN: kiln("Words.")})
    manage.add(manage.Details(str(repo.clone), name="pots"))
    run_jobs()
    away = repo.clone.rename(repo.clone.with_name("away"))
    shutil.rmtree(home / "mirrors")
    for _ in range(3):
        client.read("/blogs/pots/checks")
        page = client.read("/blogs/pots/checks")
        run_jobs()
    job = db.session.scalars(select(Job).where(Job.kind == "check")).one()
    assert job.message
    assert job.message in page
    assert "Nothing to fix" not in page

    away.rename(repo.clone)
    client.submit("/blogs/pots/checks")
    run_jobs()
    assert "Nothing to fix" in client.read("/blogs/pots/checks")


def test_the_command_fails_only_while_there_is_something_to_fix(cli, make_blog):
    make_blog({**BLOG, KILN: kiln("![a](/img/jug.png)")})
    assert f"{KILN}:7: The image" in cli("check", "pots", fails=True).stdout
    assert [each["kind"] for each in json.loads(cli("check", "pots", "--json", fails=True).stdout)] == ["image"]
    assert cli("check", "pots", "--skip", "image").stdout == "Nothing to fix.\n"
    assert "[image]" in cli("check", "pots", "--skip", "header", fails=True).stdout
    assert "Choose from: header, url, link" in cli("check", "pots", "--skip", "kiln", fails=True).stderr


def test_drafts_are_judged_apart_and_fail_nothing(cli, client, make_blog):
    body = "## Clay\n\n[a](#cley) [b](/2020/slip/) [c](https://secret.example/plans)"
    make_blog({**BLOG, KILN: post("Kiln", body=body, extra="published: false\n")})
    plain = cli("check", "pots")
    assert (plain.stdout, "Drafts have 2 findings" in plain.stderr) == ("Nothing to fix.\n", True)
    assert "outside link" not in plain.stderr
    listed = json.loads(cli("check", "pots", "--drafts", "--json").stdout)
    assert [(each["target"], each["fixed"]) for each in listed] == [("/2020/gone/", ""), ("#cley", "#clay")]
    assert "In a draft 2" in client.read("/blogs/pots/checks")
    assert "Use the nearest heading" in client.read("/blogs/pots/checks", kind="draft")
