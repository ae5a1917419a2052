"""What a blog's files say, and what each kind of change may do to them. Nothing here uses the product's code.

Whatever is typed is a mark that occurs nowhere else, a word such as `w12` or an image, so it can be looked for.
"""

import re
from dataclasses import dataclass

import yaml

from tests.support.blogs import prose

TAGS = ["clay", "glaze", "kiln", "tea"]
BREAKAGE = "oops: [never closed"
ASH = "\ufeff---\r\ntitle: Ash # keep\r\nlayout:   post\r\ntags: [clay,  glaze] # these\r\n---\r\n"
ASH += f"\r\nOne  \r\n\r\nTwo\n\r\n{prose(1, 60)}\r\n\r\nLast"
BOWL = "---\n# A comment\n'title': \"Bowl\"\ntags:\n    - 'clay'\n    - \"tea\"\n\nx: ~\n---\n"
BOWL += f"One\t\n\nTwo\n\n{prose(2, 60)}\n\nLast\n\n\n"
CUP = f"---\ntitle:   'Cup'\ntags: [ glaze, kiln ]\n---\n\nOne\n\nTwo\n\n{prose(3, 60)}\n\nLast\n"
JEKYLL = "permalink: /:year/:title/\n"
JEKYLL_POSTS = {"_posts/2020-01-01-ash.md": ASH, "_posts/2020-01-02-bowl.md": BOWL, "_drafts/cup.md": CUP}
SITES = {
    "jekyll": {"_config.yml": JEKYLL, **JEKYLL_POSTS},  # It cannot redirect.
    "jekyll with redirects": {"_config.yml": f"{JEKYLL}plugins: [jekyll-redirect-from]\n", **JEKYLL_POSTS},
    "hexo": {
        "_config.yml": "new_post_name: :lang/:title.md\nlanguage: [en, fr]\n"
        "permalink: :lang/:title/\npermalink_defaults: {lang: en}\n",
        "package.json": '{"dependencies": {"hexo": "^7.0.0", "hexo-generator-alias": "^1.0.0"}}',
        "source/_posts/en/ash.md": ASH,
        "source/_posts/en/bowl.md": BOWL,
        "source/_drafts/cup.md": CUP,
    },
}
URL_KEYS = ("permalink", "slug", "alias", "redirect_from")

_FENCE = re.compile(r"(?m)^\ufeff?---\r?$")
_WORD = r"\bw\d+\b"
_IMAGE = r"[\w./-]+\.(?:png|jpg|webp)\b"
_TYPED = re.compile(rf" ?(?:{_WORD}|!\[\]\({_IMAGE}\))")


def is_post(path):
    return path.endswith(".md")


def name_of(path):
    """Return what stays of a post's path when it is published or renamed."""
    return re.sub(r"^(source/)?_\w+/(en/)?|\d{4}-\d\d-\d\d-|-moved\d+", "", path)


def posts_in(files):
    return {path: content.decode() for path, content in files.items() if is_post(path)}


def images_in(text):
    return {reference.rpartition("/")[2] for reference in re.findall(_IMAGE, text)}


def words_in(text):
    return set(re.findall(_WORD, text))


def marks_in(text):
    return words_in(text) | images_in(text)


def front_matter_of(text):
    """Return a post's keys, or None if its front matter is broken."""
    try:
        return yaml.load(_FENCE.split(text)[1], yaml.BaseLoader)
    except yaml.YAMLError:
        return None


def tags_of(text):
    keys = front_matter_of(text)
    return keys and (keys.get("tags") or [])


def body_of(text):
    return _FENCE.split(text, maxsplit=2)[2]


def with_mark(body, line, mark):
    """Add a mark to the line that starts with `line`, ahead of any space at its end."""
    edited, count = re.subn(rf"(?m)^{line}[^\r\n]*?(?=\s*$)", lambda found: f"{found[0]} {mark}", body, count=1)
    assert count, body
    return edited


def rest_of(text, *keys):
    """Return a post's lines, with their endings, but without the marks and these keys."""
    for key in keys:
        text = re.sub(rf"(?m)^(?:{key}):[^#\n]*(?:\n|(?=#))(?: +\S.*\n|- .*\n)*", "", text)
    lines = re.findall(r"[^\n]*\n|[^\n]+", _TYPED.sub("", text))
    # Keeping both sides of a conflict repeats a line.
    return [
        line for n, line in enumerate(lines) if not line.strip() or line.strip() not in map(str.strip, lines[n + 1 :])
    ]


