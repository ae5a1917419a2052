"""The JavaScript in MDX: imports, comments, expressions, and tags with their attributes. None of it is run."""

import re
from contextlib import suppress
from html import escape
from urllib.parse import urljoin, urlsplit

from webapp.content.markup import Markup
from webapp.content.portable import components, shortcodes
from webapp.content.portable.origin import Origin
from webapp.content.portable.shortcodes import Call
from webapp.content.portable.stash import UNKNOWN, Stash, missing
from webapp.content.portable.tree import excerpt

MAX_LENGTH = 20_000
STRING = r""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|`(?:\\.|[^`\\])*+`"""
BRACE_OR_STRING = re.compile(rf"/\*(?:(?!/\*).)*?\*/|{STRING}|[{{}}]", re.S)
MODULE_LINE = re.compile(
    r"""import\s+(?:["']|[\w*{][\w\s,{}*$]{0,500}?\bfrom\s*["'])"""
    r"|export\s+(?:const|let|var|default|function|async|class|\{|\*)"
)
BRACE_OR_STATEMENT_END = re.compile(r"\{|\n[ \t]*\n|\n(?=```|#+ )|\Z")
TAG_NAME = re.compile(r"<(/?)(enhanced:img|[a-zA-Z][\w.-]*+|(?=>))(?=[\s/>])")
ATTRIBUTE = re.compile(r"""\s*+(?:([\w:-]++)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(?=(\{))|([\w%]+)))?|(?=(\{)))""")
TAG_END = re.compile(r"\s*(/?)\s*>")
LITERAL = re.compile(rf"\s*(?:(?:require|useBaseUrl|withBase)\(\s*)?({STRING})(?:\s*\)(?:\.default)?)?\s*", re.S)
SVELTE_PATHS = re.compile(r"""import\s*+\{([\w\s,]*+)\}\s*+from\s*+["']\$app/paths""")
CALL = re.compile(rf"(\w+)\(\s*+({STRING})\s*+\)")
INTERPOLATION = re.compile(r"\{([^{}]*+)\}")
HIDING_STYLE = re.compile(r"""\A\s*\{.*\b(?:display:\s*["']none|visibility:\s*["']hidden)""", re.S)
INLINE = {"a", "abbr", "b", "br", "code", "del", "em", "i", "img", "kbd", "mark", "s", "small", "span", "strong"}
INLINE |= {"sub", "sup", "u"}
RENAMED = {"Link": "a", "Image": "img", "Img": "img", "Picture": "img", "": "div"}
RENAMED |= {"NuxtLink": "a", "NuxtImg": "img", "NuxtPicture": "img", "enhanced:img": "img"}


