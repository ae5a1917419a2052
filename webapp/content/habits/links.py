"""How a blog's posts link to one another."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import quote, unquote

from webapp.content.habits.prose import without_code
from webapp.content.markup import Markup
from webapp.content.paths import below, folder_of, from_post, is_markdown, join, name_of, stem_of, within
from webapp.content.portable import Origin
from webapp.content.site import Site


class Target(NamedTuple):
    """A post or a page that can be linked to."""

    id: int
    path: str
    title: str
    url: str | None
    url_path: str | None
    day: date | None


class Naming(StrEnum):
    """What a link calls its target. Of two that come to the same words, the earlier is taken."""

    URL = "https://pots.example/blog/kiln/"
    URL_PATH = "/blog/kiln/"
    BELOW_BASE = "/kiln/"
    ROOTED_FILE = "/posts/kiln.md"
    CONTENT_FILE = "posts/kiln.md"
    SITE_FILE = "content/posts/kiln.md"
    ROOTED_STEM = "/posts/kiln"
    POST_NAME = "2031/kiln"
    CONTENT_STEM = "posts/kiln"
    FILE_NAME = "kiln.md"
    NAME = "kiln"
    RELATIVE_FILE = "../kiln.md"


class LinkForm(NamedTuple):
    """One way to link: the target's name, and what stands around it."""

    naming: Naming
    before: str = ""
    after: str = ""


WIKILINK = LinkForm(Naming.NAME, "[[", "]]")
_BY_FILE = LinkForm(Naming.RELATIVE_FILE)
_BY_PATH = LinkForm(Naming.URL_PATH)
_POST_LINK = LinkForm(Naming.POST_NAME, "{% post_link ", " %}")
# What each generator resolves by itself. It serves a blog with no links yet, and a post that the habit cannot name.
_NATIVE = {
    "hugo": LinkForm(Naming.ROOTED_FILE, '{{< relref "', '" >}}'),
    "jekyll": LinkForm(Naming.SITE_FILE, "{% link ", " %}"),
    "zola": LinkForm(Naming.ROOTED_FILE, "@"),
    "pelican": LinkForm(Naming.ROOTED_FILE, "{filename}"),
    "hexo": _POST_LINK,
    "gatsby": LinkForm(Naming.BELOW_BASE),
    **dict.fromkeys(("docusaurus", "mkdocs", "vitepress", "quarto", "plain"), _BY_FILE),
}
_URLS = (Naming.URL, Naming.URL_PATH, Naming.BELOW_BASE)

_DESTINATION = re.compile(
    r"""(?:\]\(|^ {0,3}\[[^\]\n]{1,200}\]: *+)((?:\{\{[^{}\n]{1,300}\}\}|\{%[^{}\n]{1,300}%\}|[^\s()])++)"""
    r"""|(?<!!)\[\[([^\[\]|#\n]{1,200})|\{% *+(post_link) """,
    re.M,
)
_WORD = re.compile(r"""[^\s{}"'<>|@#]++""")


