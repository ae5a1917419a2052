"""How the files beside this one were made. It runs on release 1 alone, and they must never be made by later code.

Copy `tests/upgrade` into a checkout of f793afb, and run there: pytest tests/upgrade/release_1/make.py
"""

import io
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
from tests.pictures import picture
from webapp.blogs.scan import scan_later
from webapp.syndication.refreshing import refresh_later

from tasks.runner import perform
from tests.editing.test_editor import Tab
from tests.standins.server import Reply
from tests.support.jobs import last_job, run_jobs
from tests.support.repos import git, post
from tests.upgrade.world import PASSWORD, PLATFORMS, repository_url, world
from webapp import backup, owner, queue
from webapp.automation import alerts, rules, schedule, times
from webapp.blogs import manage
from webapp.blogs.undo import latest_change, undo_later
from webapp.checks.checkup import check_later
from webapp.content.hero.front_matter import Credit
from webapp.editing.commit import delete_later
from webapp.heroes.commit import set_hero_later
from webapp.models import Post
from webapp.models.crosspost import LABELS, Crosspost
from webapp.syndication import accounts, bulk, requests, updating

HERE = Path(__file__).parent
FAR = datetime(2044, 5, 4, 9, tzinfo=UTC)
SLUGS = [*LABELS, "outdated", "edited", "deleted", "updating", "in-bulk", "typed", "committing", "hero", "doomed"]


def path(slug):
    return f"_posts/2024-05-04-{slug}.md"


def text(slug, tags="clay", ending=""):
    return post(slug.title(), tags, f"What {slug} means to a potter, and {slug[::-1]} too.{ending}")


def test_make(client, make_repo, cli, tmp_path):
    config = {"_config.yml": "permalink: /:title/\n"}
    files = {path(slug): text(slug) for slug in SLUGS} | {
        path("glaze"): text("glaze", "Glaze, ash"),
        path("slip"): text("slip", "Slips, mud"),
        path("broken"): post("a: b", "mud"),
    }
    repos = {"pots": make_repo(config | files), "pans": make_repo(config | {path("pan"): text("pan", "iron")}, "pans")}
    with world(tmp_path / "repos") as services:
        fill(client, repos["pots"], services)
    owner.choose_password(PASSWORD)

    lists = {command: json.loads(cli(command, "pots", "--json").stdout) for command in ("posts", "tags", "crossposts")}
    assert {each.status for each in Crosspost.where()} == set(LABELS)
    calls = {name: [recorded(call) for call in services[name].calls if is_kept(call)] for name in PLATFORMS}
    (HERE / "world.json").write_text(json.dumps({"lists": lists, "calls": calls}, indent=1) + "\n")
    for name, repo in repos.items():
        git(repo.origin, "bundle", "create", HERE / f"{name}.bundle", "--all")
    (HERE / "backup.tar.gz").unlink(missing_ok=True)
    backup.write(HERE / "backup.tar.gz")


