"""A post's body as each platform can show it.

`reading` turns the source into one small tree, whatever the generator; a writer per platform prints that tree.
They are imported on first use, so that naming an `Origin` does not load a Markdown parser.
"""

from dataclasses import dataclass

from webapp.content.portable.origin import Origin, WrittenImage

__all__ = ["Converted", "Origin", "WrittenImage", "for_devto", "for_hashnode", "for_mail", "for_medium"]


@dataclass(frozen=True)
class Converted:
    body: str
    warnings: list[str]
    text: str = ""


def for_devto(body: str, origin: Origin) -> Converted:
    """Return Markdown as Forem reads it."""
    from webapp.content.portable import devto, reading

    conversion = reading.read(body, origin)
    return Converted(devto.write(conversion), conversion.warnings)


def for_hashnode(body: str, origin: Origin) -> Converted:
    """Return Markdown as Hashnode reads it."""
    from webapp.content.portable import hashnode, reading

    conversion = reading.read(body, origin)
    return Converted(hashnode.write(conversion), conversion.warnings)


def for_medium(body: str, origin: Origin) -> Converted:
    """Return the little HTML that survives on Medium."""
    from webapp.content.portable import medium, reading

    conversion = reading.read(body, origin)
    return Converted(medium.write(conversion), conversion.warnings)


def for_mail(body: str, origin: Origin) -> Converted:
    """Return an HTML fragment with inline styles, and the same as plain text."""
    from webapp.content.portable import mail, plain, reading

    conversion = reading.read(body, origin)
    return Converted(mail.write(conversion), conversion.warnings, plain.write(conversion))
