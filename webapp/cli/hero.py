"""Setting a post's hero image."""

import click

from webapp.blogs.sync import sync_later
from webapp.cli.support import open_blog
from webapp.cli.waiting import finish, report
from webapp.content.hero.front_matter import Credit
from webapp.content.images import MAX_BYTES
from webapp.errors import PermanentError, RecordGone
from webapp.heroes.commit import set_hero_later
from webapp.heroes.photos import download
from webapp.models import Post


@click.command()
@click.argument("name")
@click.argument("path")
@click.argument("image")
@click.option("--alt", default="", metavar="TEXT", help="What the image shows.")
@click.option("--credit", default="", metavar="NAME", help="Who made it.")
@click.option("--credit-url", default="", metavar="URL", help="Where it came from.")
@click.option("--translations", is_flag=True, help="Set it on the post's translations too.")
def hero(name: str, path: str, image: str, alt: str, credit: str, credit_url: str, translations: bool) -> None:
    """Commit IMAGE, a file or a URL, as the hero of the post at PATH."""
    blog = open_blog(name)
    if image.startswith(("https://", "http://")):
        data, file_name = download(image, blog.site.site_url if blog.detected else None)
    else:
        data, file_name = _read(image), image
    try:
        post = Post.named(blog, path)
    except RecordGone:  # It may have been pushed since the last sync.
        finish(sync_later(blog))
        post = Post.named(blog, path)
    given = Credit.typed(credit, credit_url)
    report(set_hero_later(post, data, file_name, alt=alt, credit=given, translations=translations))


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PermanentError(f"{path} could not be read: {error.strerror}.") from None
