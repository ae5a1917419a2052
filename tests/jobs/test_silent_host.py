"""A git host that accepts and never answers holds up nothing else, and Cancel ends the wait for it."""

import threading

import pytest

from tests.support.jobs import open_jobs, run_jobs
from tests.support.processes import eventually
from tests.support.repos import JEKYLL, post
from webapp.blogs import manage
from webapp.blogs.sync import sync_later
from webapp.messaging import transaction

FILES = {**JEKYLL, "_posts/2020-01-01-a.md": post("A", "tea")}


@pytest.fixture
def silence(git_server):
    """Call it to make the host silent. It returns the requests that hang."""
    hanging, test_ended = [], threading.Event()

    def hang(request):
        hanging.append(request)
        return test_ended.wait()

    def begin():
        git_server.before = hang
        return hanging

    yield begin
    test_ended.set()


@pytest.mark.parametrize("quiet", [False, True])
@pytest.mark.slow
def test_a_rename_lands_while_other_blogs_syncs_hang(client, make_blog, make_repo, git_server, silence, start, quiet):
    _, healthy = make_blog(FILES)
    urls = [git_server.url_of(make_repo(FILES, f"far-{number}")) for number in range(3)]
    far = [manage.add(manage.Details(url, token=git_server.token))[0] for url in urls]
    run_jobs()
    hanging = silence()
    syncs = [sync_later(blog, quiet=quiet) for blog in far]
    transaction.commit()
    workers = start("worker")
    eventually(lambda: len(hanging) == 3)

    client.submit("/blogs/pots/tags/rename", {"from": "tea", "to": "chai"})
    eventually(lambda: "chai" in healthy.text("_posts/2020-01-01-a.md"))
    assert set(syncs) <= set(open_jobs())

    for job in syncs:
        client.submit(f"/activity/{job.id}/cancel")
    eventually(lambda: not open_jobs())
    assert {job.state for job in syncs} == {"cancelled"}
    eventually(lambda: not workers.named("git"))


def test_the_owners_change_goes_before_housekeeping(client, make_blog):
    blog, _ = make_blog(FILES)
    housekeeping = sync_later(blog, quiet=True)
    client.submit("/blogs/pots/tags/rename", {"from": "tea", "to": "chai"})
    [rename] = [job for job in open_jobs() if job is not housekeeping]
    run_jobs()
    assert rename.ended_at < housekeeping.ended_at
