"""Column types that hand back typed values."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

import msgspec
from sqlalchemy import JSON, Dialect, Text, TypeDecorator


class Choice(TypeDecorator[StrEnum]):
    """One member of a `StrEnum`, stored as its value."""

    impl = Text
    cache_ok = True

    def __init__(self, choices: type[StrEnum]) -> None:
        super().__init__()
        self.choices = choices

    def process_bind_param(self, value: StrEnum | None, dialect: Dialect) -> str | None:
        return None if value is None else self.choices(value).value

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return None if value is None else self.choices(value)


class Names(TypeDecorator[list[str]]):
    """A JSON list of valid texts. A sync stores two for each post, and `json` takes ten times as long over them."""

    impl = JSON(none_as_null=True)
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[list[str] | None], str]:
        return lambda names: msgspec.json.encode(names).decode()

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], list[str] | None]:
        # PostgreSQL's driver has decoded it already.
        return lambda stored: msgspec.json.decode(stored) if isinstance(stored, str) else stored


class Typed(TypeDecorator[Any]):
    """JSON of a declared shape, such as `list[Operation]`: a struct, a dataclass, or a collection of them.

    The field names are the stored format, so renaming one takes a migration. To change a value, assign a new one.
    """

    impl = JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, shape: object) -> None:
        super().__init__()
        self.shape = shape

    def process_bind_param(self, value: object, dialect: Dialect) -> object:
        return msgspec.to_builtins(value)

    def process_result_value(self, value: object, dialect: Dialect) -> object:
        return None if value is None else msgspec.convert(value, self.shape)
