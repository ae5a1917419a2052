"""The lifecycle is the only writer of a cross-post's state, and the docs draw its table."""

import ast
import re
from pathlib import Path

import pytest

from webapp.crossposting import lifecycle
from webapp.crossposting.lifecycle.table import TRANSITIONS, Event, IllegalTransition, move
from webapp.models import Crosspost
from webapp.models.crosspost import Status

ROOT = Path(__file__).parents[2]
# Which post it belongs to is the index's business, and the overrides are settings.
STATE = set(Crosspost.__mapper__.attrs.keys()) - {"id", "post", "post_id", "overrides"}
# Variables that hold other records, with columns of the same names.
OTHERS = {"self", "account", "rule", "candidate", "job", "blog", "post", "known", "publication"}
OTHERS |= {"delivery", "share", "row"}


def writes_in(source):
    """Return the lines that assign to a cross-post's state, or that update it in bulk."""
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store | ast.Del):
            if node.attr in STATE and ast.unparse(node.value) not in OTHERS:
                found.append(node.lineno)
        elif isinstance(node, ast.Call):
            call, names = ast.unparse(node), {keyword.arg for keyword in node.keywords}
            if call.startswith("setattr(crosspost") or (call.startswith("update(Crosspost)") and names & STATE):
                found.append(node.lineno)
    return found


def test_nothing_outside_the_lifecycle_assigns_to_a_crossposts_state():
    assert writes_in("each.status = 1\nx.crosspost.error += 'a'\nupdate(Crosspost).values(note='')") == [1, 2, 3]
    offenders = {}
    for file in [*ROOT.glob("webapp/**/*.py"), *ROOT.glob("tasks/*.py")]:
        source = file.read_text()
        if "lifecycle" not in file.parts and "crosspost" in source.lower() and (lines := writes_in(source)):
            offenders[str(file.relative_to(ROOT))] = lines
    assert offenders == {}


def test_the_table_is_obeyed_for_every_event_in_every_status(desk):
    desk.connect("devto")
    crosspost = Crosspost.of(desk.post(), desk.account)
    for event in Event:
        for status in Status:
            crosspost.status = status
            if status in TRANSITIONS[event].sources:
                move(crosspost, event)
                assert crosspost.status in TRANSITIONS[event].targets
            else:
                with pytest.raises(IllegalTransition):
                    move(crosspost, event)
                assert lifecycle.hold(crosspost) is status


def test_what_readers_got_is_sent_again_only_through_the_owners_word():
    leaving = {event for event, transition in TRANSITIONS.items() if Status.PUBLISHED in transition.sources}
    assert leaving == {Event.GO_LIVE, Event.REMOVE, Event.UNMATCH, Event.ANNOUNCE_AGAIN}


def test_the_docs_draw_every_status_and_event_and_only_arrows_that_exist():
    arrows = re.findall(r"^ +(\w+) --> (\w+): (.+)$", (ROOT / "docs/architecture.md").read_text(), re.M)
    for source, target, event in arrows:
        assert source in TRANSITIONS[Event(event)].sources
        assert target in TRANSITIONS[Event(event)].targets
    assert {event for _, _, event in arrows} == set(Event)
    assert {target for _, target, _ in arrows} == set(Status)