class Linker:
    """Writes links to a blog's posts as its own posts do."""

    def __init__(self, site: Site, targets: Sequence[Target], texts: Iterable[tuple[str, str]]) -> None:
        """`texts` are the paths and texts of the posts to learn from."""
        self._site = site
        self._names = {target.path: dict(_names(site, target)) for target in targets}
        self._namings: dict[str, list[Naming]] = {}
        for names in self._names.values():
            for naming, name in names.items():
                self._namings.setdefault(_key(name), []).append(naming)
        # Each post has one vote for a form, so that a single list of links does not decide.
        votes = Counter(form for path, text in texts for form in dict.fromkeys(self._forms_in(path, text)))
        self.habits = [form for form, _ in votes.most_common()]

    def link(self, origin: Origin, target: Target) -> tuple[str, str] | None:
        """Return what goes before and after a link's text, or None if this post has no way to name the target."""
        native = WIKILINK if self._site.is_vault else _NATIVE.get(self._site.generator, _BY_PATH)
        for form in [*self.habits, native, _BY_PATH, LinkForm(Naming.URL)]:
            if self._suits(form, origin, target) and (name := self._name(form.naming, origin.path, target)):
                return _written(form, name, origin.markup)
        return None

    def _suits(self, form: LinkForm, origin: Origin, target: Target) -> bool:
        if form.before.startswith(("{{", "{%")):
            return origin.runs_templates and (origin.markup.is_markdown or origin.markup is Markup.HTML)
        return form.naming in _URLS or (origin.markup.is_markdown and is_markdown(target.path))

    def _name(self, naming: Naming, source: str, target: Target) -> str | None:
        if naming is Naming.RELATIVE_FILE:
            return from_post(source, target.path)
        names = self._names[target.path]
        name = names.get(naming)
        is_short = naming in (Naming.NAME, Naming.FILE_NAME)
        if name and is_short and self._namings[_key(name)].count(naming) > 1:
            return names[Naming.CONTENT_STEM]
        return name

    def _forms_in(self, path: str, text: str) -> Iterator[LinkForm]:
        for destination, note, tag in _DESTINATION.findall(without_code(text)):
            if tag:
                yield _POST_LINK
            elif note and _key(note.strip()) in self._namings:
                yield WIKILINK
            elif destination and (form := self._form_of(path, destination)):
                yield form

    def _form_of(self, path: str, destination: str) -> LinkForm | None:
        destination = re.sub(r"""#[^\s"']*+""", "", destination)
        if not destination.startswith(("{", "@")):
            if not destination.startswith("/") and join(folder_of(path), unquote(destination)) in self._names:
                return _BY_FILE
            allowed = (*_URLS, Naming.ROOTED_FILE)
            return next((LinkForm(each) for each in self._namings.get(_key(destination), ()) if each in allowed), None)
        for word in sorted(_WORD.finditer(destination), key=lambda word: -len(word[0])):
            before, after = destination[: word.start()], destination[word.end() :]
            namings = self._namings.get(_key(word[0]), [])
            if re.search(r"ref\s", before):  # Hugo's tags name a file, though its URL may be spelt alike.
                namings = [each for each in namings if each not in (*_URLS, Naming.POST_NAME)]
            if namings and not re.search(r"\w+=", before + after):  # Other arguments, such as lang, are that link's.
                return LinkForm(namings[0], before, after)
            if join(folder_of(path), word[0]) in self._names:
                return LinkForm(Naming.RELATIVE_FILE, before, after)
        return None


def _names(site: Site, target: Target) -> Iterator[tuple[Naming, str]]:
    if target.url:
        yield Naming.URL, target.url
    if target.url_path:
        yield Naming.URL_PATH, target.url_path
        yield Naming.BELOW_BASE, target.url_path.removeprefix(site.base_path)
    # Jekyll's source folder is the one that it serves.
    root = site.static_folders[0] if site.generator == "jekyll" else site.root
    file = _below_any(target.path, [*site.content_folders, join(root, "content"), root])
    stem = re.sub(r"/_?index$", "", stem_of(file))
    yield Naming.ROOTED_FILE, "/" + file
    yield Naming.CONTENT_FILE, file
    yield Naming.SITE_FILE, _below_any(target.path, [root])
    yield Naming.ROOTED_STEM, "/" + stem
    if "/_posts/" in "/" + target.path:
        yield Naming.POST_NAME, stem_of(f"/{target.path}".rpartition("/_posts/")[2])
    yield Naming.CONTENT_STEM, stem
    yield Naming.FILE_NAME, name_of(stem) if name_of(file).startswith(("index.", "_index.")) else name_of(file)
    yield Naming.NAME, name_of(stem)


def _below_any(path: str, folders: Iterable[str]) -> str:
    return next((below(path, folder) for folder in folders if within(path, folder)), path)


def _key(name: str) -> str:
    return re.sub(r"^https?://(?:www\.)?", "//", unquote(name)).rstrip("/").lower()


def _written(form: LinkForm, name: str, markup: Markup) -> tuple[str, str]:
    if form == WIKILINK:
        return f"[[{name}|", "]]"
    if form == _POST_LINK:
        slug = f'"{name}"' if " " in name else name
        return f'{form.before}{slug} "', f'"{form.after}'
    is_in_tag = form.before.count("{") > form.before.count("}")
    name = name if is_in_tag else in_link(name)
    before, _, after = markup.link.partition("{text}")
    destination = form.before + name + form.after
    return before.replace("{url}", destination), after.replace("{url}", destination)


def in_link(reference: str) -> str:
    """Return a reference without the signs that would end a link."""
    return re.sub(r"""[\s()<>"]""", lambda found: quote(found[0]), reference)


def with_title(around: tuple[str, str], title: str, markup: Markup) -> str:
    """Return a link whose text is a title, in which nothing is taken for markup."""
    before, after = around
    if before.endswith("|"):
        return before[:-1] + after if before[2:-1] == title else before + re.sub(r"[\[\]|]", "", title) + after
    if before.startswith("{%"):
        return before.removesuffix(' "') + after.removeprefix('"')  # The tag shows the title by itself.
    if markup.is_markdown:
        return before + re.sub(r"[\\\[\]*`<{}]|\b_|_\b", r"\\\g<0>", title) + after
    return before + (html.escape(title) if before.startswith("<") else title) + after
