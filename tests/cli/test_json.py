"""Scripts rely on the fields that the manual lists for `--json`."""

import json
import re
from pathlib import Path

import pytest

from tests.support.images import picture
from tests.support.repos import post

MANUAL = (Path(__file__).parents[2] / "docs/commands.md").read_text()
COMMANDS = {
    "blogs": "blogs",
    "posts": "posts pots",
    "doctor": "doctor",
    "files": "files pots",
    "tags": "tags pots",
    "tags --duplicates": "tags pots --duplicates",
    "preview": "preview pots kiln --to devto",
    "digest": "digest pots --since 2024-01-01 --to listmonk --yes",
    "check": "check pots",
    "media": "media pots",
    "crossposts": "crossposts pots",
}


@pytest.mark.slow
def test_each_command_prints_the_fields_that_the_manual_lists(desk, cli):
    table = MANUAL.partition("## JSON")[2].partition("\n## ")[0]
    rows = dict(re.findall(r"^\| `(.+?)` \| (.+) \|$", table, re.MULTILINE))
    assert set(rows) == set(COMMANDS)
    desk.push({desk.path("glaze"): post("Glaze", "Clay", "[Gone](#gone)"), "assets/pot.jpg": picture()})
    desk.connect("listmonk")
    desk.connect("devto")
    desk.send()
    for name, command in COMMANDS.items():
        printed = json.loads(cli(*command.split(), "--json", fails=name == "check").stdout)
        fields = re.sub(r"\(`.*?\)", "", re.split(r"[.:] ", rows[name])[0])  # Without the remarks on their values.
        assert set(printed[0] if isinstance(printed, list) else printed) == set(re.findall(r"`(\w+)`", fields)), name
