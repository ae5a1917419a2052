"""The command that finds and replaces."""

import click

from webapp.bulk.replace import replacement
from webapp.cli.bulk import Choice, carry_out, choosing
from webapp.cli.support import open_blog
from webapp.content.replacing.zones import BODY, Zone

PLACES = {"body": BODY, "all": frozenset(Zone)} | {zone.value: frozenset({zone}) for zone in Zone}


@click.command()
@click.argument("name")
@click.argument("old")
@click.argument("new")
@click.option("--regex", is_flag=True, help="OLD is a regular expression, and \\1 in NEW is its first group.")
@click.option("--ignore-case", "-i", is_flag=True, help="Find capitals and small letters alike.")
@click.option("--word", "-w", is_flag=True, help="Find whole words only.")
@click.option(
    "--in",
    "places",
    type=click.Choice(list(PLACES)),
    multiple=True,
    default=["body"],
    help="Where to look; repeatable. The default, body, leaves code alone. all is every byte.",
)
@choosing
def replace(
    name: str,
    old: str,
    new: str,
    regex: bool,
    ignore_case: bool,
    word: bool,
    places: tuple[str, ...],
    choice: Choice,
    dry_run: bool,
    yes: bool,
) -> None:
    """Replace OLD with NEW in every post and page, or in those chosen, in one commit."""
    blog = open_blog(name)
    zones = {zone for place in places for zone in PLACES[place]}
    post_ids = choice.post_ids(blog, with_pages=True) if choice.narrows else None
    step = replacement(old, new, zones, is_regex=regex, ignores_case=ignore_case, whole_word=word, post_ids=post_ids)
    carry_out(blog, [step], dry_run=dry_run, yes=yes)
