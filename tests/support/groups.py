"""A Hugo blog with posts, pages and left-out files, and the buttons that move its folders."""

from tests.support.jobs import run_jobs
from tests.support.repos import post

KILN = "content/posts/kiln.md"
ABOUT = "content/about.md"
SECTION = "content/posts/_index.md"
STRAY = "attic/2020/raku.md"
CONFIG = 'baseURL = "https://pots.example/"\n'


def dated(title, tags="", day="2020-01-01", body="Some words."):
    return post(title, tags, body, f"date: {day}\n")


FILES = {
    "hugo.toml": CONFIG,
    "README.md": "# Pots\n",
    KILN: dated("Kiln", "clay, fire", body="A chimney of bricks."),
    "content/posts/glaze/index.md": dated("Glaze", "clay", "2020-01-02"),
    ABOUT: post("About", "clay, me", "A potter beside a chimney."),
    SECTION: "---\n---\n",
    STRAY: dated("Raku", "clay, smoke"),
}


def move(client, folder, role):
    reply = client.submit(f"/blogs/pots/folder/role?path={folder}", {"role": role})
    run_jobs()
    return reply
