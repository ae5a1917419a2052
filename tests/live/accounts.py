"""The accounts that the environment names. Each platform's variables follow from its fields."""

import re

from webapp.errors import PermanentError
from webapp.platforms import all_platforms

PREFIX = "BLOG_MANAGER_LIVE_"
MAIL_TO = f"{PREFIX}MAIL_TO"
GIT = "git"


def variable(account, setting):
    return f"{PREFIX}{account}_{setting}".upper()


def settings_by_account():
    platforms = {name: declared.fields_for("account", "any") for name, declared in all_platforms().items()}
    return {name: [each.name for each in fields] for name, fields in platforms.items()} | {GIT: ["url", "token"]}


def named(environ):
    """The settings of each account that has any. A misspelt variable is refused: it might be a server's URL."""
    places = {variable(name, each): (name, each) for name, some in settings_by_account().items() for each in some}
    found = {}
    for name, value in environ.items():
        if name in places and value.strip():
            account, setting = places[name]
            found.setdefault(account, {})[setting] = value.strip()
        elif name.startswith(PREFIX) and name not in (*places, MAIL_TO):
            raise PermanentError(f"{name} is not the setting of any account.")
    return {account: found[account] for account in settings_by_account() if account in found}


def secret_settings(declared):
    return [each.name for each in declared.fields if each.kind == "secret"]


def secrets_in(environ):
    """The keys and tokens, and any login that was typed into a URL."""
    names = [variable(name, each) for name, declared in all_platforms().items() for each in secret_settings(declared)]
    keys = [environ.get(name, "").strip() for name in (*names, variable(GIT, "token"))]
    values = " ".join(value for name, value in environ.items() if name.startswith(PREFIX))
    return {*filter(None, keys), *re.findall(r"https?://([^/\s]+)@", values, re.IGNORECASE)}


def how_to_name():
    lines = ["Name an account by its variables. Those with a * are required.", ""]
    for name, declared in all_platforms().items():
        lines.append(declared.label)
        for each in declared.fields_for("account", "any"):
            lines.append(f"  {variable(name, each.name) + '*' * each.required:48}{each.label}")
    lines += [
        "A blog's repository",
        f"  {variable(GIT, 'url') + '*':48}Its URL",
        f"  {variable(GIT, 'token'):48}Token",
        "Newsletters",
        f"  {MAIL_TO:48}Your own address, for a test mail",
        "",
        "Nothing is published, and no reader gets a mail. docs/reference/test-live.md has an example.",
    ]
    return "\n".join(lines)
