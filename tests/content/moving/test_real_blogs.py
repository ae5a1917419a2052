"""Every post of each real blog gets a new slug, all in one commit."""

from urllib.parse import unquote

import pytest

from tests.content.sites import Memory
from tests.support import real_blogs
from webapp.content.front_matter import FrontMatter
from webapp.content.moving.keeping import keep_urls
from webapp.content.moving.links import find_links
from webapp.content.moving.overlay import Overlay
from webapp.content.moving.records import Move
from webapp.content.moving.relinking import Relinker
from webapp.content.moving.slugs import set_slug, slug_of
from webapp.content.moving.targets import Resolver, Source
from webapp.content.site import Overrides, detect
from webapp.content.urls.matching import loose

OVERRIDES = {"nextjs": {"permalink": "/blog/:name"}}  # Its routes are code.


def body_without_links(site, path, data):
    reading = site.read(path, data)
    links = find_links(site, path, reading.text, reading)
    starts, ends = [reading.body_start, *(link.end for link in links)], [*(link.start for link in links), None]
    return [reading.text[start:end] for start, end in zip(starts, ends, strict=True)], links, reading


@pytest.mark.slow
@pytest.mark.parametrize("name", real_blogs.NAMES)
def test_every_link_leads_where_it_did_and_nothing_else_changes(name):
    files = Memory(real_blogs.files(name))
    site = detect(files, Overrides(**OVERRIDES.get(name, {})))
    posts = {
        path: url for path in filter(site.is_post, files.paths) if (url := site.read(path, files.files[path]).url_path)
    }
    written, moved, moves = {}, {}, []
    for path, url in posts.items():
        slug = slug_of(site, path, files.files[path])
        slugged = set_slug(site, Memory({}), path, files.files[path], f"new-{len(moves)}")
        assert unquote(slugged.url).lower() == f"new-{len(moves)}".join(unquote(url).lower().rsplit(slug.lower(), 1))
        written[slugged.path] = slugged.data
        moved |= slugged.moved
        moves.append(Move(url, slugged.url, slugged.path, path, may_pin=False))
    after = Overlay(files, written, moved)
    keeping = keep_urls(site, after, moves)
    written |= keeping.edits
    urls = {move.old_url: move.new_url for move in moves}
    relinker = Relinker(site, files.paths, urls, moved, {url: path for path, url in posts.items()})
    resolvers = Resolver(site, files.paths), Resolver(site, after.paths)
    new_urls = {loose(old): loose(new) for old, new in urls.items()}
    total = 0
    for move in moves:
        data, count = relinker.rewrite(move.path, written[move.path])
        total += count
        old, new = (FrontMatter.parse(each.decode(), site.dialect) for each in (files.files[move.old_path], data))
        changed = {key for key in {*old.data, *new.data} if old.data.get(key) != new.data.get(key)}
        assert changed <= {"slug", "url", "path", "permalink", "aliases", "redirect_from"}, move
        if not count:
            assert new.body == old.body
            continue
        rest, links, was = body_without_links(site, move.old_path, files.files[move.old_path])
        new_rest, new_links, now = body_without_links(site, move.path, data)
        assert new_rest == rest, move
        for link, new_link in zip(links, new_links, strict=True):
            if target := resolvers[0].target_of(link, Source(move.old_path, was.url_path, was.locale)):
                found = resolvers[1].target_of(new_link, Source(move.path, now.url_path, now.locale))
                assert found.file == moved.get(target.file, target.file), link
                assert loose(found.url) == new_urls.get(loose(target.url), loose(target.url)), link
    assert total
