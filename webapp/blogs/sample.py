"""A small Astro blog to play with, made in the data folder."""

import shutil
from datetime import date, timedelta
from pathlib import Path

from webapp import settings
from webapp.blogs import manage
from webapp.git.command import git, init_bare
from webapp.models import Blog
from webapp.models.locks import holding

PATIENCE_SECONDS = 10
CONFIG = """import { defineConfig } from "astro/config";

export default defineConfig({
  site: "https://homelab.example",
  i18n: { defaultLocale: "en", locales: ["en", "es"] },
});
"""
# File name, title, tags, and what the post has to say.
POSTS = [
    ("first-rack", "A rack in the cupboard", "homelab, hardware", "Three small computers fit where the coats were."),
    ("quiet-fans", "Quiet fans for loud servers", "hardware, homelab", "A slower, wider fan moves the same air."),
    ("first-playbook", "My first playbook", "ansible, homelab", "Whatever is typed twice belongs in a playbook."),
    ("dns-at-home", "Running DNS at home", "networking, dns, homelab", "Names are easier to move than addresses."),
    ("roles", "Roles that stay small", "Ansible, automation", "A role should install one thing and stop."),
    ("backups", "Backups you have restored", "backups, storage", "A backup is a hope until it has been restored."),
    ("pipelines", "A pipeline for the blog", "ci/cd, automation, git", "Each push builds, checks and deploys."),
    ("containers", "Containers without the cluster", "docker, containers", "One compose file covers a household."),
    ("vault", "Secrets in playbooks", "ansible, security", "Encrypt the values, and leave the names readable."),
    ("vlans", "Four VLANs are enough", "networking, security", "Guests, gadgets, servers and everyone else."),
    ("runners", "Self-hosted runners", "ci/cd, docker, homelab", "Builds are quick when the cache is next door."),
    ("snapshots", "Snapshots before upgrades", "backup, storage, zfs", "Rolling back takes seconds, so try things."),
    ("inventory", "One inventory for everything", "Ansible, ansible, homelab", "List each machine exactly once."),
    ("alerts", "Alerts worth waking up for", "monitoring, homelab", "Alert on what hurts, and chart the rest."),
    ("rebuild", "Rebuilding from nothing", "ansible, backups, automation", "The test is an empty disk and an hour."),
    ("es/first-playbook", "Mi primer playbook", "ansible, homelab", "Lo que se escribe dos veces va en un playbook."),
]
POST = """---
title: "{title}"
description: "{point}"
pubDate: {day}
category: Homelab
tags: [{tags}] # comments and spacing survive every change
---

{point} This post is part of a sample blog, so change anything: every change is a commit, and each can be undone.

## Things to try

1. On the **Tags** page, merge `Ansible` into `ansible`, with this post open in another tab.
2. Edit this text, and look at the diff before you commit.
3. Preview what [the first post](/blog/first-rack/) would look like on another platform.

```sh
git log --stat -1   # only the tag's bytes differ
```
"""


def add_sample() -> Blog:
    """Return the sample blog, making it if it is not there."""
    folder = _folder()
    with holding("sample", patience=PATIENCE_SECONDS):  # A second click must not remake it under the first.
        existing = next(filter(is_sample, Blog.all()), None)
        if existing:
            return existing
        _create(folder)
        return manage.add(manage.Details(str(folder)))[0]


def is_sample(blog: Blog) -> bool:
    return blog.url == str(_folder())


def _folder() -> Path:
    return settings.home() / "sample.git"


def _create(folder: Path) -> None:
    files = {"astro.config.mjs": CONFIG, "src/pages/blog/[...slug].astro": "---\n---\n<slot />\n"}
    for number, (name, title, tags, point) in enumerate(POSTS):
        day = date.today() - timedelta(days=(len(POSTS) - number) ** 2 * 2)
        files[f"src/content/blog/{name}.md"] = POST.format(title=title, tags=tags, point=point, day=day)
    stream = "commit refs/heads/main\ncommitter blog-manager <blog-manager@localhost> now\ndata 15\nStart the blog\n"
    stream += "".join(f"M 644 inline {path}\ndata {len(text.encode())}\n{text}\n" for path, text in files.items())
    shutil.rmtree(folder, ignore_errors=True)
    init_bare(folder, "--initial-branch=main")
    git(folder, f"--git-dir={folder}", "fast-import", "--quiet", "--date-format=now", stdin=stream.encode())
