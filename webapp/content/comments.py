"""Keep comments and locked parts out of a post's title and description. `portable.hidden` does so for its body."""

import re

from webapp.content.site_settings import SiteSettings

# Tags and components whose content only some readers of the site see. Themes each have their own names for these.
LOCKING_NAME = (
    r"(?:[\w.-]*?(?:encrypt|secret|private|protect|password|paywall|members|premium|subscriber)[\w.-]*"
    r"|lock|locked|hide|hidden|content-hidden|signedin)"
)
# Outside a vault, 100%% and %%time are text.
ASIDE_OPENER = r"(?<![\w%])%%(?!%)"
ASIDE_CLOSER = r"%%(?![\w%])"

_CODE = r"(?P<code>```.*?```|`[^`\n]++`)"
_COMMENT = (
    r"<!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)|\{#\s.*?(?:#\}|\Z)|\{::comment\}.*?(?:\{:/\w*\}|\Z)"
    r"|\{%-?\s*comment\b.*?(?:endcomment\s*-?%\}|\Z)"
    rf"|(?:\{{%-?|\{{\{{[<%]|:::)\s*(?i:{LOCKING_NAME}|comment)\b.*"
)
_IN_A_VAULT = re.compile(rf"{_CODE}|{_COMMENT}|%%.*?%%|(?m:^)%%.*", re.S)
_IN_PLAIN_MARKDOWN = re.compile(rf"{_CODE}|{_COMMENT}|{ASIDE_OPENER}(?:(?!%%).)*+{ASIDE_CLOSER}", re.S)
_ELSEWHERE = re.compile(rf"{_CODE}|{_COMMENT}", re.S)
_ANY_OPENER = re.compile(r"<!--|%%|\{|:::")


def without_comments(text: str, site: SiteSettings) -> str:
    """Return the text without its comments, and without anything from a locked part on."""
    if not _ANY_OPENER.search(text):
        return text
    pattern = _IN_PLAIN_MARKDOWN if site.generator == "plain" else _ELSEWHERE
    return (_IN_A_VAULT if site.is_vault else pattern).sub(lambda found: found["code"] or "", text).strip()
