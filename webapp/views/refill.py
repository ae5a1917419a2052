"""Putting what was entered back into a form, in a page that one of our own templates made."""

import html
import re
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from markupsafe import escape
from werkzeug.datastructures import MultiDict

Entered = MultiDict[str, str]

PAGE_FIELD = "form_page"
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

    def fill_if_attached(field: re.Match[str]) -> str:
        is_attached = "id" in attributes and _parse(field[1]).get("form") == attributes["id"]
        return _fill_input(field, entered) if is_attached else field[0]

    before = INPUT.sub(fill_if_attached, _open_details(page[: form.start()]))
    after = INPUT.sub(fill_if_attached, page[form.end() :])
    page = f"{before}{_tag('form', attributes)}{notice}{fields}</form>{after}"
    return FORM.sub(lambda each: _tie_to_page(each, page_url), page)


def _open_details(before: str) -> str:
    """Open the <details> that the form is in, given the part of the page before it."""
    head, tag, inside = before.rpartition("<details")
    return before if not tag or "</details>" in inside else f"{head}<details open{inside}"


def _tie_to_page(form: re.Match[str], page_url: str) -> str:
    """Have a form name its page, since the browser now takes the URL that was posted to for the page's."""
    attributes = _parse(form[1])
    if attributes.get("method") != "post":
        return form[0]
    attributes.setdefault("action", page_url)
    origin = _tag("input", {"type": "hidden", "name": PAGE_FIELD, "value": page_url})
    return f"{_tag('form', attributes)}{origin}{form[2]}</form>"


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
