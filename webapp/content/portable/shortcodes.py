"""What the common tags of Hugo, Zola, Jekyll, Hexo and Eleventy, and the common MDX components, mean."""

import posixpath
import re
from dataclasses import dataclass, field
from html import escape, unescape
from urllib.parse import quote

from webapp.content.portable import markdown
from webapp.content.portable.origin import Origin
from webapp.content.portable.stash import missing
from webapp.content.portable.tree import excerpt

ARGUMENT = re.compile(r"""(?:([\w-]++)\s*[=:](?!//)\s*)?(?:"((?:\\.|[^"\\])*+)"|'([^']*)'|`([^`]*)`|([^\s,()]+))""")
CODE = {"highlight", "codeblock", "code", "mermaid"}
MATHS = {"katex", "math", "mathjax"}
VERBATIM = CODE | MATHS | {"raw"}
KINDS = {"note", "tip", "info", "warning", "caution", "danger", "important", "success", "error", "question"}
BOXES = KINDS | {"alert", "admonition", "callout", "notice", "hint", "aside", "pageinfo", "panel", "sidenote"}
FOLDS = {"details", "collapse", "expand", "spoiler", "fold", "accordion"}
QUOTES = {"blockquote", "quote", "pullquote", "cq", "centerquote"}
LAYOUT = {"tabs", "tabpane", "center", "columns", "column", "rawhtml", "markdown", "steps", "wide_container"}
LAYOUT |= {"fragment", "force_text_direction", "references", "lead", "code-group", "browseronly", "raw", "v-pre"}
LAYOUT |= {"clientonly", "card-group", "card", "div"}
TABS = {"tab", "tabitem"}
CONTENTS = {"toc", "tocinline", "tableofcontents", "more", "br", "pagebreak"}
VIDEO_SITES = {"youtube": "https://www.youtube.com/watch?v=", "vimeo": "https://vimeo.com/"}
VIDEO_SITES |= {"instagram": "https://www.instagram.com/p/", "asciinema": "https://asciinema.org/a/"}
TITLE_AND_ALT = re.compile(r"""(["'])[^"']*\1\s*\1([^"']*)\1$""")  # As Hexo's image tags take them.
IMAGE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg)(?:[?#]|$)", re.I)


@dataclass
class Call:
    name: str
    source: str
    named: dict[str, str] = field(default_factory=dict)
    positional: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, inside: str, source: str) -> "Call":
        name, arguments = re.findall(r"(?s)\A\s*(/?\s*[\w./-]*)(.*)", inside)[0]
        call = cls(name.replace(" ", "").lower(), source)
        for key, *spellings in ARGUMENT.findall(arguments.rstrip().removesuffix(" /")):
            value = "".join(spellings).replace('\\"', '"')
            if key:
                call.named[key.lower()] = value
            else:
                call.positional.append(value)
        return call

    @property
    def label(self) -> str:
        """The name as it was written, with the file that it includes. Other arguments may hold a password."""
        written = self.name and re.search(re.escape(self.name), self.source, re.I)
        name = written[0] if written else self.name
        return f"{name} {self.get(0)}".strip() if self.name.startswith(("include", "render")) else name

    def get(self, *keys: str | int) -> str:
        """Return the first of these arguments, by name or by position, that was given."""
        for key in keys:
            value = self.named.get(key) if isinstance(key, str) else "".join(self.positional[key : key + 1])
            if value:
                return value
        return ""


def link_url(call: Call, origin: Origin) -> str | None:
    """Return the URL that a link tag stands for."""
    target = call.get("path", 0)
    if call.name in ("ref", "relref", "post_url", "post_path", "link"):
        url = origin.find_post(target, call.get("lang"))
        if not url and call.name == "link" and len(call.positional) == 1 and not target.startswith("_"):
            url = origin.on_site(re.sub(r"\.(md|markdown)$", ".html", target))
    elif call.name == "get_url":
        url = origin.absolute(target if target.startswith("@/") else origin.on_site(target))
    elif call.name == "asset_path":
        url = origin.asset(target)
    else:
        return None
    return url and quote(url, safe="%/:?#&=@+,;~!$*")


def evaluate(expression: str, variables: dict[str, str], origin: Origin) -> str | None:
    """Return the value of a Liquid expression that only builds a URL; None for any other."""
    site = origin.site_url.rstrip("/")
    host = "/".join(site.split("/")[:3])
    known = {"site.url": host, "site.baseurl": site[len(host) :], "site.github.url": site, "config.base_url": site}
    known["page.url"] = origin.url.removeprefix(site)

    def value_of(term: str) -> str | None:
        term = term.strip()
        return term[1:-1] if re.fullmatch(r"\"[^\"]*\"|'[^']*'", term) else variables.get(term, known.get(term))

    first, *filters = expression.split("|")
    value = value_of(first)
    for name, _, argument in (step.strip().partition(":") for step in filters):
        if value is not None and name in ("relative_url", "absolute_url", "url"):
            value = origin.on_site(value)
        elif value is not None and name in ("prepend", "append") and (more := value_of(argument)) is not None:
            value = more + value if name == "prepend" else value + more
        else:
            return None
        if len(value) > 2000:
            return None
    return value if value is None or len(value) <= 2000 else None


def verbatim(call: Call, inner: str) -> str:
    """Return the HTML for a tag whose content is not Markdown."""
    if call.name in MATHS:
        kind = "" if "inline" in call.positional else "display"
        return f'<x-math class="{kind}">{escape(inner.strip().strip("$"))}</x-math>'
    language = "mermaid" if call.name == "mermaid" else call.get("lang", "language", 0)
    return f'<pre><code class="language-{escape(language)}">{escape(inner)}\n</code></pre>'


def wrapper(call: Call) -> tuple[str, str] | None:
    """Return the HTML before and after the Markdown that a known tag encloses."""
    if call.name in BOXES:
        kind = call.name if call.name in KINDS else call.get("type", "kind", "color", 0).lower()
        return box(kind if kind in KINDS else "", call.get("title"))
    if call.name in FOLDS:
        return box("details", call.get("summary", "title") or " ".join(call.positional))
    if call.name in QUOTES:
        credit = call.get("author", "cite") or " ".join(call.positional)
        return "<blockquote>", f"<p>— {escape(credit)}</p></blockquote>" if credit else "</blockquote>"
    if call.name in TABS:
        return f"<p><strong>{escape(call.get('label', 'header', 'name', 'title', 'value', 0))}</strong></p>", ""
    return ("", "") if call.name in LAYOUT else None


def box(kind: str, title: str) -> tuple[str, str]:
    heading = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(title or kind.capitalize()))
    if kind in FOLDS:
        return f"<details><summary>{heading}</summary>", "</details>"
    if kind in LAYOUT:
        return "", ""
    return f'<blockquote data-kind="{escape(kind)}"><p><strong>{heading}</strong></p>', "</blockquote>"


