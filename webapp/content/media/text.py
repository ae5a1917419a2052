"""The files that can name an image."""

import re
from typing import NamedTuple

_BINARY = re.compile(
    r"\.(?:png|jpe?g|gif|webp|avif|ico|bmp|tiff?|heic|jxl|psd|xcf|ai|eps|sketch|raw|cr2|nef|dng|mp[34]|m4[av]|mov|avi"
    r"|mkv|webm|og[gv]|opus|flac|flv|swf|wav|wmv|woff2?|[ot]tf|eot|pdf|epub|zip|t?gz|bz2|xz|zst|7z|rar|tar|jar|exe|dll"
    r"|dmg|msi|apk|so|wasm|bin|lockb|docx?|xlsx?|pptx?|key|od[tps]|stl|glb|sqlite3?|db|ds_store|pyc)\Z",
    re.I,
)


class Text(NamedTuple):
    path: str
    text: str
    waits_in: str = ""  # Where it is, if not in the branch: "an autosave", say.
    is_whole: bool = True


def may_be_text(path: str) -> bool:
    """Say whether a file is worth reading. One of an unknown kind is."""
    return not _BINARY.search(path)