class JsxReader:
    def __init__(self, source: str, stash: Stash, origin: Origin) -> None:
        self.source = source
        self.stash = stash
        self.origin = origin
        self.endings: dict[str, list[str]] = {}
        self.imported: dict[str, str] = {}
        self.path_helpers: set[str] = set()  # What a Svelte script takes from `$app/paths`.
        self.unclosed: set[int] = set()

    def read(self, start: int) -> tuple[str, int] | None:
        """Return what replaces the JavaScript at `start`, and where it ends."""
        if self.source[start - 1 : start] == "\\":
            return None
        if self.source[start] == "<":
            return self._tag(start)
        return self._expression(start) if self.source[start] == "{" else self._module(start)

    def _module(self, start: int) -> tuple[str, int] | None:
        if not MODULE_LINE.match(self.source, start):
            return None
        # A statement runs to the first blank line outside its braces.
        end = start
        while (stop := BRACE_OR_STATEMENT_END.search(self.source, end)) and stop[0] == "{":
            end = self._after_braces(stop.start()) or stop.end()
        end = stop.start() if stop else end
        return self.skip_script(start, end)

    def skip_script(self, start: int, end: int) -> tuple[str, int]:
        """Note the files that a script imports, and pass over it."""
        self.imported.update(components.IMPORT.findall(self.source[start:end]))
        for names in SVELTE_PATHS.findall(self.source, start, end):
            self.path_helpers.update(map(str.strip, names.split(",")))
        return "", end

    def _expression(self, start: int) -> tuple[str, int] | None:
        end = self._after_braces(start)
        if not end:
            return None
        source = self.source[start:end]
        inside = source[1:-1].strip()
        if not inside or (inside.startswith("/*") and inside.endswith("*/")):
            return "", end
        value = self._value(inside)
        return self.stash.keep(missing(excerpt(source)) if value == UNKNOWN else escape(value), source), end

    def _tag(self, start: int) -> tuple[str, int] | None:
        opening = TAG_NAME.match(self.source, start)
        if not opening:
            return None
        position = opening.end()
        attributes = {}
        while not (ending := TAG_END.match(self.source, position)):
            attribute = ATTRIBUTE.match(self.source, position)
            if not attribute:
                return None
            position = attribute.end()
            value = attribute[2] or attribute[3] or attribute[5] or ""
            if attribute[4] or attribute[6]:
                end = self._after_braces(position)
                if not end:
                    return None
                expression = self.source[position + 1 : end - 1]
                value = "display: none" if HIDING_STYLE.search(expression) else self._value(expression)
                position = end
            elif self.origin.markup is Markup.MDSVEX:
                value = INTERPOLATION.sub(lambda found: self._value(found[1]), value)
            key = (attribute[1] or "").lower()
            attributes[key.removeprefix(":")] = self._value(value) if key.startswith(":") else value  # Vue binds with :
            if key == "href" and value.startswith("/") and self.origin.generator == "vitepress":
                with suppress(ValueError):
                    attributes[key] = urljoin(self.origin.url, value)  # Only a Markdown link gets the base path.
        source = self.source[start : ending.end()]
        name = RENAMED.get(opening[2], opening[2])
        if name[0].isupper():
            known = {key: value for key, value in attributes.items() if value != UNKNOWN}
            html = self._component(Call(name.lower(), f"<{name}>", known), bool(opening[1]), bool(ending[1]))
        else:
            html = _element(name, attributes, bool(opening[1]), bool(ending[1]))
        inline = name in INLINE or html.startswith("<x-missing")
        return self.stash.keep(html, source, block=not inline), ending.end()

    def _component(self, call: Call, closing: bool, empty: bool) -> str:
        endings = self.endings.setdefault(call.name, [])
        if closing:
            return endings.pop() if endings else ""
        if call.name == "code" and (code := call.get("code")):
            return shortcodes.verbatim(call, code)
        if empty:
            return shortcodes.single(call, self.origin)
        if call.name == "codeblock":
            opening, ending = f'<pre><code class="language-{escape(call.get("language"))}">', "</code></pre>"
        else:
            opening, ending = shortcodes.enclosing(call, self.origin, inline=True)
        endings.append(ending)
        return opening

    def _value(self, expression: str) -> str:
        if literal := LITERAL.fullmatch(expression):
            return re.sub(r"\\([\\`'\"$])", r"\1", literal[1][1:-1])
        expression = expression.strip().removesuffix(".src")
        call = CALL.fullmatch(expression)
        if call and call[1] in self.path_helpers & {"asset", "resolve"} and not re.search(r"[\[($]", call[2]):
            return urlsplit(self.origin.site_url).path + call[2][1:-1]
        if expression in self.path_helpers & {"assets", "base"}:
            return urlsplit(self.origin.site_url).path
        return expression if expression.isdecimal() else self.imported.get(expression, UNKNOWN)

    def _after_braces(self, start: int) -> int | None:
        if start in self.unclosed:
            return None
        opened = []
        for token in BRACE_OR_STRING.finditer(self.source, start, start + MAX_LENGTH):
            if token[0] == "{":
                opened.append(token.start())
            elif token[0] == "}":
                opened.pop()
                if not opened:
                    return token.end()
        self.unclosed.update(opened)
        return None


def _element(name: str, attributes: dict[str, str], closing: bool, empty: bool) -> str:
    if closing:
        return f"</{name}>"
    if "to" in attributes:
        attributes["href"] = attributes["to"]
    if "classname" in attributes:
        attributes["class"] = attributes["classname"]
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if key)
    return f"<{name}{written}></{name}>" if empty and name != "br" else f"<{name}{written}>"