def enclosing(call: Call, origin: Origin, *, inline: bool = False) -> tuple[str, str]:
    """Return the HTML before and after the Markdown that any tag encloses, known or not."""
    if known := wrapper(call):
        return known
    html = single(call, origin)
    if origin.is_previewed and html.startswith("<x-missing"):
        return f"<x-part>{html}", "</x-part>"
    return f"{html} " if inline else f"<div>{html}</div>", ""


def single(call: Call, origin: Origin) -> str:
    """Return the HTML for a tag that stands alone."""
    if call.name in CONTENTS:
        return ""
    if url := _embedded(call):
        return f'<iframe src="{escape(url)}"></iframe>'
    if call.name == "post_link" and call.positional and (url := origin.find_post(call.get(0)) or ""):
        words = call.positional[1:-1] if call.positional[-1] in ("true", "false") else call.positional[1:]
        text = " ".join(words) or origin.title_at(url.partition("#")[0]) or call.get(0)
        return f'<a href="{escape(url)}">{escape(text)}</a>'
    if call.name == "asset_link" and call.positional:
        return (
            f'<a href="{escape(origin.asset(call.get(0)))}">{escape(" ".join(call.positional[1:]) or call.get(0))}</a>'
        )
    if call.name == "badge" and call.get("text"):
        return escape(call.get("text"))
    return _figure(call, origin) or missing(excerpt(call.source), call.label)


def _embedded(call: Call) -> str:
    name = call.name
    key = call.get("id", "videoid", "url", "src", 0)
    if name in {*VIDEO_SITES, "tweet", "twitter", "x", "gist", "embed", "iframe", "video", "codepen"} and "://" in key:
        return key
    if name in VIDEO_SITES and key:
        return VIDEO_SITES[name] + key
    if name in ("tweet", "twitter", "x") and (status := call.get("id", 1, 0)).isdecimal():
        return f"https://twitter.com/{call.get('user') or (call.get(0) if call.get(1) else 'i')}/status/{status}"
    if name == "gist" and call.positional:
        return "https://gist.github.com/" + "/".join(call.positional[: 1 if "." in call.get(1) else 2])
    return ""


def _figure(call: Call, origin: Origin) -> str:
    """Return a figure, for any tag that has a telling name and an image among its arguments."""
    name = call.get(0) if call.name.startswith("include") else call.name
    images = [value for value in (*call.named.values(), *call.positional) if IMAGE.search(value)]
    src = images[0] if images else call.get("src")
    if not re.search("figure|image|img|picture|photo", name) or not src or "{" in src or "*" in src:
        return ""
    if origin.generator == "zola" and f"/{src.split('/')[0]}/" in f"/{posixpath.dirname(origin.path)}/":
        src = origin.on_site(src)
    after = call.positional[call.positional.index(src) + 1 :] if src in call.positional else []
    if titled := TITLE_AND_ALT.search(" ".join(after)):
        after = [titled[2]]
    caption = markdown.inline_to_html(call.get("caption", "title"), origin)
    alt = call.get("alt", "default_alt") or " ".join(word for word in after if not word.isdecimal())
    alt = alt or unescape(re.sub("<[^<>]*>", "", caption))
    image = f'<img src="{escape(src)}" alt="{escape(alt)}">'
    if target := call.get("link", "href"):
        image = f'<a href="{escape(target)}">{image}</a>'
    return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"
