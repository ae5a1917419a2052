"""The admonitions, shortcodes and components that a blog's posts use, as templates to fill in."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from webapp.content.habits.prose import without_code
from webapp.content.markup import Markup, markup_of
from webapp.content.paths import folder_of, from_post, join
from webapp.content.portable import Origin
from webapp.content.site import Site

MAX_BLOCKS = 100
MAX_ARGUMENTS = 6
TEXT = "${Your text}"  # No argument can have this name.


class Sort(StrEnum):
    ADMONITION = "Admonition"
    SHORTCODE = "Shortcode"
    COMPONENT = "Component"


@dataclass(frozen=True)
class Block:
    """Something to insert. Each `${name}` in its template is a blank."""

    sort: Sort
    name: str
    template: str
    imported_as: str = ""  # What stands between `import` and `from`.
    module: str = ""  # One that starts with ./ is from the repository's top.

    def statement(self, path: str) -> str:
        """Return the import that the post at `path` needs for it, if any."""
        module = self.module
        if module.startswith("./"):
            module = from_post(path, module[2:])
        return module and f"import {self.imported_as} from '{module}';"

    def works_in(self, origin: Origin) -> bool:
        if self.sort is Sort.COMPONENT:
            return origin.is_mdx or (origin.has_components and not self.module)
        return self.sort is Sort.ADMONITION or origin.runs_templates


# Each kind of admonition: how to find one, and how to write one.
_ADMONITIONS = {
    "colons": (r"^:::++(?!tabs|code-group|details)([a-zA-Z]++)", f":::KIND\n\n{TEXT}\n\n:::"),
    "spaced": (r"^:::++ (?!tabs|code-group|details)([a-zA-Z]++)", f"::: KIND\n{TEXT}\n:::"),
    "callout": (r"^:::++ *+\{\.callout-(\w++)", f"::: {{.callout-KIND}}\n{TEXT}\n:::"),
    "alert": (r"^> ?\[!(\w++)\]", f"> [!KIND]\n> {TEXT}"),
    "bangs": (r"^!!! (\w++)", f"!!! KIND\n\n    {TEXT}"),
    "prompt": (r"^\{: ?\.prompt-(\w++)", f"> {TEXT}\n{{: .prompt-KIND }}"),
    "notice": (r"^\{: ?\.notice--(\w++)", f"{TEXT}\n{{: .notice--KIND}}"),
}
_BUILT_IN = {"docusaurus": "colons", "vitepress": "spaced", "quarto": "callout", "quartz": "alert"}
_PLAIN_NOTE = Block(Sort.ADMONITION, "Note", f"> **Note:** {TEXT}")

_VALUE = r"""(?:"[^"]{0,500}+"|'[^']{0,500}+'|`[^`]{0,500}+`|\{(?:[^{}]|\{[^{}]*+\})*+\}|[^\s,"']++)"""
_ARGUMENT = re.compile(rf"(?:([\w:@-]++)( ?= ?))?({_VALUE})")
_ARGUMENTS = r"(?P<arguments>[^\0]{0,1000}?)"
_HUGO = re.compile(rf"(?P<opening>\{{\{{[<%] ?)(?P<name>\w[\w./-]*+){_ARGUMENTS}(?P<closing> ?/?[>%]\}}\}})")
_CALL = re.compile(rf"(?P<opening>\{{[{{%] ?)(?P<name>\w++)\({_ARGUMENTS}\)(?P<closing> ?[%}}]\}})")
_TAG = re.compile(rf"(?P<opening>\{{%-? ?)(?P<name>include [\w./-]++|\w[\w-]*+){_ARGUMENTS}(?P<closing> ?/?-?%\}})")
_COMPONENT = re.compile(
    rf"(?P<opening><)(?P<name>[A-Z][\w.]*+)(?P<arguments>(?:\s++[\w:@-]++(?:=(?=[\"'{{]){_VALUE})?){{0,30}})"
    r"\s*+(?P<closing>/?>)"
)
_MDC = re.compile(r"^::([a-z][\w-]*+)(?:\{(.{0,500})\})?$", re.M)
_IMPORT = re.compile(r"""^import\s++([^'";]{1,500}?)\s+from\s*+['"]([^'"\n]++)['"]""", re.M)
# Links have their own way in, and logic is no block.
_NO_BLOCK = re.compile(
    r"end.*|(?:rel)?ref|link|post_(?:url|link|path)|if|els(?:e|if)|elif|unless|for|case|when|assign|capture|set|break"
)


def blocks_in(site: Site, texts: Iterable[tuple[str, str]]) -> list[Block]:
    """Return what the posts with these paths and texts use, the commonest first, each as it is mostly written."""
    uses: defaultdict[tuple[Sort, str], Counter[Block]] = defaultdict(Counter)
    for path, text in texts:
        prose = without_code(text)
        origin = Origin("", "", path, site.generator)
        for block in dict.fromkeys([*_admonitions(prose), *_shortcodes(origin, prose), *_components(origin, prose)]):
            uses[block.sort, block.name][block] += 1
    found = [each.most_common(1)[0][0] for each in sorted(uses.values(), key=lambda each: -each.total())]
    usual = [_admonition(style, kind) for kind in ("note", "tip", "warning") if (style := _style(site))]
    admonitions = [block for block in found if block.sort is Sort.ADMONITION]
    admonitions += [block for block in usual if (block.sort, block.name) not in uses]
    return [*(admonitions or [_PLAIN_NOTE]), *(each for each in found if each.sort is not Sort.ADMONITION)][:MAX_BLOCKS]


