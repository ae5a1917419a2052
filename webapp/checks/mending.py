"""Rewriting a link in a post's text: pointing it elsewhere, or leaving only its words."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from webapp.checks.places import Place
from webapp.content.front_matter.spans import Splice
from webapp.content.moving.links import Form
from webapp.content.moving.spelling import below_base, readable, relative
from webapp.content.paths import below, folder_of, is_markdown, name_of, stem_of, within
from webapp.content.site import Site

REACH = 2000  # How far from its target a link's brackets or tags are sought.

_UNSAFE = re.compile(r"""[\s()<>"'`{}|\\\[\]]""")  # Each would end a link in some form.
_HOST = re.compile(r"(?:https?:)?//[^/]*", re.I)
_WORDS = r"(?:[^\[\]\\]|\\.|\[(?:[^\[\]\\]|\\.)*+\])*+"
_TAGS = r"(?:\{\{[^{}]*+\}\}|\{%[^{}]*+%\})"
_INLINE = re.compile(
    rf"(?<![!\\])\[(?P<words>{_WORDS})\]"
    rf"""(?P<rest>\((?:{_TAGS}|\s"[^"]*+"|<[^<>]*+>|[^()]|\([^()]*+\))*+\)(?:\{{:[^{{}}\n]*+\}})?)""",
    re.S,
)
_ELEMENT = re.compile(r"(?P<rest><a\s(?:\"[^\"]*+\"|'[^']*+'|[^<>])*+>)(?P<words>(?:(?!<a\s).)*?)</a\s*+>", re.S | re.I)
_DEFINITION = re.compile(r"[ \t]*+\[(?P<label>[^\[\]\n]++)\]:[^\n]*+\n?")
_WIKILINK = re.compile(r"(?<!!)\[\[(?P<rest>[^\[\]|]++)(?:\|(?P<words>[^\[\]]++))?\]\]")


def is_words(text: str, place: Place) -> bool:
    """Say whether a URL is only what another link shows."""
    before, after = text[place.link.start - 1 : place.link.start], text[place.end : place.end + 4].lower()
    return (before == "[" and after.startswith(("](", "]["))) or (before == ">" and after == "</a>")


def to_url(site: Site, text: str, place: Place, url: str) -> Splice:
    """Point a link at a whole URL, a path on the site or an anchor. What the new one does not replace is kept."""
    link = place.link
    written = text[link.start : place.end]
    page, mark, _ = written.partition("#")
    if url.startswith("#"):
        return Splice(link.start + len(page), place.end, url)
    if url.startswith("/"):
        host = _HOST.match(link.target)
        has_no_base = link.form is Form.SITE_URL or not (host or link.target.startswith(site.base_path + "/"))
        if has_no_base and link.target.startswith("/"):
            url = below_base(url, site.base_path) or url
        url = _escaped(url if "%" in link.target else readable(url))
        return Splice(link.start, link.end, (host[0] if host else "") + url)
    if url == "https" + place.target.partition("#")[0][4:]:
        return Splice(link.start, link.start + len(page), "https" + page[4:])
    url = _escaped(url).replace("&", "&amp;") if "&amp;" in written else _escaped(url)
    return Splice(link.start, place.end if mark and "#" in url else link.start + len(page), url)


def to_file(site: Site, path: str, place: Place, file: str) -> Splice:
    """Point a link that names a file at another, in the same form."""
    link = place.link
    top = next((folder for folder in site.content_folders if within(file, folder)), site.root)
    if link.form is Form.POST_URL:
        name = stem_of(file).rpartition("_posts/")[2]
    elif link.form is Form.LINK:
        name = below(file, site.jekyll.top)
    elif link.form is Form.WIKILINK:
        name = name_of(stem_of(file))
    elif link.form is Form.REF:
        name = "/" + below(file, top)
    elif link.target.startswith("@/"):
        name = _escaped("@/" + below(file, top))
    else:
        name = _escaped(relative(file, folder_of(path)))
    return Splice(link.start, link.end, name)


def unlinked(path: str, text: str, body_start: int, place: Place) -> list[Splice]:
    """Return the edits that leave a link's words as plain text. There are none if its form is not understood."""
    start, end = place.link.start, place.end
    window = max(body_start, start - REACH)
    for pattern, opener in ((_INLINE, "["), (_ELEMENT, "<"), (_WIKILINK, "[")):
        at = start
        while (at := text.rfind(opener, window, at)) >= 0:
            found = pattern.match(text, at, end + REACH)
            if found and found.start("rest") <= start < found.end("rest"):
                return [Splice(*found.span(), found["rest"] if found["words"] is None else found["words"])]
    line = max(text.rfind("\n", 0, start) + 1, body_start)
    if (found := _DEFINITION.match(text, line)) and not text[found.end("label") + 2 : start].strip(" \t<"):
        return sorted([Splice(*found.span()), *_uses(text, body_start, found["label"])])
    if not is_markdown(path) or not _HOST.match(place.link.target) or text[start - 1] in "\"'=":
        return []
    # A bare URL is its own words. As code, nothing makes a link of it.
    angles = text[start - 1 : start] + text[end : end + 1] == "<>"
    return [Splice(start - angles, end + angles, f"`{text[start:end]}`")]


def _uses(text: str, body_start: int, label: str) -> Iterator[Splice]:
    name = r"\s+".join(map(re.escape, label.split()))
    use = rf"(?<![!\\\]])\[(?:(?P<words>{_WORDS})\]\[{name}\]|(?P<own>{name})\](?:\[\]|(?![\[(:])))"
    code = r"^[ \t]*+(?P<fence>```|~~~).*?^[ \t]*+(?P=fence)|(?P<ticks>`++)[^\n]+?(?P=ticks)"
    for found in re.compile(f"{code}|{use}", re.I | re.S | re.M).finditer(text, body_start):
        if not found["fence"] and not found["ticks"]:
            yield Splice(*found.span(), found["own"] or found["words"])


def _escaped(url: str) -> str:
    return _UNSAFE.sub(lambda sign: quote(sign[0], safe=""), url)
