"""Quartz's config, as its loader reads it."""

import pytest

from tests.content.sites import post, scan

NOTE = "content/posts/a.md"
DEFAULT = """
configuration: {baseUrl: pots.dev, ignorePatterns: [posts/private]}
plugins:
- {source: "@quartz-community/explicit-publish", enabled: false}
- {source: "@quartz-community/encrypted-pages", enabled: true, options: {passwordField: key}}
"""
EXPLICIT = "plugins: [{source: 'github:quartz-community/explicit-publish#v1', enabled: true}]"
DRAFTS_OFF = "plugins: [{source: '@quartz-community/remove-draft', enabled: false}]"


def site_with(config, files=()):
    return scan({"quartz.config.default.yaml": DEFAULT, "quartz.config.yaml": config, NOTE: post(), **dict(files)})


@pytest.mark.parametrize(
    ("config", "ignores_drafts"),
    [
        (DEFAULT, False),
        (DRAFTS_OFF, True),
        (DRAFTS_OFF + "\nconfiguration: {drafts: {enabled: true}}", False),
        ("configuration: {drafts: false}", True),
        ("configuration: {drafts: {enabled: false}}", True),
        ("configuration: {drafts: {publish: true}}", True),
    ],
)
def test_drafts_are_removed_unless_that_is_switched_off(config, ignores_drafts):
    assert site_with(config)[0].ignores_drafts == ignores_drafts


def test_a_config_keeps_what_the_one_that_it_extends_hides():
    files = {"content/posts/private/b.md": post(), "content/posts/c.md": post("key: swordfish")}
    config = "extends: default\nconfiguration: {pageTitle: Pots}\nplugins: [{source: ./encrypted-pages, order: 1}]"
    _, posts = site_with(config, files)
    assert {path: bool(each.locked) for path, each in posts.items()} == {NOTE: False, "content/posts/c.md": True}
    assert posts[NOTE].url == "https://pots.dev/posts/a"


def test_a_base_that_two_configs_share_does_not_undo_the_first():
    files = {"presets/a.yaml": f"extends: default\n{EXPLICIT}", "presets/b.yaml": "extends: [default, b.yaml]"}
    site, posts = site_with("extends: [./presets/a.yaml, ./presets/b.yaml]", files)
    assert "publish: true" in posts[NOTE].locked
    assert site.depends_on("presets/a.yaml")


def test_a_base_outside_the_repository_may_lock_any_note():
    assert "extends" in site_with("extends: https://presets.example/quartz.yaml")[1][NOTE].locked


def test_a_note_that_git_ignores_is_not_built():
    files = {f"content/posts/{name}.md": post() for name in ("x1", "x2", "deep/x3")}
    site, posts = site_with("", {**files, "content/posts/.gitignore": "x*\n!x2.md"})
    assert set(posts) == {NOTE, "content/posts/x2.md"}
    assert site.depends_on("content/.gitignore")


@pytest.mark.parametrize(
    ("value", "is_locked"), [("true", False), ("'true'", False), ("True", False), ("'True'", True), ("yes", True)]
)
def test_only_what_quartz_takes_for_true_publishes_a_note(value, is_locked):
    _, posts = site_with(EXPLICIT, {NOTE: post(f"publish: {value}")})
    assert bool(posts[NOTE].locked) == is_locked


def test_a_name_that_quartz_respells_has_no_url():
    config = "extends: default\nconfiguration: {slugs: {stripDiacritics: true}}"
    _, posts = site_with(config, {"content/posts/Søren.md": post()})
    assert {path: each.url_path for path, each in posts.items()} == {NOTE: "/posts/a", "content/posts/Søren.md": None}
