"""What a cross-post makes of the additions that `components` and `obsidian` spell. None of them is run."""

from html import escape

from webapp.content.portable import components, shortcodes
from webapp.content.portable.jsx import JsxReader
from webapp.content.portable.obsidian import WIKILINK, Wikilink
from webapp.content.portable.shortcodes import Call
from webapp.content.portable.stash import Stash, missing
from webapp.content.portable.tree import Conversion, excerpt


class Additions:
    def __init__(self, source: str, stash: Stash, jsx: JsxReader, conversion: Conversion) -> None:
        self.source = source
        self.stash = stash
        self.jsx = jsx
        self.conversion = conversion
        self.origin = conversion.origin

    def read(self, start: int) -> tuple[str, int] | None:
        """Return what replaces the addition at `start`, and where it ends."""
        origin, source = self.origin, self.source
        if origin.is_vault and (found := WIKILINK.match(source, start)):
            return self._wikilink(Wikilink.of(found), found[0]), found.end()
        if origin.has_components and not origin.is_mdx and (found := components.SCRIPT.match(source, start)):
            return self.jsx.skip_script(start, found.end())
        if origin.is_pandoc or origin.is_vue:
            if found := components.SPAN.match(source, start):
                return "" if components.is_hidden(found) else found["words"], found.end()
            if found := components.ATTRIBUTES.match(source, start):
                return "", found.end()
        return self._of_vue(start) if origin.is_vue else None

    def _of_vue(self, start: int) -> tuple[str, int] | None:
        if found := components.LAYOUT_ONLY.match(self.source, start):
            return "", found.end()
        if found := components.INCLUDE.match(self.source, start):
            return self.stash.keep(missing(excerpt(found[0])), found[0]), found.end()
        if found := components.INLINE_COMPONENT.match(self.source, start):
            call = Call.parse(f"{found['name']} {found['props'] or ''}", found[0])
            if found["words"] and not components.is_hidden(found):
                return found["words"], found.end()
            call.source = f":{call.name}"
            html = "" if call.name == "icon" else shortcodes.single(call, self.origin)
            return self.stash.keep(html, ""), found.end()
        return None

    def _wikilink(self, link: Wikilink, written: str) -> str:
        if link.name.startswith(("https://", "http://")):
            return link.markdown(link.name + (link.heading and f"#{link.heading}"))
        if link.is_image:
            return link.markdown(link.target)
        url = self.origin.find_post(link.target) if link.is_note else None
        if not url and link.name and (path := self.origin.attachment(link.name)):
            url = self.origin.on_site(path)
        if not url:
            self.conversion.warn(f"Nothing public was found for {excerpt(written)}, so it is sent as text.")
            return self.stash.keep(escape(link.words), written)
        if link.is_embed:
            self.conversion.warn(f"The embedded {excerpt(link.name)} is sent as a link.")
        return link.markdown(url)
