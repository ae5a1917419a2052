"""Signs that a site finds images without naming them: folders, patterns, and names without an extension."""

import re
from dataclasses import dataclass, field

from webapp.content.media.mentions import header_end, plain
from webapp.content.paths import is_markdown, name_of

BUILT = "\ue000"  # Stands for whatever a template fills in.

_KINDS = "png|jpe?g|gif|webp|avif|svg"
_FENCE = re.compile(r"^(```+|~~~+).*?^\1", re.M | re.S)
_RUNS = re.compile(
    r"\{\{.{0,2000}?\}\}|\{%.{0,2000}?%\}|<script\b.{0,20000}?</script>|<[A-Z][^<>]{0,2000}>|\bdata-[\w-]+=[^<>\n]+"
    r"|^(?:import|export) [^\n]+",
    re.M | re.S,
)
_MAY_RUN = re.compile(r"\{[{%]|<(?:script|[A-Z])|data-|\n(?:import|export) ")
_TAG = re.compile(r"\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|<%.{0,500}?%>", re.S)
_OPENER = re.compile(r"\{[{%]|<%")
_SLOT = re.compile(r"""[$#]\{[^{}]{0,200}\}|\{[\w.]*\}|%0?\d?[sdv]\b|\$\w+|["'] *[+~] *[\w.()\[\]]+ *[+~] *["']""")
_CHOICE = re.compile(rf"\.(?:\{{|[@+]?\()[\w,|]*?(?:{_KINDS})[\w,|]*[)}}]")
_TOKEN = re.compile(rf"[\w*./@%~{BUILT}-]+")
_EXTENSION = re.compile(rf"\.(?:{_KINDS}|[*{BUILT}])$")
_VALUE = re.compile(r"""["'`]([^"'`\n]{1,200})["'`]|(?:[:=\[,]|^[ \t]*- )[ \t]*([^"'`\n,:=\[\]{}#]{1,200})""", re.M)
_KEYED = re.compile(
    r"(?:image|img|cover|hero|thumb|banner|src|icon|logo|avatar|galler|album|photo|picture|dir|folder)[\w-]{0,20}"
    r"""["']? ?[:=][ \t]*([^\n]{1,200})"""
)
_LISTS = re.compile(r"static_files|readdir|(?<!\.)resources\.(?:match|bytype)|\bglob\w*[(.]|require\.context|listdir")
_LISTS_ALL = re.compile(r"static_files|(?<!\.)resources\.bytype")
_LISTS_BUNDLE = re.compile(
    r"\.resources\.(?:bytype|match|getmatch[^}]*\*)|range[^}]*\.resources|(?:page|section)\.assets"
)
_TAKES_A_FOLDER = re.compile(r"\b(?:include|page)\.\w|\.get\b|\.params\b")
_OF_IMAGES = re.compile(rf"{_KINDS}|image|img|photo")
# These copy a folder, or say where uploads go. They show nothing.
_ONLY_COPIES = re.compile(r"passthroughcopy|media_folder|public_folder|static_paths|staticdir")
_SCRIPT = re.compile(r"\.(?:[cm]?js|map|s?css)$")


def squashed(name: str) -> str:
    """Return what a title, its slug and a file that is named for it have in common."""
    return re.sub(r"[\W_]+", "", name)


