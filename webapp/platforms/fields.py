"""The settings that a platform asks for. Forms, prompts and validation are all driven by these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlsplit

from webapp.errors import PermanentError
from webapp.platforms.values import Value

MAX_LENGTH = 5000


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    kind: Literal["text", "lines", "secret", "url", "choice", "id", "ids"] = "text"
    help: str = ""
    required: bool = False
    default: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)
    # "account": set once. "any": a blog or a post may differ from the account. "post": set on a post alone.
    scope: Literal["account", "any", "post"] = "account"

    def clean(self, given: object) -> Value | None:
        """Return the value to keep for what was typed, chosen or given as JSON. Blank gives None."""
        if isinstance(given, list) and self.kind == "ids":
            given = " ".join(map(str, given))
        if not isinstance(given, str | int | None):
            raise PermanentError(f"{self.label} ({self.name}) must be text.")
        text = ("" if given is None else str(given)).replace("\r\n", "\n").strip()
        if len(text) > MAX_LENGTH:
            raise PermanentError(f"{self.label} is longer than {MAX_LENGTH:,} characters.")
        if not text:
            return None
        match self.kind:
            case "url":
                return checked_url(text, self.label).rstrip("/")
            case "id":
                return self._number(text)
            case "ids":
                return sorted({self._number(part) for part in text.replace(",", " ").split()}) or None
            case "choice" if text not in self.choices:
                raise PermanentError(f"{self.label} must be one of {', '.join(self.choices)}.")
        return text

    def _number(self, text: str) -> int:
        if not text.isdecimal() or len(text) > 18 or int(text) == 0:
            raise PermanentError(f"{self.label}: “{text}” is not an id. An id is a number such as 3.")
        return int(text)


def clean(fields: Iterable[Field], given: Mapping[str, object]) -> dict[str, Value]:
    """Return the values that were filled in."""
    return {each.name: value for each in fields if (value := each.clean(given.get(each.name))) is not None}


def differences(
    fields: Sequence[Field], given: Mapping[str, object], inherited: Mapping[str, Value]
) -> dict[str, Value]:
    """Return the values that were filled in and would not apply anyway. The others go on following `inherited`."""
    usual = {each.name: each.default for each in fields} | dict(inherited)
    return {name: value for name, value in clean(fields, given).items() if value != usual[name]}


def checked_url(text: str, label: str) -> str:
    """Return what was typed as a URL, adding https:// if need be, or raise an error that names `label`."""
    url = text if "://" in text else f"https://{text}"
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and len(url.split()) == 1
    except ValueError:
        valid = False
    if not valid or "@" in parts.netloc:
        raise PermanentError(f"{label} must look like https://example.com, with no name or password.")
    return url
