"""Where Jekyll and Hexo serve the posts of the model's blogs. Nothing here uses the product's code."""

import re

from tests.editing.posts_model import front_matter_of, name_of, posts_in


def served(files):
    """Return, by each public post's name, the URLs that lead to it."""
    found = {}
    for path, text in posts_in(files).items():
        keys = front_matter_of(text)
        if keys is None or "_drafts/" in path or keys.get("published") == "false":
            continue
        aliases = keys.get("alias" if path.startswith("source/") else "redirect_from") or []
        urls = [keys.get("permalink") or _by_pattern(path, keys), *([aliases] if isinstance(aliases, str) else aliases)]
        found[name_of(path)] = {url.removesuffix("index.html").strip("/") for url in urls}
    return found


def broken_by(commit, files):
    """Return the URLs that a commit takes from posts which stay public. `files` are those of the blog's branch."""
    before, after = served(commit.before), served(commit.after)
    if commit.is_follow_up:  # What only the pull request had was never public.
        before = {name: urls & served(files).get(name, set()) for name, urls in before.items()}
    return {url for name in before.keys() & after.keys() for url in before[name] - after[name]}


def _by_pattern(path, keys):
    if hexo := re.fullmatch(r"source/_posts/(?:(\w\w)/)?(.+)\.md", path):
        return f"{keys.get('lang') or hexo[1] or 'en'}/{hexo[2]}"
    year, name = re.fullmatch(r"_posts/(\d{4})-\d\d-\d\d-(.+)\.md", path).groups()
    return f"{keys.get('date', year)[:4]}/{keys.get('slug', name)}"
