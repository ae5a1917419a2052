"""The commonest ways in which a template names an image, as plain Markdown for the preview to show."""

import re

_FOUND = re.compile(
    r"""(?P<code>^[ \t]*+(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)|`[^`\n]*+`)
    |(?<=[("'])\{\{\ *+(?:
        site\.(?:base)?url\ *+\}\}(?:\{\{\ *+site\.baseurl\ *+\}\})?
        |["'](?P<filtered>[^"'\s{}]++)["']\ *+\|\ *+(?:(?:relative_|absolute_)?url|prepend:\ *+site\.baseurl)\ *+\}\})
    |\{:[^{}\n]*+\}  # Kramdown's attributes, such as an image's width.
    |\{\{<\ *+figure\ [^{}]{0,500}?\bsrc="(?P<figure>[^"<>\n]++)"[^{}]{0,1000}+\}\}
    |\{%\ *+asset_img\ ++(?P<asset>[^\s"'<>{}]++)[^{}\n]*+\}""",
    re.VERBOSE | re.MULTILINE,
)


def with_plain_images(body: str) -> str:
    """Return the body with template tags for images as Markdown. Code stays as it is."""

    def plain(found: re.Match[str]) -> str:
        image = found["figure"] or found["asset"]
        return f"![](<{image}>)" if image else found["code"] or found["filtered"] or ""

    return _FOUND.sub(plain, body)
