"""The docs lead to pages, headings, commands and options that exist."""

import re
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from urllib.parse import unquote

from markdown_it import MarkdownIt

from webapp.cli import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
OPTION = re.compile(r"(?<![\w'-])--[a-z][a-z-]*")
INVOCATION = re.compile(r"(?:^(?:\$ )?(?:\w+=\S+ )*|bin/)blog-manager ([a-z][\w-]*)([^#|&;]*)")


@cache
def tokens(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text())
    return [token for block in blocks for token in (block, *(block.children or []))]


def anchors(page):
    """Those that GitHub gives the page's headings."""
    titles = [tokens(page)[at + 1].content for at, token in enumerate(tokens(page)) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    for token in tokens(page):
        target = token.attrs.get("href") or token.attrs.get("src")
        if target and ":" not in target:
            path, _, anchor = unquote(target).partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def code(page):
    shown = [token.content for token in tokens(page) if token.type in ("code_inline", "fence")]
    return [line.strip() for text in shown for line in text.splitlines()]


@cache
def options(command):
    params = resolve_name(f"webapp.cli.{COMMANDS[command][0]}").params
    return {"--help", *(name for param in params for name in (*param.opts, *param.secondary_opts))}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_every_command_and_option_that_is_shown_exists():
    any_option = set().union(*map(options, COMMANDS))
    unknown = []
    for page in PAGES:
        for line in code(page):
            first, _, rest = line.partition(" ")
            if called := INVOCATION.search(line):
                known = options(called[1]) if called[1] in COMMANDS else None
                rest = called[2]
            elif first in COMMANDS:
                known = options(first)
            elif OPTION.fullmatch(first) and page.parent.name in ("reference", "how-to"):
                known, rest = any_option, line
            else:
                continue
            if known is None or not known.issuperset(OPTION.findall(rest)):
                unknown.append(f"{page.relative_to(ROOT)}: {line}")
    assert not unknown, "\n".join(unknown)


def test_every_command_is_listed():
    listed = {line.split()[0] for line in code(ROOT / "docs/commands.md") if line}
    assert set(COMMANDS) <= listed