def fill(client, repo, services):
    blog, _ = manage.add(manage.Details(repository_url("pots"), site_url=services["site"].url))
    pans, _ = manage.add(
        manage.Details(repository_url("pans"), site_url=f"{services['site'].url}/pans", opens_pull_requests=True)
    )
    run_jobs()
    account = {name: accounts.connect(name, services[name].settings) for name in PLATFORMS}
    by_hand = accounts.connect("medium", {"profile": services["medium"].settings["profile"]}, pans)
    times.choose_zone("Europe/Lisbon")

    def at(slug):
        return Post.at(blog, path(slug))

    def ask(slug, platform="devto", **options):
        crosspost = requests.send_later(at(slug), account[platform], **options)
        queue.save()
        return crosspost

    def edit_there(crosspost, **fields):
        headers = {"api-key": services["devto"].key, "Accept": "application/vnd.forem.api-v1+json"}
        url = f"{services['devto'].url}/api/articles/{crosspost.remote_id}"
        httpx.put(url, headers=headers, json={"article": fields}).raise_for_status()

    # Cross-posts at rest.
    for platform in PLATFORMS:
        ask("published", platform, approved=True)
    sent = {slug: ask(slug) for slug in ("outdated", "edited", "removed", "deleted", "updating")}
    ask("draft", goal="draft")
    ask("approval", "listmonk")
    ask("scheduled", at=FAR)
    ask("scheduled", "listmonk", at=FAR, approved=True)
    requests.send_later(Post.at(pans, path("pan")), by_hand)
    updating.set_overrides(Crosspost.of(at("unsent"), account["devto"]), {"title": "A title for Dev.to"})
    run_jobs()
    services["devto"].fail(Reply(422, {"error": "Not today", "status": 422}), on="POST")
    services["medium"].fail("lost reply", on="POST")
    ask("failed")
    ask("unconfirmed", "medium")
    run_jobs()
    edit_there(sent["edited"], body_markdown="Rewritten on Dev.to.")
    edit_there(sent["removed"], published=False)
    repo.push({path(slug): text(slug, ending=" More.") for slug in ("outdated", "updating")} | {path("deleted"): None})
    scan_later(blog)
    refresh_later(account["devto"])
    run_jobs()

    # Commits: undone, undoable, failed in part, and waiting to be merged. And a batch of tag changes.
    client.submit("/blogs/pots/tags/rename", {"from": "ash", "to": "ashes"})
    run_jobs()
    undo_later(latest_change(blog))
    client.submit("/blogs/pots/tags/rename", {"from": "mud", "to": "earth"})
    client.submit("/blogs/pots/tags/rename", {"from": "Glaze", "to": "glaze"})
    client.submit("/blogs/pans/tags/rename", {"from": "iron", "to": "steel"})
    client.submit("/blogs/pots/tags/rename", {"from": "ash", "to": "wood ash", "step": "gather"})
    check_later(blog)
    run_jobs()

    # A rule that holds an old post, and a backlog.
    queue.save(rules.turn_on(blog, account["mastodon"], rules.Terms(["news"], delay_minutes=5)))
    run_jobs()
    repo.push({path("held"): text("held", "news")})
    scan_later(blog)
    run_jobs()

    # Text in the editor, with an image, and a new post.
    tab = Tab(client, path("typed"))
    reference = tab.script("images", image=(io.BytesIO(picture()), "jug.jpg")).json["reference"]
    tab.type("a potter", f"a tired potter ![A jug]({reference})").press("save")
    client.submit("/blogs/pots/new", {"title": "Not begun", "path": path("not-begun")})

    # Sends that are under way.
    services["site"].status = 404
    perform(ask("waiting").job)
    services["site"].status = 200
    services["mastodon"].fail("lost reply", on="POST")
    perform(ask("sending", "mastodon").job)
    perform(ask("confirming", "listmonk", approved=True).job)

    # Jobs that have not started.
    ask("queued")
    requests.update_later(sent["updating"])
    requests.send_test_later(at("approval"), account["listmonk"], "reader@example.com")
    bulk.send_many_later(blog, account["bluesky"], [at("in-bulk").id])
    schedule.AT_ONCE = 0
    schedule.plan([at("glaze")], account["bluesky"], iter([FAR, FAR + timedelta(days=1)])).carry_out(approved=False)
    client.submit("/blogs/pots/tags/rename", {"from": "Slips", "to": "slips"})
    assert last_job().state == "waiting"
    tab = Tab(client, path("committing")).type("a potter", "a patient potter")
    client.post(tab.action, data=tab.form | {"do": "commit"})
    set_hero_later(at("hero"), picture(), "bowl.jpg", alt="A bowl", credit=Credit("A potter"))
    delete_later(at("doomed"))
    scan_later(blog)
    alerts.set_webhook(f"{services['site'].url}/hook", "text")
    queue.save()


def is_kept(call):
    """Whether the call changed something, so that making it again builds the platform's side."""
    return call.method != "GET" and b"What failed means" not in call.body


def recorded(call):
    headers = {name: value for name, value in call.headers.items() if name.lower() not in ("host", "content-length")}
    return {"method": call.method, "path": call.path, "headers": headers, "body": call.body.decode()}