@dataclass
class GitCommit:
    sha: str
    message: str
    before: dict[str, bytes]
    after: dict[str, bytes]
    is_follow_up: bool  # It was added to a pull request, so its parent is not what the app had read.

    @property
    def paths(self):
        return {path for path in self.before | self.after if self.before.get(path) != self.after.get(path)}

    @property
    def posts(self):
        """Each changed post's text before and after, by its name."""
        sides = [{name_of(path): text for path, text in posts_in(files).items()} for files in (self.before, self.after)]
        return {name_of(path): [side.get(name_of(path)) for side in sides] for path in filter(is_post, self.paths)}

    @property
    def added_words(self):
        return {word for old, new in self.posts.values() for word in words_in(new or "") - words_in(old or "")}

    def check_other_files(self):
        """Only images that a changed post uses may be added. A pull request may replace or drop one of its own."""
        used = {image for _, new in self.posts.values() for image in images_in(new or "")}
        for path in self.paths:
            if not is_post(path) and not (self.is_follow_up and path in self.before):
                assert path not in self.before
                assert path.rpartition("/")[2] in used


@dataclass
class EditRequest:
    name: str
    words: set[str]  # All that the editor held.

    def check(self, commit, earlier):
        assert commit.posts.keys() <= {self.name, f"fr/{self.name}"}  # A translation is renamed with its original.
        commit.check_other_files()
        for old, new in commit.posts.values():
            if old and new and BREAKAGE in old:
                assert rest_of(body_of(new)) == rest_of(body_of(old))  # The owner has chosen the front matter.
            elif old and new:
                keys = ("tags", "published", "date", *URL_KEYS)
                assert rest_of(new, *keys) == rest_of(old, *keys)
                assert set(tags_of(new) or []) & set(TAGS) == set(tags_of(old) or []) & set(TAGS)
                assert commit.added_words <= self.words


@dataclass
class HeroRequest:
    name: str

    def check(self, commit, earlier):
        assert commit.posts.keys() <= {self.name}
        for old, new in commit.posts.values():
            assert rest_of(new, "image", "cover") == rest_of(old, "image", "cover")
            assert words_in(new) == words_in(old)
        commit.check_other_files()


@dataclass
class DeleteRequest:
    name: str

    def check(self, commit, earlier):
        [path] = commit.paths
        assert (name_of(path), commit.after.get(path)) == (self.name, None)


@dataclass
class TagStep:
    old: str | None
    new: str | None
    name: str | None = None  # Of the one post that it is for.

    def apply(self, name, tags):
        if self.name not in (None, name) or (self.old and self.old not in tags):
            return tags
        return (tags | {self.new}) - {self.old, None}


@dataclass
class RetagRequest:
    steps: list[TagStep]

    def check(self, commit, earlier):
        assert all(map(is_post, commit.paths))
        for old, new in commit.posts.values():
            assert rest_of(new, "tags") == rest_of(old, "tags")
            assert marks_in(new) == marks_in(old)
        if commit.is_follow_up:
            return
        done = {name for each in earlier for name in each.posts}
        for path, old in posts_in(commit.before).items():
            new = commit.after[path].decode()
            if tags_of(old) is None:
                assert new == old
            elif name_of(path) not in done:
                wanted = set(tags_of(old))
                for step in self.steps:
                    wanted = step.apply(name_of(path), wanted)
                is_for_all = all(step.name is None for step in self.steps)
                if new != old or is_for_all:  # A chosen post may have been deleted, and another put in its place.
                    assert sorted(tags_of(new)) == sorted(wanted), path


@dataclass
class UndoRequest:
    commits: list[GitCommit]  # The oldest first.

    def check(self, commit, earlier):
        assert set(map(name_of, commit.paths)) <= {name_of(path) for each in self.commits for path in each.paths}
        for name, (old, new) in commit.posts.items():
            history = [each.posts[name] for each in self.commits if name in each.posts]
            has_moved = any(name_of(path) == name for path in commit.before.keys() ^ commit.after.keys())
            if len(history) == 1 and old == history[0][1]:
                if old and new and (has_moved or any(f"\n{key}:" in old for key in URL_KEYS)):
                    assert rest_of(new, *URL_KEYS) == rest_of(history[0][0], *URL_KEYS)
                else:
                    assert new == history[0][0]
            elif old and new:
                keys = ("tags", "published", "date", "image", "cover", *URL_KEYS)
                assert rest_of(new, *keys) == rest_of(old, *keys)