@dataclass
class Clues:
    """Each clue comes with the path of a file that gave it."""

    folders: dict[str, str] = field(default_factory=dict)
    patterns: dict[str, str] = field(default_factory=dict)  # Globs for how a path ends.
    names: dict[str, str] = field(default_factory=dict)  # Squashed values that are given as an image or a folder.
    values: dict[str, str] = field(default_factory=dict)  # Any other, which counts only if something builds paths.
    builder: str = ""  # A file that puts an image's extension after a value.
    lister: str = ""  # One that goes through the files of some folder.
    lists_bundles: str = ""
    lists_all: str = ""

    def read(self, path: str, text: str) -> None:
        if any(part.startswith((".git", ".docker", ".prettier")) for part in path.split("/")):
            return
        code, tags = _what_runs(text) if is_markdown(path) else (text, "")
        code = code.lower()
        code = "\n".join(line for line in code.split("\n") if len(line) > 200 or not _ONLY_COPIES.search(line))
        lists = bool(_LISTS.search(code))
        values = {(quoted or bare).strip() for quoted, bare in _VALUE.findall(code)}
        given = " ".join([tags.lower(), *_KEYED.findall(code)])
        names = {*_TOKEN.findall(given), *((a or b).strip() for a, b in _VALUE.findall(given))}
        names |= {value.strip(" \"'\r") for value in _KEYED.findall(code)}
        for value in values:
            self.values.setdefault(squashed(value), path)
        for name in names | values if lists else names:
            if not _EXTENSION.search(name) or name.endswith("*"):
                self.names.setdefault(squashed(plain(name_of(name.rstrip("/")))), path)
        patterns = len(self.patterns)
        names_a_folder = self._read_paths(path, code, values, names, lists)
        if lists:
            self.lister = self.lister or path
            self._read_listing(path, code, names_a_folder or patterns != len(self.patterns))
        if _LISTS_BUNDLE.search(code):
            self.lists_bundles = self.lists_bundles or path

    def _read_listing(self, path: str, code: str, names_a_folder: bool) -> None:
        parts = [part for part in re.findall(r"""contains\s+["']([^"'\n]+)""", code) if not part.startswith(".")]
        for part in parts:
            self.patterns.setdefault(f"*{part.strip('/')}*", path)
        is_narrow = parts or names_a_folder or _TAKES_A_FOLDER.search(code)
        if _LISTS_ALL.search(code) and _OF_IMAGES.search(code) and not is_narrow:
            self.lists_all = self.lists_all or path

    def _read_paths(self, path: str, code: str, values: set[str], names: set[str], lists: bool) -> bool:
        """Take in the folders and patterns, and say whether there was a folder."""
        code = _SLOT.sub(BUILT, _CHOICE.sub(".*", code))
        tokens = {*_TOKEN.findall(_OPENER.sub(BUILT + " ", code)), *_TOKEN.findall(_TAG.sub(BUILT, code))}
        tokens |= {value for value in values if "/" in value and " " in value}
        builds = [token for token in tokens if _is_built(token)]
        for token in builds:
            self._add_pattern(path, token)
        found = False
        for token in tokens.difference(builds):
            is_glob = "*" in token and (token in names or lists or re.search(r"\w/\*+$", token))
            # Alone, a value after a folder is a whole file's name, and that is found where the value is.
            is_open = token.endswith(BUILT) and "/" in token and (lists or builds)
            if is_glob or is_open:
                self._add_pattern(path, token + "*")
            elif "/" in token and not token.startswith("//") and not token.endswith(BUILT):
                folder = re.sub(rf"^.*{BUILT}|^(?:@site|[@~])/", "", plain(token))
                if (folder := folder.lstrip("./").rstrip("/")) and not _EXTENSION.search(folder):
                    self.folders.setdefault(folder, path)
                    found = True
        return found

    def _add_pattern(self, path: str, token: str) -> None:
        *folders, name = re.sub(rf"[*{BUILT}]+", "*", plain(token)).split("/")
        name = "*" + name if name[:1] in ".-_@" else name
        # What stands before the last folder may be a host or a base path, which the file's path lacks.
        last = max((at for at, folder in enumerate(folders) if folder.strip("*.@~")), default=len(folders))
        pattern = "/".join([*folders[last : last + 1], "*" + name if folders[last + 1 :] else name])
        if squashed(_EXTENSION.sub("", pattern)):
            self.patterns.setdefault(re.sub(r"\*+", "*", pattern), path)
        elif _EXTENSION.search(token):
            self.builder = self.builder or path
            if not _SCRIPT.search(path):
                self.lists_bundles = self.lists_bundles or path


def _is_built(token: str) -> bool:
    """Say whether a token is an image's name with a part left open."""
    name = name_of(token)
    extension = _EXTENSION.search(name)
    if not extension:
        return False
    if extension[0][1] in ("*", BUILT):
        return "/" in token
    return "*" in name or BUILT in name or name[0] in ".-_@"


def _what_runs(text: str) -> tuple[str, str]:
    """Return a post's front matter with the lines that hold template tags, and those tags alone."""
    end = header_end(text)
    if not _MAY_RUN.search(text, end):
        return text[:end], ""
    body = _FENCE.sub("", text[end:])
    tags = list(_RUNS.finditer(body))
    lines = [body[max(0, tag.start() - 200) : tag.start()].rpartition("\n")[2] + tag[0] + _rest(tag) for tag in tags]
    return "\n".join([text[:end], *lines]), "\n".join(tag[0] for tag in tags)


def _rest(tag: re.Match[str]) -> str:
    return tag.string[tag.end() : tag.end() + 200].partition("\n")[0]
