"""Commands that change a front matter key in several posts."""

import click

from webapp.cli.bulk import Choice, carry_out, choosing
from webapp.cli.support import open_blog
from webapp.content.key_survey import ValueType
from webapp.editing import key_steps
from webapp.editing.key_steps import TYPES, Among


@click.command("set", context_settings={"ignore_unknown_options": True})  # So that -1 is a value.
@click.argument("name")
@click.argument("key")
@click.argument("value")
@click.option("--type", "type_name", type=click.Choice(list(map(str, TYPES))), help="In place of the one that fits.")
@click.option("--if-missing", is_flag=True, help="Leave the posts that have the key.")
@choosing
def set_key(
    name: str, key: str, value: str, type_name: str | None, if_missing: bool, choice: Choice, dry_run: bool, yes: bool
) -> None:
    """Set a front matter key in the chosen posts, in one commit. A dot in KEY nests, as in cover.image."""
    if value.startswith("--"):
        raise click.NoSuchOption(value)
    blog = open_blog(name)
    value_type = ValueType(type_name) if type_name else None
    among = Among.LACKING if if_missing else Among.ALL
    step = key_steps.set_key(blog, key, value, choice.post_ids(blog), value_type, among)
    carry_out(blog, [step], dry_run=dry_run, yes=yes)


@click.command("unset")
@click.argument("name")
@click.argument("key")
@choosing
def unset_key(name: str, key: str, choice: Choice, dry_run: bool, yes: bool) -> None:
    """Remove a front matter key from the chosen posts, in one commit."""
    blog = open_blog(name)
    carry_out(blog, [key_steps.unset_key(key, choice.post_ids(blog))], dry_run=dry_run, yes=yes)


@click.command("rename-key")
@click.argument("name")
@click.argument("old")
@click.argument("new")
@click.option("--overwrite", is_flag=True, help="Replace another value that a post has under NEW.")
@choosing
def rename_key(name: str, old: str, new: str, overwrite: bool, choice: Choice, dry_run: bool, yes: bool) -> None:
    """Rename a front matter key in the chosen posts, in one commit."""
    blog = open_blog(name)
    step = key_steps.rename_key(old, new, choice.post_ids(blog), overwrites=overwrite)
    carry_out(blog, [step], dry_run=dry_run, yes=yes)
