"""Using the forms of a bulk change as a browser would, for the blog named pots."""

from selectolax.lexbor import LexborHTMLParser

from tests.support.jobs import last_job, run_jobs

REPLACE = "/blogs/pots/replace/run"
USUAL = {"match_case": "on", "in": ["prose", "links", "markup"]}


def review(client, old, new="", **more):
    """Ask for the full preview of a replacement."""
    return client.submit(REPLACE, {"old": old, "new": new, **USUAL, "step": "review", **more})


def press(client, reply, untick=(), **button):
    """Send a preview page's form, less the boxes whose labels are in `untick`. With no `button` that commits."""
    form = LexborHTMLParser(reply.text).css_first("main form:has(#review)")
    fields, labels = {}, set()
    for field in (each.attributes for each in form.css("input[name]")):
        labels.add(field.get("aria-label"))
        if field["type"] == "hidden" or ("checked" in field and field.get("aria-label") not in untick):
            fields.setdefault(field["name"], []).append(field.get("value") or "")
    assert labels >= set(untick)
    return client.submit(form.attributes["action"], fields | button)


def committed(client, reply, untick=(), **more):
    assert press(client, reply, untick, **more).status_code == 303
    run_jobs()
    return last_job()
