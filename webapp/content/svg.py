"""Checking an SVG that is to go on a blog as it is. There it would run any script in the site's own origin."""

import re
from xml.parsers import expat

from webapp.errors import PermanentError

MAX_BYTES = 5 * 2**20
ROOT = "http://www.w3.org/2000/svg svg"
_ACTIVE = frozenset({"script", "handler", "iframe", "embed", "object", "meta", "base", "form"})
_SCRIPT_URL = re.compile(r"(?:^|;)(?:javascript:|data:(?:text/html|application/xhtml))", re.I)
_HAS_SCRIPT = "This SVG holds a script or another page. Export it as a plain SVG."


def check(data: bytes) -> None:
    """Refuse anything but a picture. Nothing that the file names is loaded."""
    if len(data) > MAX_BYTES:
        raise PermanentError(f"An SVG can be at most {MAX_BYTES >> 20} MB.")
    is_begun = False

    def element(name: str, attributes: dict[str, str]) -> None:
        nonlocal is_begun
        if not is_begun and name != ROOT:
            raise PermanentError("That is not an SVG which browsers can show.")
        is_begun = True
        if _local(name) in _ACTIVE or any(_is_active(*each) for each in attributes.items()):
            raise PermanentError(_HAS_SCRIPT)

    def instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":  # XSLT can make any page of it.
            raise PermanentError(_HAS_SCRIPT)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.StartElementHandler, parser.ProcessingInstructionHandler = element, instruction
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):
        raise PermanentError("The SVG is damaged or incomplete.") from None


def _is_active(attribute: str, value: str) -> bool:
    return _local(attribute).startswith("on") or bool(_SCRIPT_URL.search(re.sub(r"\s", "", value)))


def _local(name: str) -> str:
    return name.rpartition(" ")[2].lower()
