"""Putting what was entered back into a form, in a page that one of our own templates made."""

import html
import re
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from markupsafe import escape
from werkzeug.datastructures import MultiDict

Entered = MultiDict[str, str]

ATTRIBUTES = r"""((?:[^>"']|"[^"]*"|'[^']*')*)"""
ATTRIBUTE = re.compile(r"""([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'))?""")
FORM = re.compile(rf"<form\b{ATTRIBUTES}>(.*?)</form>", re.DOTALL)
BUTTON = re.compile(rf"<button\b{ATTRIBUTES}>")
INPUT = re.compile(rf"<input\b{ATTRIBUTES}>")
TEXTAREA = re.compile(rf"<textarea\b{ATTRIBUTES}>.*?</textarea>", re.DOTALL)
SELECT = re.compile(rf"<select\b{ATTRIBUTES}>(.*?)</select>", re.DOTALL)
OPTION = re.compile(rf"<option\b{ATTRIBUTES}>([^<]*)")


def refill(page: str, page_url: str, posted_to: str, entered: Entered, reason: str) -> str | None:
    """Return the page with `entered` and `reason` in the form that was posted, or None if it has no such form."""
    forms = [form for form in FORM.finditer(page) if _posts_to(form, page_url, posted_to)]
    if not forms:
        return None
    # The rows of a list have forms that differ only in their hidden fields.
    form = max(forms, key=lambda each: _hidden_fields_in_common(each[2], entered))
    fields = INPUT.sub(lambda field: _fill_input(field, entered), form[2])
    fields = TEXTAREA.sub(lambda field: _fill_textarea(field, entered), fields)
    fields = SELECT.sub(lambda field: _fill_select(field, entered), fields)
    attributes = _parse(form[1])
    attributes.pop("popover", None)  # Only a script can open one.
    notice = f'<p class="notice bad form-error" role="alert">{escape(reason)}</p>'
    return f"{page[: form.start()]}{_tag('form', attributes)}{notice}{fields}</form>{page[form.end() :]}"


def _posts_to(form: re.Match[str], page_url: str, posted_to: str) -> bool:
    attributes = _parse(form[1])
    actions = [attributes.get("action", "")]
    actions += [button["formaction"] for button in map(_parse, BUTTON.findall(form[2])) if "formaction" in button]
    targets = [_target(urljoin(page_url, action)) for action in actions]
    return attributes.get("method") == "post" and _target(posted_to) in targets


def _target(url: str) -> tuple[str, list[tuple[str, str]]]:
    parts = urlsplit(url)
    return unquote(parts.path), sorted(parse_qsl(parts.query))


def _hidden_fields_in_common(fields: str, entered: Entered) -> int:
    hidden = [field for field in map(_parse, INPUT.findall(fields)) if field.get("type") == "hidden"]
    return sum(field.get("value") in entered.getlist(field.get("name", "")) for field in hidden)


def _fill_input(field: re.Match[str], entered: Entered) -> str:
    attributes = _parse(field[1])
    kind, values = attributes.get("type"), entered.getlist(attributes.get("name", ""))
    if kind in ("checkbox", "radio"):
        _switch(attributes, "checked", attributes.get("value", "on") in values)
    elif len(values) == 1 and kind not in ("hidden", "password", "file"):  # A secret is never sent back.
        attributes["value"] = values[0]
    return _tag("input", attributes)


def _fill_textarea(field: re.Match[str], entered: Entered) -> str:
    text = entered.get(_parse(field[1]).get("name", ""))
    # A browser drops one newline after the opening tag.
    return field[0] if text is None else f"<textarea{field[1]}>\n{escape(text)}</textarea>"


def _fill_select(field: re.Match[str], entered: Entered) -> str:
    chosen = entered.getlist(_parse(field[1]).get("name", ""))

    def fill_option(option: re.Match[str]) -> str:
        attributes = _parse(option[1])
        _switch(attributes, "selected", attributes.get("value", html.unescape(option[2])) in chosen)
        return _tag("option", attributes) + option[2]

    return f"<select{field[1]}>{OPTION.sub(fill_option, field[2])}</select>" if chosen else field[0]


def _switch(attributes: dict[str, str], name: str, on: bool) -> None:
    if on:
        attributes[name] = ""
    else:
        attributes.pop(name, None)


def _parse(attributes: str) -> dict[str, str]:
    return {name: html.unescape(double or single) for name, double, single in ATTRIBUTE.findall(attributes)}


def _tag(name: str, attributes: dict[str, str]) -> str:
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{written}>"
