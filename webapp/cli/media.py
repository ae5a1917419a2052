"""Listing a blog's images."""

import click

from webapp.cli.support import as_json, open_blog, print_json, print_table
from webapp.cli.waiting import finish
from webapp.media import survey
from webapp.media.listing import Listing
from webapp.models.media import MediaFile
from webapp.wording import counted, sized


@click.command()
@click.argument("name")
@click.option("--unused", is_flag=True, help="List only those that are safe to delete.")
@as_json
def media(name: str, unused: bool, as_json: bool) -> None:
    """List a blog's images with their sizes and where they are used, as of the last sync."""
    blog = open_blog(name)
    if not survey.is_current(blog):
        finish(survey.survey_later(blog))
    listing = Listing(blog, show="unused" if unused else "")
    if any(file.size is None for file in listing.files()):
        finish(survey.measure_later(blog, unused_only=unused))
    files = listing.files()[::-1]
    if as_json:
        print_json([{"path": file.path, "bytes": file.size, "used_by": file.used_by} for file in files])
    else:
        print_table((file.path, sized(file.size or 0), _use(file)) for file in files)


def _use(file: MediaFile) -> str:
    if len(file.used_by) > 1:
        return f"{file.used_by[0]} and {counted(len(file.used_by) - 1, 'more file')}"
    return file.used_by[0] if file.used_by else f"Maybe used. {file.doubt}" if file.doubt else "Unused"
