import html
import re

import pytest

from tests.support.client import visible
from tests.support.dialog import Dialog
from tests.support.jobs import run_jobs


@pytest.fixture
def press(client):
    """Press the button that a page shows with this label, and run the jobs that follow.

    If it opens the Publish dialog, confirm that as it is.
    """

    def run(page, label):
        if link := re.search(rf'href="([^"]+)" data-dialog[^>]*>{re.escape(label)}<', client.get(page).text):
            Dialog(client, html.unescape(link[1])).confirm()
            return
        button = re.search(
            rf'<button form="act" formaction="([^"]+)"([^>]*)>{re.escape(label)}<', client.get(page).text
        )
        assert button, client.read(page)
        reply = client.submit(html.unescape(button[1]), dict(re.findall(r'name="(\w+)" value="(\w+)"', button[2])))
        assert reply.status_code == 303, reply.text
        run_jobs()

    return run


@pytest.fixture
def open_mail(desk, client):
    """Open the page that asks about a mail. Returns its words, and a function that presses a button on it."""

    def run(slug="kiln"):
        page = client.get(f"{desk.mail_page(slug)}?question=1").text
        form = dict(re.findall(r'<input type="hidden" name="(text|lists|edit)" value="([^"]*)"', page))

        def confirm(label="Send the mail"):
            button = re.search(rf"<button([^>]*)>{re.escape(label)}", page)
            pressed = dict(re.findall(r'name="(\w+)" value="([^"]+)"', button[1]))
            reply = client.submit(desk.mail_page(slug), form | pressed)
            run_jobs()
            return reply

        return visible(page), confirm

    return run