def _style(site: Site) -> str | None:
    return _BUILT_IN.get(site.generator, "alert" if site.is_vault else None)


def _admonition(style: str, kind: str) -> Block:
    return Block(Sort.ADMONITION, kind.capitalize(), _ADMONITIONS[style][1].replace("KIND", kind))


def _admonitions(prose: str) -> Iterator[Block]:
    for style, (pattern, _) in _ADMONITIONS.items():
        yield from (_admonition(style, kind) for kind in re.findall(pattern, prose, re.M))


def _shortcodes(origin: Origin, prose: str) -> Iterator[Block]:
    if origin.generator in ("hugo", "quarto"):
        ended = set(re.findall(r"\{\{[<%] */ *([\w./-]++)", prose))
        for tag in _HUGO.finditer(prose):
            is_paired = tag["name"] in ended and "/" not in tag["closing"]
            yield from _shortcode(tag, f"{tag['opening']}/{tag['name']}{tag['closing']}" if is_paired else "")
    elif origin.generator == "zola":
        for tag in _CALL.finditer(prose):
            call = f"{tag['opening']}{tag['name']}({_blanks(tag['arguments'])}){tag['closing']}"
            yield Block(Sort.SHORTCODE, tag["name"], _around(call, "{% end %}" if "%" in tag["opening"] else ""))
    elif origin.is_liquid_like or origin.generator == "pelican" or markup_of(origin.path) is Markup.MARKDOC:
        endings = {name: word for word, name in re.findall(r"\{%-? *(end|/)([\w-]++)", prose)}
        for tag in _TAG.finditer(prose):
            name = tag["name"]
            yield from _shortcode(tag, f"{{% {endings[name]}{name} %}}" if name in endings else "")


def _shortcode(tag: re.Match[str], ending: str) -> Iterator[Block]:
    if not _NO_BLOCK.fullmatch(tag["name"]):
        opening = tag["opening"] + f"{tag['name']} {_blanks(tag['arguments'])}".rstrip() + tag["closing"]
        yield Block(Sort.SHORTCODE, tag["name"].removeprefix("include "), _around(opening, ending))


def _components(origin: Origin, prose: str) -> Iterator[Block]:
    if origin.generator == "nuxt":
        for name, arguments in _MDC.findall(prose):
            opening = f"::{name}{{{_blanks(arguments)}}}" if arguments else f"::{name}"
            yield Block(Sort.COMPONENT, name, _around(opening, "::"))
    if not origin.has_components:
        return
    imports = dict(_imports(origin.path, prose))
    for tag in _COMPONENT.finditer(prose):
        name, opening = tag["name"], f"<{tag['name']} {_blanks(tag['arguments'], has_flags=True)}".rstrip()
        is_empty = tag["closing"] == "/>"
        if is_empty or f"</{name}>" in prose:  # List<String> is no component.
            block = Block(Sort.COMPONENT, name, f"{opening} />" if is_empty else _around(f"{opening}>", f"</{name}>"))
            imported_as, module = imports.get(name.partition(".")[0], ("", ""))
            if not re.search(rf"^export \w+ {re.escape(name)}\b", prose, re.M):  # No other post can use this one.
                yield replace(block, imported_as=imported_as, module=module)


def _imports(path: str, prose: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Yield each imported name, with the clause that would import it alone, and its module."""
    for clause, module in _IMPORT.findall(prose):
        module = "./" + join(folder_of(path), module) if module.startswith(".") else module
        default, _, named = clause.partition("{")
        for names, form in ((default, "{}"), (named.partition("}")[0], "{{ {} }}")):
            for words in filter(None, map(str.split, names.split(","))):
                yield words[-1], (form.format(" ".join(words)), module)


def _around(opening: str, ending: str) -> str:
    return f"{opening}\n{TEXT}\n{ending}" if ending else opening


def _blanks(arguments: str, *, has_flags: bool = False) -> str:
    """Return the arguments with a blank for each value, in the quotes that it had. A flag has no value."""
    found = list(_ARGUMENT.finditer(arguments))[:MAX_ARGUMENTS]
    written = []
    for number, argument in enumerate(found, 1):
        key, equals, value = argument.groups("")
        if has_flags and not key:
            written.append(value)
            continue
        blank = "${" + (re.sub(r"\W", "", key) or (f"value{number}" if len(found) > 1 else "value")) + "}"
        written.append(key + equals + (value[0] + blank + value[-1] if value[0] in "\"'`{" else blank))
    has_commas = len(found) > 1 and "," in arguments[found[0].end() : found[1].start()]
    return (", " if has_commas else " ").join(written)
