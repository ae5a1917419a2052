"""Finds the template tags that are outside code, and swaps each for Markdown or for a stand-in."""

import re
from collections import defaultdict
from html import escape

from webapp.content.portable import jsx, markdown, shortcodes
from webapp.content.portable.article import Article, excerpt
from webapp.content.portable.shortcodes import Call
from webapp.content.portable.stash import PREFIX, Stash, missing
from webapp.errors import PermanentError

MAX_TAGS = 20_000
MAX_TAG_LENGTH = 10_000
LIQUID_LIKE = {"jekyll", "eleventy", "hexo"}
HAS_STATEMENTS = LIQUID_LIKE | {"zola", "pelican", "mkdocs", "astro", "plain"}

DIRECTIVE_OPENER = r":::+|^::(?=[a-z][\w-]*[\[{])"
OPENER = re.compile(r"\{[{%#:]|\{(?=\s?\.[a-z])|" + DIRECTIVE_OPENER, re.M)
MDX_OPENER = re.compile(r"\{|<!--|</?(?=[a-zA-Z>])|^(?:import|export)(?= )|" + DIRECTIVE_OPENER, re.M)
MARK = re.compile(rf"{PREFIX}m(\d+)x")
# Each pattern stops at the next opener of its kind, so a tag that never closes costs little.
SHORTCODE = re.compile(r"\{\{[<%](/\*)?((?:(?!\{\{[<%]).)*?)(?:\*/)?[>%]\}\}", re.S)
STATEMENT = re.compile(r"\{%(/\*)?-?((?:(?!\{%).)*?)-?(?:\*/)?%\}", re.S)
OUTPUT = re.compile(r"""\{\{(/\*)?-?((?>"[^"]*"|'[^'\n]*'|(?!\{\{|\n\n).)*?)-?(?:\*/)?\}\}""", re.S)
COMMENT = re.compile(r"\{#\s(?:(?!\{#).)*?#\}", re.S)
ATTRIBUTE_LIST = re.compile(r"""\{(?::[^{}\n]*|\#[^\s{}]+(?: [^{}\n]*)?| ?\.[a-z][\w-]*(?: [^{}\n]*)?)\}""")
ADMONITION = re.compile(r":::+ ?\{?(?P<kind>[\w-]*)\}?(?:\[(?P<label>.*)\]|\{.*\}|(?P<title>.*))[ \t]*$", re.M)
LEAF_DIRECTIVE = re.compile(r"::([\w-]+)(?:\[[^\[\]\n]*\])?(?:\{([^{}\n]*)\})?[ \t]*$", re.M)
CODE_ESCAPE = re.compile(r"""\{\{[<%]?/\*|\{%/\*|\{%-? *raw *-?%\}|\{\{ *["']\{""")


def expand(source: str, article: Article) -> tuple[str, Stash]:
    expansion = _Expansion(source, article)
    return expansion.run(), expansion.stash


