"""Every feature of one blog, through its page and through its command."""

from collections import Counter
from urllib.parse import quote

from sqlalchemy import select

from tests.bench.product import command_seconds, seconds
from webapp.blogs.counts import term_counts
from webapp.messaging import transaction
from webapp.models import Blog, Post, db


def measure(product, name, rounds):
    blog = Blog.named(name)
    posts = select(Post).where(Post.blog_id == blog.id, ~Post.is_page, ~Post.draft, Post.readable)
    post = db.session.scalars(posts.order_by(Post.sort_date.desc()).limit(1)).one()
    words = Counter(word for word in post.source.body.split() if word.isascii() and word.isalpha()).most_common()
    common, rare = words[0][0], max((word for word, count in words if count == words[-1][1]), key=len)
    taxonomy, tag = most_used_term(blog)
    path, day = post.path, post.day
    transaction.commit()

    print("\n| Page | First | 95th percentile |\n|---|--:|--:|")
    for address in pages(f"/blogs/{name}", quote(path), f"{taxonomy}:{quote(tag)}", common, rare):
        first = seconds(product.browser.get, address)
        product.settle()  # Some pages start a job, and show its result from then on.
        usual = product.page_seconds(address, 20 if rounds == 1 else 40)
        shown = address.removeprefix(f"/blogs/{name}").partition("?path=")[0]
        print(f"| `{shown}` | {first * 1000:.0f} ms | {usual * 1000:.0f} ms |", flush=True)

    print("\n| Command | Time |\n|---|--:|")
    for command, *arguments in reading_commands(name, path, common, day):
        show(command, arguments, command_seconds(command, *arguments, rounds=rounds))
    for command, *arguments in changing_commands(name, path, rare, taxonomy, tag):
        show(command, arguments, command_seconds(command, *arguments, rounds=1))
        product.settle()


def most_used_term(blog):
    return next((kind, tag) for kind in ("tags", "categories") for tag in term_counts(blog, kind))


def pages(blog, path, term, common, rare):
    yield from ("/", "/activity", "/calendar", "/settings", "/settings/webhooks", f"/palette?q={rare[:4]}")
    for query in ("", "page=999999", "sort=title", f"term={term}", "key=title"):
        yield f"{blog}/posts?{query}"
    for show in ("published", "no-hero", "untagged", "live", "not-live"):
        yield f"{blog}/posts?show={show}"
    for words in (rare, rare[:3], common, f"{common}+{rare}"):
        yield f"{blog}/posts?q={words}"
    for page in ("pages", "tags", "keys", "replace", "media", "checks", "copies", "rules", "digests"):
        yield f"{blog}/{page}"
    yield from (f"{blog}/settings", f"{blog}/new")
    for page in ("post", "edit", "publish", "history", "hero", "delete-post"):
        yield f"{blog}/{page}?path={path}"


def reading_commands(name, path, common, day):
    yield ["blogs"]
    yield ["posts", name]
    yield ["posts", name, "--json"]
    yield ["posts", name, "--search", common]
    yield ["tags", name, "--json"]
    yield ["tags", name, "--duplicates"]
    for command in ("files", "media", "crossposts", "scan", "check"):
        yield [command, name]
    yield ["preview", name, path, "--to", "devto"]
    yield ["digest", name, "--since", str(day), "--to", "buttondown", "--dry-run"]
    yield ["links-back", name, "--as", "list", "--dry-run"]


def changing_commands(name, path, rare, taxonomy, tag):
    yield ["rename-tag", name, "--of", taxonomy, "--from", tag, "--to", "renamed", "--yes"]
    yield ["undo", name, "--yes"]
    yield ["replace", name, rare, "replaced", "--yes"]
    yield ["set", name, "reviewed", "true", "--path", path]
    yield ["rename-key", name, "reviewed", "checked", "--all"]
    yield ["new", name, "A new post"]
    yield ["go-live", name, "a-new-post", "--dry-run"]
    yield ["move", name, path, "--slug", "moved", "--yes"]


def show(command, arguments, took):
    options = [each for each in arguments if each.startswith("--") and each != "--yes"]
    print(f"| `{' '.join([command, *options])}` | {took:.2f} s |", flush=True)
