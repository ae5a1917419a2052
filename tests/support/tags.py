"""Using the Tags page and Activity, for the blog named pots."""

from tests.support.jobs import last_job, run_jobs

TAGS = "/blogs/pots/tags"


def change(client, verb, old="", new="", **more):
    """Submit one of the forms that change tags, and return the reply."""
    return client.submit(f"{TAGS}/{verb}", {"from": old, "to": new, **more}, headers={"Referer": TAGS})


def rename(client, old, new, **more):
    return change(client, "rename", old, new, **more)


def renamed(client, old, new, **more):
    """Rename a tag to the end, and return the job."""
    rename(client, old, new, **more)
    run_jobs()
    return last_job()


def undo(client, job):
    reply = client.submit(f"/commits/{job.commits[-1].id}/undo")
    run_jobs()
    return reply


def retry(client, job):
    client.submit(f"/activity/{job.id}/retry")
    run_jobs()


def sync(client):
    """Sync, and return what Activity then shows."""
    client.submit("/blogs/pots/scan")
    run_jobs()
    return client.read("/activity")