class _Expansion:
    def __init__(self, source: str, article: Article) -> None:
        self.source, self.article, self.origin = source, article, article.origin
        self.mdx = markdown.is_mdx(self.origin)
        self.stash = Stash()
        self.jsx = jsx.Reader(source, self.stash, self.origin)
        self.pieces: list[str] = []
        # For each name, the tags still open: each one's place in `pieces`, to be rewritten if an end tag comes.
        self.open: defaultdict[str, list[tuple[int, Call]]] = defaultdict(list)
        self.box_ends: list[str] = []
        self.never_closed: set[str] = set()
        self.variables: dict[str, str] = {}

    def run(self) -> str:
        position = 0
        for start in self._openers_outside_code():
            if start >= position:
                self.pieces.append(self.source[position:start])
                replacement, position = self._read(start) or ("", start)
                self.pieces.append(replacement)
        return "".join(self.pieces) + self.source[position:]

    def _openers_outside_code(self) -> list[int]:
        """Number every opener, let the Markdown parser say which numbers land in code, and return the others."""
        found = list((MDX_OPENER if self.mdx else OPENER).finditer(self.source))
        if not found:
            return []
        ends = [0, *(opener.end() for opener in found)]
        marked = "".join(f"{self.source[ends[n] : ends[n + 1]]}{PREFIX}m{n}x" for n in range(len(found)))
        code = markdown.code_in(marked + self.source[ends[-1] :], self.origin)
        in_code = {int(number) for piece in code for number in MARK.findall(piece)}
        if len(found) - len(in_code) > MAX_TAGS:
            raise PermanentError(f"This post has more than the limit of {MAX_TAGS:,} template tags.")
        if self.origin.generator in HAS_STATEMENTS | {"hugo"}:
            for number in sorted(in_code):
                if escaped := CODE_ESCAPE.match(self.source, found[number].start()):
                    self.article.warn(f"Code is sent as written, so it shows the escape {excerpt(escaped[0])}.")
        return [opener.start() for number, opener in enumerate(found) if number not in in_code]

    def _read(self, start: int) -> tuple[str, int] | None:
        """What replaces the tag at `start`, and where that tag ends."""
        generator, limit = self.origin.generator, start + MAX_TAG_LENGTH
        if match := LEAF_DIRECTIVE.match(self.source, start):
            arguments = re.sub(r"^#", "id=", match[2] or "")
            return self._single(Call.parse(f"{match[1]} {arguments}", match[0].rstrip())), match.end()
        if self.source[start] == ":":
            return self._admonition(start)
        if match := SHORTCODE.match(self.source, start, limit):
            return self._tag(match)
        if (self.mdx or generator in HAS_STATEMENTS) and (match := STATEMENT.match(self.source, start, limit)):
            return self._tag(match)
        if match := ATTRIBUTE_LIST.match(self.source, start, limit):
            return self._attribute_list(match)
        if self.mdx:
            return self.jsx.read(start)
        if generator in HAS_STATEMENTS and (match := COMMENT.match(self.source, start, limit)):
            return "", match.end()
        if generator in HAS_STATEMENTS and (match := OUTPUT.match(self.source, start, limit)):
            return self._output(match)
        return None

    def _admonition(self, start: int) -> tuple[str, int] | None:
        before = self.source[max(0, start - 40) : start].rpartition("\n")[2]
        if before.strip(" \t>") or not (match := ADMONITION.match(self.source, start)):
            return None
        if match["kind"]:
            opening, closing = shortcodes.box(match["kind"], (match["label"] or match["title"] or "").strip())
            self.box_ends.append(closing)
            return self.stash.keep(opening, match[0], block=True), match.end()
        closing = self.box_ends.pop() if self.box_ends else ""
        return self.stash.keep(closing, match[0], block=True), match.end()

    def _attribute_list(self, match: re.Match[str]) -> tuple[str, int] | None:
        before = self.source[max(0, match.start() - 300) : match.start()].rpartition("\n")[2]
        if match[0].startswith("{:"):
            if "toc" in match[0].strip("{:} ").split():
                self.pieces[-1] = re.sub(r"(?m)^(?:[*+-]|1\.) .*\n\Z", "", self.pieces[-1])
        elif before.strip() and not before.startswith("#") and not before.endswith(")"):
            return None
        return "", match.end()

    def _output(self, match: re.Match[str]) -> tuple[str, int] | None:
        expression = match[2].strip()
        if match[1] or (self.origin.generator == "zola" and re.match(r"\w+\(", expression)):
            return self._tag(match)
        if literal := re.fullmatch(r"\"([^\"]*)\"|'([^']*)'", expression):
            return self.stash.keep(escape(literal[1] or literal[2] or ""), match[0]), match.end()
        if (value := shortcodes.evaluate(expression, self.variables, self.origin)) is not None:
            return value, match.end()
        if self.origin.generator in LIQUID_LIKE:
            return self.stash.keep(missing(excerpt(match[0])), match[0]), match.end()
        return None

    def _tag(self, match: re.Match[str]) -> tuple[str, int] | None:
        source, end = match[0], match.end()
        if match[1]:  # an escaped tag, which the blog shows as text
            return self.stash.keep(escape(source.replace("/*", "", 1).replace("*/", "")), source), end
        call = Call.parse(match[2], source)
        is_shortcode = source.startswith(("{{<", "{{%"))
        if call.name.startswith("/") or (not is_shortcode and call.name.startswith("end")):
            return self._close(call.name.removeprefix("/").removeprefix("end"), source), end
        if call.name in shortcodes.VERBATIM and (closer := self._closer(call.name, end)):
            inner = self.source[end : closer.start()]
            if call.name == "raw":
                return inner, closer.end()
            html = shortcodes.verbatim(call, self._outdent(inner, match.start()))
            return self.stash.keep(html, self.source[match.start() : closer.end()], block=True), closer.end()
        if call.name in shortcodes.LOGIC and (closer := self._closer(call.name, end)):
            # Which branch a reader sees depends on the site, so none of them is sent.
            return self.stash.keep(missing(excerpt(source)), self.source[match.start() : closer.end()]), closer.end()
        if call.name == "assign" and (assigned := re.fullmatch(r"\s*assign\s+(\w+)\s*=(.*)", match[2], re.S)):
            if (value := shortcodes.evaluate(assigned[2].strip(), self.variables, self.origin)) is not None:
                self.variables[assigned[1]] = value
            return "", end
        if (url := shortcodes.address(call, self.origin)) is not None:
            # The address is whole, so a host that was written before it would be there twice.
            self._drop_site_prefix()
            return url, end
        if source.startswith("{%") or is_shortcode:
            name = "" if self.origin.generator == "zola" and "(" in source else call.name
            self.open[name].append((len(self.pieces), call))
        return self._single(call), end

    def _drop_site_prefix(self) -> None:
        for index in reversed(range(max(0, len(self.pieces) - 5), len(self.pieces))):
            if self.pieces[index] not in self.origin.on_site(""):
                break
            self.pieces[index] = ""

    def _single(self, call: Call) -> str:
        if (box := shortcodes.wrapper(call)) and (body := call.get("text", "content")):
            inner = markdown.to_html(body, self.origin, str)
            return self.stash.keep(box[0] + inner + box[1], call.source, block=True)
        html = shortcodes.single(call, self.origin)
        return self.stash.keep(html, call.source, block=html.startswith(("<figure", "<iframe")) or not html)

    def _close(self, name: str, source: str) -> str:
        if not self.open[name]:
            return self.stash.keep("", source, block=True)
        index, call = self.open[name].pop()
        opening, closing = shortcodes.wrapper(call) or (f"<div>{shortcodes.single(call, self.origin)}</div>", "")
        self.pieces[index] = self.stash.keep(opening, call.source, block=True)
        return self.stash.keep(closing, source, block=True)

    def _closer(self, name: str, start: int) -> re.Match[str] | None:
        if name in self.never_closed:
            return None
        bare_end = "?" if self.origin.generator == "zola" and name != "raw" else ""
        pattern = rf"\{{%-?\s*end(?:{name}){bare_end}\s*-?%\}}|\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}"
        if not (closer := re.compile(pattern).search(self.source, start)):
            self.never_closed.add(name)
        return closer

    def _outdent(self, inner: str, start: int) -> str:
        """The lines between two tags, less the margin of the list or quote that the tags are in."""
        margin = self.source[max(0, start - 40) : start].rpartition("\n")[2]
        lines = inner.split("\n")
        if not margin.strip(" \t>"):
            lines = [line.removeprefix(margin) if line != margin.rstrip() else "" for line in lines]
        return "\n".join(lines[not lines[0].strip() : -1 if len(lines) > 1 and not lines[-1].strip() else None])
