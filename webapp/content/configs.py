"""Configuration files as data. Nothing in them is ever run."""

import ast
import json
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import yaml

MAX_DEPTH = 64
TRUE = frozenset({"true", "yes", "on"})
FALSE = frozenset({"false", "no", "off"})


class Config:
    """A value of any shape. Keys ignore case, and asking for what is not there gives an empty answer."""

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "Config":
        key = key.lower()
        return next((value for name, value in self.items() if name.lower() == key), Config())

    def __bool__(self) -> bool:
        return bool(self.value if isinstance(self.value, dict | list) else self.text)

    def __iter__(self) -> Iterator["Config"]:
        """Return the items of a list; any other value counts as a list of one."""
        if isinstance(self.value, list):
            return map(Config, self.value)
        return iter([self] if self else [])

    def __or__(self, fallback: "Config") -> "Config":
        """Return these settings, and the fallback's where these say nothing."""
        return Config(dict(fallback._table(), **self._table()))

    def items(self) -> list[tuple[str, "Config"]]:
        return [(key, Config(value)) for key, value in self._table().items()]

    @property
    def text(self) -> str:
        if isinstance(self.value, bool):
            return str(self.value).lower()
        text = str(self.value).strip() if isinstance(self.value, str | int | float) else ""
        return "" if text in ("~", "null") else text

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self if item.text]

    @property
    def on(self) -> bool:
        return self.text.lower() in TRUE

    @property
    def off(self) -> bool:
        return self.text.lower() in FALSE

    def _table(self) -> dict[str, Any]:
        if not isinstance(self.value, dict):
            return {}
        merged = self.value.get("<<")
        table = merged | self.value if isinstance(merged, dict) else self.value
        return {str(key): value for key, value in table.items() if key != "<<"}


def parse_config(path: str, text: str) -> Config:
    """Read YAML, TOML, JSON or the literal assignments of a Python file. Raises ValueError."""
    parsers: dict[str, Callable[[str], Any]] = {"toml": tomllib.loads, "json": json.loads, "py": _python}
    parse = parsers.get(path.rpartition(".")[2], _yaml)
    try:
        return Config(parse(text))
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"{error.problem}{line}") from None
    except (yaml.YAMLError, SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError(str(error)) from None


def _yaml(text: str) -> Any:
    depth = 0
    # Counted first, because libyaml's loader overflows the C stack on deep nesting.
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_DEPTH:
            raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
    # The base loader leaves tags such as !ENV and !!python/name inert.
    return next(yaml.load_all(text, yaml.CBaseLoader), None)


def _python(text: str) -> dict[str, Any]:
    """Return each top-level name's value; None where it is computed."""
    values: dict[str, Any] = {}
    for statement in ast.parse(text).body:
        if isinstance(statement, ast.Assign):
            value = values.get(statement.value.id) if isinstance(statement.value, ast.Name) else None
            with suppress(ValueError, TypeError):
                value = ast.literal_eval(statement.value)
            value = list(value) if isinstance(value, tuple) else value
            values |= {target.id: value for target in statement.targets if isinstance(target, ast.Name)}
    return values
