"""Commands. Each one's module is imported only when it runs, so that `--help` answers at once."""

import gc
from pkgutil import resolve_name

import click

from webapp.errors import Failure, StorageError
from webapp.wording import with_controls_spelt

# Each command's function in this package, and its line in `--help`.
COMMANDS = {
    "serve": ("server:serve", "Run everything: the pages, the queue and the workers."),
    "worker": ("server:worker", "Run the workers alone."),
    "doctor": ("doctor:doctor", "Check the installation, and say how to mend what is wrong."),
    "reset-password": ("password:reset_password", "Print a link for choosing a new password."),
    "backup": ("backups:write_backup", "Write the data to an archive."),
    "restore": ("backups:restore", "Replace the data with an archive's."),
    "add": ("blogs:add", "Add a blog and sync it."),
    "blogs": ("listing:blogs", "List the blogs."),
    "remove": ("blogs:remove", "Forget a blog."),
    "scan": ("blogs:scan", "Sync a blog: read what has changed in its repository."),
    "posts": ("listing:posts", "List a blog's posts, or its pages."),
    "files": ("files:files", "Show which files are posts, pages or left out, and move a folder."),
    "tags": ("listing:tags", "List a blog's tags."),
    "rename-tag": ("tags:rename_tag", "Rename or merge tags in every post."),
    "delete-tag": ("tags:delete_tag", "Remove tags from every post."),
    "replace": ("replace:replace", "Find and replace in every post and page."),
    "set": ("keys:set_key", "Set a front matter key in several posts."),
    "unset": ("keys:unset_key", "Remove a front matter key from several posts."),
    "rename-key": ("keys:rename_key", "Rename a front matter key in several posts."),
    "move": ("move:move", "Give a post another URL or file name, and keep the old URL working."),
    "undo": ("undo:undo", "Take back a blog's latest change."),
    "new": ("new:new", "Commit a new draft, and print its path."),
    "go-live": ("go_live:go_live", "Publish a post on its blog, now or at a time, then share it."),
    "media": ("media:media", "List a blog's images, with their sizes and where they are used."),
    "hero": ("hero:hero", "Set a post's hero image."),
    "check": ("checks:check", "Look for broken links, missing images and more."),
    "verify": ("verify:verify", "Read the published site: which posts are live, and where."),
    "connect": ("crossposts:connect", "Connect an account on another platform."),
    "preview": ("crossposts:preview", "Show what a platform would get."),
    "publish": ("crossposts:publish", "Cross-post a post or all that are new, or update a cross-post."),
    "links-back": ("links_back:links_back", "Write the links to cross-posts into the posts' front matter."),
    "digest": ("digests:digest", "Mail one digest of the posts since a date."),
    "crossposts": ("crosspost_listing:crossposts", "List a blog's cross-posts and digests."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        gc.disable()  # Collecting while the libraries load costs a tenth of a second and finds nothing.
        command: click.Command = resolve_name(f"{__name__}.{COMMANDS[cmd_name][0]}")
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (OSError, StorageError) as error:
            from webapp import settings
            from webapp.models import storage

            explained = storage.explain(error)
            if explained is None:
                raise
            raise click.ClickException(f"{explained} (The data folder is {settings.home()}.)") from None
        except Failure as error:
            raise click.ClickException(with_controls_spelt(str(error), keep="\n\t")) from None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="blog-manager")
def commands() -> None:
    """Tags, edits and cross-posts for blogs that are Markdown files in git."""
