"""A post's body as each platform can show it."""

from dataclasses import dataclass

from webapp.content.portable.origin import Origin

__all__ = ["Converted", "Origin"]


@dataclass(frozen=True)
class Converted:
    body: str
    warnings: list[str]
    text: str = ""
