"""Find the template tags that are outside code, and swap each for Markdown or for a stand-in."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable
from html import escape

from webapp.content.markup import Markup
from webapp.content.portable import components, containers, escapes, markdown, shortcodes
from webapp.content.portable.additions import Additions
from webapp.content.portable.hidden import HiddenPart, HiddenParts, Why
from webapp.content.portable.jsx import JsxReader
from webapp.content.portable.shortcodes import Call
from webapp.content.portable.stash import PREFIX, Stash, missing
from webapp.content.portable.tree import Conversion, excerpt
from webapp.errors import PermanentError

MAX_TAGS = 20_000
MAX_TAG_LENGTH = 10_000
MAX_RESCANS = 20

SHARED_OPENER = r":::+|^::(?=[a-z][\w-]*[\[{])|%%|^\[(?=(?://|comment)\]:)"
# The Markdown parser can be trusted with an HTML comment only if that is on one line.
OPENER = re.compile(r"\{[{%#:]|\{(?=\s?\.[a-z])|<!--(?=(?:(?!-->|<!--).)*+\n)|" + SHARED_OPENER, re.M)
MDX_OPENER = re.compile(r"\{|<!--|</?(?=[a-zA-Z>])|^(?:import|export)(?= )|" + SHARED_OPENER, re.M)
MARK = re.compile(rf"{PREFIX}m(\d+)x")
# Each pattern stops at the next opener of its kind, so a tag that never closes costs little.
SHORTCODE = re.compile(r"\{\{[<%](/\*)?((?:(?!\{\{[<%]).)*?)(?:\*/)?[>%]\}\}", re.S)
STATEMENT = re.compile(r"\{%(/\*)?-?((?:(?!\{%).)*?)-?(?:\*/)?%\}", re.S)
OUTPUT = re.compile(r"""\{\{(/\*)?-?((?>"[^"]*"|'[^'\n]*'|(?!\{\{|\n\n).)*?)-?(?:\*/)?\}\}""", re.S)
ATTRIBUTE_LIST = re.compile(r"""\{(?::[^{}\n]*|\#[^\s{}]+(?: [^{}\n]*)?| ?\.[a-z][\w-]*(?: [^{}\n]*)?)\}""")
LEAF_DIRECTIVE = re.compile(r"::([\w-]+)(?:\[[^\[\]\n]*\])?(?:\{([^{}\n]*)\})?[ \t]*$", re.M)
CODE_ESCAPE = re.compile(r"""\{\{[<%]?/\*|\{%/\*|\{%-? *raw *-?%\}|\{\{ *["']\{""")


def _leaves_code_open(part: str) -> bool:
    return part.count("`") % 2 == 1 or part.count("~~~") % 2 == 1


class Expansion:
    """One reading of a source's tags. A preview's differs only in the public methods that follow `run`."""

    def __init__(self, source: str, conversion: Conversion) -> None:
        self.source = source
        self.conversion = conversion
        self.origin = conversion.origin
        self.stash = Stash()
        self.jsx = JsxReader(source, self.stash, self.origin)
        self.additions = Additions(source, self.stash, self.jsx, conversion)
        self.hidden = HiddenParts(source, self.origin)
        self.pieces: list[str] = []
        self.starts = [0]  # Where each piece's source starts.
        # For each name, the tags still open: each one's place in `pieces`, to be rewritten if an end tag comes.
        self.open: defaultdict[str, list[tuple[int, Call]]] = defaultdict(list)
        self.box_ends: list[str] = []
        self.never_closed: set[str] = set()
        self.variables: dict[str, str] = {}

    def run(self) -> str:
        outline = self.source  # What the parser is shown, to say where code is.
        waiting = deque(self._openers(outline))
        position = rescans = 0
        while waiting:
            start, is_code = waiting.popleft()
            if start < position:
                continue
            self.pieces.append(self.source[position:start])
            part = None if is_code else self.hidden_at(start)
            if is_code:
                replacement, position = self._in_code(start)
            elif part and not components.INCLUDE.match(self.source, start):
                replacement, position = self._in_place_of(part, start), part.end
            else:
                replacement, position = self._read(start) or ("", start)
            self.pieces.append(replacement)
            self.starts += [start, position]
            if part and _leaves_code_open(self.source[start:position]):
                # The parser took what follows for code, and so may have overlooked the next comment.
                rescans += 1
                if rescans > MAX_RESCANS:
                    raise PermanentError(f"This post has more than the limit of {MAX_RESCANS} comments with a lone `.")
                outline = outline[:start] + "x" * (position - start) + outline[position:]
                waiting = deque(self._openers(outline))
        self.pieces.append(self.source[position:])
        return "".join(self.pieces)

    def code_in(self, source: str) -> Iterable[str]:
        return markdown.code_in(source, self.origin)

    def hidden_at(self, start: int) -> HiddenPart | None:
        return self.hidden.at(start)

    def in_place_of_attributes(self, attributes: str) -> str:
        return ""

    def _openers(self, source: str) -> list[tuple[int, bool]]:
        """Return where each opener is, and whether in code. They are numbered, so that the Markdown parser can say."""
        common = MDX_OPENER if self.origin.is_mdx else OPENER
        openers = re.finditer("|".join([common.pattern, *components.openers(self.origin)]), source, re.M)
        found = [opener for opener in openers if opener[0] != "%%" or self.origin.may_have_asides]
        if not found:
            return []
        ends = [0, *(opener.end() for opener in found)]
        marked = "".join(f"{source[ends[n] : ends[n + 1]]}{PREFIX}m{n}x" for n in range(len(found)))
        code = self.code_in(marked + source[ends[-1] :])
        in_code = {int(number) for piece in code for number in MARK.findall(piece)}
        if len(found) - len(in_code) > MAX_TAGS:
            raise PermanentError(f"This post has more than the limit of {MAX_TAGS:,} template tags.")
        return [(opener.start(), number in in_code) for number, opener in enumerate(found)]

    def _in_code(self, start: int) -> tuple[str, int]:
        """Return what the site shows for a tag in code, and where that ends."""
        is_unclosed = escapes.RAW.match(self.source, start) and not self._closer("raw", start)
        if not is_unclosed and (shown := escapes.at(self.source, start, self.origin)):
            return shown
        if self.origin.generator == "plain" and (escaped := CODE_ESCAPE.match(self.source, start)):
            self.conversion.warn(f"Code is sent as written, so it shows the escape {excerpt(escaped[0])}.")
        return "", start

    def _in_place_of(self, part: HiddenPart, start: int) -> str:
        """Return what stands for a hidden part. The stash never gets its source, which it would put back in code."""
        first_line = self.source[start : min(part.end, start + 200)].partition("\n")[0]
        match part.why:
            case Why.HTML_COMMENT if not self.origin.is_mdx:
                return "<!---->"  # It may be what keeps two lists apart.
            case Why.UNSHOWN_TAG:
                return self.stash.keep("", "", block=True)
            case Why.LOCKED:
                return self.stash.keep(missing(f"The locked part “{part.name}”"), "")
            case Why.LOGIC:
                return self.stash.keep(missing(excerpt(first_line)), "")
            case Why.LIKELY_COMMENT:
                self.conversion.warn(f"{excerpt(first_line)} is taken for a comment, so it is left out.")
        return ""

    def _read(self, start: int) -> tuple[str, int] | None:
        """Return what replaces the tag at `start`, and where that tag ends."""
        origin = self.origin
        limit = start + MAX_TAG_LENGTH
        if addition := self.additions.read(start):
            return addition
        if self.source[start] in "%[!#":  # Openers of comments and links, which these turned out not to be.
            return None
        if origin.generator != "nuxt" and (match := LEAF_DIRECTIVE.match(self.source, start)):
            arguments = re.sub(r"^#", "id=", match[2] or "")
            return self._single(Call.parse(f"{match[1]} {arguments}", match[0].rstrip())), match.end()
        if self.source[start] == ":":
            return self._container(start)
        if origin.runs_templates and (match := SHORTCODE.match(self.source, start, limit)):
            return self._tag(match)
        if (origin.is_mdx or origin.has_statements) and (match := STATEMENT.match(self.source, start, limit)):
            return self._tag(match)
        if match := ATTRIBUTE_LIST.match(self.source, start, limit):
            return self._attribute_list(match)
        if origin.is_mdx or origin.markup is Markup.MDSVEX or (origin.is_vue and self.source[start] == "<"):
            return self.jsx.read(start)
        if (origin.has_statements or origin.is_vue) and (match := OUTPUT.match(self.source, start, limit)):
            return self._output(match)
        return None

    def _container(self, start: int) -> tuple[str, int] | None:
        before = self.source[max(0, start - 40) : start].rpartition("\n")[2]
        found = None if before.strip(" \t>") else containers.read(self.source, start, self.origin)
        if not found:
            return None
        match, ends = found
        if ends:
            opening, closing = ends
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
        return self.in_place_of_attributes(match[0]), match.end()

    def _output(self, match: re.Match[str]) -> tuple[str, int] | None:
        expression = match[2].strip()
        if match[1] or (self.origin.generator == "zola" and re.match(r"\w+\(", expression)):
            return self._tag(match)
        if literal := re.fullmatch(r"\"([^\"]*)\"|'([^']*)'", expression):
            return self.stash.keep(escape(literal[1] or literal[2] or ""), match[0]), match.end()
        if (value := shortcodes.evaluate(expression, self.variables, self.origin)) is not None:
            return value, match.end()
        if self.origin.is_liquid_like or self.origin.is_vue:
            return self.stash.keep(missing(excerpt(match[0])), match[0]), match.end()
        return None

    def _tag(self, match: re.Match[str]) -> tuple[str, int] | None:
        source = match[0]
        end = match.end()
        if match[1]:  # an escaped tag, which the blog shows as text
            return self.stash.keep(escape(source.replace("/*", "", 1).replace("*/", "")), source), end
        call = Call.parse(match[2], source)
        if call.name.startswith(".") and self.origin.markup is Markup.MARKDOC:  # It gives the block a class.
            return "", end
        is_shortcode = source.startswith(("{{<", "{{%"))
        if call.name.startswith("/") or (not is_shortcode and call.name.startswith("end")):
            return self._close(call.name.removeprefix("/").removeprefix("end"), source), end
        if call.name in shortcodes.VERBATIM and (closer := self._closer(call.name, end)):
            inner = self.source[end : closer.start()]
            if call.name == "raw":
                return inner, closer.end()
            html = shortcodes.verbatim(call, self._outdent(escapes.remove(inner, self.origin), match.start()))
            return self.stash.keep(html, self.source[match.start() : closer.end()], block=True), closer.end()
        if call.name == "assign" and (assigned := re.fullmatch(r"\s*assign\s+(\w+)\s*=(.*)", match[2], re.S)):
            if (value := shortcodes.evaluate(assigned[2].strip(), self.variables, self.origin)) is not None:
                self.variables[assigned[1]] = value
            return "", end
        if (url := shortcodes.link_url(call, self.origin)) is not None:
            # The URL is whole, so a host that was written before it would be there twice.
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
        opening, closing = shortcodes.enclosing(call, self.origin)
        self.pieces[index] = self.stash.keep(opening, call.source, block=True)
        return self.stash.keep(closing, source, block=True)

    def _closer(self, name: str, start: int) -> re.Match[str] | None:
        if name in self.never_closed:
            return None
        bare_end = "?" if self.origin.generator == "zola" and name != "raw" else ""
        pattern = rf"\{{%-?\s*end(?:{name}){bare_end}\s*-?%\}}|\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}"
        closer = re.compile(pattern).search(self.source, start)
        if not closer:
            self.never_closed.add(name)
        return closer

    def _outdent(self, inner: str, start: int) -> str:
        """Return the lines between two tags, less the margin of the list or quote that the tags are in."""
        margin = self.source[max(0, start - 40) : start].rpartition("\n")[2]
        lines = inner.split("\n")
        if not margin.strip(" \t>"):
            lines = [line.removeprefix(margin) if line != margin.rstrip() else "" for line in lines]
        if not lines[0].strip():
            del lines[0]
        if lines and not lines[-1].strip():
            del lines[-1]
        return "\n".join(lines)
